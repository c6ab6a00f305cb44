"""Word cards, and the lists that they come from."""

from io import BytesIO, StringIO

import pytest
import xlsxwriter
from defusedxml import ElementTree
from django.core.management import CommandError, call_command

from lobby.decks import pictures
from lobby.decks.models import Deck
from lobby.decks.needs import NEEDS
from lobby.decks.refusal import Refusal
from lobby.decks.transfer.exporting import export
from lobby.decks.transfer.plan import make_plan
from lobby.decks.transfer.sources import from_bytes
from lobby.decks.words.typesetting import typeset
from tests.support.own_decks import WORDS, add, run_imports
from tests.support.tables import client_of, person, words

from .samples import contents, folder_of, load, names, photos

THREE = ["éclair", "ice cream", "Washington, D.C."]


def workbook(*sheets):
    book = xlsxwriter.Workbook(out := BytesIO())
    for rows in sheets:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    book.close()
    return out.getvalue()


def plan(name, content):
    content = content.encode() if isinstance(content, str) else content
    return make_plan([from_bytes(name, content)], NEEDS["storiez"])


def read(name, content):
    return [entry.fields["name"] for entry in plan(name, content).entries]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "éclair\nice cream\nWashington, D.C."),
        ("a.txt", "\ufeff  éclair \r\n\r\nice\u00a0 cream\rWashington, D.C.\t\r\n"),
        ("a.txt", "1. éclair\n2) ice cream\n3.\tWashington, D.C.\n"),
        ("a.txt", "• éclair\n- ice cream\n\uf0b7\tWashington, D.C.\n"),
        ("a.txt", "```text\n## Week 3\néclair\nice cream\nWashington, D.C.\n```"),
        ("a.TXT", "Words\ne\u0301clair\nice cream\nWashington, D.C.".encode("utf-16")),
        ("a.csv", 'éclair\nice cream\n"Washington, D.C."\n'),
        ("a.csv", "éclair\r\nice cream\r\nWashington, D.C.\r\n".encode("cp1252")),
        ("a.csv", ";éclair;;\n;;;\n;ice cream;;\n;Washington, D.C.;;\n"),
        ("a.csv", 'Week 3,\n,\nName,\néclair,\nice cream,\n"Washington, D.C.",\n'),
        ("a.csv", "sep=;\nnr;word\n1;éclair\n2;ice cream\n3;Washington, D.C.\n"),
        ("a.csv", '1,éclair\n2,ice cream\n3,"Washington, D.C."\n'),
        ("a.xlsx", workbook([[], *(["", word] for word in THREE)])),
        ("a.xlsx", workbook([], [["Spelling, week 3"], ["Word"], *([word] for word in THREE)])),
        ("a.xlsx", workbook([THREE])),
    ],
    ids=lambda value: str(value)[:24] if value[:2] != b"PK" else "workbook",
)
def test_a_list_as_people_save_it(name, content):
    assert read(name, content) == THREE


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("cat, dog; 猫、犬", ["cat", "dog", "猫", "犬"]),
        ("age\nname\naddress", ["age", "name", "address"]),
        ("-ing\n3.14\n1066", ["-ing", "3.14", "1066"]),
        ('"Hello\nthere', ['"Hello', "there"]),
    ],
)
def test_what_only_looks_like_a_heading_a_bullet_or_a_quote_is_a_word(content, expected):
    assert read("a.txt", content) == expected


def test_a_workbooks_numbers_are_not_floats_and_its_other_sheets_are_mentioned():
    content = workbook([[1066], [1.5]], [["more"]])
    assert read("a.xlsx", content) == ["1066", "1.5"]
    assert "first sheet" in plan("a.xlsx", content).notes[0]


def test_a_likely_title_and_a_guessed_encoding_are_pointed_out():
    assert "“Week 3” has become a card" in plan("a.txt", "Week 3\n\ncat\ndog").notes[0]
    assert plan("a.txt", "cat\n\ndog\n\nelk").notes == []
    assert "utf-16-le" in plan("a.txt", "éclair\nice cream\n".encode("utf-16-le")).notes[0]


