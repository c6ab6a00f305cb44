"""Storage that has lost a picture, cut one short, or has no room."""

import errno
import os
import shutil
from io import BytesIO, StringIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from config.backups.latest import last_backup_at, note_backup
from config.jobs.missing_files import find_missing_files, recently_missing_files
from config.serving import startup
from lobby.decks import pictures
from lobby.decks.models import Card, Deck, Picture, Starter, UploadPart
from lobby.decks.starter import load_starter_decks
from lobby.games.deadlines.sweep import sweep
from lobby.storage import UNFINISHED
from tests.support.tables import words

from .samples import editor, folder_of, load, names, photo, photos
from .test_admin import Workshop

pytestmark = pytest.mark.django_db


@pytest.fixture
def shop(tmp_path):
    recently_missing_files.cache_clear()
    yield Workshop(load(folder_of(tmp_path / "deck", photos(3)))[0], editor())
    recently_missing_files.cache_clear()


@pytest.fixture
def file_of(settings):
    return lambda name: settings.MEDIA_ROOT / Card.objects.get(name=name).picture.path


@pytest.fixture
def fill_the_disk(monkeypatch):
    def no_room(_file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", no_room)


def stored(settings):
    return {file.name: file.read_bytes() for file in settings.MEDIA_ROOT.glob("*/*")}


def cut_short(file):
    file.write_bytes(file.read_bytes()[:50])


@pytest.mark.slow
def test_a_start_brings_back_the_starter_cards_and_names_the_others(
    decks, shop, file_of, settings, caplog
):
    before = stored(settings)
    shutil.rmtree(settings.MEDIA_ROOT)
    startup.check_files()
    assert stored(settings) == {name: kept for name, kept in before.items() if ".svg" in name}
    assert "Missing or damaged: 3 card pictures." in caplog.text
    assert f"{file_of('View 1').name} (“View 1” in “{shop.deck}”)" in caplog.text


@pytest.mark.parametrize("first_start_was_killed", [False, True])
@pytest.mark.slow
def test_a_starter_picture_that_was_cut_short_is_mended(decks, settings, first_start_was_killed):
    load_starter_decks()
    before = stored(settings)
    cut_short(min(settings.MEDIA_ROOT.glob("cards/*")))
    if first_start_was_killed:
        for model in (Starter, Deck, Picture):
            model.objects.all().delete()
        load_starter_decks()
    else:
        startup.check_files()
    assert stored(settings) == before


def test_a_damaged_picture_is_named_kept_by_no_browser_and_mended_by_adding_it_again(
    shop, file_of, tmp_path, client
):
    file = file_of("View 1")
    whole = file.read_bytes()
    cut_short(file)
    assert find_missing_files(thorough=True).pictures == (file.name,)
    assert client.get(f"/cards/{file.name}")["Cache-Control"] == "no-store"
    load(tmp_path / "deck", deck=shop.deck)
    assert (file.read_bytes(), len(names(shop.deck))) == (whole, 3)
    assert not find_missing_files(thorough=True)


def test_healthz_counts_what_is_lost_names_no_file_and_does_not_look_each_time(
    shop, file_of, client, monkeypatch
):
    sweep()
    file_of("View 1").unlink()
    answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (200, "Missing or damaged: 1 card picture.")
    monkeypatch.delattr("config.jobs.missing_files.find_missing_files")
    assert client.get("/healthz").text == answer.text


def test_a_picture_that_nothing_uses_is_not_missed(shop, file_of):
    file_of("View 1").unlink()
    Card.objects.filter(name="View 1").delete()
    assert not find_missing_files()


def test_an_export_holds_the_cards_that_are_whole_and_names_the_others(shop, file_of, tmp_path):
    file_of("View 0").unlink()
    cut_short(file_of("View 1"))
    download = b"".join(shop.client.get(f"{shop.url}export/").streaming_content)
    page = words(shop.client.get(f"{shop.url}change/"))
    assert "missing from storage or damaged: “View 0”, “View 1”." in page
    assert page.count("Its picture is missing from storage.") == 1
    assert b"View 0" in ZipFile(BytesIO(download)).read("missing-pictures.csv")

    call_command("export_deck", shop.deck.name, tmp_path / "out.zip", stderr=(told := StringIO()))
    assert "“View 0”, “View 1”" in told.getvalue()
    assert names(load(tmp_path / "out.zip")[0]) == ["View 2"]


def test_an_import_onto_a_full_disk_says_so_and_leaves_no_file(
    shop, fill_the_disk, settings, tmp_path
):
    before, upload, new = stored(settings), uuid4(), {"new.jpg": photo(9)}
    shop.send(upload, 0, new["new.jpg"])
    fill_the_disk()
    assert "disk is full" in shop.finish(upload, new, skip_broken=True)[-1]["reasons"][0]
    assert "disk is full" in shop.send(upload, 0, new["new.jpg"]).json()["reasons"][0]
    plain = SimpleUploadedFile("new.jpg", new["new.jpg"])
    assert "disk is full" in words(shop.post("import", files=plain))
    with pytest.raises(CommandError, match="disk is full"):
        call_command("import_deck", folder_of(tmp_path / "new", new), game="factum", name="New")
    assert (stored(settings), Card.objects.count()) == (before, 3)


def test_an_export_onto_a_full_disk_leaves_the_earlier_one(shop, fill_the_disk, tmp_path):
    out = folder_of(tmp_path / "exports", {"deck.zip": "earlier"}) / "deck.zip"
    fill_the_disk()
    with pytest.raises(CommandError, match="No space left"):
        call_command("export_deck", shop.deck.name, out)
    assert [file.read_text() for file in out.parent.iterdir()] == ["earlier"]


def test_an_upload_whose_part_is_lost_is_asked_for_again(shop, settings):
    shop.send(upload := uuid4(), 0, photo(9))
    shutil.rmtree(settings.MEDIA_ROOT / "incoming")
    assert "send the files again" in shop.finish(upload, {"new.jpg": photo(9)})[-1]["reasons"][0]


def test_what_a_killed_writer_left_is_cleared_after_a_day(shop, settings):
    shop.send(uuid4(), 0, b"still wanted")
    folder_of(settings.MEDIA_ROOT, {f"cards/.young{UNFINISHED}": "half"})
    young, wanted = settings.MEDIA_ROOT / f"cards/.young{UNFINISHED}", stored(settings)
    folder_of(settings.MEDIA_ROOT, {f"cards/.old{UNFINISHED}": "half", "incoming/rowless": "all"})
    for file in set(settings.MEDIA_ROOT.glob("*/*")) - {young}:
        os.utime(file, (0, 0))
    pictures.forget_unused()
    assert (stored(settings), UploadPart.objects.count()) == (wanted, 1)


def test_the_time_of_the_last_backup_is_remembered(settings, tmp_path, clock):
    settings.DATA_DIR = tmp_path
    assert last_backup_at() is None
    note_backup()
    assert last_backup_at() == timezone.now()
