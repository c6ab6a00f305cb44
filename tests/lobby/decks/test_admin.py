import json
from uuid import uuid4

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from lobby.decks.models import Deck, UploadPart
from tests.support.tables import Party, client_of, person, words

from .samples import contents, editor, folder_of, load, names, photo, photos, zipped

pytestmark = pytest.mark.django_db


class Workshop:
    def __init__(self, deck, user):
        self.deck, self.client = deck, client_of(user)
        self.url = f"/admin/decks/deck/{deck.pk}/"

    def post(self, path, **fields):
        response = self.client.post(f"{self.url}{path}/", fields, follow=True)
        self.deck.refresh_from_db()
        return response

    def bulk(self, do, *wanted):
        ids = [str(card.pk) for card in self.deck.cards.filter(name__in=wanted)]
        return words(self.post("cards", do=do, cards=",".join(ids)))

    def edit(self, card, **fields):
        return words(self.post(f"cards/{self.deck.cards.get(name=card).pk}", **fields))

    def send(self, upload, number, content, **totals):
        totals = {"count": 1, "size": len(content), **totals}
        file = SimpleUploadedFile("blob", content)
        return self.post("parts", upload=upload, number=number, content=file, **totals)

    def finish(self, upload, files, **fields):
        manifest = json.dumps([[name, len(content)] for name, content in files.items()])
        file = SimpleUploadedFile("blob", manifest.encode())
        response = self.post("import", upload=upload, manifest=file, **fields)
        return [json.loads(line) for line in response.streaming_content]


@pytest.fixture
def shop(tmp_path):
    """A draft of 10 Subjects: just enough."""
    return Workshop(load(folder_of(tmp_path, photos(10)))[0], editor())


@pytest.mark.slow
def test_a_deck_says_whom_it_seats_and_is_not_published_while_too_small(shop):
    page = words(shop.client.get(f"{shop.url}change/"))
    assert "Seats up to 8 players." in page
    shop.bulk("kind:theme", "View 1")
    assert "2 players need 10 Subjects" in words(shop.post("status", do="publish"))
    assert shop.deck.status == "draft"


@pytest.mark.parametrize("fields", [{"name": "víew-2"}, {"other_names": "VIEW 2"}, {"name": "?"}])
def test_a_deck_is_not_published_while_a_subject_has_no_name_of_its_own(shop, fields):
    shop.edit("View 1", **fields)
    assert "cannot be published" in words(shop.post("status", do="publish"))
    assert shop.deck.status == "draft"


def test_a_published_deck_stays_playable(shop):
    shop.post("status", do="publish")
    before = contents(shop.deck)
    for do in ("retire", "delete", "kind:theme"):
        assert "must stay playable" in shop.bulk(do, "View 1")
    assert "must stay playable" in shop.edit("View 1", name="View 2")
    assert contents(shop.deck) == before


def test_the_default_is_one_published_deck(decks, shop):
    assert "Only a published deck" in words(shop.post("status", do="default"))
    shop.post("status", do="publish")
    shop.post("status", do="default")
    assert Deck.objects.get(game="storiez", is_default=True) == shop.deck
    shop.post("status", do="retire")
    assert (shop.deck.status, shop.deck.is_default) == ("retired", False)


def test_cards_are_edited_retired_restored_and_deleted(shop):
    shop.edit("View 0", name=" <i>Elk ", other_names="moose | ", credit="Ana")
    assert 'value="&lt;i&gt;Elk"' in shop.client.get(f"{shop.url}change/").text
    assert contents(shop.deck)[0][:5] == ("<i>Elk", "subject", "moose", "", "Ana")
    assert "needs a name" in shop.edit("View 1", name=" ")
    assert "more than 500" in shop.edit("View 1", description="x" * 501)
    shop.bulk("retire", "View 1", "View 2", "View 3")
    shop.bulk("restore", "View 2")
    shop.bulk("delete", "View 3")
    assert (shop.deck.cards.count(), shop.deck.cards.get(retired=True).name) == (9, "View 1")


