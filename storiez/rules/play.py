"""The four ways that a game changes: its start, a move, a deadline and an event."""

from random import Random

import msgspec

from lobby.engine.absence import Roster
from lobby.engine.events import Event, Finish, Join, MoveOn
from lobby.engine.values import IllegalMove, Setup, shuffled

from . import moves, recall, roles, telling
from .moves import AnyMove
from .rounds import end_round, new_round
from .state import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    REWARDS_TO_WIN,
    SPARE_SUBJECTS,
    SUBJECT,
    TELLING,
    THEME,
    Cut,
    Options,
    Stage,
    State,
)


def cards_needed(players: int) -> dict[str, int]:
    return {SUBJECT: SPARE_SUBJECTS}


def can_spare_rewards(subjects: int, players: int) -> bool:
    """Whether enough Subjects would be left with every player one reward short of winning."""
    return subjects >= (REWARDS_TO_WIN - 1) * players + SPARE_SUBJECTS


def start(setup: Setup, rng: Random) -> State:
    options = msgspec.convert(setup.options, Options)
    themes = shuffled((c.id for c in setup.cards if c.kind == THEME and options.themes), rng)
    subjects = shuffled((card.id for card in setup.cards if card.kind == SUBJECT), rng)
    return State(
        roster=Roster.of(setup.players, MIN_PLAYERS),
        pace=setup.pace,
        options=options,
        subjects=subjects,
        themes=themes[1:],
        rewards=((),) * setup.players,
        rewards_stay=not can_spare_rewards(len(subjects), setup.players),
        round=new_round(1, setup.pace, setup.first, setup.players, next(iter(themes), None)),
    )


def apply(state: State, seat: int, move: AnyMove, rng: Random) -> State:
    state.check_open_to(seat)
    state = state.joined_by(seat)
    if roles.offers(state, seat).get(move.kind) != move.step:
        raise IllegalMove(why_not(state, seat, move))
    if not isinstance(move, moves.MoreTime):
        state = state.but(roster=state.roster.moved(seat))
    return settle(make(state, seat, move, rng), rng)


def why_not(state: State, seat: int, move: AnyMove) -> str:
    round = state.round
    if state.asleep:
        return "asleep"
    if move.step.partition(".")[0] != str(round.number):
        return "round_over"
    if move.kind in roles.offers(state, seat) or isinstance(move, moves.Cover):
        return "moved_on"
    if roles.cards_behind(state, seat):
        return "catch_up_first"
    if isinstance(move, moves.Name) and seat == round.challenger:
        return "challenger_sits_out"
    if (mine := round.list_of(seat)) and mine.handed_in:
        return "list_is_in"
    if seat == round.active and move.step == round.turn_step:
        match round.stage, move:
            case Stage.TURN, moves.EndStory():
                return "needs_a_subject"
            case Stage.TURN, moves.TurnCard():
                return "no_subject_left"
            case Stage.PASSAGE, moves.EndStory() | moves.TurnCard():
                return "committed"
    return "not_yours"


def make(state: State, seat: int, move: AnyMove, rng: Random | None = None) -> State:
    round = state.round
    listed = mine.cards if (mine := round.list_of(seat)) else ()
    match move:
        case moves.Announce(text=text):
            return telling.announce(state, text)
        case moves.TurnCard():
            return telling.turn_card(state, seat)
        case moves.Write(text=text):
            return telling.write(state, text)
        case moves.MoreTime():
            return state.with_round(extra_periods=round.extra_periods + 1)
        case moves.EndStory():
            return telling.end_story(state, seat)
        case moves.Cover():
            return telling.mark_seen(state, seat, round.seen[seat] + 1)
        case moves.StartTimer():
            return (
                recall.start_list(state, seat)
                if round.stage is Stage.LISTS
                else recall.start_recall(state)
            )
        case moves.Name(card=card):
            check_is_subject(state, card)
            if round.stage is Stage.LISTS:
                return recall.edit_list(state, seat, cards=(*listed, card))
            if card is None:
                raise IllegalMove("no_such_card")
            return recall.propose(state, seat, card)
        case moves.Flip():
            return state.with_round(flipped=True)
        case moves.Mark(right=is_right):
            assert rng is not None
            return recall.mark(state, is_right, rng)
        case moves.Unlist():
            return recall.edit_list(state, seat, cards=listed[:-1])
        case moves.HandIn(last=last):
            check_is_subject(state, last)
            if last is not None and len(listed) < len(round.pile):
                listed = (*listed, last)
            return recall.edit_list(state, seat, cards=listed, handed_in=True)


