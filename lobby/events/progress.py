"""How an event's tables stand, as an onlooker at each would know."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from lobby.games.board import claims, guidance
from lobby.games.models import Game, Message, Move
from lobby.games.table import ONLOOKER, Table

from .models import Event

STUCK_AFTER = timedelta(seconds=90)


@dataclass(frozen=True)
class Player:
    name: str
    portrait: str
    score: int
    is_awaited: bool
    is_away: bool
    has_won: bool


@dataclass(frozen=True)
class Progress:
    game: Game
    #: Such as "Round 2" and "Recall".
    turn: str
    stage: str
    headline: str
    players: list[Player]
    timer: str
    is_last_turn: bool
    #: When the last move was made, if that is long ago.
    stuck_since: datetime | None
    has_claim: bool

    @property
    def awaited(self) -> list[str]:
        return [player.name for player in self.players if player.is_awaited]

    @property
    def winners(self) -> list[Player]:
        return [player for player in self.players if player.has_won]

    @property
    def needs_help(self) -> bool:
        return bool(self.stuck_since or self.game.asleep or self.has_claim)


def of_latest_sitting(event: Event) -> list[Progress]:
    games = event.games.filter(in_event__sitting=event.sitting)
    moves = Move.objects.filter(game__in=games).order_by().values("game")
    moved_at = dict(moves.annotate(at=Max("made_at")).values_list("game", "at"))
    resumed = Message.objects.filter(game__in=games, event="resumed")
    for game_id, at in resumed.values_list("game", "sent_at"):  # no one is stuck during a pause
        moved_at[game_id] = max(at, moved_at[game_id])
    return [progress_of(Table(game), moved_at.get(game.pk)) for game in games]


def progress_of(table: Table, moved_at: datetime | None) -> Progress:
    game, view, names = table.game, table.view(None), table.names
    turn, outlook = table.kind.summarise(view, names), view.outlook
    is_ticking = game.is_running and not game.paused
    is_stuck = is_ticking and moved_at and timezone.now() - moved_at > STUCK_AFTER
    return Progress(
        game,
        turn=turn.title,
        stage=turn.stages[turn.stage] if turn.stages else "",
        headline=guidance.guidance_for(table, ONLOOKER, names).headline,
        players=[
            Player(name, portrait, outlook.scores[n], n in outlook.awaited, seat.is_away, seat.won)
            for n, (seat, name, portrait) in enumerate(
                zip(table.seats, names, table.portraits, strict=True)
            )
            if not seat.is_gone
        ],
        timer=view.timer or "",
        is_last_turn=outlook.last_turn and game.is_running,
        stuck_since=moved_at if is_stuck else None,
        has_claim=bool(claims.waiting_at(game)),
    )


def phase_of(event: Event) -> str:
    """Whether it is gathering, playing or over. A page loads again when that changes."""
    if not event.sitting:
        return "gathering"
    return "playing" if event.running.exists() else "over"