def test_a_copy_is_a_draft_that_goes_its_own_way(shop):
    shop.post("status", do="publish")
    shop.post("copy")
    shop.client.post("/admin/decks/deck/", {"action": "copy", "_selected_action": shop.deck.pk})
    first, second = Deck.objects.filter(status="draft")
    assert (first.name, second.name) == ("Copy of Deck 0", "Copy of Deck 0 (2)")
    assert contents(first) == contents(shop.deck)
    shop.post("cards", do="delete", cards=first.cards.first().pk)
    Workshop(second, editor()).bulk("delete", "View 0")
    assert [deck.cards.count() for deck in (shop.deck, first, second)] == [10, 10, 9]


def test_a_deck_is_renamed_and_deleted_while_a_game_uses_it(decks):
    party = Party("factum")
    shop = Workshop(party.game.deck, editor())
    assert "already exists" in words(shop.post("change", name="Storiez"))
    shop.post("change", name="Ours", game="storiez")
    assert (shop.deck.name, shop.deck.game) == ("Ours", "factum")
    shop.client.post(f"{shop.url}delete/", {"post": "yes"})
    assert party.game.deck is None
    assert party.get(0).status_code == 200


def test_parts_are_joined_into_files_and_progress_is_reported(shop):
    files = {"x/elk.jpg": photo(50), "film.mov": b"", "more.ZIP": zipped({"fox.jpg": photo(51)})}
    stream, upload = b"".join(files.values()), uuid4()
    for number in (1, 0, 1):
        shop.send(upload, number, stream[:100] if number == 0 else stream[100:])
    *progress, outcome = shop.finish(upload, files, kind="theme")
    assert progress == [{"done": 0, "total": 2}, {"done": 1, "total": 2}]
    assert outcome["summary"] == "Added 2 cards."
    assert {card.name for card in shop.deck.cards.filter(kind="theme")} == {"Elk", "Fox"}
    assert not UploadPart.objects.exists()


def test_an_upload_that_is_incomplete_too_large_or_anothers_is_refused(shop):
    files, upload = {"elk.jpg": photo(50)}, uuid4()
    assert "8 GB" in shop.send(upload, 0, b"x", size=9 << 30).json()["reasons"][0]
    shop.send(upload, 0, files["elk.jpg"])
    assert "did not arrive" in Workshop(shop.deck, editor()).finish(upload, files)[0]["reasons"][0]
    assert "did not arrive" in shop.finish(upload, {**files, "b.jpg": b"b"})[0]["reasons"][0]
    assert "Elk" not in names(shop.deck)


def test_deck_editors_see_decks_and_nothing_else(shop):
    def status(model):
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        return shop.client.get(address, follow=True).status_code

    statuses = {model: status(model) for model in admin.site._registry}
    assert statuses.pop(Deck) == 200
    assert set(statuses.values()) == {403}
    assert [app["app_label"] for app in shop.client.get("/admin/").context["app_list"]] == ["decks"]


def test_only_those_who_may_change_decks_can(shop):
    viewer = person(is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_deck"))
    looking, outside = Workshop(shop.deck, viewer), Workshop(shop.deck, person(is_staff=True))
    assert "Add pictures" not in words(looking.client.get(f"{shop.url}change/"))
    for path in ("status", "copy", "cards", "cards/1", "parts", "import", "change"):
        assert looking.post(path, do="publish").status_code == 403
    assert looking.client.get(f"{shop.url}export/").status_code == 200
    assert outside.client.get(f"{shop.url}export/").status_code == 403
    assert client_of(person()).get(f"{shop.url}export/").status_code == 302


@pytest.mark.slow
def test_no_admin_page_shows_the_secrets_of_a_running_game(decks):
    party = Party("factum", seed="the-secret-seed").play_to("guess")
    client = client_of(person(is_staff=True, is_superuser=True))
    pages = []
    for model in admin.site._registry:
        base = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        pages.append(client.get(base).text)
        pages += [client.get(f"{base}{row.pk}/change/").text for row in model.objects.all()]
    assert "Tale-" in party.get(0).text
    everything = "".join(pages)
    assert "the-secret-seed" not in everything
    assert "Tale-" not in everything
    assert "&quot;hands&quot;" not in everything
