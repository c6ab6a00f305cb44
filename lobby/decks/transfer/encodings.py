"""Finds the encoding of bytes that do not name one. docs/decks.md lists the candidates."""

from collections.abc import Sequence

import chardet

UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
#: As Excel saves on Windows, on a Mac and for MS-DOS.
OF_SPREADSHEETS = (
    *UNICODE,
    *("cp1252", "cp1250", "cp1254", "cp1257", "mac_roman", "cp850"),
    *("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "cp950"),
)
#: As a Mac and Windows write the names in a ZIP.
OF_FILE_NAMES = (
    *("ascii", "utf-8", "cp850", "cp437", "cp852", "cp857", "cp1252"),
    *("cp866", "cp737", "cp862", "cp874", "cp932", "cp949", "gb18030", "cp950"),
)
#: MS-DOS's end of file and a terminal's escape, which chardet takes for signs of a binary file.
CONTROLS_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")


def detect(content: bytes, candidates: Sequence[str]) -> str | None:
    """The name of the likeliest of these encodings, or None if the content is not text."""
    return chardet.detect(
        content.translate(CONTROLS_AS_SPACES),
        include_encodings=candidates,
        max_bytes=len(content) or 1,
        compat_names=False,
    )["encoding"]
