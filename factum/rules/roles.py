"""Who may do what just now, and who is waited for."""

from lobby.engine.picks import picked_by
from lobby.engine.values import Pace, Timer, Wait

from .moves import ANY_TURN
from .state import Ending, Stage, State

STORY_IS_TOLD = (Stage.JUDGE, Stage.CHOOSE, Stage.ADD, Stage.GUESS, Stage.BALLOT)


def volunteers(state: State) -> tuple[int, ...]:
    if state.options.ending is Ending.EVERYONE:
        done = [turn.storyteller for turn in state.history]
    else:
        done = [turn.storyteller for turn in state.history[-1:]]
    eligible = tuple(seat for seat in state.roster.present if seat not in done)
    return tuple(seat for seat in eligible if seat not in state.barred) or eligible


def adders(state: State) -> tuple[int, ...]:
    """The confusers who have yet to add a card."""
    confusers = state.roster.present_of(state.turn.confusers)
    return tuple(seat for seat in confusers if picked_by(state.turn.added, seat) is None)


def guessers(state: State) -> tuple[int, ...]:
    return state.roster.present_of(state.turn.guessers)


def undecided_guessers(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in guessers(state) if picked_by(state.turn.guesses, seat) is None)


def is_split(state: State) -> bool:
    # Had they agreed, the stage would be over.
    return state.stage is Stage.GUESS and not state.asleep and not undecided_guessers(state)


def voters(state: State) -> tuple[int, ...]:
    if state.title is None or state.stage not in STORY_IS_TOLD:
        return ()
    tellers = (state.turn.storyteller, state.title.teller)
    return tuple(seat for seat in state.roster.present if seat not in tellers)


def undecided_voters(state: State) -> tuple[int, ...]:
    voted = {ballot.seat for ballot in state.turn.ballots}
    return tuple(seat for seat in voters(state) if seat not in voted)


def waiting(state: State) -> list[Wait]:
    if state.over or state.asleep:
        return []

    def waits(what: str, seats: tuple[int, ...], *, must: bool = True) -> list[Wait]:
        return [Wait(seat, what, state.step, must) for seat in seats]

    match state.stage:
        case Stage.VOLUNTEER:
            called = Wait(0, "called", f"{state.step}.{state.extra_periods}")
            return [
                called.but(seat=wait.seat) if wait.seat == state.call.seat else wait
                for wait in waits("volunteer", volunteers(state), must=False)
            ]
        case Stage.TELL:
            return waits("tell", (state.turn.storyteller,))
        case Stage.JUDGE:
            return waits("judge", state.roster.present_of(state.turn.judge_team), must=False)
        case Stage.CHOOSE:
            return waits("choose", state.turn.captains[1:])
        case Stage.ADD:
            return waits("add", adders(state))
        case Stage.GUESS if is_split(state):
            return waits("split", guessers(state), must=False)
        case Stage.GUESS:
            return waits("guess", undecided_guessers(state))
        case Stage.BALLOT:
            return waits("vote", undecided_voters(state))


def timers(state: State) -> list[Timer]:
    return [] if state.over else [Timer(f"{state.step}.{state.stage}.{state.extra_periods}")]


def offers(state: State, seat: int | None) -> dict[str, str]:
    """The kinds of move open to a seat, each with the step that it answers."""
    if seat is None or not state.can_play(seat):
        return {}
    state = state.joined_by(seat)
    kinds = [] if state.asleep else moves_in_this_turn(state, seat)
    open_moves = dict.fromkeys(kinds, state.step)
    # Telling uses up a prepared story, so one that was prepared now would be lost.
    if not (state.stage is Stage.TELL and seat == state.turn.storyteller):
        open_moves["prepare"] = ANY_TURN
    return open_moves


def moves_in_this_turn(state: State, seat: int) -> list[str]:
    kinds = ["vote"] if seat in voters(state) else []
    match state.stage:
        case Stage.VOLUNTEER if seat in volunteers(state):
            kinds.append("claim")
        case Stage.TELL if seat == state.turn.storyteller:
            kinds += ["tell", "more_time"] if state.pace is Pace.LIVE else ["tell"]
        case Stage.JUDGE if seat in state.turn.judge_team:
            kinds += ["judge", "add"]
        case Stage.CHOOSE if seat == state.turn.judge:
            kinds += ["choose", "add"]
        case Stage.JUDGE | Stage.CHOOSE:
            if seat in state.turn.storyteller_team + state.turn.judge_team:
                kinds.append("add")
        case Stage.ADD if seat in adders(state):
            kinds.append("add")
        case Stage.GUESS if seat in guessers(state):
            kinds.append("guess")
    return kinds
