"""Whether the sign-in that opened a socket still stands.

The database is asked before every move and every board, so that access never depends on a push.
Django's own check runs only when the session or the password has changed since it last did.
"""

import asyncio
from collections.abc import Collection, Sequence
from functools import partial
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

from ..transaction import queries
from .threads import in_thread


class SignIn:
    """Making one blocks. `user` is None if no one is signed in, and from when they cease to be."""

    def __init__(self, session_key: str | None) -> None:
        self.session_key = session_key or ""
        self.user = self.look_up()

    def look_up(self) -> User | None:
        self.session_data = on_record([self.session_key]).get((self.session_key, 0))
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, User) else None


def on_record(
    session_keys: Collection[str], user_ids: Collection[int] = ()
) -> dict[tuple[str, int], str]:
    """The data of each live session by (key, 0), and each active user's password by ("", id)."""
    db, ids = queries.database(), user_ids or [0]
    with db.cursor() as cursor:
        cursor.execute(
            f"SELECT session_key, 0, session_data FROM {Session._meta.db_table}"
            f" WHERE expire_date > %s AND session_key IN ({', '.join(['%s'] * len(session_keys))})"
            f" UNION ALL SELECT '', id, password FROM {User._meta.db_table}"
            f" {queries.among(list(ids))} AND is_active",
            [db.ops.adapt_datetimefield_value(timezone.now()), *session_keys, *ids],
        )
        return {(key, user_id): value for key, user_id, value in cursor.fetchall()}


def check(sign_ins: Sequence[SignIn]) -> None:
    """Take the user away from each sign-in that has ended. This blocks."""
    users = {sign_in: user for sign_in in sign_ins if (user := sign_in.user)}
    if not users:
        return
    found = on_record({each.session_key for each in users}, {user.pk for user in users.values()})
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
