"""What is wrong with a deck, or worth a second look."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from .models import Card, Deck
from .names import fold, split_names

LIKENESS_TOLERANCE = 5  # of 255, in every colour of every pixel


def typed_names(card: Card) -> dict[str, str]:
    """The names by which players can ask for a card, under their folded forms."""
    return {fold(name): name for name in (*split_names(card.other_names), card.name) if fold(name)}


def named_cards(deck: Deck) -> list[Card]:
    kind = deck.needs.named_kind
    return [] if kind is None else list(deck.cards.filter(retired=False, kind=kind))


def name_faults(deck: Deck) -> dict[int, str]:
    """A sentence for each card that players could not name beyond doubt, by its id."""
    faults = {}
    bearers = defaultdict(list)
    for card in named_cards(deck):
        if not fold(card.name):
            faults[card.pk] = _("“%s” cannot be typed as a name.") % card.name
        for folded in typed_names(card):
            bearers[folded].append(card)
    for folded, cards in bearers.items():
        if len(cards) > 1:
            fault = _("%(cards)s share the name “%(name)s”.") % {
                "cards": _(" and ").join(f"“{card.name}”" for card in cards[:3]),
                "name": typed_names(cards[0])[folded],
            }
            faults |= dict.fromkeys((card.pk for card in cards), fault)
    return faults


def obstacles(deck: Deck) -> list[str]:
    """Why the deck cannot be published."""
    shortfall = deck.needs.shortfall(deck.counts(), deck.needs.min_players)
    return [*filter(None, [shortfall]), *dict.fromkeys(name_faults(deck).values())]


def lookalikes(cards: Iterable[Card]) -> dict[int, str]:
    """A note for each card that seems to be an earlier one in another size or format, by its id."""
    pixels = {c: bytes(c.picture.likeness) for c in cards if c.picture.likeness and not c.retired}
    by_brightness = sorted((sum(likeness), card.pk, card) for card, likeness in pixels.items())
    found = {}
    for index, (brightness, _pk, card) in enumerate(by_brightness):
        for other_brightness, _other_pk, other in by_brightness[index + 1 :]:
            if other_brightness - brightness > 2 * len(pixels[card]):
                break
            if alike(pixels[card], pixels[other]):
                first, second = sorted([card, other], key=lambda c: c.pk)
                found[second.pk] = _("Looks like the same picture as “%s”.") % first.name
    return found


def alike(one: Sequence[int], other: Sequence[int]) -> bool:
    return all(abs(a - b) <= LIKENESS_TOLERANCE for a, b in zip(one, other, strict=False))


def warnings(deck: Deck, cards: Iterable[Card]) -> dict[int, str]:
    return lookalikes(cards) | name_faults(deck)
