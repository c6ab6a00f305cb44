"""Which cards each player named and missed, read from the log for an event's report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lobby.engine.log import Played
from lobby.games.registry import Answer

from .rules.views import Tale

#: By round and seat: the card given for each place, counted from 0.
Given = dict[tuple[int, int], dict[int, int | None]]


def given_in(moves: Sequence[Played]) -> Given:
    """A later proposal replaces an earlier one, and a list is as it was handed in."""
    given: Given = defaultdict(dict)
    for played in moves:
        move = played.move
        if move["kind"] not in ("name", "unlist", "hand_in"):
            continue
        number, part, place = move["step"].split(".")
        cards = given[int(number), played.seat]
        if part == "card":
            cards[int(place)] = move["card"]
        elif move["kind"] == "unlist":
            del cards[len(cards) - 1]
        elif move["kind"] == "name" or "last" in move:
            cards[len(cards)] = move.get("card", move.get("last"))
    return given


def answers(tales: Sequence[Tale], moves: Sequence[Played]) -> Iterator[Answer]:
    """A card counts for whoever answered it, and the card that lost the round for all recallers.

    So a card that the others settled first, or that the recall never reached, is in neither list.
    """
    given = given_in(moves)
    for tale in tales:
        cards = [passage.card for passage in tale.passages]
        right = sum(named == card for named, card in zip(tale.named, cards, strict=False))
        for seat in tale.recallers:
            own = given[tale.number, seat]
            was_asked = not tale.cut and (not tale.by_turns or seat == tale.namer)
            for place, card in enumerate(cards):
                if place in own or (place == right and was_asked):
                    yield Answer(seat, card, own.get(place) == card)
