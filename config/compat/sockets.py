"""Released names of the sockets that the site no longer uses."""

from lobby.games.sockets.watcher import Watcher

#: Seconds, and still an upper bound: a sign-in is now checked before every move and every board.
SIGN_IN_TRUSTED_FOR = 60


def board(self: Watcher) -> str:
    return self.render().html


def board_unless_at(self: Watcher, version: str) -> str | None:
    found = self.render_unless_at(version)
    return found.html if found else None
