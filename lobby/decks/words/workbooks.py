"""Reads the cells of a workbook, in a process that a crafted file cannot exhaust."""

from io import BytesIO
from subprocess import SubprocessError

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from .. import limits
from ..refusal import Refusal
from ..transfer.subprocesses import call_with_limits

MOST_COLUMNS = 50
Rows = list[list[str]]


def read(content: bytes) -> dict[str, Rows]:
    """The rows of each sheet that has any, by its name."""
    try:
        sheets = call_with_limits(sheets_in, content)
    except SubprocessError:
        sheets = None
    if sheets is None:
        raise Refusal(_("The workbook is damaged, or has a password. Save it as “CSV UTF-8”."))
    return sheets


def sheets_in(content: bytes) -> dict[str, Rows] | None:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = {
            name: book.get_sheet_by_name(name).to_python(
                skip_empty_area=False, nrows=limits.FILES + 1
            )
            for name in book.sheet_names
        }
    except (CalamineError, PasswordError):
        return None
    return {
        name: [[text_of(cell) for cell in row[:MOST_COLUMNS]] for row in rows]
        for name, rows in sheets.items()
        if rows
    }


def text_of(cell: object) -> str:
    # A workbook keeps 1066 as a float.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
