"""A circle's one book. It is read with the same few queries, however many games it has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages.dates import written
from accounts.models import User
from accounts.portraits import all_different
from lobby.decks.editions import Face, faces_in, made_plain, served_by, translated
from lobby.decks.models import Edition
from lobby.games.models import Game, Seat, Text
from lobby.games.player_names import told_apart
from lobby.games.stories.anthology import Leaf

from .models import Circle


def leaves_for(circle: Circle, reader: User) -> list[Leaf]:
    """From the first on: all of each game that the reader sat at, and what tellers have opened."""
    opened = circle.opened_stories.filter(text__hidden=False, text__erased=False)
    opened_ids = set(opened.values_list("text", flat=True))
    mine = reader.seats.filter(removed=False).exclude(number=None).values("game")
    readable = circle.games.filter(Q(pk__in=mine) | Q(pk__in=opened.values("text__seat__game")))
    games = list(readable.exclude(edition=None).select_related("host").order_by("started_at", "pk"))
    # These come after the games, so that none is older than a state that names it.
    seats, texts = defaultdict(list), Text.objects.filter(seat__game__in=readable)
    for seat in Seat.objects.filter(game__in=readable).exclude(number=None).select_related("user"):
        seats[seat.game_id].append(seat)
    by_id = {text.pk: text for text in texts.select_related("recording")}
    editions = Edition.objects.filter(digest__in={game.edition_id for game in games})
    faces = {edition.digest: translated(faces_in(edition), get_language()) for edition in editions}
    return [
        leaf
        for game in games
        if game.edition_id in faces  # else it was replaced a moment ago
        for leaf in leaves_of(
            circle, reader, game, seats[game.pk], by_id, faces[game.edition_id], opened_ids
        )
    ]


def leaves_of(
    circle: Circle,
    reader: User,
    game: Game,
    seats: Sequence[Seat],
    texts: Mapping[int, Text],
    cards: Mapping[int, Face],
    opened: set[int],
) -> Iterator[Leaf]:
    rules, by_id = game.kind.rules, {seat.pk: seat for seat in seats}
    state = rules.load(game.state)
    sat_there = any(seat.user_id == reader.pk and not seat.removed for seat in seats)
    shared: dict[str, Any] = {
        "game": game,
        "kind": game.kind,
        "names": told_apart(tuple(seat.name for seat in seats)),
        "portraits": all_different(seat.portrait for seat in seats),
        "url": reverse("circle_book", args=[circle.slug]),
        "cards": made_plain(cards, {card.id for card in cards.values() if card.is_private}),
    }
    if sat_there:
        page = game.get_absolute_url()
        shared |= {"url": page, "cards": served_by(page, cards), "view": rules.view(state, None)}
    for chapter in rules.chapters(state):
        own = {pk: texts[pk] for pk in chapter.texts if pk and pk in texts}
        text = next(iter(own.values()), None) if game.kind.true_stories else None
        is_opened = bool(text) and opened.issuperset(own)
        if sat_there or is_opened:
            teller = by_id.get(text.seat_id) if text else None
            yield Leaf(game, shared | {"chapter": chapter, "texts": own}, text, teller, is_opened)


def by_date(leaves: Sequence[Leaf]) -> list[tuple[str, Leaf]]:
    """Each leaf, with the heading that it stands under."""

    def heading(game: Game) -> str:
        day = written(timezone.localtime(game.started_at), "day_and_year")
        return _("%(game)s, %(day)s") % {"game": game.kind.name, "day": day}

    return [(heading(leaf.game), leaf) for leaf in leaves]


def by_teller(leaves: Sequence[Leaf]) -> list[tuple[str, Leaf]]:
    """True stories under their tellers' present names, and then the tales told together."""

    def place(leaf: Leaf) -> tuple[int, str, int]:
        if leaf.teller is None:
            return 2, _("Told together"), 0
        if user := leaf.teller.user:
            return 0, user.name, user.pk
        return 1, _("Bots and former players"), 0

    return [(place(leaf)[1], leaf) for leaf in sorted(leaves, key=place)]
