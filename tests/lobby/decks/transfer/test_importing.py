import subprocess
import sys
import zipfile
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from lobby.decks import limits, review, workshop
from lobby.decks.models import Card, Deck
from lobby.decks.refusal import Refusal
from tests.lobby.decks.samples import (
    contents,
    folder_of,
    load,
    names,
    photo,
    photos,
    saved,
    scene,
    zipped,
)
from tests.support.processes import ROOT, site_environment

pytestmark = pytest.mark.django_db


def as_zip(tmp_path, content):
    return folder_of(tmp_path, {"deck.zip": content}) / "deck.zip"


def with_raw_names(files, encoding):
    """A ZIP that does not say how its names are encoded."""
    raw = [name.encode(encoding) for name in files]
    stand_ins = [str(index).encode().ljust(len(name), b"#") for index, name in enumerate(raw)]
    content = zipped({s.decode(): file for s, file in zip(stand_ins, files.values(), strict=True)})
    for stand_in, name in zip(stand_ins, raw, strict=True):
        content = content.replace(stand_in, name)
    return content


def command(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def test_cards_are_named_after_their_files_in_natural_order(tmp_path):
    files = [
        "10.JPG",
        "2.jpeg",
        "2024-06-01.jpg",
        "ice-cream.jpg.jpg",
        "old_well.Jpg",
        "x-ray gun.png",
    ]
    deck, _ = load(folder_of(tmp_path, {name: photo(name) for name in files}))
    assert names(deck) == ["2", "10", "2024-06-01", "Ice cream", "Old well", "X-ray gun"]


def test_rows_find_their_pictures_and_folders_give_kinds(tmp_path):
    rows = "file,name,kind,other_names\nC:\\Pics\\A.JPG,Ant,Subject, emmet | pismire\nb,,THEMES,\n"
    files = {"a.jpg": photo(1), "b.jpg": photo(2), "Themes/space.jpg": photo(3), "Cards.CSV": rows}
    deck, notes = load(folder_of(tmp_path, files))
    assert [card[:3] for card in contents(deck)] == [
        ("Ant", "subject", "emmet|pismire"),
        ("B", "theme", ""),
        ("Space", "theme", ""),
    ]
    assert notes == "Named after their files, having no row: Themes/space.jpg"


def test_a_zip_from_a_mac_gives_the_same_deck_as_a_clean_one(tmp_path):
    rows = "file,credit\nCafé.jpg,Ana\n"
    mac = {
        "My deck/Cafe\u0301.jpg": photo(1),
        "My deck/cards.csv": rows,
        "My deck/.DS_Store": "x",
        "__MACOSX/My deck/._Cafe\u0301.jpg": "x",
        "__MACOSX/My deck/._cards.csv": "x",
    }
    clean, _ = load(as_zip(tmp_path, zipped({"Café.jpg": photo(1), "cards.csv": rows})))
    deck, notes = load(as_zip(tmp_path, with_raw_names(mac, "utf-8")))
    assert (contents(deck), notes) == (contents(clean), "")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp850", ["Bär", "Straße"]),
        ("cp850", ["Smørrebrød", "Blåbær"]),
        ("cp852", ["Książka", "Żółw"]),
        ("cp866", ["Кошка", "Старый замок"]),
        ("cp932", ["ねこ", "ソファの表"]),
    ],
)
def test_a_zip_from_windows_keeps_its_names(tmp_path, encoding, words):
    files = {f"Deck\\{word}.jpg": photo(word) for word in words} | {"Deck\\Thumbs.db": "x"}
    deck, notes = load(as_zip(tmp_path, with_raw_names(files, encoding)))
    assert set(names(deck)) == set(words)
    assert f"If “Deck/{names(deck)[0]}.jpg” looks wrong" in notes


def test_a_row_that_finds_no_picture_is_refused_with_the_guess_at_the_names(tmp_path):
    files = {"Кошка.jpg": photo(1), "cards.csv": "file\nКот.jpg\n"}
    with pytest.raises(Refusal, match=r"no picture “Кот.jpg”.\n.*were read as cp866"):
        load(as_zip(tmp_path, with_raw_names(files, "cp866")))


def test_a_name_that_begins_like_a_binary_format_is_a_name(tmp_path):
    files = {"BMW.jpg": photo(1), "ID3.jpg": photo(2)}
    for path in (folder_of(tmp_path / "folder", files), as_zip(tmp_path, zipped(files))):
        assert names(load(path)[0]) == ["BMW", "ID3"]


