"""The region that ends a game which has winners: the top three places, and the game's honours."""

from collections.abc import Sequence

from lobby.engine.absence import Presence

from ..regions import Region
from ..registry import Honour
from .context import BoardContext
from .seats import Player

STEPS = 3

#: A place, its score, and the seats that share it.
Step = tuple[int, int, tuple[int, ...]]


class Podium(Region, frozen=True):
    template = "games/board/podium.jinja"
    steps: tuple[Step, ...]
    honours: tuple[Honour, ...]


def podium(context: BoardContext, players: Sequence[Player]) -> Podium | None:
    if not (context.view and context.view.outlook.winners):
        return None
    table = context.table
    stayed = [p for p in players if p.presence in (Presence.PRESENT, Presence.AWAY)]
    honours = table.kind.honours(table.rules.chapters(table.state), {p.number for p in stayed})
    return Podium(context.info, steps_of(stayed), tuple(honours))


def steps_of(players: Sequence[Player]) -> tuple[Step, ...]:
    """The winners, and then the next best scores. After two equal firsts comes a third."""
    ranked: dict[tuple[bool, int], list[int]] = {}
    for player in players:
        ranked.setdefault((player.won, player.score or 0), []).append(player.number)
    steps, place = [], 1
    for (has_won, score), seats in sorted(ranked.items(), reverse=True):
        if has_won or (place <= STEPS and score > 0):
            steps.append((1 if has_won else place, score, tuple(seats)))
        place += len(seats)
    return tuple(steps)
