"""The one way that cards get into a deck: from the workshop, a command or a game's own folder."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import limits, pictures, review, workshop
from ..models import Card, Deck, Picture
from ..names import fold
from ..refusal import Refusal, about, located
from .plan import Entry, Plan, too_many_cards


class BrokenPictures(Refusal):
    """Some pictures cannot be used, and the others could be imported without them."""


class Import:
    """Stores the pictures one by one, and then adds all the cards or none."""

    def __init__(self, plan: Plan, *, skip_broken: bool = False) -> None:
        self.entries = plan.entries
        self.skip_broken = skip_broken
        self.notes = list(plan.notes)
        self.ready: list[tuple[Entry, Picture]] = []
        self.added: list[Card] = []

    def run(self, deck: Deck) -> None:
        for _done in self.prepare():
            pass
        self.finish(deck)

    def prepare(self) -> Iterator[int]:
        """Convert and store the pictures, with no transaction. Yields how many are done."""
        broken: list[str] = []
        for done, entry in enumerate(self.entries):
            yield done
            file = str(entry.source.path)
            try:
                with about(file):
                    picture, censored = pictures.store(entry.source)
            except Refusal as refusal:
                broken += refusal.reasons
                continue
            self.ready.append((entry, picture))
            if censored:
                note = _("Scripts, animation and links to other files were taken out.")
                self.notes.append(located(file, note))
        if broken and not self.ready:
            raise Refusal(*broken)
        if broken and not self.skip_broken:
            raise BrokenPictures(*broken)
        self.notes += [_("%s It is left out.") % reason for reason in broken]

    @transaction.atomic
    def finish(self, deck: Deck) -> None:
        """Add the cards, and save the deck too if it is new."""
        if deck.pk is None:
            deck.save()
        with workshop.locked(deck):
            cards = self.new_cards(deck)
            if deck.cards.count() + len(cards) > limits.CARDS:
                raise too_many_cards()
            if deck.status == Deck.Status.PUBLISHED:
                self.retire_namesakes(deck, cards)
            self.added = Card.objects.bulk_create(cards)

    def new_cards(self, deck: Deck) -> list[Card]:
        names = dict(deck.cards.values_list("picture", "name"))
        cards = []
        for entry, picture in self.ready:
            if picture.pk in names:
                note = _("Left out, being the same picture as “%s”.") % names[picture.pk]
                self.notes.append(located(str(entry.source.path), note))
            else:
                cards.append(Card(deck=deck, picture=picture, **entry.fields))
                names[picture.pk] = cards[-1].name
        return cards

    def retire_namesakes(self, deck: Deck, cards: list[Card]) -> None:
        taken = {name for card in review.named_cards(deck) for name in review.typed_names(card)}
        for card in cards:
            if card.kind != deck.needs.named_kind or card.retired:
                continue
            if fold(card.name) and taken.isdisjoint(review.typed_names(card)):
                taken.update(review.typed_names(card))
            else:
                card.retired = True
                self.notes.append(
                    _("“%s” needs a name of its own, so it is retired. Rename and restore it.")
                    % card.name
                )

    @property
    def summary(self) -> str:
        count = len(self.added)
        return ngettext("Added %(count)d card.", "Added %(count)d cards.", count) % {"count": count}
