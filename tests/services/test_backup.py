import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from config.backups import archive
from tests.fixtures import BACKUP
from tests.support.services import Installation
from tests.support.visitor import Friends, Visitor, board_from, version_of

LOGS_REPLAY = "from tests.load import audit; print(list(audit.logs_that_do_not_replay()))"


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.service)])
def site(request, tmp_path):
    on_postgres = request.param == "postgresql"
    url = request.getfixturevalue("postgres").new_database() if on_postgres else ""
    return Installation(tmp_path / "site", DATABASE_URL=url)


def entries_of(path):
    with ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def pack(path, entries):
    with ZipFile(path, "w") as packed:
        for name, content in entries.items():
            packed.writestr(name, content)
    return path


def rows_in(database):
    """JSON is compared by value, since PostgreSQL orders its keys as it likes."""

    def plain(value):
        return json.loads(value) if str(value).startswith(("{", "[")) else value

    with closing(sqlite3.connect(database)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: [
                list(map(plain, row)) for row in db.execute(f"SELECT * FROM {table} ORDER BY 1")
            ]
            for (table,) in tables
            if table not in ("django_migrations", "sqlite_sequence")
        }


def contents_of(backup, folder):
    entries = entries_of(backup)
    del entries[archive.MANIFEST]
    (folder / "rows").write_bytes(entries.pop(archive.DATABASE))
    return entries, rows_in(folder / "rows")


def with_database_changed(folder, *statements, backup=BACKUP):
    """A backup whose own list vouches for it, so that only its database is at fault."""
    entries = entries_of(backup)
    (database := folder / "changed").write_bytes(entries[archive.DATABASE])
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)
    entries[archive.DATABASE] = database.read_bytes()
    manifest = json.loads(entries[archive.MANIFEST])
    manifest["sha256"][archive.DATABASE] = sha256(entries[archive.DATABASE]).hexdigest()
    return pack(folder / "changed.zip", entries | {archive.MANIFEST: json.dumps(manifest)})


