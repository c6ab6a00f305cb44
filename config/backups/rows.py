"""Copies every row between two databases of one schema, whichever their kinds."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Model

SCRATCH = "scratch"
BATCH = 500


def all_models() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


@contextmanager
def scratch_database(path: Path) -> Iterator[BaseDatabaseWrapper]:
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    connections.settings[SCRATCH] = connections.configure_settings({"default": config})["default"]
    try:
        yield connections[SCRATCH]
    finally:
        connections[SCRATCH].close()
        del connections[SCRATCH], connections.settings[SCRATCH]


def migrate(path: Path) -> None:
    """Migrate a SQLite file, in a process of its own that cannot reach the site's database."""
    result = subprocess.run(
        [sys.executable, "-m", "config", "migrate", "--no-input", "--skip-checks"],
        env={**os.environ, "DATABASE_URL": f"sqlite:///{quote(str(path))}"},
        cwd=settings.BASE_DIR,
        capture_output=True,
        text=True,
    )
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2].rstrip(".")
        raise CommandError(
            f"The site is as it was: the backup's database could not be migrated ({cause})."
        )


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all of the target's rows with the source's.

    Call it inside a transaction of the target, whose foreign keys are checked at the commit.
    """
    quoted = target.ops.quote_name
    with target.cursor() as cursor:
        for model in all_models():
            cursor.execute(f"DELETE FROM {quoted(model._meta.db_table)}")
        for model in all_models():
            fields: Any = model._meta.local_concrete_fields
            names = ", ".join(quoted(field.column) for field in fields)
            places = ", ".join(["%s"] * len(fields))
            # Not bulk_create, which would stamp each row with the present time.
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({places})"
            for batch in batches(model, source, [field.attname for field in fields]):
                rows = [
                    [f.get_db_prep_save(cell, target) for f, cell in zip(fields, row, strict=True)]
                    for row in batch
                ]
                cursor.executemany(insert, rows)
            if isinstance(model._meta.pk, AutoField):
                keep_ids_unused(model, source, target)


def batches(
    model: type[Model], source: BaseDatabaseWrapper, columns: list[str]
) -> Iterator[list[tuple[Any, ...]]]:
    """Read a table in batches by key, since `iterator()` may fetch all of it at once."""
    key = model._meta.pk.attname
    stored = rest = model._base_manager.using(source.alias).order_by(key).values_list(*columns)
    while batch := list(rest[:BATCH]):
        yield batch
        rest = stored.filter(pk__gt=batch[-1][columns.index(key)])


def keep_ids_unused(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Raise the sequences so that no id is reused: a link may still name its first owner."""
    table, column = model._meta.db_table, model._meta.pk.column
    last = max(last_id(source, table, column), last_id(target, table, column))
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last]
            )


def last_id(database: BaseDatabaseWrapper, table: str, column: str | None) -> int:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            ask = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(ask, [table, column])
        return int(cursor.fetchone()[0] or 0)
