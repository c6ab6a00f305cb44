"""Reads a list of words: pasted, or from a text file, a CSV or a workbook."""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from accounts.languages.lists import quoted

from .. import limits
from ..names import fold
from ..refusal import Refusal, about, located
from ..transfer import cards_csv, cells
from ..transfer.cards_csv import Sheet
from ..transfer.sources import TEXT_SUFFIXES, WORKBOOK_SUFFIXES
from . import workbooks

NAME_HEADINGS = {
    *("names", "word", "words", "term", "terms"),
    *("wort", "worter", "palabra", "palabras", "mot", "mots", "слово", "слова"),
}
#: "3. ", "3) ", or a bullet.
MARKER = re.compile(r"\d{1,4}[.)]\s+|[-–—*]\s+|[•◦▪‣·●○\uf0b7]\s*")
#: A line of Markdown that is no word: a fence, or a heading.
MARKUP = re.compile(r"```|#+ ")
NO_DELIMITER = "\x1f"

#: The number of a row that is not blank, and its cells.
Record = tuple[int, list[str]]


def read(name: str, content: bytes, encoding: str = "") -> Sheet:
    """The list as rows of a cards.csv, or a `Refusal` that names the row and the cause."""
    suffix, sheet, guess = PurePosixPath(name).suffix.lower(), Sheet(), None
    if suffix in WORKBOOK_SUFFIXES:
        with about(name):
            rows = first_sheet(content, sheet)
    else:
        text, guess = cards_csv.decode(name, content, (), encoding)
        rows = split(name, text, is_csv=suffix not in TEXT_SUFFIXES)
    records = [(n, row) for n, row in enumerate(rows, 1) if not all(map(cells.is_blank, row))]
    if (top := find_headings(records, has_titles=suffix not in TEXT_SUFFIXES)) is None:
        sheet.rows = plain_rows(name, records)
        sheet.notes += notes_on_titles(name, sheet)
    else:
        left_out = ", ".join(quoted(c[:40]) for _n, row in records[: top + 1] for c in row if c)
        if top or sum(map(bool, records[top][1])) == 1:  # it might have been meant as a word
            sheet.notes.append(located(name, _("Left out, as headings: %s.") % left_out))
        cards_csv.fill(sheet, name, iter(records[top:]), heading_of)
    for row in sheet.rows.values():
        row["name"], *others = cells.tidy_list(row["name"]).split("|")
        row["other_names"] = "|".join(filter(None, [*others, row.get("other_names")]))
    if guess:
        sheet.notes += cards_csv.notes_on_guess(name, sheet, guess)
    return sheet


def first_sheet(content: bytes, sheet: Sheet) -> workbooks.Rows:
    sheets = workbooks.read(content)
    if len(sheets) > 1:
        sheet.notes.append(
            _("Only the workbook’s first sheet, “%s”, was read.") % next(iter(sheets))
        )
    return [[cell.strip() for cell in row] for row in next(iter(sheets.values()), [])]


def split(name: str, text: str, *, is_csv: bool) -> workbooks.Rows:
    """Each line's cells. In plain text only a tab divides them, and quotation marks are text."""
    lines = cards_csv.lines_of(text.replace("\u2028", "\n").replace("\v", "\n"))
    lines = ["\n" if MARKUP.match(line) else line for line in lines]
    if len(lines) > limits.FILES:
        raise Refusal(
            located(name, _("There are more than %(most)d rows.") % {"most": limits.FILES})
        )
    filled = [line[: cards_csv.MOST_IN_A_LINE] for line in lines if not cells.is_blank(line)]
    if len(filled) == 1:
        return [list(map(cell_of, re.split(r"[,;\t，、،]", filled[0])))]
    if not is_csv:
        return [[cell.strip() for cell in line.split("\t")] for line in lines]
    return [record for _number, record in cards_csv.parse(name, lines, 0, delimiter_of(filled))]


def cell_of(text: str) -> str:
    return text.strip().strip('"')


def delimiter_of(lines: Sequence[str]) -> str:
    """What divides most of the lines. One column has none, so a comma in a name stays there."""

    def divided(delimiter: str) -> int:
        return sum(len(next(csv.reader([line], delimiter=delimiter))) > 1 for line in lines)

    best = max(",;\t", key=divided)
    return best if 2 * divided(best) > len(lines) else NO_DELIMITER


def heading_of(cell: str) -> str | None:
    is_name = len(cell) < cards_csv.MOST_IN_A_HEADING and fold(cells.tidy(cell)) in NAME_HEADINGS
    return "name" if is_name else cards_csv.column_headed(cell)


def find_headings(records: Sequence[Record], *, has_titles: bool) -> int | None:
    """The place of the headings. "Name" further down a list is only a word in it."""
    for place, (number, record) in enumerate(records[: cards_csv.LINES_ABOVE_HEADINGS]):
        columns = set(map(heading_of, record)) - {None}
        above = ["".join(row) for _number, row in records[:place]]
        is_set_off = 0 < place < 4 and number > records[place - 1][0] + 1
        is_under_titles = place < (4 if has_titles else 1) and all(
            len(title.split()) > 1 for title in above
        )
        if "name" in columns and (len(columns) > 1 or is_set_off or is_under_titles):
            return place
    return None


def notes_on_titles(name: str, sheet: Sheet) -> list[str]:
    """With no headings, a title cannot be told from a word. This points to a likely one."""
    numbers = list(sheet.rows)[:4]
    has_gap = [later - earlier > 1 for earlier, later in pairwise(numbers)]
    first = sheet.rows[numbers[0]]["name"] if numbers else ""
    if first.endswith(":") or (any(has_gap) and not all(has_gap)):
        return [located(name, _("“%s” has become a card. Delete it if it is a title.") % first)]
    return []


def plain_rows(name: str, records: Sequence[Record]) -> dict[int, dict[str, str]]:
    """A word from each row or, if there is only one row, from each of its cells."""
    if len(records) == 1:
        records = [(n, [cell]) for n, cell in enumerate(filter(None, records[0][1]), 1)]
    rows = {}
    for number, record in records:
        filled = [cell for cell in record if not cells.is_blank(cell)]
        if len(filled) > 1 and (filled[0].isdigit() or MARKER.fullmatch(f"{filled[0]} ")):
            del filled[0]
        with about(name, number):
            if len(filled) > 1:
                raise Refusal(
                    _(
                        "“%(first)s” and “%(second)s” are in one row. Keep one word a row, or put "
                        "the headings “name” and “other names” above them."
                    )
                    % {"first": filled[0][:40], "second": filled[1][:40]}
                )
            rows[number] = cards_csv.cells_by_column(filled, {"name": 0}, 1)
    for row in rows.values():
        if marker := MARKER.match(row["name"]):
            row["name"] = row["name"][marker.end() :] or row["name"]
    return rows
