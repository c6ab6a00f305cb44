"""Where the apps above this one plug in, from their `ready()`."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from django.core.mail import EmailMessage

    from .models import User

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """A list of functions, which are all called when the hook is."""

    def __init__(self) -> None:
        self.functions: list[Callable[P, R]] = []

    def register(self, function: Callable[P, R]) -> None:
        """Add a function, once: Django calls `ready()` again when the installed apps change."""
        if function not in self.functions:
            self.functions.append(function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [function(*args, **kwargs) for function in self.functions]


#: Queue a mail that is worth sending for so long.
send_mail: Hook[[EmailMessage, timedelta], None] = Hook()
#: Some of a user's sign-ins have ended, so what they have open must be checked again.
access_changed: Hook[[User], None] = Hook()
preferences_changed: Hook[[User], None] = Hook()
#: A holiday has begun or ended; `holiday_ends_at` says which.
holiday_changed: Hook[[User], None] = Hook()
#: What would happen at a user's tables if they left for good, or took a holiday: a sentence each.
foresee_leaving: Hook[[User], list[str]] = Hook()
foresee_holiday: Hook[[User], list[str]] = Hook()
#: A user has been banned, and must leave their tables. Gives a sentence on what became of each.
banned: Hook[[User], list[str]] = Hook()
#: Give keys for the download of a user's data.
export: Hook[[User], dict[str, Any]] = Hook()
#: Remove all that is a user's, just before the account goes.
#: Gives a sentence for whatever could not be removed yet.
erase: Hook[[User], list[str] | None] = Hook()
#: Whether a guest and an account both sit at a table that has not ended.
share_a_table: Hook[[User, User], bool] = Hook()
#: Move what is a guest's to the account that they have signed in to.
merge_guest: Hook[[User, User], None] = Hook()
has_tables: Hook[[User], bool] = Hook()
#: Whether a guest has come by a table's invitation, and so may sign up where not anyone may.
was_invited: Hook[[User], bool] = Hook()
#: The address of a user's table, if they are at exactly one.
only_table: Hook[[User], str | None] = Hook()
#: Whether a guest has anything that this other user, who vouches for them, may not see.
has_more_than: Hook[[User, User], bool] = Hook()
#: Give a second guest whatever of the first's the third user may see.
move_what_is_shared: Hook[[User, User, User], None] = Hook()
#: The page that leads a guest back to this path without a password, if it has one.
way_back_to: Hook[[str], str | None] = Hook()
