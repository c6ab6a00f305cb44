"""How a turn passes from one stage to the next."""

from random import Random

from lobby.engine.picks import majority
from lobby.engine.values import shuffled, without

from . import cards, roles, scoring
from .state import Call, Ending, Prepared, Side, Stage, State, Turn, Void


def settle(state: State, rng: Random) -> State:
    """Pass every stage that has nothing left to wait for."""
    while not state.over and (passed := pass_stage(state, rng)):
        state = passed
    return state


def pass_stage(state: State, rng: Random) -> State | None:
    # A sleeping table does not keep latecomers for a next turn that only they can bring about.
    if state.roster.arriving and (state.current is None or state.asleep):
        return seat_arrivals(state, rng)
    if state.asleep:
        return None
    if state.stage is Stage.VOLUNTEER:
        return find_storyteller(state, rng)
    turn, present = state.turn, state.roster.present
    match state.stage:
        case Stage.TELL if turn.storyteller not in present:
            return void_turn(state, Void.UNTOLD, rng)
        case Stage.JUDGE if not state.roster.present_of(turn.judge_team):
            return void_turn(state, Void.NO_JUDGE, rng)
        case Stage.CHOOSE if turn.judge not in present:
            return open_adding(state, Side.JUDGE)
        case Stage.ADD | Stage.GUESS if not roles.guessers(state):
            return void_turn(state, Void.NO_GUESSER, rng)
        case Stage.ADD if not roles.adders(state):
            return open_guessing(state, rng)
        case Stage.GUESS:
            agreed = majority(turn.guesses, len(roles.guessers(state)))
            return None if agreed is None else reveal(state, agreed)
        case Stage.BALLOT if not roles.undecided_voters(state):
            return end_turn(state, rng)
    return None


def find_storyteller(state: State, rng: Random) -> State | None:
    if scoring.is_decided(state):
        return state.but(winners=state.leaders(state.scores))
    eligible = roles.volunteers(state)
    # The sort is stable, so among equals the story that was ready first comes first.
    for story in sorted(state.prepared, key=lambda story: state.stories_told(story.seat)):
        if story.card is not None and story.seat in eligible:
            return tell(begin_turn(state, story.seat, story.card, rng), story.story)
    if state.call.seat is not None and state.call.seat not in eligible:
        return call_on_someone(state, rng)
    return None


def call_on_someone(state: State, rng: Random) -> State:
    eligible, asked = roles.volunteers(state), state.call.asked
    if unasked := shuffled((seat for seat in eligible if seat not in asked), rng):
        seat = min(unasked, key=state.stories_told)
    else:  # round again in the same order, or one player could be called on twice running
        seat = min(eligible, key=asked.index)
    call = Call(seat, (*without(asked, seat), seat))
    return state.but(call=call, extra_periods=state.extra_periods + 1)


def begin_turn(state: State, storyteller: int, card: int, rng: Random) -> State:
    others = without(state.roster.present, storyteller)
    last_teams = [{turn.storyteller_team, turn.judge_team} for turn in state.history[-1:]]
    while True:
        drawn = shuffled(others, rng)
        judge_team = tuple(sorted(drawn[: (len(others) + 1) // 2]))
        storyteller_team = tuple(seat for seat in state.roster.present if seat not in judge_team)
        if {storyteller_team, judge_team} not in last_teams:
            break
    turn = Turn(
        storyteller=storyteller,
        story_card=card,
        storyteller_team=storyteller_team,
        judge_team=judge_team,
    )
    state = cards.take_from_hand(state, storyteller, card)
    return state.but(current=turn, call=Call(), voided=None).at(Stage.TELL)


def tell(state: State, story: int | None) -> State:
    prepared = state.prepared_by_others(state.turn.storyteller)
    return state.but(prepared=prepared).with_turn(story=story).at(Stage.JUDGE)


def appoint_judge(state: State, judge: int) -> State:
    return state.with_turn(judge=judge).at(Stage.CHOOSE)


def open_adding(state: State, guessing: Side) -> State:
    state = state.with_turn(guessing=guessing)
    for pick in state.turn.aside:
        if pick.seat in state.turn.confusers:
            state = cards.add_card(state, pick.seat, pick.card)
    return state.with_turn(aside=()).at(Stage.ADD)


def open_guessing(state: State, rng: Random) -> State:
    return cards.lay_table(state, rng).at(Stage.GUESS)


def reveal(state: State, chosen: int | None) -> State:
    return scoring.score_guess(state, chosen).at(Stage.BALLOT)


def end_turn(state: State, rng: Random) -> State:
    state = scoring.score_ballot(state)
    turn = state.turn.but(ballots=(), scores=state.scores)
    discards = state.discards + tuple(laid.card for laid in turn.table)
    state = next_turn(state.but(history=(*state.history, turn), discards=discards, barred=()), rng)
    # A latecomer has yet to tell, but is too late for a game that has been won on points.
    waits_for_latecomer = state.options.ending is Ending.EVERYONE and state.roster.arriving
    if state.last_turn or (scoring.is_decided(state) and not waits_for_latecomer):
        return state.but(winners=state.leaders(state.scores))
    return state


def void_turn(state: State, why: Void, rng: Random) -> State:
    teller, story = state.turn.storyteller, state.turn.story
    if why is Void.UNTOLD:
        state = state.but(barred=(*without(state.barred, teller), teller))
    elif story is not None and not state.prepared_by(teller) and state.can_play(teller):
        state = state.but(prepared=(*state.prepared, Prepared(teller, story, None)))
    return next_turn(cards.return_played_cards(state), rng).but(voided=why)


def next_turn(state: State, rng: Random) -> State:
    state = state.but(current=None, attempt=state.attempt + 1)
    return cards.fill_hands(state, rng).at(Stage.VOLUNTEER)


def seat_arrivals(state: State, rng: Random) -> State:
    lowest, arriving = scoring.lowest_score(state), state.roster.arriving
    scores = tuple(lowest if seat in arriving else score for seat, score in enumerate(state.scores))
    state = state.but(roster=state.roster.with_arrivals_seated(), scores=scores)
    # In mid-turn they have no team and need no cards; others' hands must not be filled yet.
    return state if state.current else cards.fill_hands(state, rng)


def finish(state: State, rng: Random) -> State:
    if state.current:
        state = next_turn(cards.return_played_cards(scoring.unpay(state)), rng)
    return state.but(winners=state.leaders(state.scores))
