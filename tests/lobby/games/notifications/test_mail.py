"""Who is mailed, when, and what it says."""

from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import MailMode
from factum.rules.moves import Claim, Guess
from lobby.games.actions import host_clock, player
from lobby.games.deadlines import outage
from lobby.games.models import Text
from lobby.notices.outbox import deliver
from lobby.tables.actions import gathering
from tests.support.slow import NO_NIGHTS, change, deadline, forget_mail, june, mailed, run_to
from tests.support.smtp import link_in, text_of
from tests.support.tables import NAMES, Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")
REMINDER = "A reminder"


def test_a_turn_mail_says_in_text_and_html_what_is_wanted_by_when_and_where(clock, smtp):
    party = Party(slow=True, name="Tuesdays")
    clock.run(minutes=1)
    (mail,) = smtp.to(party.users[1])
    assert mail["Subject"] == "Your turn at Tuesdays"
    assert mail.get_content_type() == "multipart/alternative"
    for body in (text_of(mail), text_of(mail, "html")):
        assert "A storyteller is wanted" in body
        assert "By Wednesday 5 June, 12:00 UTC" in body
        assert body.count(f"http://127.0.0.1:8000{party.url}") == 1
    assert "Be the storyteller" in words(party.client(1).get(link_in(mail)))


def test_a_turn_mail_says_whose_story_it_is_and_what_has_happened(clock, smtp):
    party = Party(slow=True)
    forget_mail(clock, smtp)
    party.play(1, Claim("1", party.state.hands[1][0], 0), "A private matter")
    clock.run(minutes=1)
    (mail,) = smtp.to(party.users[party.awaited[0]])
    for body in (text_of(mail), text_of(mail, "html")):
        assert "Turn 1: Ben has told a story." in body
        assert "private matter" not in body

    tale = Party("storiez", 3, slow=True, options={"themes": False})
    forget_mail(clock, smtp)
    tale.move(0, "turn")
    tale.move(0, "write", text="Once")
    clock.run(minutes=1)
    (mail,) = smtp.to(tale.users[1])
    assert "Round 1: the tale has 1 card, and Ana added to it last." in text_of(mail)


@pytest.mark.parametrize(("moves_in_time", "mails"), [(False, 1), (True, 0)])
def test_a_turn_is_mailed_once_after_the_grace_unless_the_player_has_moved(
    clock, smtp, moves_in_time, mails
):
    party = Party("storiez", 3, slow=True)
    forget_mail(clock, smtp)
    party.get(1)
    clock.run(seconds=20)
    party.play_until(lambda state: state.round.active == 1)
    clock.run(seconds=59)
    assert smtp.mails == []
    if moves_in_time:
        party.play_until(lambda state: 1 not in party.awaited)
    clock.run(seconds=1)
    assert len(smtp.to(party.users[1])) == mails
    clock.run(hours=5)
    assert len(smtp.to(party.users[1])) == mails


def test_a_page_that_keeps_refreshing_does_not_hold_back_the_mail(clock, smtp):
    party = Party(slow=True)
    for _ in range(4):
        assert party.get(1).status_code == 200
        clock.run(seconds=15)
    assert len(smtp.to(party.users[1])) == 1


def test_a_player_whose_own_move_made_it_their_turn_has_half_an_hour_to_type(clock, smtp):
    party = Party(slow=True)
    forget_mail(clock, smtp)
    party.play(1, Claim("1", party.state.hands[1][0]))
    clock.run(minutes=29)
    assert smtp.mails == []
    clock.run(minutes=1)
    assert mailed(smtp, party) == mailed(smtp, party, "Tell your story") == [1]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "options"), [("factum", {"target": 5}), ("storiez", {})])