@pytest.mark.slow
def test_the_same_picture_is_left_out_and_a_resized_one_is_marked(tmp_path):
    files = {
        "a.jpg": photo(1, (600, 400)),
        "b.jpg": saved(scene(1, (600, 400)), comment=b"other metadata"),
        "c.png": photo(1, (300, 200), "PNG"),
        **photos(30, start=2),
    }
    deck, notes = load(folder_of(tmp_path, files))
    assert notes == "b.jpg: Left out, being the same picture as “A”."
    assert review.lookalikes(deck.cards.all()) == {
        deck.cards.get(name="C").pk: "Looks like the same picture as “A”."
    }
    load(tmp_path, deck=deck)
    assert deck.cards.count() == 32


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"cards.csv": "file\na.jpg\nz.jpg\n"}, "cards.csv, row 3: There is no picture “z.jpg”"),
        ({"cards.csv": "file\na.jpg\nA.JPG\n"}, "row 3: “A.JPG” is already in row 2"),
        ({"cards.csv": "file,name\n,Ant\n"}, "row 2: The “file” cell is empty"),
        ({"cards.csv": "file,kind\na.jpg,verb\n"}, "row 2: “verb” is not a kind"),
        ({"cards.csv": f"file,name\na.jpg,{'x' * 81}\n"}, "row 2: .*more than 80"),
        ({"cards.csv": "file\na\n", "a.png": photo(2)}, "row 2: “a” could be any of a.jpg, a.png"),
        ({"cards.csv": "file\n", "old/cards.csv": "file\n"}, "more than one list"),
        ({"cards.xlsx": "PK"}, "cards.xlsx: It is a workbook"),
        ({"z.jpg": ""}, "z.jpg: The file is empty"),
    ],
)
def test_a_fault_is_named_and_nothing_is_imported(tmp_path, more, message):
    with pytest.raises(Refusal, match=message):
        load(folder_of(tmp_path, {"a.jpg": photo(1), **more}))
    assert (Deck.objects.count(), Card.objects.count()) == (0, 0)


def test_a_zip_that_cannot_be_read_is_refused(tmp_path):
    whole = zipped({"a.jpg": photo(1)}, zipfile.ZIP_STORED)
    flags = whole.index(b"PK\x01\x02") + 8
    for content, cause in [
        (whole[:-30], "deck.zip: It is not a ZIP"),
        (whole[:200] + b"spoilt" + whole[206:], "a.jpg: It is damaged inside"),
        (whole[:flags] + b"\x01" + whole[flags + 1 :], "password"),
        (zipped({"a.jpg": photo(1)}, zipfile.ZIP_BZIP2), "unusual method"),
    ]:
        with pytest.raises(Refusal, match=cause):
            load(as_zip(tmp_path, content))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("CARDS", "at most 2 cards"),
        ("FILES", "more than 2 files"),
        ("TOTAL_BYTES", "come to more than"),
        ("PICTURE_BYTES", "larger than the limit"),
    ],
)
def test_limits_are_held_before_any_picture_is_decoded(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    files = dict.fromkeys(["a.jpg", "b.jpg", "c.jpg"], "no picture")
    for path in (folder_of(tmp_path / "folder", files), as_zip(tmp_path, zipped(files))):
        with pytest.raises(Refusal, match=cause):
            load(path)


def test_a_namesake_enters_a_published_deck_retired(tmp_path):
    deck, _ = load(folder_of(tmp_path / "first", photos(18)))
    workshop.publish(deck)
    _, notes = load(folder_of(tmp_path / "more", {"VIEW-1.jpg": photo(50)}), deck=deck)
    assert deck.cards.get(name="VIEW 1").retired
    assert "needs a name of its own" in notes


@pytest.mark.slow
def test_an_export_imports_to_the_same_deck(tmp_path, decks):
    deck, _ = load(folder_of(tmp_path / "in", photos(3)), deck=Deck.objects.get(name="Storiez"))
    deck.cards.filter(name="View 1").update(name="=1+1", credit="'007", retired=True)
    deck.cards.filter(name="View 2").update(name="猫", description='Says "hi", twice; <b>')
    command("export_deck", "Storiez", tmp_path / "out.zip")
    said = command(
        "import_deck", tmp_path / "out.zip", "--game=storiez", "--name=Twin", "--publish"
    )
    assert said == "Added 63 cards. “Twin” (published) seats 8 players.\n"
    assert contents(Deck.objects.get(name="Twin")) == contents(deck)


def test_the_commands_refuse_with_a_reason(tmp_path):
    folder_of(tmp_path, photos(2))
    importing = ["import_deck", tmp_path, "--game=factum"]
    command(*importing, "--name=Two")
    for arguments, reason in [
        ([*importing, "--name=Two"], "There is a deck named"),
        ([*importing, "--name= "], "--name"),
        ([*importing, "--name=New", "--add"], "There is no Factum deck"),
        ([*importing, "--name=New", "--publish"], "4 players need 30 cards"),
        (["import_deck", tmp_path / "none", "--game=factum", "--name=New"], "cannot be read"),
        (["export_deck", "New", tmp_path / "a.zip"], "The decks are: “Two”"),
        (["export_deck", "Two", tmp_path / "none" / "a.zip"], "cannot be written"),
    ]:
        with pytest.raises(CommandError, match=reason):
            command(*arguments)
    folder_of(tmp_path, {"new.jpg": photo(9), "bad.jpg": "bad"})
    assert "Added 1 card." in command(*importing, "--name=Two", "--add", "--skip-broken")


@pytest.mark.slow
def test_the_command_works_in_an_ascii_locale_and_exits_non_zero_on_refusal(
    tmp_path, transactional_db
):
    folder_of(tmp_path, {"Café.jpg": photo(1), "cards.csv": "file\nCafé.jpg\n"})
    line = [sys.executable, "manage.py", "import_deck", tmp_path, "--game=factum", "--name=One"]
    env = site_environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    runs = [subprocess.run(line, env=env, cwd=ROOT, capture_output=True) for _ in range(2)]
    assert [run.returncode for run in runs] == [0, 1], runs
    assert names(Deck.objects.get()) == ["Café"]
