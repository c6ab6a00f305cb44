"""A viewer's rendered board, as regions that can be sent one by one or put together."""

from collections.abc import Mapping

import msgspec

from .markup import SLOT

#: The outermost region, which holds the slots of the others.
ROOT = "board"


class Board(msgspec.Struct, frozen=True):
    """The HTML of each region by name, at one version of the table."""

    version: int
    regions: dict[str, str]

    @property
    def html(self) -> str:
        return assemble(self.regions)


def assemble(regions: Mapping[str, str], name: str = ROOT) -> str:
    """A region's HTML with its slots filled. regions.js does the same in the browser."""
    return SLOT.sub(lambda slot: assemble(regions, slot[1]), regions.get(name, ""))
