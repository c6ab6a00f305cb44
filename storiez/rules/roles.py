"""Who may do what just now, and who is waited for."""

from lobby.engine.values import Pace, Timer, Wait

from .state import TELLING, Round, Stage, State


def cards_behind(state: State, seat: int | None) -> int:
    """How many covered cards a seat has yet to catch up on."""
    round = state.round
    if seat is None or not state.can_play(seat) or round.pace is Pace.LIVE:
        return 0
    if round.stage in TELLING:
        return max(0, len(round.pile) - 1 - round.seen[seat])  # the top card is open to all
    if seat in round.recallers and not round.lists_closed:
        return len(round.pile) - round.seen[seat]
    return 0


def namers(state: State) -> tuple[int, ...]:
    """Who may name the next card in a live recall."""
    present = state.roster.present_of(state.round.recallers)
    if state.options.taking_turns:
        return tuple(seat for seat in present if seat == state.round.active)
    return present


def yet_to_list(state: State) -> tuple[int, ...]:
    round = state.round
    if round.lists_closed:
        return ()
    return tuple(seat for seat in round.recallers if round.list_of(seat) is None)


def listing(round: Round) -> tuple[int, ...]:
    """Those whose own timer is running."""
    return tuple(made.seat for made in round.lists if not made.handed_in)


def waiting(state: State) -> list[Wait]:
    round = state.round
    if state.over or state.asleep:
        return []
    match round.stage:
        case Stage.THEME:
            return [Wait(round.active, "announce", round.turn_step)]
        case Stage.TURN:
            return [Wait(round.active, "continue" if round.pile else "begin", round.turn_step)]
        case Stage.PASSAGE:
            return [Wait(round.active, "write", round.turn_step)]
        case Stage.READY:
            return [Wait(round.active, "start", round.turn_step)]
        case Stage.RECALL:
            return [Wait(seat, "name", round.step("recall")) for seat in namers(state)]
        case Stage.LISTS:
            seats = state.roster.present_of(sorted(yet_to_list(state) + listing(round)))
            return [Wait(seat, "list", round.step("lists")) for seat in seats]


def table_timer(state: State) -> Timer | None:
    round = state.round
    if state.over or round.lists_closed:
        return None
    if round.flipped and len(round.named) + 1 == len(round.pile):  # the last was said in time
        return Timer(round.step("mark"))
    if round.stage is Stage.RECALL:
        return Timer(round.step("recall"), state.options.seconds)
    return Timer(f"{round.turn_step}.{round.stage}.{round.extra_periods}")


def list_timer(state: State, seat: int) -> Timer:
    return Timer(state.round.step(f"list.{seat}"), state.options.seconds)


def timers(state: State) -> list[Timer]:
    own = [] if state.over else [list_timer(state, seat) for seat in listing(state.round)]
    shared = table_timer(state)
    return [shared, *own] if shared else own


def offers(state: State, seat: int | None) -> dict[str, str]:
    """The kinds of move open to a seat, each with the step that it answers."""
    if seat is None or not state.can_play(seat):
        return {}
    state, round = state.joined_by(seat), state.round

    # A recall timer that is running stops for no one's absence, so these come before sleep.
    if round.stage is Stage.RECALL:
        kind = ("mark" if round.flipped else "flip") if state.options.self_marked else "name"
        return {kind: round.naming_step} if seat in namers(state) else {}
    if (mine := round.list_of(seat)) and not mine.handed_in:
        kinds = ["hand_in"]
        kinds += ["name"] if len(mine.cards) < len(round.pile) else []
        kinds += ["unlist"] if mine.cards else []
        return dict.fromkeys(kinds, round.step(f"edit.{mine.edits}"))

    if state.asleep:
        return {}
    if cards_behind(state, seat):
        return {"cover": round.step(f"seen.{round.seen[seat]}")}
    if round.stage is Stage.LISTS:
        return {"start": round.turn_step} if seat in yet_to_list(state) else {}
    return dict.fromkeys(moves_of_active(state), round.turn_step) if seat == round.active else {}


def moves_of_active(state: State) -> list[str]:
    round = state.round
    more_time = ["more_time"] if round.pace is Pace.LIVE else []
    match round.stage:
        case Stage.THEME:
            return ["announce", *more_time]
        case Stage.PASSAGE:
            return ["write", *more_time]
        case Stage.TURN:
            return (["turn"] if state.subjects else []) + (["end"] if round.pile else [])
        case _:
            return ["start"]
