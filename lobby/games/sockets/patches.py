"""Shortens each board that a socket is sent, by leaving out what the last one had.

This takes the place of deflate, which would let a player who can see the length of another's
messages test guesses at their cards, by typing them in the chat. Here a board is cut into blocks at
each `id`, and a block is left out only if all of it is unchanged, its id included. So what someone
types is never matched against what stands elsewhere on the board.

A patch is the board, with `3-7` in place of the last board's blocks 3 to 6. patches.js reads it.
"""

from array import array
from itertools import count

BLOCK = ' id="'  # users' text never has this, since it is escaped


class Patcher:
    def __init__(self) -> None:
        self.last = array("q")  # a hash of each block: the board itself would be 13 KB a socket

    def patch(self, board: str) -> str:
        places, blocks = dict(zip(self.last, count())), board.split(BLOCK)
        self.last = array("q", map(hash, blocks))
        pieces: list[str | list[int]] = []
        run = [-1, -1]
        for block, place in zip(blocks, map(places.get, self.last), strict=True):
            if place is None:
                pieces.append(block)
            elif place == run[1] and pieces[-1] is run:
                run[1] += 1
            else:
                pieces.append(run := [place, place + 1])
        return BLOCK.join([p if isinstance(p, str) else f"{p[0]}-{p[1]}" for p in pieces])
