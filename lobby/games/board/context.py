"""What the site's own regions are built from. A game's regions get a `SeatContext` instead."""

from dataclasses import dataclass
from datetime import datetime

from lobby.engine.view import BaseView, Chat

from ..models import Timer
from ..regions import TableInfo
from ..table import ONLOOKER, Table, Viewer


@dataclass
class BoardContext:
    """A table as one viewer has it, in the active language."""

    table: Table
    viewer: Viewer
    names: tuple[str, ...]
    now: datetime
    portraits: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        table, game = self.table, self.table.game
        self.game, self.on_screen = game, self.viewer is ONLOOKER
        self.view: BaseView | None = table.view(self.viewer.number) if table.state else None
        self.chat = self.view.chat if self.view else Chat()
        self.my_turn = self.view is not None and self.view.outlook.wait is not None
        self.time_zone = self.viewer.user.time_zone if self.viewer.user else "UTC"
        self.timer: Timer | None = table.timer_for(self.viewer.number)
        url = game.screen_path if self.on_screen else game.get_absolute_url()
        self.info = TableInfo(
            game.slug, url, self.names, game.edition_id, game.is_live, self.portraits
        )
