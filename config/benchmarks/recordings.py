"""Twenty uploads at once, and the memory that large downloads take. Linux only."""

import math
import time
from array import array
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any

import av
from django.conf import settings
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from lobby.decks.models import Deck
from lobby.games.actions import player
from lobby.games.forms.moves import Writing
from lobby.games.models import Game, Recording, Seat, Text
from lobby.games.stories import transcode
from lobby.games.stories.access import revealed
from lobby.games.table import Table
from lobby.games.transaction.submit import submit
from lobby.tables.actions import gathering

from ._client import Server, serving
from ._scratch import on_scratch_data
from ._tables import ScriptedTable, new_table, session_of

UPLOADS, IN_THE_BOOK, IN_THE_ACCOUNT = 20, 60, 200
SLOW_CLIENT_WAITS = 10
TOKEN = "t" * 32
RATE = 48_000


def measure() -> dict[str, Any]:
    return on_scratch_data("recordings", run)


def run() -> dict[str, Any]:
    webm = three_minutes()
    mp3 = transcode.to_mp3(BytesIO(webm))[0]
    tables = [new_table(number, 0) for number in range(5)]
    book, account = long_book(mp3), large_account(mp3)
    with serving() as server:
        onlooker = tables.pop()
        send = partial(uploads, server, tables, onlooker, webm)
        send(1)  # loads FFmpeg
        return {
            "book": download(server, *book),
            "account": download(server, *account),
            "one_upload": send(1),
            "many_uploads": send(UPLOADS),
        }


def three_minutes() -> bytes:
    """A tone with noise, as Chrome would send it."""
    rng, file = Random(1), BytesIO()
    second = array("h", (int(6000 * math.sin(n / 20) + rng.gauss(0, 500)) for n in range(RATE)))
    with av.open(file, "w", "webm") as target:
        opus = target.add_stream("libopus", RATE, {"b": "64000"}, layout="mono")
        assert isinstance(opus, av.AudioStream)
        for number in range(transcode.LONGEST_SECONDS):
            frame = av.AudioFrame("s16", "mono", RATE)
            frame.planes[0].update(second.tobytes())
            frame.sample_rate, frame.pts = RATE, number * RATE
            target.mux(opus.encode(frame))
        target.mux(opus.encode(None))
    return file.getvalue()


def recording_of(seat: Seat, mp3: bytes) -> Recording:
    recording = Recording(seat=seat, seconds=transcode.LONGEST_SECONDS)
    recording.file.save(f"{recording.key}.mp3", ContentFile(mp3))
    return recording


def game_at(table: ScriptedTable) -> Game:
    return Game.objects.get(slug=table.path.split("/")[2])


def long_book(mp3: bytes) -> tuple[str, str]:
    """A game of Storiez, played until it has revealed enough passages."""
    users = [seat.user for seat in game_at(new_table(10, 0)).seats.all() if seat.user]
    deck = Deck.objects.get(game="storiez", is_default=True)
    for attempt in range(100):
        game = Game.objects.create(
            kind_slug="storiez",
            host=users[0],
            pace="live",
            max_seats=6,
            deck=deck,
            seed=str(attempt),
        )
        Seat.objects.bulk_create(Seat(game=game, user=user) for user in users)
        table: Table = submit(game.pk, partial(gathering.start, host=users[0]))
        rng = Random(attempt)
        while not table.state.over and len(revealed(table)) < IN_THE_BOOK:
            seat = rng.choice(table.rules.waiting(table.state)).seat
            move = table.rules.improvise(table.state, seat, 0, rng)
            writing = Writing("Once") if getattr(move, "text", None) is not None else None
            table = submit(
                game.pk, partial(player.play, user=users[seat], move=move, writing=writing)
            )
        if len(revealed(table)) >= IN_THE_BOOK:
            break
    for text in Text.objects.filter(pk__in=revealed(table))[:IN_THE_BOOK]:
        text.recording = recording_of(text.seat, mp3)
        text.save()
    return f"{game.get_absolute_url()}storybook.html", session_of(users[0])


def large_account(mp3: bytes) -> tuple[str, str]:
    """One recorded story in each of many games."""
    model = game_at(new_table(11, 0))
    assert model.host is not None
    for _ in range(IN_THE_ACCOUNT):
        game = Game.objects.create(
            kind_slug="factum", pace="live", max_seats=6, status="finished", state=model.state
        )
        seat = Seat.objects.create(game=game, user=model.host, number=0)
        Text.objects.create(seat=seat, recording=recording_of(seat, mp3))
    return reverse("download_data"), session_of(model.host)


def asker(server: Server, session: str) -> Callable[..., Any]:
    cookies = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={TOKEN}"
    headers = {"Cookie": cookies, "X-CSRFToken": TOKEN, "Content-Type": MULTIPART_CONTENT}

    def ask(path: str, body: bytes | None = None) -> Any:
        http = HTTPConnection("127.0.0.1", server.port, timeout=600)
        http.request("POST" if body else "GET", path, body, headers)
        return http.getresponse()

    return ask


def download(server: Server, path: str, session: str) -> dict[str, Any]:
    """By a client that reads nothing for a while, as on a poor connection."""
    Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # starts the peak anew
    before, response = server.rss_kb(), asker(server, session)(path)
    time.sleep(SLOW_CLIENT_WAITS)
    size = sum(len(chunk) for chunk in iter(partial(response.read, 1 << 16), b""))
    peak = int(Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    return {
        "status": response.status,
        "file_mb": round(size / 2**20),
        "extra_memory_mb": round((peak - before) / 1024),
    }


def uploads(
    server: Server, tables: list[ScriptedTable], other: ScriptedTable, webm: bytes, count: int
) -> dict[str, Any]:
    """Meanwhile, a player at another table loads its page once a second."""
    body = encode_multipart(BOUNDARY, {"slot": "story-0", "sound": ContentFile(webm, "blob")})
    tellers = [(table.path, session) for table in tables for session in table.sessions][:count]
    pages: list[tuple[float, int]] = []
    cpu, began = server.cpu_ms(), time.perf_counter()
    with ThreadPoolExecutor(count) as threads:
        sent = [threads.submit(asker(server, s), f"{path}recordings/", body) for path, s in tellers]
        while wait(sent, timeout=1).not_done:
            asked = time.perf_counter()
            status = asker(server, other.sessions[0])(other.path).status
            pages.append((time.perf_counter() - asked, status))
    return {
        "saved": sum(upload.result().status == 200 for upload in sent),
        "seconds": round(time.perf_counter() - began, 1),
        "cpu_seconds": round((server.cpu_ms() - cpu) / 1000, 1),
        "slowest_page_seconds": round(max(pages, default=(0, 0))[0], 2),
        "pages_failed": sum(status != 200 for _, status in pages),
    }
