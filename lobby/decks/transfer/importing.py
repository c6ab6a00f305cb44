"""The one way that cards get into a deck: from the workshop, a command or a game's own folder."""

import itertools
import re
from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages.lists import quoted

from .. import limits, pictures, review, workshop
from ..models import Card, Contributor, Deck, Picture
from ..names import fold
from ..needs import PLAYING_CARD
from ..owners import quotas
from ..refusal import Refusal, about, located
from .plan import Entry, Plan, too_many_cards

#: A name that a camera or an app has made up, such as "IMG 0412", or a run of hex digits.
CAMERA_NAME = re.compile(
    r"(img|dsc[nf]?|pxl|p|mvimg|image|photo|signal)?[\d\W]*(mp|hdr)?"
    r"|(whatsapp image|screenshot|screen shot|fullsizerender|tempimage).*"
    r"|[\da-f -]{20,}|img.*wa\d+",
    re.IGNORECASE,
)


class BrokenPictures(Refusal):
    """Some pictures cannot be used, and the others could be imported without them."""


class Import:
    """Stores the pictures one by one, and then adds all the cards or none."""

    def __init__(
        self,
        plan: Plan,
        *,
        skip_broken: bool = False,
        owner_id: int | None = None,
        contributor: Contributor | None = None,
    ) -> None:
        self.owner_id, self.contributor, self.needs = owner_id, contributor, plan.needs
        self.entries = plan.entries
        self.skip_broken = skip_broken
        self.notes = list(plan.notes)
        self.ready: list[tuple[Entry, Picture]] = []
        self.added: list[Card] = []

    def run(self, deck: Deck) -> None:
        self.owner_id = deck.owner_id
        for _done in self.prepare():
            pass
        self.finish(deck)

    def prepare(self) -> Iterator[int]:
        """Convert and store the pictures, with no transaction. Yields how many are done."""
        broken: list[str] = []
        for done, entry in enumerate(self.entries):
            quotas.check_room(self.owner_id, cards=len(self.entries))
            yield done
            file = str(entry.source.path)
            try:
                with about(file):
                    picture, censored = self.store(entry)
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

    def store(self, entry: Entry) -> tuple[Picture, bool]:
        if not entry.fields.get("is_word"):
            return pictures.store(entry.source, self.owner_id)
        shape = self.needs.shape_of(entry.fields["kind"]) if self.needs else PLAYING_CARD
        return pictures.store_word(entry.fields["name"], shape, self.owner_id), False

    @transaction.atomic
    def finish(self, deck: Deck) -> None:
        """Add the cards, and save the deck too if it is new."""
        if deck.pk is None:
            deck.save()
        with workshop.locked(deck):
            if deck.owner_id != self.owner_id:
                raise Refusal(_("The deck has changed hands meanwhile."))
            cards = self.new_cards(deck)
            quotas.check_room(deck.owner_id, cards=len(cards), bytes_are_stored=True)
            if deck.cards.count() + len(cards) > limits.CARDS:
                raise too_many_cards()
            if deck.status == Deck.Status.PUBLISHED:
                self.retire_namesakes(deck, cards)
            if deck.owner_id:
                number_unnamed(deck, cards)
            if self.contributor:
                for card in cards:
                    card.contributor, card.credit = self.contributor, self.contributor.name
                    card.pending = card.retired = True
            self.added = Card.objects.bulk_create(cards)

    def new_cards(self, deck: Deck) -> list[Card]:
        names = dict(deck.cards.values_list("picture", "name"))
        words = {(c.kind, fold(c.name) or c.name) for c in deck.cards.filter(is_word=True)}
        cards, repeated = [], []
        for entry, picture in self.ready:
            name = entry.fields["name"]
            if entry.fields.get("is_word"):
                if (word := (entry.fields["kind"], fold(name) or name)) in words:
                    repeated.append(quoted(name))
                else:
                    cards.append(Card(deck=deck, picture=picture, **entry.fields))
                    words.add(word)
            elif picture.pk in names and self.contributor:  # who may not learn the others' names
                self.notes.append(located(str(entry.source.path), _("The deck has it already.")))
            elif picture.pk in names:
                note = _("Left out, being the same picture as “%s”.") % names[picture.pk]
                self.notes.append(located(str(entry.source.path), note))
            else:
                cards.append(Card(deck=deck, picture=picture, **entry.fields))
                names[picture.pk] = name
        if repeated:
            self.notes.append(_("Left out, being in the deck already: %s.") % ", ".join(repeated))
        return cards

    def retire_namesakes(self, deck: Deck, cards: list[Card]) -> None:
        taken = {key for card in review.named_cards(deck) for key in review.names_by_language(card)}
        for card in cards:
            if card.kind != deck.needs.named_kind or card.retired:
                continue
            names = review.names_by_language(card)
            if all(map(fold, map(card.name_in, ["", *card.translations]))) and taken.isdisjoint(
                names
            ):
                taken.update(names)
            else:
                card.retired = True
                self.notes.append(
                    _("“%s” needs a name of its own, so it is retired. Rename and restore it.")
                    % card.name
                )

    @property
    def summary(self) -> str:
        count = len(self.added)
        if self.contributor:
            return (
                ngettext("Sent %d photo. Thank you!", "Sent %d photos. Thank you!", count) % count
            )
        return ngettext("Added %(count)d card.", "Added %(count)d cards.", count) % {"count": count}


def number_unnamed(deck: Deck, cards: list[Card]) -> None:
    """Call each photo that has only a camera's name "Photo 1" and so on, which can be typed."""
    taken = set(deck.cards.values_list("name", flat=True))
    free = (name for number in itertools.count(1) if (name := _("Photo %d") % number) not in taken)
    for card in cards:
        is_year = re.fullmatch(r"\d{4}", card.name)
        if not (card.is_word or is_year) and CAMERA_NAME.fullmatch(card.name):
            card.name = next(free)
