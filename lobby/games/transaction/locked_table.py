"""A table while it is locked for writing."""

import msgspec
from django.utils import timezone

from accounts.models import User
from lobby.engine.events import Event
from lobby.engine.log import Entry, Happened, Played, advance
from lobby.engine.values import IllegalMove

from ..models import Game, Message, Move
from ..table import Table, Viewer
from . import queries


class LockedTable(Table):
    """What an action changes. `submit()` makes one, and saves it afterwards."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.now = timezone.now()
        self.state_before = self.state
        self.columns_before = vars(game).copy()
        self.new_moves: list[Move] = []
        self.changed_for_all = False
        self.actor: Viewer | None = None
        self.deadline_passed = False
        self.fell_asleep = False
        self.announced: list[str] = []
        #: The seats that have made a move.
        self.movers: set[int] = set()
        self.started_by_itself = False

    def apply(self, entry: Entry, key: str = "") -> None:
        """Apply an entry to the state, and log it."""
        game = self.game
        self.state = advance(self.rules, self.state, entry, game.seed, game.move_count)
        self.views.clear()
        if isinstance(entry, Played):
            self.movers.add(entry.seat)
        self.new_moves.append(
            Move(game_id=game.pk, number=game.move_count, entry=msgspec.to_builtins(entry), key=key)
        )
        game.move_count += 1

    def time_to_watch(self) -> int:
        """The seconds that a live table needs for whatever this change has revealed."""
        if not (self.is_live and self.state_before and self.new_moves):
            return 0
        return self.kind.time_to_watch(self.rules.view(self.state_before, None), self.view(None))

    def has_logged(self, key: str) -> bool:
        return queries.has_move_with_key(self.game, key)

    def apply_event(self, event: Event) -> None:
        if not self.game.is_running:
            raise IllegalMove("not_started" if self.game.is_open else "over")
        self.apply(Happened(event))

    def mark_changed(self) -> None:
        """Note a change outside the rules, so that everyone is sent a new board."""
        self.changed_for_all = True

    def announce(self, event: str, user: User | None, key: str = "") -> None:
        Message.objects.create(game=self.game, author=user, event=event, key=key)
        self.announced.append(event)
        self.mark_changed()

    def require_viewer(self, user: User) -> Viewer:
        """Refuse a user who may not see this table. Otherwise they become its `actor`."""
        self.actor = self.viewer(user.pk)
        if self.actor is None:
            raise IllegalMove("not_here")
        return self.actor

    def require_host(self, user: User) -> Viewer:
        """Refuse a user who is neither the host nor the host's stand-in."""
        viewer = self.require_viewer(user)
        if not viewer.is_host:
            raise IllegalMove("not_host")
        return viewer

    def require_player(self, user: User) -> int:
        number = self.require_viewer(user).number
        if number is None:
            raise IllegalMove("no_seat" if self.state else "not_started")
        return number
