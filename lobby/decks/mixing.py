"""Which cards a table is dealt when it has several decks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from accounts.languages import site_languages

from .models import Card, Deck
from .names import fold


@dataclass
class Mix:
    """The cards of some decks, with no picture twice and no typed name that means two cards."""

    cards: list[Card] = field(default_factory=list)
    #: The names of the cards that are left out because an earlier card has that name.
    namesakes: list[str] = field(default_factory=list)

    def counts(self) -> Counter[str]:
        return Counter(card.kind for card in self.cards)


def mix(decks: Sequence[Deck]) -> Mix:
    """Of two namesakes, a player's own card stays, or else the card of the earlier deck."""
    order = {d.pk: n for n, d in enumerate(sorted(decks, key=lambda deck: deck.owner_id is None))}
    cards = Card.objects.filter(deck__in=order, retired=False).select_related("picture")
    named_kind = decks[0].needs.named_kind if decks else None
    languages = ["", *site_languages()]
    mixed, names = Mix(), {(language, "") for language in languages}
    first_deck_with: dict[str, int] = {}
    for card in sorted(cards, key=lambda card: order[card.deck_id]):
        content = card.picture.name[:32]  # the same for a private copy
        # A player of any language may come, and must not see two cards of one name.
        own = [(code, fold(card.name_in(code))) for code in languages if card.kind == named_kind]
        if taken := [card.name_in(code) for code, name in own if (code, name) in names]:
            mixed.namesakes.append(taken[0])
        elif first_deck_with.setdefault(content, card.deck_id) == card.deck_id:
            mixed.cards.append(card)
            names.update(own)
    named = (card for card in mixed.cards if card.kind == named_kind)
    drop_taken_names(named, {name for language, name in names if not language})
    return mixed


def drop_taken_names(cards: Iterable[Card], taken: set[str]) -> None:
    """Take from each card, without saving it, the other names that would mean another card."""
    for card in cards:
        kept = [name for name in card.all_other_names if fold(name) not in taken]
        taken.update(map(fold, kept))
        card.other_names = "|".join(kept)
