"""Which cards a table is dealt when it has several decks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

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
    mixed, names = Mix(), {""}
    first_deck_with: dict[str, int] = {}
    for card in sorted(cards, key=lambda card: order[card.deck_id]):
        content = card.picture.name[:32]  # the same for a private copy
        if card.kind == named_kind and fold(card.name) in names:
            mixed.namesakes.append(card.name)
        elif first_deck_with.setdefault(content, card.deck_id) == card.deck_id:
            mixed.cards.append(card)
            names.add(fold(card.name) if card.kind == named_kind else "")
    drop_taken_names((card for card in mixed.cards if card.kind == named_kind), names)
    return mixed


def drop_taken_names(cards: Iterable[Card], taken: set[str]) -> None:
    """Take from each card, without saving it, the other names that would mean another card."""
    for card in cards:
        kept = [name for name in card.all_other_names if fold(name) not in taken]
        taken.update(map(fold, kept))
        card.other_names = "|".join(kept)
