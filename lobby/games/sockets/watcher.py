"""The database side of one socket. Every method here blocks."""

import time
from http import HTTPStatus
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string

from accounts.models import User
from lobby.engine.values import IllegalMove

from .. import posting
from ..board import Boards
from ..models import Game
from ..push import group_of
from ..table import ONLOOKER, Table, Viewer, table_at, table_on_screen
from ..writing import submit

# Ending a sign-in closes its sockets by a push. This bounds the harm if that push is lost.
SIGN_IN_TRUSTED_FOR = 60


class NotWelcome(Exception):
    pass


class Watcher:
    def __init__(self, route: dict[str, str], session_key: str | None) -> None:
        self.route, self.session_key = route, session_key
        self.user: User | None = None
        self.group = ""
        self.look()

    @property
    def owner(self) -> int | str:
        return self.user.pk if self.user else self.route["token"]

    def look(self) -> tuple[Table, Viewer]:
        """Ask afresh whether this socket may see its table."""
        viewer: Viewer | None = ONLOOKER
        if "token" in self.route:
            table = table_on_screen(self.route["token"])
        else:
            self.user = self.signed_in_user()
            table = table_at(self.route["slug"])
            viewer = table.viewer(self.user.pk) if table else None
        if not table or not viewer:
            raise NotWelcome
        group = group_of(table.game.pk, viewer.user_id)
        if self.group not in ("", group):  # the screen link has passed to a rematch
            raise NotWelcome
        self.group, self.game_id, self.seat_number = group, table.game.pk, viewer.number
        self.looked_at = time.monotonic()
        return table, viewer

    def signed_in_user(self) -> User:
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = auth.get_user(request)
        if not isinstance(user, User):
            raise NotWelcome
        return user

    def check_sign_in(self) -> None:
        if self.user and time.monotonic() - self.looked_at > SIGN_IN_TRUSTED_FOR:
            self.user, self.looked_at = self.signed_in_user(), time.monotonic()

    def board(self) -> str:
        table, viewer = self.look()
        return Boards(table, [viewer]).render(viewer)

    def board_unless_at(self, version: str) -> str | None:
        self.check_sign_in()
        game = Game.objects.only("revision", "view_revisions").filter(pk=self.game_id).first()
        return None if game and str(game.version_for(self.seat_number)) == version else self.board()

    def post(self, form: str, data: QueryDict) -> dict[str, Any]:
        self.check_sign_in()
        if (user := self.user) is None:
            raise NotWelcome
        try:
            done = submit(self.game_id, lambda sitting: posting.FORMS[form](sitting, user, data))
        except Game.DoesNotExist:
            raise NotWelcome from None
        except (IllegalMove, ValidationError) as error:
            table, viewer = self.look()
            notice, status = posting.refusal_notice(error, table, data)
            notice["url"] = table.game.get_absolute_url()
            return {
                "status": status,
                "version": table.game.version_for(viewer.number),
                "notice": render_to_string("games/notice.html", notice),
            }
        number = done.actor.number if done.actor else None
        return {"status": HTTPStatus.OK, "version": done.game.version_for(number), "notice": ""}