def check_is_subject(state: State, card: int | None) -> None:
    if card not in (None, *state.subjects, *state.round.cards, *sum(state.rewards, ())):
        raise IllegalMove("no_such_card")


def expire(state: State, timer: str, rng: Random) -> State:
    for seat in roles.listing(state.round):
        if roles.list_timer(state, seat).key == timer:
            return settle(recall.edit_list(state, seat, handed_in=True), rng)
    state, missing = pass_deadline(state, rng)
    return settle(state.but(roster=state.roster.missed(missing)), rng)


def pass_deadline(
    state: State, rng: Random, cut: Cut | None = None
) -> tuple[State, tuple[int, ...]]:
    """The state after the table's timer has run out, and who has missed."""
    round = state.round
    match round.stage:
        case Stage.RECALL:
            return end_round(state.with_round(cut=cut), round.named, rng), ()
        case Stage.LISTS:
            # No list may begin now, but one that has begun keeps the seconds it was promised.
            return state.with_round(lists_closed=True, cut=cut), roles.yet_to_list(state)
        case Stage.READY:
            return recall.start_recall(state), (round.active,)
        case _:
            return telling.skip(state, cut), (round.active,)


def handle(state: State, event: Event, rng: Random) -> State:
    state = state.after(event)
    match event:
        case Join():
            state = make_room(state)
        case Finish():
            return state.but(winners=state.leaders(state.scores))
        case MoveOn(timer, told):
            if not (shared := roles.table_timer(state)) or timer != shared.key:
                raise IllegalMove("moved_on")
            state = move_on(state, told, rng)
    proposals = tuple(p for p in state.round.proposals if state.roster.is_present(p.seat))
    return settle(state.with_round(proposals=proposals), rng)


def move_on(state: State, told: int | None, rng: Random) -> State:
    if told is not None and state.round.stage is Stage.THEME:
        return telling.announce(state, told)
    if told is not None and state.round.stage is Stage.PASSAGE:
        return telling.write(state, told)
    return pass_deadline(state, rng, Cut.HOST)[0]


def make_room(state: State) -> State:
    players = state.roster.remaining
    state = state.but(rewards=(*state.rewards, ())).with_round(seen=(*state.round.seen, 0))
    if len(players) > MAX_PLAYERS:
        raise IllegalMove("full")
    in_play = len(state.subjects + state.round.cards) + sum(state.scores[s] for s in players)
    return state if can_spare_rewards(in_play, len(players)) else state.but(rewards_stay=True)


def settle(state: State, rng: Random) -> State:
    """Pass everything that has nothing left to wait for."""
    while not state.over and (passed := pass_stage(state, rng)):
        state = passed
    return state


def pass_stage(state: State, rng: Random) -> State | None:
    round = state.round
    # A sleeping table does not keep latecomers for a next round that only they can bring about.
    if state.roster.arriving and (not round.has_begun or state.asleep):
        return state.but(roster=state.roster.with_arrivals_seated())
    if round.stage is Stage.RECALL:
        return recall.advance_recall(state, rng)
    if round.stage is Stage.LISTS:
        return recall.judge_lists(state, rng) if recall.lists_are_in(state) else None
    if state.asleep or state.roster.is_present(round.active):
        return None
    return telling.skip(state, Cut.AWAY) if round.stage in TELLING else recall.start_recall(state)