@pytest.mark.slow
def test_every_row_file_and_the_key_come_back_from_sqlite_by_way_of_postgresql(postgres, tmp_path):
    small = Installation(tmp_path / "small")
    large = Installation(tmp_path / "large", DATABASE_URL=postgres.new_database())
    small.must("restore", BACKUP)
    first = Path(small.must("backup", tmp_path).strip())
    large.must("restore", first)
    large.must("backup", second := tmp_path / "second.zip")

    files, rows = contents_of(first, tmp_path)
    assert contents_of(second, tmp_path) == (files, rows)
    assert files == contents_of(BACKUP, tmp_path)[0]
    assert {name.split("/")[0] for name in files} == {"uploads", "recordings", "secret_key"}
    assert len(rows["games_game"]) == 16
    assert first.stat().st_mode & 0o077 == (large.data / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_groups_and_private_decks_come_back_by_way_of_postgresql(postgres, tmp_path):
    small = Installation(tmp_path / "small")
    large = Installation(tmp_path / "large", DATABASE_URL=postgres.new_database())
    small.must("restore", BACKUP)
    small.python("from tests.support.circles import one_of_everything; one_of_everything()")
    small.must("backup", first := tmp_path / "first.zip")
    large.must("restore", first)
    large.must("backup", second := tmp_path / "second.zip")

    files, rows = contents_of(first, tmp_path)
    assert contents_of(second, tmp_path) == (files, rows)
    assert len(files) > len(contents_of(BACKUP, tmp_path)[0])
    tables = [name for name in rows if name.startswith(("circles_", "events_"))]
    tables += ["notices_webhook", "tables_block", "accounts_claim"]
    assert [name for name in tables if not rows[name]] == []


@pytest.mark.slow
def test_a_site_moves_to_postgresql_in_mid_game_and_no_one_signs_in_again(postgres, tmp_path):
    small, rng = Installation(tmp_path / "small"), Random(1)
    large = Installation(tmp_path / "large", DATABASE_URL=postgres.new_database())
    with small.web() as web:
        friends = Friends.gather(web.url, target=5)
        for _ in range(5):
            friends.move(rng)
        choices = friends.choices()
    large.must("restore", small.must("backup", tmp_path).strip())
    with large.web(port=web.port):
        assert friends.choices() == choices
        assert friends.play_out(rng)["winners"]
        Visitor(web.url).sign_up("Ben")


@pytest.mark.slow
def test_a_running_site_is_backed_up_and_restored_and_open_pages_follow(site, tmp_path):
    rng, backup = Random(1), tmp_path / "backup.zip"
    with site.web() as web, ThreadPoolExecutor() as meanwhile:
        friends = Friends.gather(web.url, target=30)
        host = friends.players[0]
        host.post(f"{friends.table}say/", {"message": "Said before"})
        saving = meanwhile.submit(site.must, "backup", backup)
        while not saving.done() and friends.move(rng):
            pass
        saving.result()
        while "you keep silent" in host.get(friends.table).text:  # a captain, during a guess
            friends.move(rng)
        host.post(f"{friends.table}say/", {"message": "Said after"})

        refusal = site.run("restore", backup)
        assert (refusal.returncode, "--replace" in refusal.stderr) == (1, True)
        assert "Said after" in host.get(f"{friends.table}chat/").text

        with host.socket(friends.table) as socket:
            shown = version_of(board_from(socket))
            site.must("restore", backup, "--replace")
            socket.send(str(shown))
            board_from(socket, shown + 1)
        chat = host.get(f"{friends.table}chat/").text
        assert ("Said before" in chat, "Said after" in chat) == (True, False)
        friends.move(rng)
        assert "Traceback" not in web.output
    assert site.python(LOGS_REPLAY) == "[]"
    (kept,) = site.data.glob("before-restore-*.zip")
    assert b"Said after" in entries_of(kept)[archive.DATABASE]


@pytest.mark.slow
def test_a_backup_whose_rows_are_refused_leaves_the_site_as_it_was(site, tmp_path):
    site.must("restore", BACKUP)
    # Any command that prepares the site adds the decks that are newer than this backup.
    site.python("from config.serving.startup import prepare; prepare()")
    site.must("backup", tmp_path / "before.zip")
    lose_a_user = "DELETE FROM accounts_user WHERE name = 'Ben'"
    for backup in (BACKUP, tmp_path / "before.zip"):  # the older one fails in its migration
        broken = with_database_changed(tmp_path, lose_a_user, backup=backup)
        result = site.run("restore", broken, "--replace")
        (sentence,) = result.stderr.splitlines()
        assert (result.returncode, "is as it was" in sentence) == (1, True)
    site.must("backup", tmp_path / "after.zip")
    before, after = (
        contents_of(tmp_path / f"{when}.zip", tmp_path) for when in ("before", "after")
    )
    assert after == before


@pytest.mark.slow
def test_a_backup_from_an_earlier_schema_is_migrated_and_one_from_a_later_is_refused(tmp_path):
    site = Installation(tmp_path / "site")
    later = "INSERT INTO django_migrations VALUES (999, 'games', '9999_next', '2030-01-01')"
    assert "later release" in site.run("restore", with_database_changed(tmp_path, later)).stderr
    earlier = ("DROP TABLE django_admin_log", "DELETE FROM django_migrations WHERE app = 'admin'")
    site.must("restore", with_database_changed(tmp_path, *earlier))
    assert len(rows_in(site.data / "storytable.sqlite3")["games_game"]) == 16


@pytest.mark.slow
def test_backup_overwrites_nothing_and_does_not_save_a_site_that_is_not_there(tmp_path):
    site, target = Installation(tmp_path / "site"), tmp_path / "backup.zip"
    assert "There is no site" in site.run("backup", target).stderr
    site.must("migrate")
    target.write_text("precious")
    assert "exists already" in site.run("backup", target).stderr
    assert target.read_text() == "precious"
    assert "No backup was written" in site.run("backup", tmp_path / "no/such.zip").stderr
    assert {path.name for path in tmp_path.iterdir()} == {"site", "backup.zip"}


def refusal_of(path):
    try:
        with archive.reading(path):
            return None
    except CommandError as error:
        return str(error)


@pytest.mark.slow
def test_backup_to_a_place_that_cannot_be_looked_at_is_refused_in_a_sentence(tmp_path):
    result = Installation(tmp_path).run("backup", tmp_path / ("x" * 300))
    (sentence,) = result.stderr.splitlines()
    assert (result.returncode, "No backup was written" in sentence) == (1, True)


@pytest.mark.slow
def test_an_archive_that_is_cut_short_or_has_a_byte_changed_is_refused_or_reads_true(tmp_path):
    whole, rng, path = BACKUP.read_bytes(), Random(1), tmp_path / "damaged.zip"
    entries, refused = entries_of(BACKUP), 0
    for _ in range(40):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at])
        assert refusal_of(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        if refusal_of(path):
            refused += 1
        else:  # it fell on something that is never read, such as a file's date
            assert entries_of(path) == entries
    assert refused > 20


def test_an_archive_is_refused_with_the_reason_and_taken_when_only_packed_again(tmp_path):
    entries, path = entries_of(BACKUP), tmp_path / "archive.zip"
    manifest = json.loads(entries[archive.MANIFEST])

    def refusal(changes):
        changed = {name: content for name, content in (entries | changes).items() if content}
        return refusal_of(pack(path, changed))

    def listing(**changes):
        return {archive.MANIFEST: json.dumps(manifest | changes)}

    assert refusal({}) is None
    assert "not a Storytable backup" in refusal({archive.MANIFEST: None})
    assert "secret_key is missing" in refusal({"secret_key": None})
    assert "secret_key has changed" in refusal({"secret_key": "another"})
    assert "damaged" in refusal({archive.MANIFEST: "[]"})
    assert "later release" in refusal(listing(format=2))
    outside = manifest["sha256"] | {"uploads/../x": sha256(b"x").hexdigest()}
    assert "no name for a file" in refusal(listing(sha256=outside) | {"uploads/../x": "x"})
    assert "not a Storytable backup" in refusal_of(Path(__file__))
    assert "cannot be read" in refusal_of(tmp_path)

    by_a_mac = {f"backup/{name}": content for name, content in entries.items()}
    assert refusal_of(pack(path, by_a_mac | {f"__MACOSX/backup/._{archive.MANIFEST}": "x"})) is None


@pytest.mark.slow
@pytest.mark.parametrize("spoiled", [slice(0, 100), slice(-40_000, None)], ids=["head", "tail"])
def test_a_damaged_database_is_replaced_and_kept_aside_with_the_newer_files(tmp_path, spoiled):
    site, database = Installation(tmp_path), tmp_path / "storytable.sqlite3"
    site.must("restore", BACKUP)
    damaged = bytearray(database.read_bytes())
    damaged[spoiled] = b"?" * len(damaged[spoiled])
    database.write_bytes(damaged)
    (tmp_path / "recordings/newer.mp3").write_bytes(b"Told since")

    for command, cause in [(["restore", BACKUP], "add --replace"), (["backup", tmp_path], "")]:
        result = site.run(*command)
        (sentence,) = result.stderr.splitlines()
        assert (result.returncode, cause in sentence) == (1, True)
    told = site.must("restore", BACKUP, "--replace")
    (aside,) = tmp_path.glob("damaged-*")
    assert str(aside) in told
    assert (aside / "storytable.sqlite3").read_bytes() == damaged
    assert (aside / "recordings/newer.mp3").read_bytes() == b"Told since"
    assert len(rows_in(database)["games_game"]) == 16


@pytest.mark.slow
def test_lost_files_are_named_by_backup_and_the_start_and_restore_keeps_one_that_is_back(tmp_path):
    site, backup = Installation(tmp_path / "site"), tmp_path / "backup.zip"
    site.must("restore", BACKUP)
    recording = min((site.data / "recordings").iterdir())
    sound, starter = recording.read_bytes(), min(site.data.glob("uploads/cards/*.svg"))
    drawing = starter.read_bytes()
    recording.unlink()
    starter.write_bytes(drawing[:100])

    result = site.run("backup", backup)
    assert (result.returncode, result.stdout) == (0, f"{backup}\n")
    assert recording.name in result.stderr
    assert starter.name in result.stderr
    assert (site.data / "last-backup").exists()
    with site.web() as web:
        assert recording.name in web.output
        assert starter.read_bytes() == drawing
        assert "Missing or damaged: 1 recording." in Visitor(web.url).get("/healthz").text

    recording.write_bytes(sound)
    site.must("restore", backup, "--replace")
    assert (recording.read_bytes(), starter.read_bytes()) == (sound, drawing)
