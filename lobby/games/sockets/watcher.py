"""The database side of one socket. Every method here blocks."""

import json
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.template.loader import render_to_string

from accounts.models import User
from lobby.engine.values import IllegalMove

from ..actions import from_forms
from ..board.boards import Boards
from ..models import Game, Seat
from ..table import ONLOOKER, Table, Viewer, table_on_screen
from ..transaction import queries
from ..transaction.submit import submit
from . import signins
from .broadcast import group_of

# Every open page asks this every 20 seconds, so it leaves the game's state unread.
VERSION_OF_SEAT = (
    f"SELECT revision, view_revisions, screen_link, number FROM {Game._meta.db_table} game"
    f" LEFT JOIN {Seat._meta.db_table} ON game_id = game.id AND user_id = %s WHERE game.id = %s"
)


class NotWelcome(Exception):
    pass


class SignInEnded(NotWelcome):
    pass


class OtherUser(NotWelcome):
    """The page was made for someone who is not signed in on this browser now."""


class Watcher:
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
        #: The version and the board as they were when the socket opened, until they are sent.
        self.opening: tuple[int, str] | None = (
            table.game.version_for(viewer.number),
            Boards(table, [viewer]).render(viewer),
        )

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
            table = next(
                map(Table, queries.read(Game, "WHERE slug = %s", self.route["slug"])), None
            )
            viewer = table.viewer(self.user.pk) if table else None
        else:
            table = table_on_screen(self.route["token"])
        if not table or not viewer:
            raise NotWelcome
        group = group_of(table.game.pk, viewer.user_id)
        if self.group not in ("", group):  # the screen link has passed to a rematch
            raise NotWelcome
        self.group, self.game_id = group, table.game.pk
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

    def board(self) -> str:
        table, viewer = self.look()
        return Boards(table, [viewer]).render(viewer)

    def first_board(self) -> str:
        """Call this once the socket hears pushes, so that no change falls between the two."""
        assert self.opening is not None
        (version, board), self.opening = self.opening, None
        return self.board_unless_at(str(version)) or board

    def board_unless_at(self, version: str) -> str | None:
        self.check_sign_in()
        return None if str(self.current_version()) == version else self.board()

    def current_version(self) -> int:
        """The seat is read each time, since it gets its number only when the game starts."""
        with queries.database().cursor() as cursor:
            cursor.execute(VERSION_OF_SEAT, [self.user and self.user.pk, self.game_id])
            if not (found := cursor.fetchone()):
                raise NotWelcome
        revision, view_revisions, screen_link, seat_number = found
        if not self.user and screen_link != self.route["token"]:
            raise NotWelcome
        columns = {"revision": revision, "view_revisions": json.loads(view_revisions)}
        return queries.instance(Game, list(columns), list(columns.values())).version_for(
            seat_number
        )

    def post(self, form: str, data: QueryDict) -> dict[str, Any]:
        user = self.signed_in_user()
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
