import shutil
from dataclasses import replace

import pytest
from defusedxml import ElementTree
from django.core.files.storage import default_storage

from lobby.decks import review, workshop
from lobby.decks.models import Card, Deck
from lobby.decks.needs import NEEDS
from lobby.decks.starter import load_starter_decks

from .samples import contents, folder_of, names, photo

FORMATS = {"": ("0 0 400 560", 12), "theme": ("0 0 560 400", 12), "subject": ("0 0 400 400", 4)}
ELEMENTS = {
    *("svg", "defs", "g", "use", "path", "rect", "circle", "ellipse", "line", "polygon"),
    *("polyline", "linearGradient", "radialGradient", "stop", "pattern", "clipPath"),
}


def test_the_starter_decks_are_complete_published_and_described(decks):
    factum, storiez = Deck.objects.filter(status="published", is_default=True)
    assert factum.counts() == {"": 100}
    assert storiez.counts() == {"theme": 10, "subject": 50}
    assert review.obstacles(factum) == review.obstacles(storiez) == []
    assert not Card.objects.filter(description="")
    assert not Card.objects.filter(credit="")


@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_the_starter_art_keeps_to_its_guide_and_is_served_no_larger(decks, game):
    files = sorted(NEEDS[game].starter_folder.glob("*.svg"))
    for file in files:
        view_box, kilobytes = FORMATS[file.name.partition("-")[0] if game == "storiez" else ""]
        root = ElementTree.parse(file).getroot()
        assert file.stat().st_size <= kilobytes * 1024, file
        assert (root.get("viewBox"), root.get("width"), root.get("height")) == (
            view_box,
            None,
            None,
        )
        for element in root.iter():
            assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in ELEMENTS, file
            assert not {"style", "filter"} & set(element.attrib), file
            assert element.get("href", "#").startswith("#"), file
    served = [default_storage.size(c.picture.path) for c in Card.objects.filter(deck__game=game)]
    assert len(served) == len(files)
    assert sum(served) <= sum(file.stat().st_size for file in files)


def test_loading_again_is_one_query(decks, django_assert_num_queries):
    with django_assert_num_queries(1):
        load_starter_decks()


@pytest.fixture
def next_release(decks, tmp_path, monkeypatch):
    folder = shutil.copytree(NEEDS["storiez"].starter_folder, tmp_path / "cards")
    rows = (folder / "cards.csv").read_text() + "new.png,Gryphon,subject,,A gryphon.,Us\n"
    folder_of(folder, {"new.png": photo(1, kind="PNG"), "cards.csv": rows})
    monkeypatch.setitem(NEEDS, "storiez", replace(NEEDS["storiez"], starter_folder=folder))


def test_a_later_release_adds_its_new_cards_and_keeps_every_edit(next_release):
    Deck.objects.filter(game="storiez").update(name="Ours")
    deck = Deck.objects.get(name="Ours")
    deck.cards.filter(name="Cat").update(name="Tiger", description="Ours")
    deck.cards.filter(name="Bee").update(retired=True)
    deck.cards.filter(name="Cake").delete()
    workshop.retire(deck)
    before = contents(deck)
    load_starter_decks()
    assert contents(deck)[:-1] == before
    assert names(deck)[-1] == "Gryphon"
    assert Deck.objects.get(game="storiez").status == "retired"


def test_a_deleted_starter_deck_stays_deleted(next_release):
    Deck.objects.all().delete()
    load_starter_decks()
    assert not Deck.objects.exists()


@pytest.mark.slow
def test_a_deck_imported_before_the_first_start_keeps_its_name_and_place(db):
    Deck.objects.create(name="Factum", game="factum", status="published", is_default=True)
    load_starter_decks()
    assert [deck.name for deck in Deck.objects.filter(game="factum")] == ["Factum", "Factum (2)"]
