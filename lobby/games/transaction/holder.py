"""Whose view a shared device shows after a change."""

from .locked_table import LockedTable


def follow_state(table: LockedTable) -> None:
    """Cover the device, unless its holder has another move that they must make."""
    game, style = table.game, table.kind.one_device
    assert style is not None
    awaited = [wait.seat for wait in table.rules.waiting(table.state) if wait.must]
    if not style.has_secrets:
        game.holder = next(iter(awaited), None)
    elif game.holder not in awaited or style.is_joint(table.view(None)):
        game.holder = None
    # One page shows every seat in turn, so its version is the table's revision alone.
    game.view_revisions = {}
    table.mark_changed()
