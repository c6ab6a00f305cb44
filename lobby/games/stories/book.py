"""A game's stories as a book: for its table, for a share link, or as one file to keep."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts import portraits
from lobby.decks import serving
from lobby.decks.editions import Face, made_plain
from lobby.decks.models import Card

from ..board import chat, markup
from ..models import Recording
from ..registry import GameKind
from ..table import Table
from . import recordings
from .reactions import reactions_to
from .record import chapters_context

# Where a book's file holds a picture or a sound. Users' text cannot: its "<" is escaped.
PLACEHOLDER = re.compile(r"<!--(picture|sound):(\d+)-->")


def book_context(table: Table, *, shared: bool = False) -> dict[str, Any]:
    chapters = table.rules.chapters(table.state) if table.state else ()
    context = chapters_context(table, chapters)
    if shared:
        context["cards"] = shared_cards(table)
    private = shared and table.kind.true_stories
    if private:
        texts = {
            pk: text for pk, text in context["texts"].items() if text.shared and not text.hidden
        }
        context["texts"] = texts
        context["chapters"] = [c for c in chapters if all(text in texts for text in c.texts)]
    view = table.view(None) if table.state else None
    if view and not shared:  # those who reacted have agreed to no share link
        context |= responses_context(table, view.chat.hidden_topic, context["texts"].keys())
    standings = zip(view.outlook.scores, table.names, table.seats, strict=True) if view else ()
    return context | {
        "kind": table.kind,
        "preview": table.game.preview | ({"title": table.kind.name} if private else {}),
        "view": view,
        "portraits": table.portraits,
        "page_template": table.kind.template("book_page"),
        # Outsiders learn the names of those who agreed, and no others.
        "title": table.kind.name if private else table.game.title,
        "standings": [] if private else sorted(standings, key=lambda row: -row[0]),
    }


def shared_cards(table: Table) -> Mapping[int, Face]:
    """The cards for a share link. A private one is plain, unless its deck's owner has agreed."""
    link = table.game.share_link
    cards = table.cards_on(reverse("shared_book", args=[link])) if link else table.cards
    if not (private := {card.id for card in cards.values() if card.is_private}):
        return cards
    agreed = Card.objects.filter(pk__in=private, deck__in_shared_books=True, hidden=False)
    return made_plain(cards, private.difference(agreed.values_list("pk", flat=True)))


def responses_context(
    table: Table, hidden_topic: str | None, text_ids: Collection[int]
) -> dict[str, Any]:
    """The reactions and the replies to each text, by its id."""
    replies = defaultdict(list)
    for line in chat.replies_to(table, hidden_topic, text_ids):
        replies[line.reply_to].append(line)
    return {"reactions": reactions_to(text_ids), "replies": dict(replies)}


def styles_of(*kinds: GameKind) -> str:
    """The CSS for a downloaded book with these games in it."""
    names = ("site/site.css", "games/book.css", *(name for k in kinds for name in k.stylesheets))
    return "".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in names)


def data_url(content: bytes, media_type: str | None) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def embedded_picture(card: Face) -> str:
    return serving.data_url(card.picture)


def embedded_portrait(portrait: str) -> str:
    return data_url(
        Path(str(finders.find(portraits.file_of(portrait)))).read_bytes(), "image/svg+xml"
    )


def embedded_sound(recording: Recording) -> str:
    """A recording as a data URL.

    Empty if its file has gone, as when its teller erases it in the middle of a download.
    """
    content = recordings.read(recording)
    return "" if content is None else data_url(content, "audio/mpeg")


def with_media(page: str, context: dict[str, Any]) -> Iterator[str]:
    """A book's page in pieces, with each picture and sound read only when its turn comes."""
    sounds = {text.recording_id: text.recording for text in context["texts"].values()}
    done = 0
    for place in PLACEHOLDER.finditer(page):
        yield page[done : place.start()]
        kind, pk, done = place[1], int(place[2]), place.end()
        yield embedded_sound(sounds[pk]) if kind == "sound" else image_of(context["cards"][pk])
    yield page[done:]


def image_of(card: Face) -> str:
    try:
        return markup.image(card, embedded_picture(card))
    except OSError:
        words = _("This picture is missing from the site’s disk:")
        return format_html('<p class="help">{} <bdi>{}</bdi></p>', words, card.alt or card.name)
