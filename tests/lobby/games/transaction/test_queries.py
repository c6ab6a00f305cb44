"""The statements that do without the ORM agree with it, on each database."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game, LastSweep, Move, Seat, Text, Timer
from lobby.games.transaction import queries
from lobby.games.transaction.locked_table import LockedTable
from tests.support.tables import Party

pytestmark = pytest.mark.usefixtures("decks")


def typed_values(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


@pytest.mark.parametrize("model", [Game, Seat, User, Timer, Move, Text, LastSweep])
def test_rows_are_read_as_the_orm_reads_them(model):
    Party(slow=True, name="100% é").play_to("guess")
    sweep()
    expected = [typed_values(row) for row in model.objects.order_by("pk")]
    assert expected
    assert [typed_values(row) for row in queries.read(model, "ORDER BY id")] == expected


def test_a_row_that_was_read_is_saved_in_place():
    party = Party()
    game = queries.read_by_id(Game, [party.id, party.id + 1])[party.id]
    game.name = "Renamed"
    game.save()
    assert [game.name for game in Game.objects.all()] == ["Renamed"]


def test_rows_are_written_as_the_orm_reads_them():
    game, now = Party(start=False).game, timezone.now()
    left = timedelta(days=2, microseconds=1)
    queries.insert(
        [Timer(game=game, key=key, is_period=True, left=left) for key in ("'%s", "b", "c")]
    )
    first, second, third = Timer.objects.order_by("pk")
    first.due_at, first.left, first.is_period, third.left = now, None, False, None
    queries.update([first], "left", "due_at")
    queries.delete([second])
    assert list(Timer.objects.order_by("pk").values_list("key", "is_period", "due_at", "left")) == [
        ("'%s", True, now, None),
        ("c", True, None, left),
    ]


def test_a_move_notes_when_its_game_changed(clock):
    party = Party()
    clock.traveller.shift(timedelta(seconds=5))
    party.step()
    assert party.game.changed_at == timezone.now()


def test_a_repeated_key_is_looked_up_by_its_index():
    table = LockedTable(Party().game)
    with CaptureQueriesContext(connection) as made:
        assert not table.has_logged("key")
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if not is_sqlite:  # in a small table, it would take whichever way came first
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute("ALTER TABLE games_move DROP CONSTRAINT one_move_a_number")
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"EXPLAIN {'QUERY PLAN' if is_sqlite else ''} {made[0]['sql']}")
        assert "one_move_a_key" in str(cursor.fetchall())
