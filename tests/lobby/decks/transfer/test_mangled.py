"""Whatever is done to a file, its reader gives a result or a refusal in a sentence."""

import base64
import zipfile
from contextlib import ExitStack
from io import BytesIO
from pathlib import PurePosixPath
from random import Random

import pytest
from django.core.files.base import ContentFile

from lobby.decks import limits
from lobby.decks.needs import NEEDS
from lobby.decks.refusal import Refusal
from lobby.decks.transfer import cards_csv, uploads
from lobby.decks.transfer.plan import make_plan
from lobby.decks.transfer.sources import Source
from lobby.decks.transfer.svg import redraw
from tests.lobby.decks.samples import saved, scene, zipped

ROUNDS = 300
CSV = (
    "file,name,kind,other_names,description,retired\r\n"
    'a.jpg,Café,subject,bar|bistro,"Hot, ""strong""\nand black",no\r\n'
    "b.jpg,'007,theme,,Кошка,yes\r\n"
)
SVG = f"""<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ATTLIST g id CDATA "x">]>
<svg xmlns="&ns;" xmlns:l="http://www.w3.org/1999/xlink" width="10mm" height="20.5">
<style>.a{{fill:url(#g)}}</style><g id="g" style="opacity:.5" transform="scale(2)">
<text>A &amp; <tspan>B</tspan></text></g><a href="/"><use l:href="#g"/></a>
<image href="data:image/png;base64,{base64.b64encode(saved(scene(1, (2, 2)), "PNG")).decode()}"/>
</svg>"""
CSV_PIECES = [*(bytes([byte]) for byte in b"\"',;\t|\n\r\0 \xff\x85"), b' "', b"file", b"sep=;\n"]
SVG_PIECES = [b"<g>", b"</g>", b"&ns;", b"&#0;", b"%", b'"', b"9" * 400, b"\xff", b"<![CDATA["]
ZIP_PIECES = [b"\xff\xff\xff\xff", b"\0\0\0\0", b"\x20", b"\x40", b"\x08", b"\x81", b"PK\x05\x06"]


def mangled(content, rng, pieces):
    content = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, piece = rng.randrange(len(content) + 1), rng.choice([*pieces, rng.randbytes(1)])
        match rng.randrange(8):
            case 0:
                del content[at : at + rng.choice([1, 8, 10_000])]
            case 1:
                content[at:at] = content[max(0, at - rng.randrange(40)) : at]
            case 2 | 3:
                content[at:at] = piece
            case _:
                content[at : at + len(piece)] = piece
    return bytes(content)


def assert_reads_or_refuses(read, originals, pieces):
    rng, refused = Random(1), 0
    for original in originals:
        read(original)
    for _ in range(ROUNDS):
        try:
            read(mangled(rng.choice(originals), rng, pieces))
        except Refusal as refusal:
            reasons, refused = refusal.reasons, refused + 1
        else:
            continue
        assert reasons
        assert all(reason.endswith((".", "?")) for reason in reasons)
    assert 0 < refused < ROUNDS


def read_csv(content):
    files = {"cards.csv": content, "a.jpg": b"", "b.jpg": b""}
    sources = [
        Source(PurePosixPath(name), len(data), lambda data=data: BytesIO(data))
        for name, data in files.items()
    ]
    plan = make_plan(sources, NEEDS["storiez"])
    assert sorted(str(entry.source.path) for entry in plan.entries) == ["a.jpg", "b.jpg"]
    assert all(entry.fields["name"] for entry in plan.entries)


def read_zip(content):
    with ExitStack() as stack:
        sources = uploads.from_form([ContentFile(content, "deck.zip")], stack)
        for entry in make_plan(sources, NEEDS["storiez"]).entries:
            assert entry.source.read(limits.PICTURE_BYTES) in (b"one", b"two" * 9, b"")


def read_svg(content):
    drawn = redraw(content).content
    assert redraw(drawn).content.startswith(b"<svg ")


def test_a_mangled_list_of_cards():
    latin = CSV.replace("Кошка", "Bär").replace(",", ";")
    originals = [CSV.encode(), CSV.encode("utf-16"), latin.encode("cp1252")]
    originals.append(CSV.replace("é", "e").encode("cp1251"))
    assert_reads_or_refuses(read_csv, originals, CSV_PIECES)


def test_a_mangled_zip():
    files = {"deck/a.jpg": b"one", "deck/é.jpg": b"two" * 9, "deck/cards.csv": "file\na.jpg"}
    originals = [zipped(files), zipped(files, zipfile.ZIP_STORED)]
    assert_reads_or_refuses(read_zip, originals, ZIP_PIECES)


def test_a_mangled_drawing():
    assert_reads_or_refuses(read_svg, [SVG.encode()], SVG_PIECES)


@pytest.mark.parametrize("bit", [5, 6])
def test_a_zip_with_a_flag_that_python_cannot_honour_is_refused(bit):
    content = bytearray(zipped({"a.jpg": b"one"}))
    content[content.index(b"PK\x01\x02") + 8] |= 1 << bit
    with pytest.raises(Refusal, match="damaged inside the ZIP"):
        read_zip(bytes(content))


def test_a_heading_inside_a_quoted_cell_is_no_heading():
    with pytest.raises(Refusal, match="No column is headed “file”"):
        read_csv(b'name, "x,file,y"\nAnt,a.jpg\n')


LONG = 120_000
# In quadratic time these would take from a minute to hours. No clock is needed to notice that.
LONG_LISTS = {
    "word": (b"file,name\na.jpg,Caf\xe9\nb.jpg," + b"x" * LONG, "“name” cell is too long"),
    "accents": (("file,name\na.jpg,a" + "\u0301\u0316" * (LONG // 2)).encode(), "too long"),
    "cell": (b"file,name\na.jpg," + b"x" * 2 * LONG, "row 2: A cell is too long"),
    "columns": (b"file" + b",x" * 40_000 + b"\na.jpg" * LONG, "more than 10000 rows"),
}


@pytest.mark.parametrize("kind", LONG_LISTS)
def test_a_list_with_something_very_long_is_refused(kind):
    content, cause = LONG_LISTS[kind]
    with pytest.raises(Refusal, match=cause):
        cards_csv.read("cards.csv", content, [])


@pytest.mark.parametrize("letter", "a1 ")
def test_a_drawing_with_very_long_attributes_is_read(letter):
    long = letter * 500_000
    content = f'<svg viewBox="0 0 4 4" width="1{long}!"><g class="{long} (" /></svg>'
    assert long.encode() in redraw(content.encode()).content


def test_a_zip_with_a_very_long_name_is_refused():
    with pytest.raises(Refusal, match="more than 1000 characters"):
        read_zip(zipped({"a" + ".jpg" * 16_000: b"one"}))
