"""Shortens each board that a socket is sent, by leaving out what the last one had.

This takes the place of deflate, which would let a player who can see the length of another's
messages test guesses at their cards, by typing them in the chat. Here a board is cut into blocks at
each `id`, and a block is compared only with the block of the same id, a whole tag at a time. So
what someone types is never matched against what stands elsewhere on the board.

A patch is the board, with `3-7` in place of the last board's blocks 3 to 6. A block that begins
`5~` is block 5 with changes, and its runs of tags are left out in the same way. See patches.js.
"""

import re
from collections.abc import Iterable

# Users' text has neither of these, since it is escaped.
BLOCK, TAG = ' id="', "<"
# What follows an id's last number names a state of the same thing, as in "reveal-4-judge".
ID = re.compile(r'[^"]*\d|[^"]*')
SHORTEST_COPIED = 12  # characters: a shorter tag is as cheap to send, unless it continues a run


class Patcher:
    def __init__(self) -> None:
        self.last = b""  # as text, one curly quote would double its size

    def patch(self, board: str) -> str:
        last, self.last = self.last.decode(), board.encode()
        return patch(last, board) if last else board


def patch(old: str, new: str) -> str:
    old_blocks = old.split(BLOCK)
    places = {id_of(block): place for place, block in enumerate(old_blocks)}
    pieces: list[str | int] = []
    for block in new.split(BLOCK):
        place = places.get(id_of(block))
        if place is None:
            pieces.append(block)
        elif block == old_blocks[place]:
            pieces.append(place)
        else:
            pieces.append(f"{place}~{patch_block(old_blocks[place], block)}")
    return BLOCK.join(with_runs(pieces))


def id_of(block: str) -> str:
    found = ID.match(block)
    return found[0] if found else ""


def patch_block(old: str, new: str) -> str:
    old_tags = old.split(TAG)
    places = {tag: place for place, tag in enumerate(old_tags) if len(tag) >= SHORTEST_COPIED}
    pieces: list[str | int] = []
    following = 0
    for tag in new.split(TAG):
        continues = following < len(old_tags) and old_tags[following] == tag
        piece = following if continues else places.get(tag, tag)
        pieces.append(piece)
        following = piece + 1 if isinstance(piece, int) else following + 1
    return TAG.join(with_runs(pieces))


def with_runs(pieces: Iterable[str | int]) -> list[str]:
    """Text stays as it is, and each run of places becomes its start and end."""
    written: list[str] = []
    start = end = -1
    for piece in pieces:
        if piece == end:
            end += 1
            continue
        if end > 0:
            written.append(f"{start}-{end}")
        if isinstance(piece, int):
            start, end = piece, piece + 1
        else:
            start = end = -1
            written.append(piece)
    return [*written, f"{start}-{end}"] if end > 0 else written
