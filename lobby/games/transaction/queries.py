"""All of the games' hand-built SQL: the rows that every move or heartbeat reads and writes.

The ORM takes several times as long to build one of these statements as the database takes to run
it. The columns and their conversions still come from the models. No signal is sent.
"""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState
from django.utils import timezone

from accounts.models import User

from ..models import Game, Move, Seat, Timer

M = TypeVar("M", bound=Model)


def database() -> Any:
    return connections[DEFAULT_DB_ALIAS]


def quoted(name: str | None) -> str:
    return f'"{name}"'


def fields_of(model: type[Model]) -> "Sequence[Field[Any, Any]]":
    return model._meta.concrete_fields


@cache
def reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Callable[..., Any], Any]]]:
    """The start of a SELECT, the attributes that it fills, and how to convert its values."""
    db, table = database(), model._meta.db_table
    columns = [field.get_col(table) for field in fields_of(model)]
    converters = [
        (index, convert, column)
        for index, column in enumerate(columns)
        for convert in (*db.ops.get_db_converters(column), *column.get_db_converters(db))
    ]
    wanted = ", ".join(quoted(field.column) for field in fields_of(model))
    names = [field.attname for field in fields_of(model)]
    return f"SELECT {wanted} FROM {quoted(table)}", names, converters


def read(model: type[M], clause: str = "", *params: object, lock: bool = False) -> list[M]:
    """Select a model's rows. `clause` is SQL, so what a user gave goes in `params`."""
    db, (select, names, converters) = database(), reading(model)
    locking = db.ops.for_update_sql() if lock and db.features.has_select_for_update else ""
    with db.cursor() as cursor:
        cursor.execute(f"{select} {clause} {locking}", params)
        found = [list(values) for values in cursor.fetchall()]
    for values in found:
        for index, convert, column in converters:
            values[index] = convert(values[index], column, db)
    return [instance(model, names, values) for values in found]


def instance(model: type[M], names: Sequence[str], values: Sequence[object]) -> M:
    """Build a model instance as unpickling does, which is much quicker than its constructor."""
    row = model.__new__(model)
    vars(row).update(zip(names, values, strict=True), _state=ModelState())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def among(ids: Sequence[int]) -> str:
    return f"WHERE id IN ({', '.join(['%s'] * len(ids))})"


def read_by_id(model: type[M], ids: Sequence[int]) -> dict[int, M]:
    return {row.pk: row for row in read(model, among(ids), *ids)} if ids else {}


def write(statement: str, rows: Sequence[Model], fields: "Sequence[Field[Any, Any]]") -> None:
    db = database()
    values = [
        [field.get_db_prep_save(field.pre_save(row, row._state.adding), db) for field in fields]
        for row in rows
    ]
    with db.cursor() as cursor:
        cursor.executemany(statement, values)


@cache
def inserting(model: type[Model]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in fields_of(model) if not field.primary_key]
    names = ", ".join(quoted(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({blanks})", fields


def insert(rows: Sequence[Model]) -> None:
    """Insert rows of one model. They are not told their ids."""
    if rows:
        statement, fields = inserting(type(rows[0]))
        write(statement, rows, fields)


@cache
def updating(model: type[Model], names: tuple[str, ...]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in fields_of(model) if field.attname in names]
    changes = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    statement = f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE id = %s"
    return statement, [*fields, model._meta.pk]


def update(rows: Sequence[Model], *names: str) -> None:
    if rows:
        statement, fields = updating(type(rows[0]), names)
        write(statement, rows, fields)


def delete(rows: Sequence[Model]) -> None:
    """Delete rows of one model, to which nothing may point."""
    if rows:
        meta = rows[0]._meta
        write(f"DELETE FROM {quoted(meta.db_table)} WHERE id = %s", rows, [meta.pk])


def lock_game(game_id: int) -> Game | None:
    return next(iter(read(Game, "WHERE id = %s", game_id, lock=True)), None)


def game_by_slug(slug: str) -> Game | None:
    return next(iter(read(Game, "WHERE slug = %s", slug)), None)


def seats_of(game: Game) -> list[Seat]:
    return read(Seat, "WHERE game_id = %s ORDER BY number, id", game.pk)


def timers_of(game: Game) -> list[Timer]:
    return read(Timer, "WHERE game_id = %s", game.pk)


def has_move_with_key(game: Game, key: str) -> bool:
    # The last condition lets the database use the index of keys, which leaves out empty ones.
    return bool(read(Move, "WHERE game_id = %s AND key = %s AND NOT (key = '')", game.pk, key))


def versions_and_seat(game_id: int, user_id: int | None) -> tuple[Game, int | None] | None:
    """A game with only its versions and screen link loaded, and this user's seat number."""
    with database().cursor() as cursor:
        cursor.execute(
            f"SELECT revision, view_revisions, screen_link, number FROM {Game._meta.db_table} game"
            f" LEFT JOIN {Seat._meta.db_table} ON game_id = game.id AND user_id = %s"
            " WHERE game.id = %s",
            [user_id, game_id],
        )
        if not (found := cursor.fetchone()):
            return None
    revision, view_revisions, screen_link, seat_number = found
    names = ["revision", "view_revisions", "screen_link"]
    return instance(Game, names, [revision, json.loads(view_revisions), screen_link]), seat_number


def sessions_and_passwords(
    session_keys: Collection[str], user_ids: Collection[int] = ()
) -> dict[tuple[str, int], str]:
    """The data of each live session by (key, 0), and each active user's password by ("", id)."""
    db, ids = database(), user_ids or [0]
    with db.cursor() as cursor:
        cursor.execute(
            f"SELECT session_key, 0, session_data FROM {Session._meta.db_table}"
            f" WHERE expire_date > %s AND session_key IN ({', '.join(['%s'] * len(session_keys))})"
            f" UNION ALL SELECT '', id, password FROM {User._meta.db_table}"
            f" {among(list(ids))} AND is_active",
            [db.ops.adapt_datetimefield_value(timezone.now()), *session_keys, *ids],
        )
        return {(key, user_id): value for key, user_id, value in cursor.fetchall()}


def truncate_sqlite_log(wait_ms: int) -> None:
    """Empty SQLite's write-ahead log, unless its readers take longer than this."""
    with database().cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={wait_ms:d}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual:d}")
