"""The database side of one socket. Every method here blocks."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.template.loader import render_to_string

from accounts.languages import in_language
from accounts.models import User
from lobby.engine.values import IllegalMove

from ..actions import from_forms
from ..board.assembly import Board
from ..board.boards import Boards
from ..models import Game
from ..table import ONLOOKER, Table, Viewer, table_on_screen
from ..transaction import queries
from ..transaction.submit import submit
from . import signins
from .broadcast import group_of


class NotWelcome(Exception):
    """This socket may not see its table, or may no longer."""


class SignInEnded(NotWelcome):
    """The session that opened this socket has ended."""


class OtherUser(NotWelcome):
    """The page was made for someone who is not signed in on this browser now."""


class Watcher:
    """Who is behind one socket, and which table they watch. It reads and writes for them."""

    def __init__(
        self, route: dict[str, str], session_key: str | None, made_for: str | None = None
    ) -> None:
        self.route, self.group = route, ""
        self.sign_in = None if "token" in route else signins.SignIn(session_key)
        self.user = self.sign_in.user if self.sign_in else None
        if self.sign_in and not self.user:
            raise NotWelcome if made_for is None else OtherUser
        if self.user and made_for not in (None, str(self.user.pk)):
            raise OtherUser
        table, viewer = self.read_table()
        #: The board as it was when the socket opened, until it is sent.
        self.opening: Board | None = Boards(table, [viewer]).board(viewer)

    @property
    def owner(self) -> int | str:
        return self.user.pk if self.user else self.route["token"]

    def look(self) -> tuple[Table, Viewer]:
        """Ask afresh whether this socket may see its table."""
        self.check_sign_in()
        return self.read_table()

    def read_table(self) -> tuple[Table, Viewer]:
        viewer: Viewer | None = ONLOOKER
        if self.user:
            game = queries.game_by_slug(self.route["slug"])
            table = Table(game) if game else None
            viewer = table.viewer(self.user.pk) if table else None
        else:
            table = table_on_screen(self.route["token"])
        if not table or not viewer:
            raise NotWelcome
        group = group_of(table.game.pk, viewer.user_id)
        if self.group not in ("", group):  # the screen link has passed to a rematch
            raise NotWelcome
        self.group, self.game_id = group, table.game.pk
        self.seat_id = viewer.seat.pk if viewer.seat and not viewer.seat.on_device else None
        return table, viewer

    def signed_in_user(self) -> User:
        if self.sign_in is None:
            raise NotWelcome
        signins.check([self.sign_in])
        if self.sign_in.user is None:
            raise SignInEnded
        return self.sign_in.user

    def check_sign_in(self) -> None:
        if self.sign_in:
            self.user = self.signed_in_user()

    def render(self) -> Board:
        table, viewer = self.look()
        return Boards(table, [viewer]).board(viewer)

    def first_board(self) -> Board:
        """The board for a socket that has just opened.

        Call this once the socket hears pushes, so that no change falls between the two.
        """
        assert self.opening is not None
        board, self.opening = self.opening, None
        return self.render_unless_at(str(board.version)) or board

    def render_unless_at(self, version: str) -> Board | None:
        self.check_sign_in()
        return None if str(self.current_version()) == version else self.render()

    def current_version(self) -> int:
        """This viewer's version of the table, read without its state.

        The seat is read each time, since it gets its number only when the game starts.
        """
        found = queries.versions_and_seat(self.game_id, self.user.pk if self.user else None)
        if found is None:
            raise NotWelcome
        game, seat_number = found
        if not self.user and game.screen_link != self.route["token"]:
            raise NotWelcome
        return game.version_for(seat_number)

    def is_known_to_write(self) -> bool:
        """Whether the whole table knows that this seat is telling. Any other typing is secret."""
        table, viewer = self.look()
        if viewer.number is None:
            return False
        return table.kind.summarise(table.view(None), table.names).writer == viewer.number

    def post(self, form: str, data: QueryDict) -> dict[str, Any]:
        """Submit a form, and give the answer for the page."""
        user = self.signed_in_user()
        with in_language(user.language_code):
            return self.submit_form(user, form, data)

    def submit_form(self, user: User, form: str, data: QueryDict) -> dict[str, Any]:
        try:
            done = submit(self.game_id, lambda table: from_forms.FORMS[form](table, user, data))
        except Game.DoesNotExist:
            raise NotWelcome from None
        except (IllegalMove, ValidationError) as error:
            table, viewer = self.read_table()
            notice, status = from_forms.refusal_notice(error, table, data)
            notice["url"] = table.game.get_absolute_url()
            answer = {
                "status": status,
                "version": table.game.version_for(viewer.number),
                "notice": render_to_string("games/table/refusal.html", notice),
            }
            return answer | {"repeated": True} if notice.get("repeated") else answer
        number = done.actor.number if done.actor else None
        return {"status": HTTPStatus.OK, "version": done.game.version_for(number), "notice": ""}
