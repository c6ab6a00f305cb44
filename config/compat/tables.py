"""Released methods of `Sitting`, which is now `LockedTable`."""

from accounts.models import User
from lobby.games.table import Viewer
from lobby.games.transaction.locked_table import LockedTable


def admit(self: LockedTable, user: User, *, as_host: bool = False) -> Viewer:
    return self.require_host(user) if as_host else self.require_viewer(user)
