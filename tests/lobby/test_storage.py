import errno
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from lobby.storage import UNFINISHED, AtomicFileStorage, is_disk_full

KILLED_IN_MID_WRITE = """
import os, pathlib, sys
from lobby.storage import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    file.flush()
    os._exit(9)
"""


class FillsTheDisk(ContentFile):
    def chunks(self):
        yield bytes(100_000)
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_file_is_saved_under_its_name_and_replaced_by_a_second_save(tmp_path):
    storage = AtomicFileStorage(location=tmp_path)
    for content in (b"first", b"second"):
        assert storage.save("cards/a.webp", ContentFile(content)) == "cards/a.webp"
        assert (tmp_path / "cards/a.webp").read_bytes() == content
    assert storage.listdir("cards") == ([], ["a.webp"])


def test_a_write_that_fails_leaves_no_part_and_spoils_no_earlier_file(tmp_path):
    storage = AtomicFileStorage(location=tmp_path)
    storage.save("old", ContentFile(b"whole"))
    for name in ("old", "new"):
        with pytest.raises(OSError, match="No space"):
            storage.save(name, FillsTheDisk(b""))
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"old": b"whole"}


def test_a_writer_that_is_killed_leaves_nothing_under_the_files_name(tmp_path):
    command = [sys.executable, "-c", KILLED_IN_MID_WRITE, tmp_path / "picture"]
    assert subprocess.run(command).returncode == 9
    assert [file.suffix for file in tmp_path.iterdir()] == [UNFINISHED]


def test_a_full_disk_is_known_by_the_error_of_a_file_or_of_sqlite(tmp_path):
    with pytest.raises(OSError, match="No such file") as absent:
        Path(tmp_path, "none").read_bytes()
    with closing(sqlite3.connect(tmp_path / "small")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE one (too_many)")
    wrapped = RuntimeError()
    wrapped.__cause__ = full.value
    errors = [OSError(errno.ENOSPC, ""), full.value, wrapped, absent.value]
    assert list(map(is_disk_full, errors)) == [True, True, True, False]
