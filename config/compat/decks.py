"""Released functions of `lobby.decks` that the site no longer uses."""

from lobby.decks.transfer.cards_csv import cells_by_column, width_of


def row_of(record: list[str], headings: list[str], columns: list[str | None]) -> dict[str, str]:
    """One row of a cards.csv, read without the rest of its sheet."""
    places = {column: place for place, column in enumerate(columns) if column}
    return cells_by_column(record, places, width_of(headings))
