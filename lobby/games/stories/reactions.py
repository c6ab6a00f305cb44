"""Reads the reactions that stories have had."""

from collections import defaultdict
from collections.abc import Collection

from ..models import Reaction

#: The seats that gave each kind of reaction to one story, in the order that they did.
Reactions = tuple[tuple[Reaction.Kind, tuple[int, ...]], ...]


def reactions_to(text_ids: Collection[int]) -> dict[int, Reactions]:
    """The reactions to each of these texts, with every kind, given or not."""
    seats = defaultdict(list)
    rows = Reaction.objects.filter(text__in=text_ids).order_by("pk")
    for text_id, kind, number in rows.values_list("text", "kind", "seat__number"):
        if number is not None:
            seats[text_id, kind].append(number)
    return {pk: tuple((kind, tuple(seats[pk, kind])) for kind in Reaction.Kind) for pk in text_ids}