def test_no_mail_of_a_whole_game_holds_a_card_or_a_story(clock, smtp, kind, options):
    party = Party(kind, 4 if kind == "factum" else 2, slow=True, options=options, name="Ours")
    change(party.users, **NO_NIGHTS)
    while not party.state.over:
        party.step()
        if not party.game.timers.filter(is_period=False).exists():  # no one is against the clock
            clock.jump(seconds=61)
            deliver()
    said = {line for mail in smtp.mails for line in text_of(mail).splitlines()}
    wants = {str(wanted) for wanted in party.game.kind.wants.values()}
    assert len(said & wants) >= 3
    frame = ("Ours", "By ", "The game ", "Make your", "Go to", "-- ", "Choose when", "Unsubscribe")
    recaps = {line for line in said if line.startswith(("Turn ", "Round "))}
    assert [line for line in said - wants - recaps if line and not line.startswith(frame)] == []
    assert len(recaps) >= 3
    names = [card.name for card in party.table.cards.values()]
    assert [name for name in names if any(name in line for line in recaps)] == []
    assert Text.objects.filter(body__startswith="Tale-").exists()
    for mail in smtp.mails:
        assert "Tale-" not in mail.as_string()
        assert "<img" not in text_of(mail, "html")
        assert mail["Subject"] in ("Your turn at Ours", "Ours has begun", "Ours is over")
    winner = party.users[party.state.winners[0]].name
    assert len(mailed(smtp, party, f"won by {winner}")) >= len(party.users) - 1


def test_the_start_is_mailed_to_all_but_the_host_in_one_mail_with_any_turn(clock, smtp):
    party = Party("storiez", 3, slow=True, start=False)
    party.do(0, gathering.start, party.seat(1).pk)
    clock.run(hours=1)
    assert mailed(smtp, party) == mailed(smtp, party, "The game has begun") == [1, 2]
    assert mailed(smtp, party, "Make your move") == [1]


@pytest.mark.slow
def test_being_called_on_is_mailed_to_that_player_alone(clock, smtp):
    party = Party(slow=True)
    run_to(clock, june(5, 11))
    smtp.mails.clear()
    clock.run(hours=2)
    assert mailed(smtp, party) == mailed(smtp, party, "called on") == [party.state.call.seat]


@pytest.mark.slow
def test_a_split_team_is_mailed(clock, smtp):
    party = Party(players=6, slow=True).play_to("guess")
    forget_mail(clock, smtp)
    guessers = party.awaited
    for seat, laid in zip(guessers, party.state.turn.table, strict=False):
        party.play(seat, Guess("1", laid.card))
    clock.run(hours=1)
    assert mailed(smtp, party) == mailed(smtp, party, "Your team is split") == guessers


@pytest.mark.slow
def test_a_live_table_mails_no_one_for_its_start_turns_deadlines_or_end(clock, smtp):
    party = Party(options={"target": 5})
    clock.run(minutes=6)
    while not party.state.over:
        party.step()
        clock.run(seconds=61)
    assert smtp.mails == []


@pytest.mark.slow
def test_a_tables_mails_thread_together_and_apart_from_another_tables(clock, smtp):
    first = Party(slow=True)
    clock.run(hours=1)
    first.do(0, host_clock.finish)
    clock.run(hours=1)
    Party(players=first.users, slow=True)
    clock.run(hours=1)
    turn, end, other = smtp.to(first.users[1])
    assert turn["References"] == end["References"] == end["In-Reply-To"] != other["References"]
    assert turn["Message-ID"] != end["Message-ID"]


@pytest.mark.slow
def test_turns_that_arrive_together_make_one_mail(clock, smtp):
    first = Party(slow=True, name="First")
    clock.run(seconds=40)
    Party(players=first.users, slow=True, name="Second")
    clock.run(hours=1)
    (mail,) = smtp.to(first.users[1])
    assert mail["Subject"] == "Your turn at First, and news from 1 more table"
    assert text_of(mail).count("Make your move") == text_of(mail, "html").count("Make your") == 2


@pytest.mark.slow
def test_mail_switched_off_and_a_muted_table_are_silent_but_other_tables_are_not(clock, smtp):
    party = Party(slow=True, name="Loud")
    Party(players=party.users, slow=True, name="Other")
    change(party.users[1:2], mail_mode=MailMode.NONE)
    party.post(2, "mute", muted="yes")
    clock.run(hours=47)
    assert smtp.to(party.users[1]) == []
    assert {mail["Subject"] for mail in smtp.to(party.users[2])} == {"Your turn at Other"}
    assert "Loud" in text_of(smtp.to(party.users[3])[0])


