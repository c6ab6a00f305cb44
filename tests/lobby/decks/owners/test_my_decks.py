"""Making a deck of one's own, within the quotas."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import guests
from lobby.decks import limits, pictures
from lobby.decks.models import Card, Deck, Picture, QueuedImport, Quota, UploadPart
from lobby.decks.transfer import photos as decoding
from lobby.decks.transfer import queue
from tests.lobby.decks.samples import names, photo, photos, zipped
from tests.support.own_decks import add, own_deck, run_imports, send
from tests.support.tables import client_of, person, words


def new_deck(client, name="Ours", game="factum"):
    return client.post("/decks/", {"name": name, "game": game})


def stored():
    return pictures.stored_names("private") | pictures.stored_names("incoming")


def test_names_are_unique_for_an_owner_and_not_for_the_site(decks, client):
    assert new_deck(client, "Factum").status_code == 302
    assert new_deck(client_of(person()), "Factum").status_code == 302
    assert "already exists" in words(new_deck(client, "Factum", "storiez"))
    other = new_deck(client, "Other").url
    assert "already exists" in words(client.post(other, {"name": "Factum"}))
    assert Deck.objects.filter(name="Factum").count() == 3


def test_a_guest_is_asked_to_sign_up(db):
    assert "/signup/" in new_deck(client_of(guests.new_guest("Gran", "UTC"))).url
    assert not Deck.objects.exists()


def test_no_request_decodes_a_photo(client, empty, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(decoding, "develop")
        address = send(client, empty.get_absolute_url(), photos(3))
        assert client.get(address).json() == {"done": 0, "total": 0}
    run_imports()
    assert client.get(address).json() == {"summary": "Added 3 cards.", "notes": []}
    assert not UploadPart.objects.exists()


def test_a_cameras_names_become_numbers_and_a_torn_photo_holds_up_no_other(client, empty):
    files = {"IMG_0412.HEIC": photo(1), "PXL_20240501_101112345.MP.jpg": photo(2)}
    files |= {"Gran at 80.jpg": photo(3), "1984.jpg": photo(4), "torn.jpg": photo(5)[:300]}
    outcome = add(client, empty.get_absolute_url(), files)
    assert "torn.jpg: The picture is damaged" in outcome["notes"][0]
    add(client, empty.get_absolute_url(), {"image.jpg": photo(6)})
    assert names(empty) == ["1984", "Gran at 80", "Photo 1", "Photo 2", "Photo 3"]


def test_a_players_svg_is_refused(client, empty):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'
    for files in ({"a.svg": drawing}, {"a.zip": zipped({"a.svg": drawing})}, {"a.png": drawing}):
        assert add(client, empty.get_absolute_url(), files)["reasons"]
    assert not Picture.objects.exists()


def test_with_no_script_the_outcome_is_on_the_next_page(client, empty):
    url = empty.get_absolute_url()
    client.post(f"{url}imports/", {"files": [SimpleUploadedFile("elk.jpg", photo(1))]})
    assert client.get(url).context["running"]
    run_imports()
    assert "Added 1 card." in words(client.get(url))
    assert "Added 1 card." not in words(client.get(url))


def test_a_small_import_does_not_wait_behind_a_large_one(client, empty, ana):
    small = Deck.objects.create(name="Small", game="factum", owner=ana)
    send(client, empty.get_absolute_url(), photos(8))
    send(client, small.get_absolute_url(), photos(2, start=20))
    run_imports()
    assert Card.objects.first().deck == small


def halfway():
    steps = queue.steps(queue.claim())
    for _picture in range(3):
        next(steps)
    return steps


def test_an_import_whose_process_died_is_done_once_by_another(clock, client, empty):
    address = send(client, empty.get_absolute_url(), photos(4))
    slow = halfway()
    assert queue.claim() is None
    clock.jump(minutes=4)
    again = queue.steps(queue.claim())
    list(slow)  # it was only slow, and wakes
    list(again)
    assert client.get(address).json()["summary"] == "Added 4 cards."
    assert empty.cards.count() == len(stored()) == 4


@pytest.mark.parametrize("how", ["stop", "delete"])
def test_an_import_that_is_cut_off_leaves_nothing(client, empty, how):
    address = send(client, empty.get_absolute_url(), photos(4))
    steps = halfway()
    client.post(address if how == "stop" else empty.route("delete"))
    list(steps)
    assert (Card.objects.count(), Picture.objects.count(), stored()) == (0, 0, set())


def test_deleted_cards_leave_the_disk_at_once(client, ana):
    deck = own_deck(ana, cards=2)
    first, second = deck.cards.all()
    client.post(deck.route("cards"), {"do": "delete", "cards": first.pk})
    assert stored() == {second.picture.name}
    assert default_storage.exists(second.picture.path)


def test_the_quota_of_decks(client, empty):
    Quota.objects.create(pk=1, decks=1)
    assert "may have 1 deck" in words(new_deck(client, "More"))
    assert "may have 1 deck" in words(client.post(empty.route("copy"), follow=True))
    Quota.objects.update(decks=0)
    assert "does not let players" in words(new_deck(client_of(person())))
    Quota.objects.update(decks=None)
    assert new_deck(client, "More").status_code == 302


def test_the_quota_of_cards_refuses_at_the_first_part_or_before_any_decoding(client, ana):
    url = own_deck(ana, cards=2).get_absolute_url()
    Quota.objects.create(pk=1, cards=4)
    assert "room for 2 more" in send(client, url, photos(3), pictures=3)["reasons"][0]
    assert not UploadPart.objects.exists()
    assert "room for 2 more" in add(client, url, {"a.zip": zipped(photos(3))})["reasons"][0]
    assert Picture.objects.count() == 2
    assert add(client, url, photos(2))["summary"] == "Added 2 cards."
    assert "Cards: 4 of 4" in words(client.get("/decks/"))


def test_two_imports_at_once_cannot_pass_the_quota_together(client, empty):
    Quota.objects.create(pk=1, cards=3)
    for start in (0, 10):
        send(client, empty.get_absolute_url(), photos(2, start))
    run_imports()
    assert empty.cards.count() == Picture.objects.count() == 2


def test_the_quota_of_bytes(client, ana):
    deck = own_deck(ana, cards=1)
    Quota.objects.create(pk=1, megabytes=1)
    Picture.objects.update(size=limits.MB - 10)
    assert "1 MB of pictures" in add(client, deck.get_absolute_url(), photos(1))["reasons"][0]
    assert deck.cards.count() == len(stored()) == 1


def test_uploads_that_are_never_imported_cannot_fill_the_disk(clock, client, empty, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_WAITING_BYTES", 25)

    def part(upload, number):
        fields = {"upload": upload, "number": number, "count": 1, "size": 1}  # an untrue size
        content = SimpleUploadedFile("blob", b"x" * 10)
        return client.post(empty.route("parts"), fields | {"content": content}).status_code

    upload = uuid4()
    assert [part(upload, n) for n in range(3)] == [204, 204, 422]
    assert part(uuid4(), 0) == 422
    clock.jump(hours=2)
    assert part(uuid4(), 0) == 204
    assert len(stored()) == 1


def test_the_admin_sets_the_quotas(db):
    admin = client_of(person(is_staff=True, is_superuser=True))
    admin.post(admin.get("/admin/decks/quota/").url, {"decks": 3, "cards": "", "megabytes": 5})
    quota = Quota.current()
    assert (quota.decks, quota.cards, quota.megabytes) == (3, None, 5)


def test_old_imports_are_forgotten(clock, client, empty):
    add(client, empty.get_absolute_url(), photos(1))
    clock.jump(seconds=(pictures.MARGIN + timedelta(hours=1)).total_seconds())
    pictures.forget_unused()
    assert (QueuedImport.objects.count(), empty.cards.count(), len(stored())) == (0, 1, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "value"), [("DECODING_BYTES", 150 * limits.MB), ("DECODING_SECONDS", 0)]
)
def test_a_photo_past_the_cap_on_memory_or_time_is_refused(
    client, empty, monkeypatch, limit, value
):
    url, large = empty.get_absolute_url(), {"large.png": photo(1, (7000, 7000), "PNG")}
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, value)
        patch.setattr("lobby.decks.transfer.uploads.PART_BYTES", 40 * limits.MB)
        assert "could not be decoded" in add(client, url, large)["reasons"][0]
    kinds = {
        f"a.{kind}": photo(n, (600, 400), kind) for n, kind in enumerate(["HEIF", "AVIF", "WEBP"])
    }
    assert add(client, url, kinds)["summary"] == "Added 3 cards."


def test_an_upload_whose_requests_are_all_repeated_adds_its_cards_once(client, empty, monkeypatch):
    post = client.post

    def twice(path, fields):
        post(path, fields)
        fields.get("content", fields.get("manifest")).seek(0)
        return post(path, fields)

    monkeypatch.setattr(client, "post", twice)
    assert add(client, empty.get_absolute_url(), photos(2))["summary"] == "Added 2 cards."
    assert QueuedImport.objects.count() == 1
