"""What is wrong with a deck, or worth a second look."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.languages import name_of, site_languages
from accounts.languages.lists import joined, quoted

from .models import Card, Deck
from .names import fold, split_names

LIKENESS_TOLERANCE = 5  # of 255, in every colour of every pixel


def typed_names(card: Card) -> dict[str, str]:
    """The names by which players can ask for a card, under their folded forms."""
    return {fold(name): name for name in (*split_names(card.other_names), card.name) if fold(name)}


def names_by_language(card: Card) -> dict[tuple[str, str], str]:
    """Its names under each language and folded form. The deck's own language is ""."""
    found = {("", folded): name for folded, name in typed_names(card).items()}
    for language in site_languages():
        names = (*split_names(card.text_in(language, "other_names")), card.name_in(language))
        found |= {(language, fold(name)): name for name in names if fold(name)}
    return found


def named_cards(deck: Deck) -> list[Card]:
    kind = deck.needs.named_kind
    return [] if kind is None else list(deck.cards.filter(retired=False, kind=kind))


def name_faults(deck: Deck) -> dict[int, str]:
    """A sentence for each card that players could not name beyond doubt, by its id."""
    faults = {}
    bearers = defaultdict(list)
    for card in named_cards(deck):
        for name in map(card.name_in, ["", *card.translations]):
            if not fold(name):
                faults[card.pk] = _("“%s” cannot be typed as a name.") % name
        for key in names_by_language(card):
            bearers[key].append(card)
    # A clash in the deck's own language is every untranslated one's too, so it has the last word.
    for key in sorted(bearers, key=lambda key: not key[0]):
        if len(cards := bearers[key]) > 1:
            faults |= dict.fromkeys((card.pk for card in cards), clash(cards, key))
    return faults


def clash(cards: Sequence[Card], key: tuple[str, str]) -> str:
    words = _("%(cards)s share the name “%(name)s”.")
    if language := key[0]:
        words = _("%(cards)s share the name “%(name)s” (%(language)s).")
    return words % {
        "cards": joined(quoted(card.name) for card in cards[:3]),
        "name": names_by_language(cards[0])[key],
        "language": language and name_of(language),
    }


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
