"""Counting the cards that seats have picked: votes, proposals, cards set aside."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from .values import Pick


def picked_by(picks: Iterable[Pick], seat: int | None) -> int | None:
    return next((pick.card for pick in picks if pick.seat == seat), None)


def repick(picks: Iterable[Pick], seat: int, card: int | None) -> tuple[Pick, ...]:
    """Replace a seat's pick; None withdraws it."""
    others = tuple(pick for pick in picks if pick.seat != seat)
    return others if card is None else (*others, Pick(seat, card))


def majority(picks: Iterable[Pick], voters: int) -> int | None:
    """The card that more than half of the voters are on."""
    counts = Counter(pick.card for pick in picks)
    return next((card for card, count in counts.items() if 2 * count > voters), None)


def most_named(cards: Iterable[int]) -> tuple[int, ...]:
    counts = Counter(cards)
    most = max(counts.values(), default=0)
    return tuple(card for card, count in counts.items() if count == most)


def leaders(counts: Mapping[int, int], seats: Collection[int]) -> tuple[tuple[int, ...], int]:
    """Those of these seats that have the highest count, and that count. None leads with 0."""
    most = max((counts.get(seat, 0) for seat in seats), default=0)
    return tuple(seat for seat in sorted(seats) if most and counts.get(seat) == most), most
