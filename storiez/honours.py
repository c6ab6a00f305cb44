"""The honours at the end of a game of Storiez, counted from the rounds that were revealed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lobby.engine.picks import leaders
from lobby.games.registry import Honour

from .rules.views import Tale


def honours(tales: Sequence[Tale], seats: Collection[int]) -> Iterator[Honour]:
    longest: Counter[int] = Counter()
    stumped: Counter[int] = Counter()
    for tale in tales:
        if tale.recalled:
            for reward in tale.rewards:
                longest[reward.seat] = max(longest[reward.seat], len(tale.passages))
        elif tale.challenger is not None and tale.cut is None:  # a recall cut short stumps no one
            stumped[tale.challenger] += 1

    best, count = leaders(longest, seats)
    if best:
        reason = ngettext("Recalled a story of %d card.", "Recalled a story of %d cards.", count)
        yield Honour(_("Longest memory"), best, reason % count)
    best, count = leaders(stumped, seats)
    if best:
        reason = ngettext("Stumped the others %d time.", "Stumped the others %d times.", count)
        yield Honour(_("Boldest challenger"), best, reason % count)
