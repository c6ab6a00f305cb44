from datetime import timedelta

import pytest
import time_machine
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from lobby.decks import workshop
from lobby.decks.editions import faces_of, freeze
from lobby.decks.models import Card, Deck, Edition, Picture, UploadPart
from lobby.decks.pictures import forget_unused
from lobby.decks.transfer import uploads
from tests.support.tables import Party

from .samples import folder_of, load, photos


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def stored(folder="cards"):
    return set(default_storage.listdir(folder)[1])


@pytest.mark.slow
def test_nothing_done_to_a_deck_reaches_a_game_under_way_or_finished(decks, client):
    finished, running = Party("storiez", 2).play_out(), Party("factum")
    before = [dict(faces_of(party.game.edition_id)) for party in (finished, running)]
    Card.objects.update(name="Changed", retired=True)
    Deck.objects.all().delete()
    with days_later(2):
        forget_unused()
    faces_of.cache_clear()
    assert [faces_of(party.game.edition_id) for party in (finished, running)] == before
    assert stored() == {face.picture for faces in before for face in faces.values()}
    running.step()
    assert running.get(0).status_code == finished.get(0).status_code == 200


def test_what_no_one_uses_goes_after_a_day(db, tmp_path):
    deck, _ = load(folder_of(tmp_path, photos(3)))
    freeze(deck)
    kept = workshop.copy(deck)
    kept.cards.exclude(name="View 0").delete()
    deck.delete()
    uploads.keep(UploadPart(upload="0" * 32, number=0), ContentFile(b"abandoned"))
    with days_later(0.9):
        forget_unused()
    assert (len(stored()), Edition.objects.count(), len(stored("incoming"))) == (3, 1, 1)
    with days_later(1.1):
        forget_unused()
    assert stored() == {kept.cards.get().picture.name} == {p.name for p in Picture.objects.all()}
    assert (Edition.objects.count(), UploadPart.objects.count(), stored("incoming")) == (
        0,
        0,
        set(),
    )


def test_using_an_old_edition_or_picture_again_renews_it(db, tmp_path):
    frozen, _ = load(folder_of(tmp_path / "frozen", photos(1)))
    freeze(frozen)
    load(folder_of(tmp_path / "loose", photos(1, start=5)))[0].delete()
    with days_later(2):
        freeze(frozen)
        load(tmp_path / "loose")[0].delete()
        forget_unused()
    assert (Edition.objects.count(), len(stored())) == (1, 2)


def test_a_picture_is_public_immutable_and_inert_in_any_storage(db, tmp_path, client, settings):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "default": memory}
    deck, _ = load(folder_of(tmp_path, photos(1)))
    response = client.get(deck.cards.get().picture.url)
    assert (response["Content-Type"], response.content[:4]) == ("image/webp", b"RIFF")
    assert "immutable" in response["Cache-Control"]
    assert "sandbox" in response["Content-Security-Policy"]
    assert client.get(f"/cards/{'0' * 32}.webp").status_code == 404
    assert list(settings.MEDIA_ROOT.iterdir()) == []
