"""A game's stories as a book: for its table, for a share link, or as one file to keep."""

from base64 import b64encode
from mimetypes import guess_type
from typing import Any

from django.core.files.storage import default_storage

from lobby.decks.editions import Face

from .models import Recording
from .story import chapters_context
from .table import Table


def book_context(table: Table, *, shared: bool = False) -> dict[str, Any]:
    chapters = table.rules.chapters(table.state) if table.state else ()
    context = chapters_context(table, chapters)
    private = shared and table.kind.true_stories
    if private:
        texts = {
            pk: text for pk, text in context["texts"].items() if text.shared and not text.hidden
        }
        context["texts"] = texts
        context["chapters"] = [c for c in chapters if all(text in texts for text in c.texts)]
    view = table.view(None) if table.state else None
    standings = zip(view.outlook.scores, table.names, table.seats, strict=True) if view else ()
    return context | {
        "kind": table.kind,
        "view": view,
        "page_template": table.kind.template("book_page"),
        # Outsiders learn the names of those who agreed, and no others.
        "title": table.kind.name if private else table.game.title,
        "standings": [] if private else sorted(standings, key=lambda row: -row[0]),
    }


def data_url(content: bytes, media_type: str | None) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def embedded_picture(card: Face) -> str:
    with default_storage.open(f"cards/{card.picture}") as file:
        # Python 3.11 counts WebP among the types that are not standard.
        return data_url(file.read(), guess_type(card.picture, strict=False)[0])


def embedded_sound(recording: Recording) -> str:
    with recording.file.open("rb") as file:
        return data_url(file.read(), "audio/mpeg")
