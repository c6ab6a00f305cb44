import asyncio
from concurrent.futures import ThreadPoolExecutor

from lobby.games.sockets.layers import MemoryLayer

BOARD, RECHECK = {"type": "board", "html": "Ana's"}, {"type": "recheck"}


def run(scenario):
    """Gives it a layer whose sockets are idle, and returns the boards that were handed straight."""

    async def set_up():
        layer, taken, waiting = MemoryLayer(), [], {}

        async def take(board):
            taken.append(board)

        async def fail(board):
            raise ConnectionError

        layer.board_takers |= {"closing": fail, "open": take, "other": take}
        for group, channel in [("ana", "closing"), ("ana", "open"), ("ben", "other")]:
            await layer.group_add(group, channel)
            waiting[channel] = asyncio.create_task(layer.receive(channel))
        await asyncio.sleep(0)
        await asyncio.wait_for(scenario(layer, waiting["open"]), 30)
        return taken

    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        return threads.submit(asyncio.run, set_up()).result()


def test_a_post_from_another_thread_reaches_its_group_though_one_socket_fails():
    async def scenario(layer, received):
        await asyncio.to_thread(layer.post, {"ana": BOARD})
        await asyncio.to_thread(layer.post, {"ana": RECHECK})
        assert await received == RECHECK

    assert run(scenario) == [BOARD]


def test_boards_wait_behind_a_recheck_until_it_has_been_handled():
    async def scenario(layer, received):
        await layer.deliver({"ana": RECHECK})
        await layer.deliver({"ana": BOARD})
        assert await received == RECHECK
        await layer.deliver({"ana": BOARD})
        assert [await layer.receive("open") for _ in range(2)] == [BOARD, BOARD]

        idle_again = asyncio.create_task(layer.receive("open"))
        await asyncio.sleep(0)
        await layer.deliver({"ana": BOARD | {"html": "last"}})
        assert not idle_again.done()

    assert run(scenario) == [BOARD | {"html": "last"}]
