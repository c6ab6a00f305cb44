import pytest

from config.backups.latest import note_backup
from lobby.decks.models import Deck, Picture
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game
from lobby.notices.models import Notice
from lobby.tables.models import Report
from tests.support.entrance import follow
from tests.support.tables import Party, client_of, person, words


@pytest.fixture
def admin(decks, settings, tmp_path, clock):
    settings.DATA_DIR = tmp_path
    sweep()
    return client_of(person(is_staff=True, is_superuser=True))


@pytest.fixture
def set_up(admin, settings):
    settings.HAS_SMTP = settings.IS_PUBLIC = True
    note_backup()


def troubles(admin):
    findings = admin.get("/admin/").context["findings"]
    return {found.topic for found in findings if found.needs_attention}


def test_a_new_site_is_told_what_is_not_set_up(admin):
    assert troubles(admin) == {"Mail", "HTTPS", "Backups"}


def test_a_site_that_is_set_up_needs_nothing_until_its_backup_is_old(admin, set_up, clock):
    assert troubles(admin) == set()
    clock.jump(days=8)
    sweep()
    assert troubles(admin) == {"Backups"}


def test_what_waits_for_the_admin_is_shown_and_linked(admin, set_up):
    party = Party()
    for reason, handled in (("Unkind", False), ("Settled", True)):
        Report.objects.create(
            game=party.game, author=party.users[1], reason=reason, handled=handled
        )
    Notice.objects.create(status="failed", address="ana@example.org", reason="No such mailbox")
    Game.objects.update(fault="Somewhere")
    Deck.objects.filter(game="storiez").update(status="retired", is_default=False)
    Picture.objects.filter(pk=Picture.objects.first().pk).update(name="lost.svg")
    assert troubles(admin) == {"Reports", "Failed mail", "Deadlines", "Decks", "Lost files"}
    page = admin.get("/admin/")
    assert "1 report is waiting" in words(page)
    assert "lost.svg" in words(page)
    reports = words(follow(page, "Read the reports"))
    assert "Unkind" in reports
    assert "Settled" not in reports
    assert "No such mailbox" in words(follow(page, "See why"))
    assert party.game.title in words(follow(page, "See where"))


def test_the_overview_is_closed_to_players(db):
    assert client_of(person()).get("/admin/", follow=True).status_code == 403