def test_other_names_and_kinds():
    [sofa] = plan("a.txt", "sofa | couch|settee").entries
    assert (sofa.fields["name"], sofa.fields["other_names"]) == ("sofa", "couch|settee")
    entries = plan("a.csv", "Name;Kind;Other names\nFarm;Theme;\ncow;;heifer").entries
    assert [(e.fields["kind"], e.fields["other_names"]) for e in entries] == [
        ("theme", ""),
        ("subject", "heifer"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "cat\tgato\ndog\tperro", "row 1: “cat” and “gato” are in one row"),
        ("a.csv", "cat,gato\ndog,perro", "row 1: “cat” and “gato” are in one row"),
        ("a.txt", "cat\n" + "long " * 20, "row 2: “long long"),
        ("a.txt", " \n\n", "no words"),
        ("a.csv", 'cat\n"dog\nelk\n', "row 2: A quotation mark is not closed"),
        ("a.csv", "cat\n#NAME?\n", "row 2: The spreadsheet has put"),
        ("a.csv", "file,name\ncat.jpg,Cat\n", "There is no picture “cat.jpg”"),
        ("a.txt", "w\n" * 2001, "at most 2000 cards"),
        ("a.xlsx", "not a workbook", "damaged, or has a password"),
        ("a.csv", workbook([["cat"]]), "It is a workbook"),
        ("a.docx", "PK", "must be a text file"),
    ],
    ids=lambda value: str(value)[:24] if value[:2] != b"PK" else "workbook",
)
def test_a_list_that_is_refused_names_the_cause(name, content, cause):
    with pytest.raises(Refusal, match=cause):
        plan(name, content)


@pytest.mark.slow
def test_a_workbook_that_would_fill_the_memory_is_refused():
    book = xlsxwriter.Workbook(out := BytesIO())
    sheet = book.add_worksheet()
    sheet.write("A1", "cat")
    sheet.write("XFD1048576", "dog")
    book.close()
    with pytest.raises(Refusal, match="Save it as"):
        plan("a.xlsx", out.getvalue())
    assert read("a.xlsx", workbook([["cat"], ["dog"]])) == ["cat", "dog"]


@pytest.mark.parametrize(
    "word",
    ["</text><script>", "a\ufffe & b", "قطة", "नमस्ते दुनिया", "とても長い日本語の言葉です", "x" * 80],
)
def test_a_word_is_typeset_whole_and_stays_text(word):
    root = ElementTree.fromstring(typeset(word, 400, 400))
    assert {e.tag.rpartition("}")[2] for e in root.iter()} == {"svg", "rect", "g", "path", "text"}
    assert "".join(root.itertext()).replace(" ", "") == word.replace(" ", "").replace("\ufffe", "")
    assert (root[-1].get("direction") == "rtl") is (word == "قطة")


@pytest.fixture
def deck(db):
    return Deck.objects.create(name="Week 3", game="storiez", owner=person())


def test_a_card_follows_its_name_and_kind_and_a_repeat_is_left_out(deck):
    client = client_of(deck.owner)
    outcome = add(client, deck.get_absolute_url(), {"a.txt": b"cat\nCAT\ndgo"})
    assert outcome["notes"] == ["Left out, being in the deck already: “CAT”."]
    card = deck.cards.get(name="dgo")
    client.post(deck.route("card", card.pk), {"name": "dog"})
    client.post(deck.route("cards"), {"do": "kind:theme", "cards": card.pk})
    picture = deck.cards.get(name="dog").picture
    assert (picture.width, picture.height, picture.owner) == (560, 400, deck.owner)
    assert b">dog<" in client.get(picture.url).content
    assert len(pictures.stored_names("private")) == 2


def test_with_no_script_a_refused_list_comes_back(deck):
    client = client_of(deck.owner)
    refusal = client.post(deck.route("words"), {"words": "cat\tgato\n<dog>"})
    assert "are in one row" in words(refusal)
    assert "&lt;dog&gt;</textarea>" in refusal.text
    client.post(deck.route("words"), {"words": "\r\n".join(WORDS)})
    run_imports()
    assert names(deck) == WORDS


@pytest.mark.parametrize("pictures_too", [False, True])
def test_words_survive_an_export(db, tmp_path, pictures_too):
    deck, _notes = load(folder_of(tmp_path / "a", {"a.txt": "=1+1 | two\nname\n- - x\nMay 3"}))
    if pictures_too:
        load(folder_of(tmp_path / "b", photos(2)), deck=deck)
    with (tmp_path / "a.zip").open("wb") as out:
        export(deck, out)
    again, _notes = load(tmp_path / "a.zip")
    assert contents(again) == contents(deck)
    assert again.cards.filter(is_word=True).count() == 4


def test_the_command_takes_a_list_and_an_owner(db, tmp_path):
    path = folder_of(tmp_path, {"week_3.csv": "\n".join(WORDS)}) / "week_3.csv"
    ana, out = person(email="ana@example.org"), StringIO()
    call_command("import_deck", path, game="storiez", publish=True, stdout=out)
    assert "Added 15 cards. “Week 3” (published) seats 8 players." in out.getvalue()
    with pytest.raises(CommandError, match="is private"):
        call_command("import_deck", path, game="storiez", owner=ana.email, publish=True)
    call_command("import_deck", path, game="storiez", owner=ana.email, stdout=out)
    assert names(ana.decks.get(name="Week 3")) == WORDS
    assert ana.pictures.count() == 15
