"""Measures the memory and time that `import_deck` takes for 500 large pictures. Linux only."""

import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files.storage import default_storage
from PIL import Image

from lobby.decks.models import Deck

from ._scratch import command, on_scratch_data

PICTURES = 500
USUAL, LARGE = (4000, 3000), (8000, 6000)
#: The extension and Pillow's options of each large picture. The others are ordinary JPEGs.
LARGE_ONES: list[tuple[str, dict[str, Any]]] = [
    *[("jpg", {})] * 7,
    ("jpg", {"progressive": True}),
    ("png", {"compress_level": 1}),
    ("webp", {"method": 0}),
    ("avif", {"speed": 10}),
    ("heic", {"enc_params": {"preset": "ultrafast"}}),
]


def measure() -> dict[str, Any]:
    return on_scratch_data("pictures", run)


def run() -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        write_pictures(Path(folder))
        began, own, together = time.monotonic(), 0, 0
        arguments = command("import_deck", folder, "--game", "factum", "--name", "Photos")
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as importer:
            while importer.poll() is None:
                sizes = resident_kb(importer.pid)
                own, together = max([own, *sizes[:1]]), max(together, sum(sizes))
                time.sleep(0.01)
    cards = Deck.objects.get(name="Photos").cards.select_related("picture")
    stored = [default_storage.size(card.picture.path) for card in cards]
    return {
        "cards": len(stored),
        "seconds": round(time.monotonic() - began),
        "peak_mib_of_the_command": own // 1024,
        "peak_mib_with_its_decoder": together // 1024,
        "median_stored_kb": statistics.median(stored) // 1000,
    }


def write_pictures(folder: Path) -> None:
    for number in range(PICTURES):
        is_large = number < len(LARGE_ONES)
        extension, options = LARGE_ONES[number] if is_large else ("jpg", {})
        patches = Image.frombytes("RGB", (80, 60), Random(number).randbytes(80 * 60 * 3))
        picture = patches.resize(LARGE if is_large else USUAL, Image.Resampling.BILINEAR)
        picture.save(folder / f"{number}.{extension}", **options)


def resident_kb(pid: int) -> list[int]:
    """The memory of a process, and then of each of its children."""
    sizes = []
    with suppress(OSError, IndexError):  # one of them has just ended
        sizes.append(int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]))
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                sizes += resident_kb(int(child))
    return sizes
