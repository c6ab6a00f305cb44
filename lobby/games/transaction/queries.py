"""Reads and writes models on a move's path, with SQL that is put together once.

The ORM takes several times as long to build one of these statements as the database takes to run
it. The columns and their conversions still come from the models. No signal is sent.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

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
    """`clause` is SQL, so what a user gave goes in `params`."""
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
    """Made as unpickling makes one, which is many times quicker than its constructor."""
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
    """The rows are not told their ids."""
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
    """For rows that nothing points to."""
    if rows:
        meta = rows[0]._meta
        write(f"DELETE FROM {quoted(meta.db_table)} WHERE id = %s", rows, [meta.pk])