@pytest.mark.slow
def test_one_reminder_goes_at_four_fifths_of_the_period_and_none_after_a_move(clock, smtp):
    party = Party(slow=True, period=timedelta(hours=10)).play_to("add")
    moved, idle = party.awaited
    party.step(moved)
    run_to(clock, june(3, 19, 59))
    assert mailed(smtp, party, REMINDER) == []
    run_to(clock, june(3, 20))
    assert mailed(smtp, party, REMINDER) == [idle]
    run_to(clock, june(3, 21, 59))
    assert mailed(smtp, party, REMINDER) == [idle]


def test_a_reminder_follows_an_extended_deadline(clock, smtp):
    party = Party("storiez", 2, slow=True, period=timedelta(hours=4))
    party.do(0, host_clock.extend)
    run_to(clock, june(3, 19, 11))
    assert mailed(smtp, party, REMINDER) == []
    clock.run(minutes=1)
    assert mailed(smtp, party, REMINDER) == [0]
    assert "20:00 UTC" in text_of(smtp.mails[-1])


@pytest.mark.parametrize("extensions", [1, 2])
def test_a_deadline_that_is_extended_after_its_reminder_gets_one_more(clock, smtp, extensions):
    party = Party("storiez", 2, slow=True, period=timedelta(hours=3))
    run_to(clock, june(3, 14, 50))
    assert mailed(smtp, party, REMINDER) == [0]
    for _ in range(extensions):
        party.do(0, host_clock.extend)
    due = deadline(party)
    run_to(clock, due - timedelta(minutes=37))
    assert mailed(smtp, party, REMINDER) == [0]
    run_to(clock, due - timedelta(minutes=1))
    assert mailed(smtp, party, REMINDER) == [0, 0]
    assert f"{due:%H:%M} UTC" in text_of(smtp.mails[-1])


@pytest.mark.parametrize("stage", ["guess", "ballot"])
@pytest.mark.slow
def test_those_who_had_no_vote_get_no_reminder_and_no_miss(clock, smtp, stage):
    party = Party(players=6, slow=True).play_to(stage)
    turn, title = party.state.turn, party.state.title
    voters = set(turn.guessers)
    if stage == "ballot":
        voters = set(range(6)) - {turn.storyteller, title.teller}
    clock.run_out(party.game)
    assert mailed(smtp, party, REMINDER) == sorted(voters)
    misses = [attendance.misses for attendance in party.state.roster.seats]
    assert misses == [int(seat in voters) for seat in range(6)]


@pytest.mark.slow
def test_five_games_make_one_digest_most_urgent_first_and_none_when_nothing_is_due(clock, smtp):
    reader = person(mail_mode=MailMode.DIGEST, digest_time=time(18), time_zone="Asia/Tokyo")
    parties = [
        Party("storiez", [reader, person()], slow=True, period=timedelta(days), name=f"Due-{days}")
        for days in (5, 3, 7, 4, 6)
    ]
    run_to(clock, june(4, 8, 59))
    assert smtp.to(reader) == []
    run_to(clock, june(4, 9))
    (digest,) = smtp.to(reader)
    headings = [line for line in text_of(digest).splitlines() if line.startswith("Due-")]
    assert headings == ["Due-3", "Due-4", "Due-5", "Due-6", "Due-7"]

    for party in parties[1:]:
        party.play_until(lambda state: state.round.active == 1)
    run_to(clock, june(5, 10))
    assert [mail["Subject"] for mail in smtp.to(reader)[1:]] == ["Your turn at Due-5"]
    parties[0].play_until(lambda state: state.round.active == 1)
    run_to(clock, june(6, 10))
    assert len(smtp.to(reader)) == 2


def test_a_digest_set_for_the_night_comes_in_the_morning_with_the_whole_nights_turns(clock, smtp):
    clock.set(june(3, 23, 30))
    party = Party(slow=True)
    change(party.users, mail_mode=MailMode.DIGEST, digest_time=time(23))
    run_to(clock, june(4, 7, 59))
    assert smtp.mails == []
    run_to(clock, june(5, 7))
    assert mailed(smtp, party) == [0, 1, 2, 3]


