"""Whether a bot has a move, and how long it leaves for people first."""

from collections.abc import Iterable

from factum.rules.state import Side, Stage
from factum.rules.views import Cast, TurnView, View
from lobby.engine.absence import Presence
from lobby.engine.bots import Haste
from lobby.engine.picks import majority, most_named, picked_by


def haste(view: View, bots: frozenset[int]) -> Haste | None:
    turn = view.turn
    if turn is None:
        return volunteering(view, bots) if "claim" in view.offers else None
    match view.stage:
        case Stage.JUDGE if "judge" in view.offers:
            return after_people(present(view, turn.cast.judge_team) - bots)
        case Stage.TELL | Stage.CHOOSE | Stage.ADD:
            due = view.stage.value in view.offers
        case Stage.GUESS:
            due = "guess" in view.offers and should_guess(view, turn, bots)
        case _:
            due = view.stage is Stage.BALLOT and "vote" in view.offers and turn.my_ballot is None
    return Haste.USUAL if due else None


def present(view: View, seats: Iterable[int]) -> set[int]:
    return {seat for seat in seats if view.outlook.presence[seat] is Presence.PRESENT}


def after_people(people: set[int]) -> Haste:
    return Haste.PATIENT if people else Haste.USUAL


def volunteering(view: View, bots: frozenset[int]) -> Haste | None:
    if view.called == view.outlook.seat:
        return Haste.USUAL
    last_teller = {view.reveal.cast.storyteller} if view.reveal else set()
    eligible = present(view, range(len(view.outlook.presence))) - last_teller
    # A view has only its own seat's count. The eligible bots have told at most the stories
    # before the last, so one of them is always within an even share of those.
    if view.my_stories * len(eligible & bots) > max(0, view.number - 2):
        return None
    return after_people(set(view.volunteers) - bots)


def guessers(view: View, cast: Cast, side: Side | None) -> set[int]:
    team = cast.judge_team if side is Side.JUDGE else cast.storyteller_team
    return present(view, team) - {cast.storyteller, cast.judge}


def card_to_follow(view: View, turn: TurnView, bots: frozenset[int]) -> int | None:
    """What most of the people are on or, among bots alone that are split, the leading card."""
    if people := guessers(view, turn.cast, turn.cast.guessing) - bots:
        return majority((pick for pick in turn.guesses if pick.seat in people), len(people))
    return most_named(pick.card for pick in turn.guesses)[0] if turn.split else None


def should_guess(view: View, turn: TurnView, bots: frozenset[int]) -> bool:
    mine = picked_by(turn.guesses, view.outlook.seat)
    if (followed := card_to_follow(view, turn, bots)) is not None:
        return mine != followed
    # Beside split people it votes too, since the table is not called split until all have.
    people = guessers(view, turn.cast, turn.cast.guessing) - bots
    return mine is None and people <= {pick.seat for pick in turn.guesses}
