"""The regions that let people in: the stage before the start, and the screen's code."""

from datetime import datetime

from django.conf import settings

from ..regions import Region
from .context import BoardContext
from .guidance import start_warning


class Gathering(Region, frozen=True, kw_only=True):
    template = "games/board/gathering.jinja"
    game_slug: str
    tagline: str
    showcase: tuple[str, ...]
    is_host: bool
    on_screen: bool
    locked: bool
    has_room: bool
    has_deck: bool
    has_example: bool
    has_enough: bool
    invitation_url: str
    code: str | None
    site_url: str
    may_invite_by_mail: bool
    warning: str
    first_player_question: str
    #: The seat's id and the name of each player.
    players: tuple[tuple[int, str], ...]
    starts_at: datetime | None = None
    time_zone: str = "UTC"


class Latecomers(Region, frozen=True):
    template = "games/board/latecomers.jinja"
    invitation_url: str
    code: str
    site_url: str


def gathering(context: BoardContext, has_deck: bool | None = None) -> Gathering | None:
    table, game, user = context.table, context.game, context.viewer.user
    if not game.is_open:
        return None
    return Gathering(
        context.info,
        game_slug=table.kind.slug,
        tagline=str(table.kind.tagline),
        showcase=tuple(table.kind.showcase),
        is_host=context.viewer.is_host,
        on_screen=context.on_screen,
        locked=game.locked,
        has_room=table.free_seats > 0,
        has_deck=bool(table.decks) if has_deck is None else has_deck,
        has_example=table.kind.has_example,
        has_enough=len(table.seats) >= table.rules.min_players,
        invitation_url=game.invitation_url,
        code=game.code,
        site_url=settings.SITE_URL,
        may_invite_by_mail=bool(settings.HAS_SMTP and user and user.email),
        warning="" if context.on_screen else start_warning(table),
        first_player_question=str(table.kind.first_player_question or ""),
        starts_at=game.starts_at,
        time_zone=context.time_zone,
        players=tuple(zip((seat.pk for seat in table.seats), context.names, strict=True)),
    )


def latecomers(context: BoardContext) -> Latecomers | None:
    game = context.game
    if context.on_screen and context.view and game.code and context.table.free_seats:
        return Latecomers(context.info, game.invitation_url, game.code, settings.SITE_URL)
    return None
