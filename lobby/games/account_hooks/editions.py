"""Gives games a new edition, when a picture's owner or the admin has changed what they may show."""

from django.db.models import F

from ..deadlines.sweep import submit_or_put_off
from ..models import Game
from ..transaction.locked_table import LockedTable


def replace_edition(old: str, new: str) -> None:
    def change(table: LockedTable) -> None:
        if table.game.edition_id == old:
            table.game.edition_id = new
            table.mark_changed()

    games = Game.objects.filter(edition__digest=old)
    for game_id in list(games.values_list("pk", flat=True)):
        submit_or_put_off(game_id, change)
    games.update(edition=new, revision=F("revision") + 1)  # those whose `submit()` has failed
