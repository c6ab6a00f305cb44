import shutil
import tomllib
from dataclasses import replace

import pytest
from defusedxml import ElementTree
from django.core.files.storage import default_storage

from lobby.decks import review, workshop
from lobby.decks.access import default_decks, usable_decks
from lobby.decks.mixing import mix
from lobby.decks.models import Card, Deck
from lobby.decks.needs import NEEDS
from lobby.decks.starter import load_starter_decks
from tests.support.tables import client_of, person

from .samples import contents, folder_of, names, photo

FORMATS = {"": ("0 0 400 560", 12), "theme": ("0 0 560 400", 12), "subject": ("0 0 400 400", 4)}
ELEMENTS = {
    *("svg", "defs", "g", "use", "path", "rect", "circle", "ellipse", "line", "polygon"),
    *("polyline", "linearGradient", "radialGradient", "stop", "pattern", "clipPath"),
}


@pytest.mark.slow
def test_the_starter_decks_are_complete_published_and_described(decks):
    load_starter_decks()
    found = [(d.counts(), review.obstacles(d)) for d in Deck.objects.filter(status="published")]
    assert found == [({"": 100}, [])] * 2 + [({"theme": 10, "subject": 50}, [])] * 2
    assert not Card.objects.filter(description="")
    assert not Card.objects.filter(credit="")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_the_starter_art_keeps_to_its_guide_and_is_served_no_larger(decks, game):
    load_starter_decks()
    files = [file for deck in NEEDS[game].starters for file in deck.folder.glob("*.svg")]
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


@pytest.mark.slow
def test_loading_again_is_one_query(decks, django_assert_num_queries):
    load_starter_decks()
    with django_assert_num_queries(1):
        load_starter_decks()


@pytest.fixture
def next_release(decks, tmp_path, monkeypatch):
    folder = shutil.copytree(NEEDS["storiez"].starter_folder, tmp_path / "cards")
    rows = (folder / "cards.csv").read_text() + "new.png,Gryphon,subject,,A gryphon.,Us\n"
    folder_of(folder, {"new.png": photo(1, kind="PNG"), "cards.csv": rows})
    for game, needs in NEEDS.items():
        monkeypatch.setitem(NEEDS, game, replace(needs, more_starters=()))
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
    first, second, _third = usable = usable_decks(None, "factum")
    assert (first.name, second.name, default_decks(usable)) == ("Factum", "Factum (2)", [first])


@pytest.mark.slow
def test_a_site_that_upgrades_keeps_its_edits_and_new_tables_use_both_decks(decks):
    first = Deck.objects.get(name="Storiez")
    first.cards.filter(name="Cat").update(name="Tiger")
    before = contents(first)
    load_starter_decks()
    assert contents(first) == before
    host = client_of(person())
    for game, size in [("factum", 200), ("storiez", 120)]:
        both = default_decks(usable_decks(None, game))
        mixed = mix(both)
        assert (len(mixed.cards), mixed.namesakes) == (size, [])
        stored = dict(Card.objects.values_list("pk", "other_names"))
        assert [card.name for card in mixed.cards if card.other_names != stored[card.pk]] == []
        assert host.get(f"/new/{game}/").context["form"]["deck"].value() == [d.pk for d in both]
        assert host.get(host.post(f"/practice/{game}/").url).context["table"].decks == both
    workshop.join_default(both[1], joins=False)
    assert default_decks(usable_decks(None, "storiez")) == [first]


def test_the_second_decks_briefs_keep_their_promises():
    folder = NEEDS["factum"].starters[1].folder
    briefs = tomllib.loads((folder / "briefs.toml").read_text("utf-8"))
    first_palettes = {"Dawn", "Night", "Home", "Sea", "Dream", "Velvet", "Weekday", "Paper"}
    assert set(briefs) == {file.stem for file in folder.glob("*.svg")}
    assert all(len(set(brief["feelings"])) >= 3 for brief in briefs.values())
    assert sum(not brief["person"] for brief in briefs.values()) >= 25
    assert sum(brief["palette"] not in first_palettes for brief in briefs.values()) >= 20
