"""Whether the sign-in that opened a socket still stands.

The database is asked before every move and every board, so that access never depends on a push.
Django's own check runs only when the session or the password has changed since it last did.
"""

import asyncio
from collections.abc import Collection, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

from .. import rows
from .threads import in_thread


class SignIn:
    """Making one blocks. `user` is None if no one is signed in, and from when they cease to be."""

    def __init__(self, session_key: str | None) -> None:
        self.session_key = session_key or ""
        self.user = self.look_up()

    def look_up(self) -> User | None:
        self.session_data = live_sessions([self.session_key]).get(self.session_key)
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, User) else None


def pairs(select: str, among: Collection[object], *params: object) -> dict[Any, str]:
    with rows.database().cursor() as cursor:
        cursor.execute(f"{select} IN ({', '.join(['%s'] * len(among))})", [*params, *among])
        return dict(cursor.fetchall())


def live_sessions(keys: Collection[str]) -> dict[str, str]:
    select = f"SELECT session_key, session_data FROM {Session._meta.db_table}"
    now = rows.database().ops.adapt_datetimefield_value(timezone.now())
    return pairs(f"{select} WHERE expire_date > %s AND session_key", keys, now)


def passwords_of_active(user_ids: Collection[int]) -> dict[int, str]:
    return pairs(f"SELECT id, password FROM {User._meta.db_table} WHERE is_active AND id", user_ids)


def check(sign_ins: Sequence[SignIn]) -> None:
    """Take the user away from each sign-in that has ended. This blocks."""
    users = {sign_in: user for sign_in in sign_ins if (user := sign_in.user)}
    if not users:
        return
    sessions = live_sessions({sign_in.session_key for sign_in in users})
    passwords = passwords_of_active({user.pk for user in users.values()})
    for sign_in, user in users.items():
        session_data = sessions.get(sign_in.session_key)
        same_session = session_data is not None and session_data == sign_in.session_data
        if not same_session or passwords.get(user.pk) != user.password:
            found = sign_in.look_up()
            sign_in.user = found if found == user else None


class SharedChecks:
    """Checks that are asked for together, as for the boards of one move, share their queries."""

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