def test_leaving_the_digest_lets_the_waiting_turn_go_at_once(clock, smtp):
    party = Party(slow=True)
    change(party.users, mail_mode=MailMode.DIGEST)
    clock.run(hours=1)
    fields = {"name": "Ben", "time_zone": "UTC", "digest_time": "9:00", "mail_mode": "every"}
    party.client(1).post(
        "/accounts/settings/", fields | {"quiet_from": "22:00", "quiet_until": "8:00"}
    )
    deliver()
    assert mailed(smtp, party) == [1]


@pytest.mark.slow
def test_a_turn_that_lapsed_untold_is_mailed_when_it_stands_again(clock, smtp):
    party = Party(players=5, slow=True)
    party.do(1, player.go_away)
    forget_mail(clock, smtp)
    party.do(1, player.come_back)
    clock.run(hours=1)
    assert mailed(smtp, party) == mailed(smtp, party, "A storyteller is wanted") == [1]


def test_a_turn_whose_deadline_has_passed_is_not_mailed_though_the_sweep_is_yet_to_come(
    clock, smtp
):
    party = Party("storiez", 2, slow=True)
    clock.set(deadline(party))
    deliver()
    clock.run(minutes=5)
    assert mailed(smtp, party, "Make your move") == [1]


def test_the_first_mail_after_an_outage_has_the_deadline_that_was_given_back(clock, smtp):
    party = Party(slow=True)
    clock.outage(hours=3)
    deliver()
    outage.beat()
    assert deadline(party) == june(5, 15)
    assert "5 June, 15:00" in text_of(smtp.to(party.users[1])[0])


@pytest.mark.parametrize(("confirmed", "mails"), [(True, 1), (False, 0)])
def test_smtp_takes_turn_mail_to_confirmed_addresses_only(clock, smtp, confirmed, mails):
    party = Party("storiez", [person(confirmed=confirmed), person()], slow=True)
    clock.run(hours=1)
    assert len(smtp.to(party.users[0])) == mails
    assert ("gets no mail or push" in words(party.get(0))) != confirmed


def test_with_no_smtp_mail_is_printed_confirmed_or_not_and_none_is_promised(
    clock, settings, capsys
):
    settings.EMAIL_BACKEND = "lobby.notices.transports.console.ReadableConsoleBackend"
    party = Party("storiez", [person("Zoë 🦊", confirmed=False), person()], slow=True)
    clock.run(hours=1)
    printed = capsys.readouterr().out
    assert f"To: {party.users[0].email}\nSubject: Your turn at Storiez with Zoë 🦊" in printed
    assert party.url in printed
    page = words(client_of(person()).get(party.game.invitation_url))
    assert "This site sends no mail" in page
    assert "How shall we tell you" not in page


def test_joining_a_slow_table_asks_how_to_reach_me_and_the_host_alone_sees_who_cannot_be(smtp):
    party, newcomer = Party(slow=True, start=False), client_of(person())
    assert "How shall we tell you" in words(newcomer.get(party.game.invitation_url))
    assert "gets no mail or push" not in words(party.get(0))
    newcomer.post(party.game.invitation_url, {"mail_mode": "none"})
    assert party.board(0).regions["scores"].count("gets no mail or push") == 1
    assert "gets no mail or push" not in words(party.get(1))


def test_anyone_can_copy_a_nudge_with_the_tables_link():
    party = Party("storiez", 3, slow=True, name="Tuesdays")
    nudge = f"Ana: Tuesdays is waiting for you. http://127.0.0.1:8000{party.url}"
    assert nudge in words(party.get(2))


def test_a_move_that_gives_a_team_its_turn_takes_as_many_queries_for_twelve_as_for_four():
    counts = []
    for players in (4, len(NAMES)):
        party = Party(players=players, slow=True)
        claim = Claim("1", party.state.hands[1][0], 0)
        with CaptureQueriesContext(connection) as queries:
            party.play(1, claim, "A story")
        counts.append(len(queries))
    assert counts[0] == counts[1]
