"""What Storiez's templates work out from a view."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from lobby.decks.editions import Face

from .rules.state import Cut
from .rules.views import Tale, View
from .summary import seconds_to_read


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


def gains(tale: Tale) -> list[tuple[int, int]]:
    """Each seat that has won cards, and how many."""
    return list(Counter(reward.seat for reward in tale.rewards).items())


def verdict(tale: Tale, cards: Mapping[int, Face], names: Sequence[str] = ()) -> str:
    """Why the recall ended as it did."""
    if tale.recalled:
        return _("Every card was named, in order and in time.")
    if tale.cut is Cut.NO_LIST:
        return _("No one made a list.")
    place = len(tale.named)
    if not place or tale.named[-1] == tale.passages[place - 1].card:
        if tale.cut is Cut.HOST:
            return _("The host moved on at card %(place)d.") % {"place": place + 1}
        return _("Time ran out at card %(place)d.") % {"place": place + 1}
    said = tale.named[-1]
    facts = {
        "place": place,
        "right": cards[tale.passages[place - 1].card].name,
        "said": "" if said is None else cards[said].name,
        "name": names[tale.namer] if names and tale.namer is not None else "",
    }
    return mistake(tale, is_blank=said is None, has_namer=bool(facts["name"])) % facts


def mistake(tale: Tale, *, is_blank: bool, has_namer: bool) -> str:
    if has_namer and is_blank:
        return _("Card %(place)d fell to %(name)s, who did not name it. It was “%(right)s”.")
    if has_namer:
        return _("%(name)s said “%(said)s”, but card %(place)d was “%(right)s”.")
    if is_blank and tale.cut is Cut.HOST:
        return _("The host moved on before anyone had named card %(place)d. It was “%(right)s”.")
    if is_blank and tale.by_turns:
        return _("The player whose turn it was did not name card %(place)d. It was “%(right)s”.")
    if is_blank:
        return _("No one named card %(place)d. It was “%(right)s”.")
    return _("The recallers said “%(said)s”, but card %(place)d was “%(right)s”.")


def answered(view: View) -> int:
    """How many places have been named, as far as this seat knows."""
    return len(view.my_list.cards if view.my_list else view.turned)


FILTERS: dict[str, Callable[..., Any]] = {
    f.__name__: f
    for f in (answered, gains, places, proposed_cards, rewards_by_player, seconds_to_read, verdict)
}
