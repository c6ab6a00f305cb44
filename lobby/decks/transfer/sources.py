"""The files of an import, from a folder or a ZIP. Nothing is unpacked to disk."""

import lzma
import os
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from .. import limits
from ..refusal import Refusal, about, check_size
from . import encodings

CLUTTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon", "@eadir"}
ENCRYPTED, UTF8_NAME = 0x1, 0x800
UNICODE_PATH_FIELD = 0x7075
ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, ValueError, OverflowError, NotImplementedError),
)
LONGEST_PATH = 1000
#: The files that can hold a list of words.
TEXT_SUFFIXES, WORKBOOK_SUFFIXES = (".txt", ".text"), (".xlsx", ".xlsm", ".xls", ".ods")
LIST_SUFFIXES = (".csv", ".tsv", *TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)


@dataclass(frozen=True, eq=False)
class Source:
    """One file of an import, on disk or in a ZIP. It is opened only when it is read."""

    path: PurePosixPath
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    #: Other names by which a row of cards.csv may ask for it.
    other_readings: tuple[PurePosixPath, ...] = ()
    #: The code page that its name was read in, if that was a guess.
    guessed_encoding: str = ""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def read(self, most: int) -> bytes:
        check_size(self.size, most)
        try:
            with self.open() as file:
                return file.read(self.size + 1)
        except ZIP_FAULTS:
            raise Refusal(_("It is damaged inside the ZIP.")) from None
        except OSError as error:
            raise unreadable(error) from None


def unreadable(error: OSError) -> Refusal:
    return Refusal(_("It cannot be read (%(why)s).") % {"why": error.strerror or error})


def tidy_path(text: str) -> PurePosixPath:
    text = "".join(mark for mark in text if unicodedata.category(mark) not in ("Cc", "Cs"))
    parts = unicodedata.normalize("NFC", text).replace("\\", "/").split("/")
    return PurePosixPath(*(part.strip() for part in parts if part.strip(". ")))


def is_clutter(path: PurePosixPath) -> bool:
    """Whether this is a file that an operating system or office program left in the folder."""
    parts = [part.lower() for part in path.parts]
    return not parts or any(part in CLUTTER or part.startswith((".", "~$")) for part in parts)


def check_totals(files: int, size: int) -> None:
    if files > limits.FILES:
        raise Refusal(_("There are more than %(most)d files.") % {"most": limits.FILES})
    if size > limits.TOTAL_BYTES:
        raise Refusal(
            _("The files come to more than %(most)d GB.") % {"most": limits.TOTAL_BYTES >> 30}
        )


def from_path(path: Path, stack: ExitStack) -> list[Source]:
    """A folder, a list of words, or a ZIP, which the stack keeps open."""
    with about(str(path)):
        try:
            if path.is_dir():
                return from_folder(path)
            if path.suffix.lower() in LIST_SUFFIXES:
                return [from_disk(as_text(Path(path.name)), path)]
            return from_zip(stack.enter_context(path.open("rb")))
        except OSError as error:
            raise unreadable(error) from None


def from_disk(name: str, file: Path) -> Source:
    return Source(tidy_path(name), file.stat().st_size, lambda: file.open("rb"))


def from_bytes(name: str, content: bytes) -> Source:
    return Source(tidy_path(name), len(content), lambda: BytesIO(content))


def encoding_of(names: Sequence[bytes]) -> str:
    """The one encoding of these file names."""
    # Written as absolute paths, or chardet would take "BMW.jpg" for the start of a bitmap.
    listing = b"".join(b"/%s\n" % name for name in names)
    if encoding := encodings.detect(listing, encodings.OF_FILE_NAMES):
        return encoding
    raise Refusal(_("The name of a file in it is not text. Rename that file."))


def as_text(path: Path) -> str:
    """A path on disk as text, in any locale, and also if it was unpacked from a Windows ZIP."""
    raw = os.fsencode(path)
    return raw.decode(encoding_of([raw]), errors="replace")


def from_folder(folder: Path) -> list[Source]:
    def fail(error: OSError) -> None:
        raise error

    def walk() -> Iterator[Source]:
        for parent, folders, names in os.walk(folder, onerror=fail):
            folders[:] = [name for name in folders if not is_clutter(PurePosixPath(name))]
            within = Path(parent).relative_to(folder)
            for name in names:
                if (file := Path(parent, name)).is_file():
                    yield from_disk(as_text(within / name), file)

    sources = list(islice(walk(), limits.FILES + 1))
    check_totals(len(sources), sum(source.size for source in sources))
    return sources


def from_zip(file: IO[bytes]) -> list[Source]:
    try:
        archive = zipfile.ZipFile(file)
    except (*ZIP_FAULTS, OSError):  # a damaged one can point to before its own start
        raise Refusal(_("It is not a ZIP, or it is damaged or cut short.")) from None
    check_totals(len(archive.infolist()), sum(member.file_size for member in archive.infolist()))
    members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
    if any(len(member.orig_filename) > LONGEST_PATH for member in members):
        raise Refusal(_("A name in it has more than %(most)d characters.") % {"most": LONGEST_PATH})
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise Refusal(_("It has a password. Make the ZIP again without one."))
    # Python unpacks the other methods with no bound on memory, or not at all.
    if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Refusal(_("It is packed by an unusual method. Unpack it and import the folder."))
    return [
        Source(path, member.file_size, partial(archive.open, member), guessed_encoding=guess)
        for member, (path, guess) in zip(members, decode_names(members), strict=True)
    ]


def decode_names(members: Sequence[zipfile.ZipInfo]) -> Iterator[tuple[PurePosixPath, str]]:
    """Each member's path, and the name of its code page if that was guessed."""
    names = [name_of(member) for member in members]
    encoding = encoding_of([name for name in names if isinstance(name, bytes)])
    for name in names:
        if isinstance(name, str):
            yield tidy_path(name), ""
        else:
            is_sure = name.isascii() or encoding in encodings.UNICODE
            yield tidy_path(name.decode(encoding, "replace")), "" if is_sure else encoding


def paths_of(members: Sequence[zipfile.ZipInfo]) -> Iterator[list[PurePosixPath]]:
    """Each member's path, as a list of one."""
    return ([path] for path, _guess in decode_names(members))


def name_of(member: zipfile.ZipInfo) -> str | bytes:
    """The member's name: text if the ZIP declares it as UTF-8, and otherwise its bytes."""
    if member.flag_bits & UTF8_NAME:
        return member.orig_filename
    extra = member.extra
    while len(extra) >= 4:
        field, length = struct.unpack("<HH", extra[:4])
        if field == UNICODE_PATH_FIELD and length > 5:
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    return member.orig_filename.encode("cp437")  # which is how zipfile has read it
