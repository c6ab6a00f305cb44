"""Reads cards.csv as any spreadsheet saves it, and writes it for any spreadsheet to open."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .. import limits, translations
from ..names import fold
from ..refusal import MOST_SHOWN, Refusal, about, located
from . import cells, encodings

COLUMNS = ("file", "name", "kind", "other_names", "description", "credit", "retired")
HEADINGS = {fold(column): column for column in COLUMNS} | {
    "filename": "file",
    "othername": "other_names",
    "credits": "credit",
}
DELIMITERS = ",;\t|"
LINES_ABOVE_HEADINGS = 30
MOST_IN_A_LINE = 100_000
#: Far more than any column allows. Tidying a longer cell could take quadratic time.
MOST_IN_A_CELL = 2000
MOST_IN_A_HEADING = 100
WRAPPED_HEADINGS = re.compile(r'"file([,;])[\w ,;()-]+"[,;]*$', re.IGNORECASE)
SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}


@dataclass
class Sheet:
    """The rows of a cards.csv, and the notes that the admin should read about it."""

    #: By their numbers in a spreadsheet.
    rows: dict[int, dict[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read(name: str, content: bytes, file_names: Sequence[str] = (), encoding: str = "") -> Sheet:
    """Parse the file, or raise `Refusal`. `file_names` is accepted and has no effect."""
    sheet = Sheet()
    text, guess = decode(name, content, file_names, encoding)
    fill(sheet, name, records_of(name, text), column_headed, needs_file=True)
    if guess:
        sheet.notes += notes_on_guess(name, sheet, guess)
    return sheet


def fill(
    sheet: Sheet,
    name: str,
    records: Iterator[tuple[int, list[str]]],
    column_of: Callable[[str], str | None],
    *,
    needs_file: bool = False,
) -> None:
    """Give a sheet its rows, from numbered records of which the first holds the headings."""
    top, headings = next(records)
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        column = column_of(heading)
        if column and places.setdefault(column, place) != place:
            raise Refusal(located(name, _("There are two columns “%s”.") % column, top))
        if heading and not column and len(sheet.notes) < MOST_SHOWN:
            note = _("The column “%s” is not used.") % heading[:MOST_IN_A_HEADING]
            sheet.notes.append(located(name, note, top))
    if (
        needs_file and "file" not in places
    ):  # what looked like that heading was inside a quoted cell
        raise no_file_column(name, top)
    width = width_of(headings)
    for number, record in records:
        if all(map(cells.is_blank, record)) or record == headings:
            continue
        with about(name, number):
            if len(sheet.rows) >= limits.FILES:
                raise Refusal(_("There are more than %(most)d rows.") % {"most": limits.FILES})
            sheet.rows[number] = cells_by_column(record, places, width)


def notes_on_guess(name: str, sheet: Sheet, encoding: str) -> list[str]:
    """A note that quotes the first cell which a wrong guess of the encoding would spoil."""
    note = _(
        "The file does not name its encoding, and was read as %(encoding)s. If “%(text)s” "
        "looks wrong, delete these cards, save it as “CSV UTF-8” and import it again."
    )
    samples = [
        (n, cell) for n, row in sheet.rows.items() for cell in row.values() if not cell.isascii()
    ]
    return [located(name, note % {"encoding": encoding, "text": c}, n) for n, c in samples[:1]]


def column_headed(heading: str) -> str | None:
    if len(heading) > MOST_IN_A_HEADING:
        return None
    return HEADINGS.get(fold(tidy := cells.tidy(heading))) or translations.column_headed(tidy)


def no_file_column(name: str, row: int) -> Refusal:
    cause = _("No column is headed “file”. The headings are: %s.") % ", ".join(COLUMNS[:-1])
    return Refusal(located(name, cause, row))


def width_of(headings: list[str]) -> int:
    return 1 + max(place for place, heading in enumerate(headings) if heading)


def cells_by_column(record: list[str], places: Mapping[str, int], width: int) -> dict[str, str]:
    if stray := next(filter(None, record[width:]), None):
        raise Refusal(
            _("“%s” is under no heading. Put quotes around a cell that holds a separator.") % stray
        )
    row = {}
    for column, place in places.items():
        cell = record[place] if place < len(record) else ""
        if len(cell) > MOST_IN_A_CELL:
            raise Refusal(
                _("The “%(column)s” cell is too long, at %(length)d characters.")
                % {"column": column, "length": len(cell)}
            )
        is_list = column.startswith("other_names")
        row[column] = cells.tidy_list(cell) if is_list else cells.tidy(cell)
    if error := next((cell for cell in row.values() if cell in SPREADSHEET_ERRORS), None):
        raise Refusal(_("The spreadsheet has put “%s” in place of the text.") % error)
    return {column: cells.unguard(cell) for column, cell in row.items()}


def decode(
    name: str, content: bytes, file_names: Sequence[str], encoding: str
) -> tuple[str, str | None]:
    """The file's text, and the name of its code page if that was guessed."""
    used = encoding or encodings.detect(content, encodings.OF_SPREADSHEETS)
    if used is None:
        cause = _("It is a workbook, or does not look like text. Save it as “CSV UTF-8”.")
        raise Refusal(located(name, cause))
    try:
        # With no mark to say so, UTF-16 is a guess like any other.
        is_sure = encoding or (used in encodings.UNICODE and not used.endswith(("-le", "-be")))
        return content.decode(used), None if is_sure else used
    except UnicodeDecodeError as error:
        row = content[: error.start].count(b"\n") + 1
        cause = _("The text is not %s here. Save the file as “CSV UTF-8”.")
        raise Refusal(located(name, cause % used.upper().removesuffix("-SIG"), row)) from None


