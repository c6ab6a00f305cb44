"""The honours at the end of a game of Factum, counted from the turns that were revealed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lobby.engine.picks import leaders
from lobby.games.registry import Honour

from .rules.views import Reveal


def honours(turns: Sequence[Reveal], seats: Collection[int]) -> Iterator[Honour]:
    fooled: Counter[int] = Counter()
    found: Counter[int] = Counter()
    for turn in turns:
        owners = {laid.card: laid.seat for laid in turn.table}
        for guess in turn.guesses:
            if guess.card == turn.story_card:
                found[guess.seat] += 1
            elif (owner := owners[guess.card]) is not None:
                fooled[owner] += 1

    best, count = leaders(fooled, seats)
    if best:
        reason = ngettext("Decoys drew %d vote.", "Decoys drew %d votes.", count)
        yield Honour(_("Best bluffer"), best, reason % count)
    best, count = leaders(found, seats)
    if best:
        reason = ngettext("Found %d real card.", "Found %d real cards.", count)
        yield Honour(_("Sharpest guesser"), best, reason % count)
