import asyncio
from concurrent.futures import ThreadPoolExecutor

from config.layers import MemoryLayer


def test_a_post_from_another_thread_reaches_its_group_though_one_socket_fails():
    async def scenario():
        layer, shown = MemoryLayer(), []

        async def show(board):
            shown.append(board)

        async def fail(board):
            raise ConnectionError

        layer.board_takers |= {"closing": fail, "open": show, "other": show}
        for group, channel in [("ana", "closing"), ("ana", "open"), ("ben", "other")]:
            await layer.group_add(group, channel)
        await asyncio.to_thread(layer.post, {"ana": {"type": "board", "html": "Ana's"}})
        await asyncio.to_thread(layer.post, {"ana": {"type": "recheck"}})
        return await asyncio.wait_for(layer.receive("open"), 30), shown

    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        outcome = threads.submit(asyncio.run, scenario()).result()
    assert outcome == ({"type": "recheck"}, ["Ana's"])
