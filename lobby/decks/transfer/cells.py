"""The text of one cell, on its way into or out of a spreadsheet."""

import re
import unicodedata

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
NOT_TEXT = re.compile(
    rf"""[=+\-@＝＋－＠\#].*                       # a formula or an error
    | true | false
    | [($€£.]?\d[\d\s.,:/%)$€£-]*(?:e[+-]?\d+|[ap]m)?  # a number, date or time
    | (?:\d+[\s./-]*)?{MONTH}[\s.,/-]*\d[\d\s,/-]* | \d+[\s./-]*{MONTH}""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\u200b\ufeff]")


def tidy(text: str) -> str:
    """A cell's text on one line, with single spaces."""
    return " ".join(INVISIBLE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).split())


def is_blank(text: str) -> bool:
    return not INVISIBLE.sub("", text).strip()


def tidy_list(text: str) -> str:
    """Tidy a cell of names that are divided by | or put on lines of their own."""
    return "|".join(filter(None, map(tidy, re.split(r"[|\r\n]", text))))


def guard(text: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would compute or reformat."""
    return f"'{text}" if NOT_TEXT.fullmatch(text.lstrip("'")) else text


def unguard(text: str) -> str:
    return text[1:] if text == guard(text[1:]) and text.startswith("'") else text
