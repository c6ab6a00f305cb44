"""What has been revealed to the whole table, for reading and for the record."""

from collections.abc import Sequence
from typing import Any

from accounts.languages import in_language
from lobby.decks.editions import faces_of
from lobby.engine.contract import Json, whole_record
from lobby.engine.view import Chapter

from ..table import Table, load_texts


def chapters_context(table: Table, chapters: Sequence[Chapter]) -> dict[str, Any]:
    return {
        "game": table.game,
        "url": table.game.get_absolute_url(),
        "chapters": chapters,
        "chapter_template": table.kind.piece("chapter"),
        "names": table.names,
        "cards": table.cards,
        "texts": load_texts(text for chapter in chapters for text in chapter.texts),
    }


def record_of(table: Table) -> Json:
    chapters = table.rules.chapters(table.state)
    texts = load_texts(text for chapter in chapters for text in chapter.texts)

    def words(text_id: int | None) -> str | None:
        text = texts.get(text_id) if text_id else None
        return text.words if text else None

    # The record is the same whoever downloads it.
    with in_language(table.game.language_code):
        names = table.names
    cards = faces_of(table.game.edition_id) if table.game.edition_id else {}
    return whole_record(table.kind.slug, table.rules, table.state, words) | {
        "names": names,
        "cards": {card.id: card.name for card in cards.values()},
    }