def records_of(name: str, text: str) -> Iterator[tuple[int, list[str]]]:
    """The headings and what is below them, each with the number of its row."""
    lines = unwrapped(lines_of(text))
    return parse(name, lines, *find_headings(name, lines))


def lines_of(text: str) -> list[str]:
    lines = io.StringIO(text.replace("\ufeff", "").rstrip("\x1a\0"), newline=None).readlines()
    if lines and lines[0].strip('"').lower().startswith("sep="):
        del lines[0]  # a hint to Excel, which does not count it as a row
    return lines


def parse(name: str, lines: list[str], top: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The records from the line at index `top` on, each with the number of its row."""
    number = top
    reader = csv.reader(lines[top:], delimiter=delimiter, skipinitialspace=True)
    while True:
        number += 1
        first_line = top + reader.line_num
        try:
            record = next(reader, None)
            spanned = lines[first_line : top + reader.line_num]
            if record and any("\n" in cell for cell in record):
                list(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            cause = _("A quotation mark is not closed.")
            if not any('"' in line for line in lines[first_line : top + reader.line_num]):
                cause = _("A cell is too long.")
            raise Refusal(located(name, cause, number)) from None
        if record is None:
            return
        yield number, [cell.strip() for cell in record]


def unwrapped(lines: list[str]) -> list[str]:
    """Undo the quoting of whole rows.

    Excel opens another locale's CSV as one column, and saves each row as one quoted cell.
    """
    if not (lines and (wrapped := WRAPPED_HEADINGS.match(lines[0]))):
        return lines
    outer = ";" if wrapped[1] == "," else ","
    rows = (next(csv.reader([line[:MOST_IN_A_LINE]], delimiter=outer), []) for line in lines)
    return [outer.join(row).rstrip(f"{outer}\n") + "\n" for row in rows]


def find_headings(name: str, lines: list[str]) -> tuple[int, str]:
    """The line with the most known headings, `file` among them, and what divides them."""
    found = []
    for index, line in enumerate(lines[:LINES_ABOVE_HEADINGS]):
        for delimiter in DELIMITERS:
            record = next(csv.reader([line[:MOST_IN_A_LINE]], delimiter=delimiter), [])
            columns = set(map(column_headed, set(record))) - {None}
            if "file" in columns:
                found.append(((len(columns), -index, len(record)), index, delimiter))
    if not found:
        raise no_file_column(name, 1)
    _rank, index, delimiter = max(found, key=lambda candidate: candidate[0])
    return index, delimiter


def write(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(columns)
    writer.writerows([cells.guard(row[column]) for column in columns] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a code page
