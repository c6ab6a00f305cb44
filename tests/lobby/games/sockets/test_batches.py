"""Moves that share a commit fare as each would have alone."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from lobby.engine.values import IllegalMove
from lobby.games.actions import player
from lobby.games.models import Message
from lobby.games.sockets.batches import MOST_IN_A_BATCH, Batches
from lobby.games.transaction.submit import submit
from tests.support.tables import Party

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("decks")]


def stored():
    """What another connection can read, and so what has been committed."""

    def read():
        try:
            return list(Message.objects.order_by("pk").values_list("body", flat=True))
        finally:
            connection.close()

    with ThreadPoolExecutor() as thread:
        return thread.submit(read).result()


def saying(party, words):
    return partial(party.do, 0, player.say, words)


def test_none_is_answered_or_pushed_until_all_are_committed(pushes):
    party, batches, seen = Party(), Batches(), []
    pushes.clear()
    batches.add(saying(party, "one")).add_done_callback(lambda _: seen.append(stored()))
    meanwhile = batches.add(lambda: (stored(), len(pushes)))
    batches.add(saying(party, "two"))
    batches.do_next()
    assert meanwhile.result(0) == ([], 0)
    assert seen == [["one", "two"]]
    assert len(pushes) == 2 * len(party.users)


def test_a_refusal_undoes_only_itself():
    party, batches = Party(), Batches()

    def say_and_refuse(table):
        player.say(table, party.users[0], "refused")
        raise IllegalMove("over")

    def refused():
        with pytest.raises(IllegalMove) as refusal:
            submit(party.id, say_and_refuse)
        return refusal.value.code

    answers = [batches.add(work) for work in (saying(party, "one"), refused, saying(party, "two"))]
    batches.do_next()
    assert (answers[1].result(0), stored()) == ("over", ["one", "two"])


def throws():
    raise ZeroDivisionError


@transaction.atomic
def fails_at_the_commit():
    Message.objects.create(game_id=-1)


@pytest.mark.parametrize(
    ("work", "fault"), [(throws, ZeroDivisionError), (fails_at_the_commit, IntegrityError)]
)
def test_one_that_fails_neither_loses_nor_doubles_the_others(work, fault):
    party, batches = Party(), Batches()
    first, failed, last = map(batches.add, (saying(party, "one"), work, saying(party, "two")))
    batches.do_next()
    assert isinstance(failed.exception(0), fault)
    assert last.result(0).game.revision == first.result(0).game.revision + 1
    assert stored() == ["one", "two"]


def test_a_failure_after_the_commit_has_nothing_done_again():
    party, batches = Party(), Batches()
    batches.add(partial(transaction.on_commit, throws))
    answer = batches.add(saying(party, "one"))
    batches.do_next()
    assert (answer.exception(0), stored()) == (None, ["one"])


def test_a_batch_is_bounded_and_leaves_out_what_is_no_longer_wanted():
    party, batches = Party(), Batches()
    words = [str(number) for number in range(MOST_IN_A_BATCH + 1)]
    first, *_ = [batches.add(saying(party, word)) for word in words]
    first.cancel()
    batches.do_next()
    assert stored() == words[1:-1]
    batches.do_next()
    assert stored() == words[1:]
