"""The lobby among strangers: the list, matching, records, blocks, empty seats, and tending."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import guests
from lobby.engine.values import IllegalMove
from lobby.games.actions import host_clock, player
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game, Seat
from lobby.games.transaction.submit import submit
from lobby.tables.actions import gathering
from lobby.tables.strangers.records import Record, record_of
from lobby.tables.tending import tend_tables
from tests.support import entrance
from tests.support.tables import Party, client_of, person, words

from .test_setting_up import create

pytestmark = pytest.mark.usefixtures("clock")


def listed(players=1, kind="storiez", **fields):
    return Party(
        kind, players, **{"start": False, "slow": True, "listed": True, "language": "en", **fields}
    )


def join(party, user):
    return submit(party.id, lambda table: gathering.join(table, user))


def find(user, **wish):
    wish = {"game": "storiez", "pace": "correspondence", "language": "en", **wish}
    return client_of(user).post("/tables/find/", wish).url


def test_the_list_shows_language_pace_age_and_faces_and_is_filtered(clock):
    listed(2, name="Eins", language="de"), listed(kind="factum", name="Two", slow=False)
    clock.jump(minutes=20)
    page = Client().get("/tables/?language=de")
    assert all(part in words(page) for part in ("Eins", "Over days", "Opened 20 minutes ago"))
    assert (page.text.count('class="portrait"'), '"de">Deutsch</span>' in page.text) == (2, True)
    shown = [
        [g.name for g in Client().get(f"/tables/?{q}").context["games"]]
        for q in ("pace=live", "game=storiez", "game=x")
    ]
    assert list(map(sorted, shown)) == [["Two"], ["Eins"], ["Eins", "Two"]]


def test_a_full_table_starts_by_itself_if_the_host_chose_so_and_mails(smtp):
    host = person()
    create(client_of(host), "storiez", max_seats=2, starts_when_full="on", listed="on")
    Client().post(f"/join/{Game.objects.get().invitation}/", {"name": "Gran"})
    assert Game.objects.get().is_running
    assert "has begun" in entrance.last_mail(smtp, host.email)["Subject"]
    assert join(listed(max_seats=2), person()).game.is_open


def test_a_table_starts_at_its_time_or_once_enough_have_come(clock):
    soon = timezone.now() + timedelta(hours=1)
    enough, short = listed(2, starts_at=soon), listed(1, starts_at=soon)
    tend_tables()
    assert enough.game.is_open
    clock.jump(hours=1)
    tend_tables()
    assert (enough.game.is_running, short.game.is_open) == (True, True)
    assert join(short, person()).game.is_running


def test_listed_tables_that_nobody_tends_close(clock, smtp):
    live, slow, private = listed(slow=False), listed(), listed(listed=False, slow=False)
    planned = listed(slow=False, starts_at=timezone.now() + timedelta(days=30))
    clock.jump(hours=3)
    tend_tables()
    assert [p.game.is_cancelled for p in (live, slow)] == [True, False]
    clock.jump(minutes=2)
    assert "has closed" in entrance.last_mail(smtp, live.users[0].email)["Subject"]
    clock.jump(days=7)
    tend_tables()
    assert [p.game.is_cancelled for p in (slow, private, planned)] == [True, False, False]


def test_find_me_a_game_joins_the_fullest_fitting_table_or_opens_one():
    _emptier, fuller = listed(1), listed(3)
    listed(5, language="de"), listed(5, slow=False), listed(5, listed=False)
    assert find(ana := person()) == find(ana) == fuller.url
    french = [find(person(), language="fr") for _player in range(4)]
    game = Game.objects.get(language="fr")
    assert (set(french), game.is_running) == ({game.get_absolute_url()}, True)


def test_a_record_counts_games_wins_and_deadlines_once_the_game_is_over(clock):
    party = Party("storiez", 2, slow=True, options={"themes": False})
    party.step(0), party.step(0)
    clock.jump(days=2, hours=1), sweep()
    ana, ben = party.users
    assert record_of(ana.pk) == Record(0, 0, 0, 0)
    party.do(0, host_clock.finish)
    assert (record_of(ana.pk), record_of(ben.pk)) == (Record(1, 1, 2, 0), Record(1, 1, 0, 1))
    Seat.objects.filter(user=ben).update(deadlines_kept=11)
    page = party.client(0).get(f"/players/{ben.pk}/")
    assert ("91%" in words(page), "Tale-" in page.text) == (True, False)
    assert client_of(person()).get(f"/players/{ben.pk}/").status_code == 404


@pytest.mark.parametrize(("kept", "missed", "may"), [(7, 3, False), (15, 5, True), (0, 9, True)])
def test_a_host_can_ask_for_a_share_of_deadlines_kept(kept, missed, may):
    earlier = Party("storiez", 2)
    earlier.do(0, host_clock.finish)
    Seat.objects.update(deadlines_kept=kept, deadlines_missed=missed)
    party = listed(minimum_kept=75)
    assert (find(earlier.users[0]) == party.url) is may
    assert (
        "kept 75% of" in words(earlier.client(1).post(f"/join/{party.game.invitation}/"))
    ) is not may


@pytest.mark.parametrize("blocker", [0, 1])
def test_players_who_have_blocked_are_never_matched(blocker):
    met = Party("storiez", 2)
    met.client(blocker).post(f"/players/{met.users[1 - blocker].pk}/", {"do": "block"})
    party, ben = listed([person(), met.users[0]]), met.users[1]
    assert list(met.client(1).get("/tables/").context["games"]) == []
    with pytest.raises(IllegalMove, match="not_for_you"):
        join(party, ben)
    assert find(ben) != party.url
    met.client(blocker).post(f"/players/{met.users[1 - blocker].pk}/", {"do": "unblock"})
    assert join(party, ben).viewer(ben.pk)


def test_a_block_follows_a_guest_to_their_account_and_is_in_the_download():
    ana, guest, account = person(), guests.new_guest("Troll", "UTC"), person("Same")
    ana.blocks.create(blocked=guest)
    guests.merge(guest, account)
    assert client_of(ana).get("/accounts/download/").json()["blocked"] == ["Same"]


@pytest.fixture
def left():
    """Ben has resigned from a game that goes on, and leaves a draft and a prepared story."""
    party = Party("factum", 5, slow=True, language="en", max_seats=5)
    party.move(0, "claim", card=party.view(0).hand[0])
    party.move(1, "prepare", card=party.view(1).hand[0], text="Unsent marmalade")
    party.post(
        1,
        "draft",
        slot=party.table.draft_slot(party.table.viewer(party.users[1].pk)),
        text="Half marmalade",
    )
    assert party.seat(1).texts.exists()
    party.do(1, player.resign)
    return party


def test_a_newcomer_takes_over_an_offered_seat_without_the_unsent_words(left):
    assert find(person(), game="factum", language="fr") != left.url
    assert "Ben has left for good" in words(left.get(0, "options/"))
    left.post(0, "fill-seat", seat=left.seat(1).pk, by="anyone")
    assert "take over an empty seat" in words(Client().get("/tables/"))
    zed = person()
    assert find(zed, game="factum") == left.url
    client = client_of(zed)
    pages = [
        client.get(path)
        for path in (left.url, f"{left.url}stories/", "/stories/", "/accounts/download/")
    ]
    assert {page.status_code for page in pages} == {200}
    assert "marmalade" not in "".join(page.text for page in pages)
    assert find(person(), game="factum") != left.url


def test_a_bot_takes_over_once(left):
    for by in (2, 0, 0):
        left.post(by, "fill-seat", seat=left.seat(1).pk, by="bot")
    assert left.game.seats.filter(is_bot=True).count() == 1
