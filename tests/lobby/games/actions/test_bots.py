"""Bots at a table. What they choose to do is tested with each game."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lobby.decks.models import Card, Deck
from lobby.engine.log import replay
from lobby.engine.values import Pace
from lobby.games.actions import bots, host_clock, player
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game, Reaction, Recording, Text
from lobby.games.registry import GAMES
from lobby.games.table import Table
from lobby.tables import practice
from tests.support.sounds import record
from tests.support.tables import Party, person, words

pytestmark = pytest.mark.usefixtures("clock", "decks")


def with_bots(kind="factum", people=1, count=3, **fields):
    party = Party(kind, people, start=False, **fields)
    for _ in range(count):
        party.post(0, "add-bot")
    assert party.post(0, "start").status_code == 302
    return party


def play_beside_bots(party, clock, until=lambda state: state.over):
    """People make the moves that no bot would. Everything else is left to the timers."""
    while not until((table := party.table).state):
        people = [wait for wait in party.waits if wait.seat not in bots.bot_seats(table)]
        due = [wait.seat for wait in people if wait.must or not bots.patient_bots(table)]
        quick = any(k.startswith("bot.") and ".patient." not in k for k in table.timers)
        if due and not quick:
            party.step(party.rng.choice(due))
        else:
            clock.set(min(timer.due_at for timer in table.timers.values()))
            sweep()


def at_stage(stage):
    return lambda state: state.round.stage == stage


def test_the_host_fills_a_seat_so_that_three_friends_can_play_factum():
    party = Party(players=3, start=False, max_seats=4)
    assert party.post(0, "start").status_code == 409
    assert party.post(1, "add-bot").status_code == 409
    assert party.post(0, "add-bot").status_code == 302
    assert party.post(0, "add-bot").status_code == 409
    party.post(0, "start")
    assert party.game.is_running
    assert "Bramble (bot)" in words(party.get(2))


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize(("kind", "people", "count"), [("factum", 3, 1), ("storiez", 1, 2)])
@pytest.mark.slow
def test_a_game_with_bots_is_played_out_by_logged_moves(clock, kind, people, count, slow):
    options = {"target": 5} if kind == "factum" else {}
    party = with_bots(kind, people, count, slow=slow, options=options)
    play_beside_bots(party, clock)
    table = party.table
    log = list(table.game.moves.values_list("entry", flat=True))
    assert table.state.winners
    assert replay(table.rules, log, table.game.seed) == table.state
    assert {e["seat"] for e in log if "move" in e} == set(range(people + count))
    assert not any("timer" in entry for entry in log), "no one missed a deadline"
    assert not table.game.timers.exists()


@pytest.mark.parametrize("slow", [False, True])
def test_a_bot_moves_only_when_its_pause_is_over(clock, slow):
    party = with_bots("storiez", 1, 1, slow=slow, options={"themes": False})
    party.move(0, "turn")
    party.move(0, "write", text="Once")
    moves = party.game.move_count
    party.get(0)
    sweep()
    assert party.game.move_count == moves
    clock.run(seconds=2)
    assert party.game.move_count > moves


@pytest.mark.parametrize(
    ("fields", "chance"),
    [
        ({"period": None, "people": 2}, timedelta(seconds=45)),
        ({"period": timedelta(minutes=5)}, timedelta(seconds=45)),
        ({"period": timedelta(minutes=1)}, timedelta(seconds=30)),
        ({"slow": True}, timedelta(days=1)),
    ],
)
def test_people_get_a_fair_chance_to_volunteer(clock, fields, chance):
    party = with_bots(**fields)
    clock.run(seconds=chance.total_seconds() - 1)
    assert party.state.stage == "volunteer"
    clock.run(seconds=1)
    assert party.state.turn.storyteller in bots.bot_seats(party.table)


def test_with_no_deadlines_bots_wait_for_a_lone_person_until_they_leave_it_to_a_bot(clock):
    party = with_bots(period=None)
    clock.run(days=1)
    assert party.state.stage == "volunteer"
    while party.awaited[0] != 0 or party.state.stage != "judge":
        if "Leave it to a bot" in party.get(0).text and party.state.stage == "volunteer":
            party.post(0, "let-a-bot")
        elif party.game.timers.exists():
            clock.run_out(party.game)
        else:
            party.step(0)
    clock.run(days=1)
    assert party.state.stage == "judge"
    party.post(0, "let-a-bot")
    assert party.state.turn.judge > 0


def test_bots_stop_waiting_once_the_table_has_deadlines(clock):
    party = with_bots(period=None)
    party.do(0, host_clock.change_pace, Pace.LIVE, timedelta(minutes=5))
    clock.run(seconds=45)
    assert party.state.stage == "judge"


def test_someone_whom_a_bot_has_beaten_to_a_move_is_not_told_that_time_ran_out(clock):
    party = with_bots()
    claim = party.poster(0, "claim", card=party.state.hands[0][0])
    clock.jump(seconds=45)
    said = words(claim())
    assert "was first, and is the storyteller" in said
    assert "Time ran out" not in said


def test_no_one_loses_their_chance_while_they_are_asleep(clock):
    clock.set(datetime(2030, 6, 3, 23, tzinfo=UTC))
    sleeper = person(time_zone="UTC", quiet_from=time(22), quiet_until=time(8))
    party = with_bots(people=[sleeper], slow=True, period=timedelta(hours=4))
    clock.run(hours=9, minutes=59)
    assert party.state.stage == "volunteer"
    clock.run(minutes=1)
    assert party.state.turn.storyteller != 0


def test_bots_follow_a_change_of_pace(clock):
    party = with_bots(slow=True)
    party.do(0, host_clock.change_pace, Pace.LIVE, timedelta(minutes=10))
    clock.run(seconds=45)
    assert party.state.stage == "judge"


def test_people_get_time_to_hear_a_passage_before_a_bot_covers_it(clock):
    party = with_bots("storiez", 2, 1, options={"themes": False})
    for seat in (0, 1):
        party.move(seat, "turn")
        key = record(party, seat)
        Recording.objects.update(seconds=60)
        party.move(seat, "write", recording=key)
    clock.run(seconds=62)
    assert (party.state.round.stage, len(party.state.round.pile)) == ("turn", 2)
    clock.run(seconds=10)
    assert len(party.state.round.pile) == 3


def recall(clock, count, seconds, **fields):
    """One person among the recallers, and a bot as the challenger."""
    options = {"themes": False, "seconds": seconds}
    party = with_bots("storiez", 1, count, options=options, **fields)
    while party.state.round.stage != "recall":
        offers = party.view(0).offers
        if move := next((move for move in ("turn", "write") if move in offers), None):
            party.move(0, move)
        else:
            clock.run_out(party.game)
    return party


@pytest.mark.slow
def test_bots_help_a_silent_person_before_the_shortest_recall_timer_runs_out(clock):
    party = recall(clock, 5, seconds=30, period=None)
    clock.run(seconds=4)
    assert (party.state.round.named, party.state.round.proposals) == ((), ())
    clock.run(seconds=1)
    assert len(party.state.round.named) == 1
    assert party.state.round.proposals == (), "the next card is the person's to name first"


@pytest.mark.slow
def test_a_pause_stops_the_bots_but_not_against_a_recall_timer_that_runs_on(clock):
    waiting = with_bots()
    waiting.do(0, host_clock.pause)
    recalling = recall(clock, 2, seconds=90)
    recalling.do(0, host_clock.pause)
    first = recalling.state.round.cards[0]
    recalling.move(0, "name", card=first)
    clock.run(seconds=1)
    assert recalling.state.round.named == (first,)
    clock.run(minutes=5)
    assert waiting.state.stage == "volunteer"


def test_the_only_person_awaited_can_leave_it_to_a_bot():
    party = with_bots(people=2, count=3)
    assert "Leave it to a bot" not in party.get(0).text
    assert party.post(0, "let-a-bot").status_code == 409
    party.do(1, player.go_away)
    assert party.post(1, "let-a-bot").status_code == 409
    assert "Leave it to a bot" in party.get(0).text
    party.post(0, "let-a-bot")
    assert party.state.turn.storyteller > 1
    assert Text.objects.get().body in words(party.get(0))


@pytest.mark.parametrize("slow", [False, True])
def test_a_table_with_no_person_present_sleeps_until_one_is_back(clock, slow):
    party = with_bots(count=4, slow=slow)
    party.post(0, "away")
    moves = party.game.move_count
    clock.run(days=10)
    assert (party.game.asleep, party.game.move_count) == (True, moves)
    assert "The bots wait until a person is back" in words(party.get(0))
    party.post(0, "back")
    clock.run_out(party.game)
    assert (party.game.asleep, party.state.stage) == (False, "judge")


@pytest.mark.slow
def test_bots_do_not_play_on_for_a_person_who_has_wandered_off(clock):
    party = with_bots(count=4, options={"target": 30})
    clock.run(hours=2)
    assert party.game.asleep
    assert list(party.game.timers.exclude(due_at=None).values_list("key")) == [("asleep",)]


def test_a_game_ends_with_no_winner_when_only_bots_are_left():
    party = with_bots(people=2, count=4)
    party.post(0, "resign")
    assert party.game.is_running
    party.post(1, "resign")
    assert (party.game.is_finished, party.state.winners) == (True, ())
    assert not party.game.timers.exists()


def test_a_bot_that_throws_is_put_off_and_holds_up_no_other_table(clock, monkeypatch):
    broken, sound = with_bots(period=timedelta(minutes=30)), with_bots("storiez", 1, 1, period=None)
    sound.step(0)
    sound.move(0, "turn")
    sound.move(0, "write")
    kind = GAMES["factum"]
    with monkeypatch.context() as patch:
        patch.setitem(GAMES, "factum", replace(kind, bot=replace(kind.bot, plan=lambda *_: 1 / 0)))
        clock.jump(seconds=45)
        sweep()
    assert "ZeroDivisionError" in broken.game.fault
    assert len(sound.state.round.pile) == 2
    clock.jump(minutes=4)
    sweep()
    assert broken.state.stage == "volunteer"
    clock.jump(minutes=1)
    sweep()
    assert (broken.state.stage, broken.game.fault) == ("judge", "")


@pytest.mark.parametrize("kind", ["factum", "storiez"])
@pytest.mark.slow
def test_bots_play_with_an_uploaded_deck_whose_cards_have_no_words(clock, kind):
    deck = Deck.objects.create(name="Photos", game=kind, status="published")
    Card.objects.bulk_create(
        Card(deck=deck, picture_id=card.picture_id, kind=card.kind, name=f"IMG_{card.pk}")
        for card in Card.objects.filter(deck__game=kind).exclude(kind="theme")[:30]
    )
    party = with_bots(kind, deck=deck)
    play_beside_bots(party, clock, until=lambda state: len(state.history) == 2)
    assert Text.objects.filter(seat__is_bot=True).exclude(body="").exists()
    assert party.game.fault == ""


def test_a_rematch_keeps_the_bots_and_they_play(clock):
    party = with_bots()
    party.do(0, host_clock.finish)
    party.post(0, "rematch")
    clock.run(seconds=45)
    again = Table(party.game.rematch)
    assert again.names == party.table.names
    assert again.state.turn.storyteller != 0


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_one_press_starts_practice_with_no_account_and_no_deadline(kind):
    page = Client().post(reverse("practice", args=[kind]), follow=True)
    game = Game.objects.get()
    assert page.redirect_chain == [(game.get_absolute_url(), 302)]
    assert (game.is_running, game.period, game.host.is_guest) == (True, None, True)
    assert game.seats.filter(is_bot=False).count() == 1


def test_practice_with_no_deck_says_so_and_leaves_no_table():
    Deck.objects.update(status="retired")
    page = Client().post(reverse("practice", args=["factum"]), follow=True)
    assert "no deck to practise with" in words(page)
    assert not Game.objects.exists()


def test_abandoned_practice_is_cleared_away_and_nothing_else():
    def game(days, *, guest=False, finished=False, real=False):
        user = person(email=None) if guest else person()
        pk = with_bots(people=[user]).id if real else practice.begin(GAMES["factum"], user).pk
        status = "finished" if finished else "running"
        changed_at = timezone.now() - timedelta(days=days)
        Game.objects.filter(pk=pk).update(status=status, changed_at=changed_at)
        return pk

    game(8), game(8, guest=True), game(31, guest=True, finished=True)
    kept = {
        game(6, guest=True),
        game(29, guest=True, finished=True),
        game(400, finished=True),
        game(400, real=True),
        game(400, real=True, guest=True, finished=True),
    }
    practice.forget_abandoned_practice()
    assert set(Game.objects.values_list("pk", flat=True)) == kept


def test_a_challenger_cannot_stop_the_bots_recall_by_going_away(clock):
    party = with_bots("storiez", 1, 1, options={"themes": False})
    party.move(0, "turn")
    party.move(0, "write")
    play_beside_bots(party, clock, until=lambda state: state.round.active == 0)
    party.move(0, "end")
    party.move(0, "start")
    party.post(0, "away")
    clock.run(seconds=90)
    assert party.state.history[0].named


@pytest.mark.parametrize(
    ("story", "kinds"),
    [("My father died, and I tripped at the funeral.", {"aww"}), ("It was absurd.", {"ha", "wow"})],
)
def test_each_bot_reacts_once_to_a_persons_story_and_never_to_a_bots(clock, story, kinds):
    party = with_bots()
    party.move(0, "claim_and_tell", card=party.view(0).hand[0], text=story)
    play_beside_bots(party, clock, lambda state: len(state.history) == 2)
    reactions = list(Reaction.objects.all())
    assert {reaction.text.body for reaction in reactions} == {story}
    assert {reaction.kind for reaction in reactions} <= kinds
    assert len({reaction.seat for reaction in reactions}) == len(reactions) >= 2


def test_bots_carry_on_the_hero_whom_a_person_has_named(clock):
    party = with_bots("storiez", options={"themes": False})
    party.move(0, "turn")
    party.move(0, "write", text="In Paris there lived a girl called Zélie.")
    play_beside_bots(party, clock, lambda s: s.round.active == 0)
    passages = [text.body for text in Text.objects.filter(seat__is_bot=True)]
    assert len(passages) == 3
    assert all("Zélie" in passage for passage in passages)
