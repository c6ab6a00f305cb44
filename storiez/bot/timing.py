"""Whether a bot has a move, and how long it leaves for people first."""

from collections.abc import Iterable

from lobby.engine.absence import Presence
from lobby.engine.bots import Haste
from lobby.engine.picks import majority, most_named, picked_by
from lobby.engine.values import Pick
from storiez.rules.state import Stage
from storiez.rules.views import View


def haste(view: View, bots: frozenset[int]) -> Haste | None:
    if not view.offers:
        return None
    if "cover" in view.offers:
        return Haste.QUICK if view.outlook.wait else None  # it catches up when it is needed
    if view.stage is Stage.RECALL and not view.options.taking_turns:
        return in_group(view, bots)
    return Haste.QUICK if view.stage in (Stage.RECALL, Stage.LISTS) else Haste.USUAL


def present(view: View, seats: Iterable[int]) -> set[int]:
    return {seat for seat in seats if view.outlook.presence[seat] is Presence.PRESENT}


def peoples_proposals(view: View, bots: frozenset[int]) -> list[Pick]:
    return [pick for pick in view.proposals if pick.seat not in bots]


def card_to_follow(view: View, bots: frozenset[int]) -> int | None:
    """The people's leading name or, once every bot has spoken, the bots' own."""
    picks = peoples_proposals(view, bots)
    if not picks and present(view, view.recallers) & bots <= {p.seat for p in view.proposals}:
        picks = list(view.proposals)
    return next(iter(most_named(pick.card for pick in picks)), None)


def in_group(view: View, bots: frozenset[int]) -> Haste | None:
    mine = picked_by(view.proposals, view.outlook.seat)
    if mine is not None and card_to_follow(view, bots) in (None, mine):
        return None
    people, proposed = present(view, view.recallers) - bots, peoples_proposals(view, bots)
    if not people or majority(proposed, len(people)) is not None:
        return Haste.QUICK
    people_disagree = len({pick.card for pick in proposed}) > 1
    return None if people_disagree else Haste.PATIENT
