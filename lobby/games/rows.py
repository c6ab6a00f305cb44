"""The one write on a move's path that does without the ORM."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Model


def update_rows(rows: Sequence[Model], columns: Sequence[str]) -> None:
    """Like bulk_update() for plain columns, whose CASE expressions cost a fifth of a move."""
    if rows:
        quote = connection.ops.quote_name
        changes = ", ".join(f"{quote(column)} = %s" for column in columns)
        statement = f"UPDATE {quote(rows[0]._meta.db_table)} SET {changes} WHERE id = %s"
        with connection.cursor() as cursor:
            values = [[*(getattr(row, column) for column in columns), row.pk] for row in rows]
            cursor.executemany(statement, values)
