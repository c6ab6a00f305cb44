"""The four ways that a game changes: its start, a move, a deadline and an event."""

from random import Random

import msgspec

from lobby.engine.absence import Roster
from lobby.engine.events import Event, Finish, Join, MoveOn, Resign
from lobby.engine.picks import most_named, repick
from lobby.engine.values import IllegalMove, Setup, shuffled

from . import cards, flow, roles
from .moves import Add, AnyMove, Choose, Claim, ClaimJudge, Guess, MoreTime, Prepare, Tell, Vote
from .refusals import why_not
from .state import MAX_PLAYERS, MIN_PLAYERS, Ballot, Options, Prepared, Side, Stage, State, Void


def start(setup: Setup, rng: Random) -> State:
    state = State(
        roster=Roster.of(setup.players, MIN_PLAYERS),
        pace=setup.pace,
        options=msgspec.convert(setup.options, Options),
        deck=shuffled((card.id for card in setup.cards), rng),
        hands=((),) * setup.players,
        scores=(0,) * setup.players,
    )
    return cards.fill_hands(state, rng)


def apply(state: State, seat: int, move: AnyMove, rng: Random) -> State:
    state.check_open_to(seat)
    state = state.joined_by(seat)
    if roles.offers(state, seat).get(move.kind) != move.step:
        raise why_not(state, seat, move)
    if not is_bare_claim(move):
        state = state.but(roster=state.roster.moved(seat))
    return flow.settle(make(state, seat, move, rng), rng)


def is_bare_claim(move: AnyMove) -> bool:
    return move.text is None if isinstance(move, Claim) else isinstance(move, ClaimJudge | MoreTime)


def make(state: State, seat: int, move: AnyMove, rng: Random) -> State:
    match move:
        case Claim(card=card, text=story):
            state = flow.begin_turn(state, seat, card, rng)
            return state if story is None else flow.tell(state, story)
        case Tell(text=story):
            return flow.tell(state, story)
        case MoreTime():
            return state.but(extra_periods=state.extra_periods + 1)
        case ClaimJudge():
            return flow.appoint_judge(state, seat)
        case Choose(guessing=side):
            return flow.open_adding(state, side)
        case Add(card=card):
            return add_or_set_aside(state, seat, card)
        case Guess(card=card):
            if card not in (laid.card for laid in state.turn.table):
                raise IllegalMove("not_on_table")
            return state.with_turn(guesses=repick(state.turn.guesses, seat, card))
        case Vote(choice=choice):
            others = tuple(ballot for ballot in state.turn.ballots if ballot.seat != seat)
            return state.with_turn(ballots=(*others, Ballot(seat, choice)) if choice else others)
        case Prepare():
            return prepare(state, seat, move)


def add_or_set_aside(state: State, seat: int, card: int | None) -> State:
    if state.stage is Stage.ADD:
        if card is None:
            raise IllegalMove("stage_over")
        return cards.add_card(state, seat, card)
    if card is not None:
        cards.check_in_hand(state, seat, card)
    return state.with_turn(aside=repick(state.turn.aside, seat, card))


def prepare(state: State, seat: int, move: Prepare) -> State:
    earlier = state.prepared_by(seat)
    text = earlier.story if earlier and move.text is None else move.text
    if text is None:
        raise IllegalMove("nothing_prepared")
    if move.card is not None:
        cards.check_in_hand(state, seat, move.card)
    story = Prepared(seat, text, move.card)
    if earlier and earlier.card is not None:  # an edit keeps its place in the queue
        return state.but(prepared=tuple(story if s == earlier else s for s in state.prepared))
    return state.but(prepared=(*state.prepared_by_others(seat), story))


def expire(state: State, timer: str, rng: Random) -> State:
    missing = [wait.seat for wait in roles.waiting(state) if wait.must]
    state = pass_deadline(state, rng)
    return flow.settle(state.but(roster=state.roster.missed(missing)), rng)


def pass_deadline(state: State, rng: Random) -> State:
    match state.stage:
        case Stage.VOLUNTEER:
            return flow.call_on_someone(state, rng)
        case Stage.TELL:
            return flow.void_turn(state, Void.UNTOLD, rng)
        case Stage.JUDGE:
            candidates = state.roster.present_of(state.turn.judge_team)
            return flow.appoint_judge(state, rng.choice(candidates))
        case Stage.CHOOSE:
            return flow.open_adding(state, Side.JUDGE)
        case Stage.ADD:
            return flow.open_guessing(state, rng)
        case Stage.GUESS:
            leading = most_named(guess.card for guess in state.turn.guesses)
            return flow.reveal(state, rng.choice(leading) if leading else None)
        case Stage.BALLOT:
            return flow.end_turn(state, rng)


def handle(state: State, event: Event, rng: Random) -> State:
    state = state.after(event)
    match event:
        case Resign(seat):
            state = cards.discard_hand(state, seat)
        case Join():
            state = make_room(state)
        case Finish():
            return flow.finish(state, rng)
        case MoveOn(timer, told):
            if timer != roles.timers(state)[0].key:
                raise IllegalMove("stage_over")
            if told is not None and state.stage is Stage.TELL:
                # The teller sent nothing, so a story that they have prepared is not used up.
                state = flow.tell(state, told).but(prepared=state.prepared)
            else:
                state = pass_deadline(state, rng)
    if state.stage is Stage.GUESS:
        guesses = state.turn.guesses
        state = state.with_turn(
            guesses=tuple(g for g in guesses if state.roster.is_present(g.seat))
        )
    return flow.settle(state, rng)


def make_room(state: State) -> State:
    players = len(state.roster.remaining)
    if players > MAX_PLAYERS:
        raise IllegalMove("full")
    if cards.count_cards(state) < cards.cards_needed(players)[""]:
        raise IllegalMove("no_cards_for_more")
    return state.but(hands=(*state.hands, ()), scores=(*state.scores, 0))
