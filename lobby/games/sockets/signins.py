"""Whether the sign-in that opened a socket still stands.

The database is asked before every move and every board, so that access never depends on a push.
Django's own check runs only when the session or the password has changed since it last did.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from accounts.models import User

from ..transaction import queries
from .threads import in_thread


class SignIn:
    """A socket's session and its user, who is None once signed out. Creating one blocks."""

    def __init__(self, session_key: str | None) -> None:
        self.session_key = session_key or ""
        self.user = self.look_up()

    def look_up(self) -> User | None:
        found = queries.sessions_and_passwords([self.session_key])
        self.session_data = found.get((self.session_key, 0))
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, User) else None


def check(sign_ins: Sequence[SignIn]) -> None:
    """Take the user away from each sign-in that has ended. This blocks."""
    users = {sign_in: user for sign_in in sign_ins if (user := sign_in.user)}
    if not users:
        return
    found = queries.sessions_and_passwords(
        {each.session_key for each in users}, {user.pk for user in users.values()}
    )
    for sign_in, user in users.items():
        session_data = found.get((sign_in.session_key, 0))
        same_session = session_data is not None and session_data == sign_in.session_data
        if not same_session or found.get(("", user.pk)) != user.password:
            now = sign_in.look_up()
            sign_in.user = now if now == user else None


class SharedChecks:
    """Checks that are asked for together, as for the boards of one move, share a query."""

    def __init__(self) -> None:
        self.gathered: list[SignIn] = []

    async def check(self, sign_in: SignIn) -> None:
        if not self.gathered:
            self.next_check = asyncio.create_task(self.check_gathered())
        self.gathered.append(sign_in)
        await asyncio.shield(self.next_check)

    async def check_gathered(self) -> None:
        sign_ins, self.gathered = self.gathered, []
        await in_thread(partial(check, sign_ins))


shared_checks = SharedChecks()
