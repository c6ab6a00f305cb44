"""The host moves a live table on, or goes on without a player."""

import re

import pytest

from lobby.engine.log import replay
from lobby.games.actions import host_clock, player
from lobby.games.models import Draft, Text
from tests.support.tables import Party, words

pytestmark = pytest.mark.usefixtures("clock", "decks")


def ben_is_telling(players=5, **fields):
    party = Party(players=players, **fields)
    party.move(1, "claim", card=party.state.hands[1][0])
    return party


def move_on(party, by=0, **fields):
    return party.post(by, "move-on", step=party.view(None).timer, **fields)


def offer(party, seat):
    """The form for going on without this seat: what it says, and its fields."""
    page = party.get(0, "go-on-without/").text
    forms = re.findall(r'<form class="panel".*?</form>', page, re.DOTALL)
    (form,) = (form for form in forms if f'"seat" value="{party.seat(seat).pk}"' in form)
    return form, dict(re.findall(r'name="(seat|foreseen)" value="(\w+)"', form))


def go_on_without(party, seat):
    return party.post(0, "go-on-without", **offer(party, seat)[1])


def assert_log_replays(party):
    table = party.table
    log = table.game.moves.values_list("entry", flat=True)
    assert replay(table.rules, log, table.game.seed) == table.state


def test_a_story_that_has_been_told_counts_and_what_was_typed_stays_its_tellers():
    party = ben_is_telling()
    slot = re.search(r'data-draft="([^"]+)"', party.get(1).text)[1]
    party.post(1, "draft", slot=slot, text="Notes to myself")
    said = words(party.get(0))
    assert "It has been told Ben’s story counts" in said
    assert "Skip it The story does not count" in said
    move_on(party, telling="told")
    assert (party.state.stage, party.state.turn.storyteller, party.state.barred) == ("judge", 1, ())
    said = words(party.get(2))
    assert "Told aloud." in said
    assert "Ana said that the telling was over" in said
    assert "Notes to myself" not in said
    assert "Notes to myself" in words(party.get(1))
    assert Text.objects.get().seat == Draft.objects.get().seat == party.seat(1)
    assert_log_replays(party)


def test_a_story_that_its_teller_had_prepared_is_not_used_up_by_the_host():
    party = ben_is_telling()
    party.move(2, "prepare", card=party.state.hands[2][0], text="For later")
    party.move(2, "unprepare")
    move_on(party, telling="skipped")
    party.move(2, "claim", card=party.state.hands[2][1])
    move_on(party, telling="told")
    assert "For later" in words(party.get(2))


def test_a_skipped_story_is_void_and_no_one_has_missed():
    party = ben_is_telling()
    move_on(party, telling="skipped")
    assert (party.state.stage, party.state.barred) == ("volunteer", (1,))
    assert not any(seat.misses for seat in party.state.roster.seats)
    assert "Ana skipped the telling" in words(party.get(1))


def test_a_host_who_is_telling_has_done_and_is_not_offered_to_drop_what_they_typed():
    party = Party()
    party.move(0, "claim", card=party.state.hands[0][0])
    assert "It has been told" not in words(party.get(0))
    assert "Skip it" in words(party.get(0))


def test_told_from_a_page_that_is_out_of_date_or_from_a_guest_changes_nothing():
    party = ben_is_telling()
    stale = party.view(0).timer
    assert move_on(party, by=2, telling="told").status_code == 409
    move_on(party, telling="skipped")
    party.move(2, "claim", card=party.state.hands[2][0])
    assert party.post(0, "move-on", step=stale, telling="told").status_code == 409
    assert (party.state.stage, Text.objects.count()) == ("tell", 0)


def test_a_theme_and_a_passage_that_have_been_told_count():
    party = Party("storiez", 3)
    move_on(party, telling="skipped")
    move_on(party, telling="told")
    assert (party.state.round.stage, party.state.round.active) == ("turn", 1)
    party.move(1, "turn")
    assert "Ben’s passage counts" in words(party.get(0))
    move_on(party, telling="told")
    assert (party.state.round.stage, party.state.round.active) == ("turn", 2)
    assert "Last, from BenTold aloud." in words(party.get(2)).replace("Ben Told", "BenTold")
    assert_log_replays(party)


