"""Each `RedisLayer` here stands for one process of a site, on a real Redis."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from lobby.games.sockets import redis_layer
from lobby.games.sockets.redis_layer import RedisLayer

RECHECK = {"type": "recheck"}


def board(version):
    return {"type": "board", "version": version, "link": None, "regions": {"bar": "Ana’s 🂡"}}


@pytest.fixture
def process(redis, monkeypatch):
    monkeypatch.setattr(redis_layer, "RETRY_AFTER", 0.05)
    monkeypatch.setattr(redis_layer, "PING_EVERY", 0.1)
    return lambda url=redis.url: RedisLayer(url)


def run(scenario):
    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        threads.submit(asyncio.run, asyncio.wait_for(scenario, 60)).result()


async def with_socket(layer):
    """Opens a socket in the group "ana", and waits until its process is subscribed."""
    await layer.group_add("ana", "socket")
    assert await layer.receive("socket") == RECHECK
    return layer


def test_each_process_gets_each_message_once_and_in_order(process):
    async def scenario():
        here, there = await with_socket(process()), await with_socket(process())
        boards = [board(version) for version in range(2 * redis_layer.MOST_IN_A_BATCH + 1)]
        for each in boards:
            here.post({"ana": each, "ben": board("not Ana's")})
        assert [await there.receive("socket") for _ in boards] == boards
        process().post({"ana": board("last")})
        assert [await here.receive("socket") for _ in boards] == boards
        assert await here.receive("socket") == await there.receive("socket") == board("last")

    run(scenario())


@pytest.mark.parametrize("database", ["/1", "?db=1"])
def test_a_site_on_another_database_number_is_not_heard(redis, process, database):
    async def scenario():
        other_url = redis.url.removesuffix("/0") + database
        ours, theirs = await with_socket(process()), await with_socket(process(other_url))
        process(other_url).post({"ana": board("theirs")})
        assert await theirs.receive("socket") == board("theirs")
        process().post({"ana": board("ours")})
        assert await ours.receive("socket") == board("ours")

    run(scenario())


def test_a_worker_with_no_event_loop_is_heard_and_does_not_subscribe(redis, process):
    async def scenario():
        web = await with_socket(process())
        await asyncio.to_thread(lambda: process().post({"ana": board(1)}))
        assert await web.receive("socket") == board(1)
        assert len(redis.ask("PUBSUB", "CHANNELS", "*specific*")) == 1

    run(scenario())


@pytest.mark.slow
def test_a_frozen_redis_holds_up_only_the_other_processes(redis, process, monkeypatch):
    monkeypatch.setattr(redis_layer, "TIMEOUT", 0.5)

    async def scenario():
        here, there = await with_socket(process()), await with_socket(process())
        redis.child.send_signal(signal.SIGSTOP)
        try:
            await until(lambda: here.has_warned and there.has_warned)
            await here.group_add("ben", "opened")
            here.post({"ana": board(1), "ben": board(1)})
            assert await here.receive("socket") == await here.receive("opened") == board(1)
        finally:
            redis.child.send_signal(signal.SIGCONT)
        await skip_to(RECHECK, there)
        here.post({"ana": board(2)})
        await skip_to(board(2), there)

    run(scenario())


def test_a_process_that_starts_without_redis_serves_its_own_sockets_and_then_catches_up(
    redis, process, caplog
):
    async def scenario():
        redis.stop()
        web = process()
        await web.group_add("ana", "socket")
        web.post({"ana": board(1)})
        assert await web.receive("socket") == board(1)
        await until(lambda: caplog.records)
        await asyncio.to_thread(redis.start)
        assert await web.receive("socket") == RECHECK
        process().post({"ana": board(2)})
        assert await web.receive("socket") == board(2)

    run(scenario())
    assert {(record.levelname, record.exc_info) for record in caplog.records} == {("WARNING", None)}


def test_sockets_are_rechecked_after_a_cut_that_the_client_mends_by_itself(redis, process):
    async def scenario():
        web = await with_socket(process())
        assert redis.ask("CLIENT", "KILL", "TYPE", "pubsub") == 1
        assert await web.receive("socket") == RECHECK

    run(scenario())


@pytest.mark.slow
def test_a_subscription_that_falls_silent_is_replaced(redis, process, monkeypatch):
    monkeypatch.setattr(redis_layer, "TIMEOUT", 0.5)

    async def scenario():
        web = await with_socket(process())
        (first,) = redis.ask("PUBSUB", "CHANNELS", "*specific*")
        redis.ask("CLIENT", "PAUSE", 60_000, "WRITE")  # holds every PUBLISH, and closes nothing
        await until(lambda: first not in redis.ask("PUBSUB", "CHANNELS"))
        redis.ask("CLIENT", "UNPAUSE")
        assert await web.receive("socket") == RECHECK

    run(scenario())


def test_only_the_newest_messages_wait_for_redis(redis, process, monkeypatch):
    monkeypatch.setattr(redis_layer, "MOST_QUEUED", 3)
    monkeypatch.setattr(redis_layer, "PING_EVERY", 60)  # a refused ping would end the subscription

    async def scenario():
        web, worker = await with_socket(process()), process()
        redis.ask("ACL", "SETUSER", "default", "-publish")
        for version in range(10):
            worker.post({"ana": board(version)})
        await until(lambda: worker.has_warned)
        for version in range(10, 20):
            worker.post({"ana": board(version)})
        redis.ask("ACL", "SETUSER", "default", "+publish")
        heard = []
        while board(19) not in heard:
            if (message := await web.receive("socket")) != RECHECK:
                heard.append(message)
        assert heard[-3:] == [board(17), board(18), board(19)]
        assert board(16) not in heard

    run(scenario())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def skip_to(message, layer):
    while await layer.receive("socket") != message:
        pass
