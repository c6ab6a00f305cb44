import asyncio
from concurrent.futures import ThreadPoolExecutor

from lobby.games.sockets.layers import MemoryLayer

BOARD, RECHECK = {"type": "board", "version": 1, "regions": {}}, {"type": "recheck"}


def run(scenario):
    async def set_up():
        layer = MemoryLayer()
        for group, channel in [("ana", "stuck"), ("ana", "open"), ("ben", "other")]:
            await layer.group_add(group, channel)
        await asyncio.wait_for(scenario(layer), 30)

    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        threads.submit(asyncio.run, set_up()).result()


def test_posts_from_another_thread_reach_their_group_alone_and_in_order():
    async def scenario(layer):
        await asyncio.to_thread(layer.post, {"ana": RECHECK})
        await asyncio.to_thread(layer.post, {"ana": BOARD, "ben": BOARD})
        assert [await layer.receive("open") for _ in range(2)] == [RECHECK, BOARD]
        assert await layer.receive("other") == BOARD

    run(scenario)


def test_a_socket_that_reads_nothing_holds_up_no_other():
    async def scenario(layer):
        for _ in range(layer.capacity + 1):
            await layer.deliver({"ana": BOARD})
            assert await layer.receive("open") == BOARD

    run(scenario)


def test_a_board_taker_is_handed_boards_and_nothing_else():
    async def scenario(layer):
        taken = []
        layer.board_takers["open"] = taken.append
        await layer.deliver({"ana": BOARD})
        await layer.deliver({"ana": RECHECK})
        assert (taken, await layer.receive("open")) == ([BOARD], RECHECK)

    run(scenario)