@pytest.mark.parametrize(
    ("kind", "effects"),
    [
        (
            "factum",
            {
                "volunteer": "Calls on whoever has told the fewest",
                "judge": "Draws a judge by lot",
                "choose": "the judge’s team guesses",
                "add": "with the decoys that are in",
                "guess": "the guessers lose this turn",
                "ballot": "Closes the ballot",
            },
        ),
        (
            "storiez",
            {
                "theme": "the next player sets the scene",
                "turn": "turn passes to the next player",
                "passage": "stays in the story with no passage",
                "ready": "Starts the recall’s timer",
                "recall": "the challenger wins",
            },
        ),
    ],
)
def test_the_host_alone_reads_what_moving_on_would_do_at_each_stage(kind, effects):
    party = Party(kind)
    for stage, effect in effects.items():
        assert effect in words(party.play_to(stage).get(0))
    assert "Move on" not in words(party.get(1))


def last_to_tell(players):
    party = Party(players=players, options={"ending": "everyone"})
    for teller in range(players - 1):
        party.step(teller)
        party.play_to("volunteer")
    move_on(party)
    return party


@pytest.mark.slow
def test_going_on_without_the_last_to_tell_ends_the_game_as_the_page_said():
    party = last_to_tell(5)
    said = words(party.get(0))
    assert "Go on without Eli" in said
    assert "Move on" not in said, "it would only call on them again"
    assert "The game ends" in offer(party, 4)[0]
    go_on_without(party, 4)
    assert party.state.winners
    assert_log_replays(party)


def test_the_host_is_warned_that_the_table_would_sleep_and_told_how_to_end_it():
    party = last_to_tell(4)
    assert "The table falls asleep" in offer(party, 3)[0]
    assert "finish it in Options" in offer(party, 3)[0]
    go_on_without(party, 3)
    assert party.game.asleep


def test_everyone_sees_it_and_the_player_is_told_why_until_they_are_back():
    party = ben_is_telling()
    assert "Ben’s story is void" in offer(party, 1)[0]
    assert "void" not in offer(party, 2)[0]
    go_on_without(party, 1)
    assert (party.state.stage, party.seat(1).is_away) == ("volunteer", True)
    assert "The host went on without Ben" in words(party.get(2))
    assert "The host went on without you" in words(party.get(1))
    party.post(1, "back")
    assert party.state.roster.is_present(1)
    party.post(1, "away")
    assert "went on without you" not in words(party.get(1))


def test_it_asks_again_if_it_would_now_cost_more_than_the_page_said():
    party = Party(players=5)
    _, fields = offer(party, 1)
    party.move(1, "claim", card=party.state.hands[1][0])
    said = words(party.post(0, "go-on-without", **fields))
    assert "The table has changed" in said
    assert "Ben’s story is void" in said
    assert party.state.stage == "tell"


def test_only_the_host_of_a_live_game_goes_on_without_another_person_who_is_present():
    party, slow, unstarted = Party(players=5), Party(slow=True), Party(start=False)
    party.do(4, player.go_away)
    before = party.game.move_count
    for table, by, seat, reason in [
        (party, 1, party.seat(2).pk, "Only the host"),
        (party, 0, party.seat(0).pk, "no longer at the table"),
        (party, 0, party.seat(4).pk, "Eli is away already"),
        (party, 0, slow.seat(1).pk, "no longer at the table"),
        (party, 0, "", "Choose a player"),
        (slow, 0, slow.seat(1).pk, "Only a live table"),
        (unstarted, 0, unstarted.seat(1).pk, "not started"),
    ]:
        assert reason in words(table.post(by, "go-on-without", seat=seat))
    assert party.game.move_count == before
    for table, by in [(party, 1), (slow, 0), (unstarted, 0)]:
        assert table.get(by, "go-on-without/").url == table.url


def test_the_stand_in_steers_while_the_host_is_away():
    party = Party(players=6)
    party.do(0, player.go_away)
    assert "Go on without" in words(party.get(1))
    party.do(1, host_clock.go_on_without, party.seat(2).pk)
    assert party.seat(2).is_away


def test_the_page_does_not_show_who_has_voted():
    party = Party(players=6).play_to("ballot")
    party.do(0, host_clock.call_last_turn)

    def offers():
        return re.sub(r'name="csrf\w+" value="\w+"', "", party.get(0, "go-on-without/").text)

    before = offers()
    for seat in party.awaited[:-1]:
        party.step(seat)
    assert offers().partition("<main")[2] == before.partition("<main")[2]
