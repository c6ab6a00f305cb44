"""Writes and reads the zip file. Reading checks every byte before anything is used."""

import hashlib
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO
from warnings import catch_warnings
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from django.core.management import CommandError
from django.utils import timezone

FORMAT = 1
MANIFEST, DATABASE, SECRET_KEY = "storytable-backup.json", "database.sqlite3", "secret_key"
#: The folder in the archive, for each of Django's storages.
FOLDERS = {"default": "uploads", "recordings": "recordings"}
CHUNK = 1024 * 1024
DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


class Format(msgspec.Struct):
    format: int


class Manifest(Format):
    made_at: datetime
    sha256: dict[str, str]


def sha256_of(content: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := content.read(CHUNK):
        digest.update(chunk)
    return digest.hexdigest()


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.sha256: dict[str, str] = {}
        self.sizes: dict[str, int] = {}

    def add(self, name: str, content: IO[bytes]) -> None:
        """Write one entry. Of two with one name, the later counts."""
        entry, digest = ZipInfo(name, timezone.now().timetuple()[:6]), hashlib.sha256()
        entry.external_attr = 0o600 << 16
        entry.compress_type = ZIP_DEFLATED if name.endswith((".sqlite3", ".svg")) else ZIP_STORED
        with (
            catch_warnings(action="ignore"),
            self.archive.open(entry, "w", force_zip64=True) as out,
        ):
            while chunk := content.read(CHUNK):
                digest.update(chunk)
                out.write(chunk)
        self.sha256[name], self.sizes[name] = digest.hexdigest(), entry.file_size


@contextmanager
def writing(file: IO[bytes]) -> Iterator[Writer]:
    with ZipFile(file, "w") as archive:
        yield (writer := Writer(archive))
        manifest = Manifest(FORMAT, timezone.now(), writer.sha256)
        archive.writestr(MANIFEST, msgspec.json.encode(manifest), ZIP_DEFLATED)


class Reader:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        # One that was unpacked and packed again has gained a folder around it.
        found = [name for name in archive.namelist() if PurePosixPath(name).name == MANIFEST]
        if len(found) != 1:
            raise CommandError(f"{archive.filename} is not a Storytable backup.")
        self.root, listing = found[0].removesuffix(MANIFEST), archive.read(found[0])
        if msgspec.json.decode(listing, type=Format).format != FORMAT:
            raise CommandError(f"{archive.filename} is from a later release: upgrade first.")
        self.manifest = msgspec.json.decode(listing, type=Manifest)
        for name in {DATABASE, SECRET_KEY, *self.manifest.sha256}:
            self.check(name)

    def check(self, name: str) -> None:
        if {"", ".", ".."} & set(name.replace("\\", "/").split("/")):
            raise BadZipFile(f"{name!r} is no name for a file")
        try:
            with self.open(name) as content:
                digest = sha256_of(content)
        except KeyError:
            raise BadZipFile(f"{name} is missing") from None
        if digest != self.manifest.sha256.get(name):
            raise BadZipFile(f"{name} has changed")

    def open(self, name: str) -> IO[bytes]:
        return self.archive.open(self.root + name)

    def names_in(self, folder: str) -> set[str]:
        inside = (name for name in self.manifest.sha256 if name.startswith(f"{folder}/"))
        return {name.removeprefix(f"{folder}/") for name in inside}


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from error
    with file:
        if file.read(2) != b"PK":
            raise CommandError(f"{path} is not a Storytable backup.")
        try:
            reader = Reader(ZipFile(file))
        except (*DAMAGE, msgspec.DecodeError) as error:
            raise CommandError(f"{path} is damaged or cut short ({error}).") from error
        yield reader
