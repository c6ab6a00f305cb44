"""Released names of `lobby.decks` that the site no longer uses."""

import codecs

from lobby.decks.transfer.cards_csv import cells_by_column, width_of

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def row_of(record: list[str], headings: list[str], columns: list[str | None]) -> dict[str, str]:
    """One row of a cards.csv, read without the rest of its sheet."""
    places = {column: place for place, column in enumerate(columns) if column}
    return cells_by_column(record, places, width_of(headings))
