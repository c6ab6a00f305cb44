"""What Storiez's templates work out from a view."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from lobby.decks.editions import Face

from .rules.views import Tale, View


def places(view: View) -> list[tuple[int, int | None, bool]]:
    """Each place in the pile: its number, the card named for it, and whether it is answered."""
    known = view.my_list.cards if view.my_list else view.turned
    return [
        (index + 1, known[index] if index < len(known) else None, index < len(known))
        for index in range(view.count)
    ]


def proposed_cards(view: View) -> list[int]:
    return list(dict.fromkeys(pick.card for pick in view.proposals))


def rewards_by_player(tale: Tale, cards: Mapping[int, Face]) -> list[tuple[int, list[str]]]:
    prizes: dict[int, list[str]] = {}
    for reward in tale.rewards:
        prizes.setdefault(reward.seat, []).append(cards[reward.card].name)
    return list(prizes.items())


def verdict(tale: Tale, cards: Mapping[int, Face]) -> str:
    if tale.recalled:
        return _("Every card was named, in order and in time.")
    place = len(tale.named)
    if not place or tale.named[-1] == tale.passages[place - 1].card:
        return _("Time ran out at card %(place)d.") % {"place": place + 1}
    facts = {"place": place, "right": cards[tale.passages[place - 1].card].name}
    if (said := tale.named[-1]) is None:
        return _("No one named card %(place)d. It was “%(right)s”.") % facts
    facts["said"] = cards[said].name
    return _("The recallers said “%(said)s”, but card %(place)d was “%(right)s”.") % facts


FILTERS: dict[str, Callable[..., Any]] = {
    f.__name__: f for f in (places, proposed_cards, rewards_by_player, verdict)
}
