"""What players can add to a story once it has been told: reactions, and its teller's title."""

from accounts.models import User
from lobby.engine.values import IllegalMove

from ..models import Reaction, Text
from ..stories import access
from ..transaction.locked_table import LockedTable


def require_told(table: LockedTable, text_id: int) -> Text:
    """Refuse a text that the whole table cannot read now, so that no answer betrays a secret."""
    is_public = text_id in access.readable(table, None)
    text = (
        Text.objects.filter(pk=text_id, erased=False, hidden=False).first() if is_public else None
    )
    if text is None:
        raise IllegalMove("not_shown")
    return text


def require_voice(table: LockedTable, number: int | None) -> None:
    """Refuse a seat that the rules keep silent."""
    if table.state and (silence := table.view(number).chat.silence):
        raise IllegalMove("silenced", silence=silence)


def react(table: LockedTable, user: User, text_id: int, kind: str, wanted: bool = True) -> None:
    """Give a reaction, or take it back. Doing either twice changes nothing."""
    number = table.require_player(user)
    require_voice(table, number)
    seat, text = table.seats[number], require_told(table, text_id)
    if text.seat_id == seat.pk:
        raise IllegalMove("own_reaction")
    if wanted:
        has_changed = Reaction.objects.get_or_create(text=text, seat=seat, kind=kind)[1]
    else:
        has_changed = bool(Reaction.objects.filter(text=text, seat=seat, kind=kind).delete()[0])
    if has_changed:
        table.mark_changed()


def give_title(table: LockedTable, user: User, text_id: int, title: str) -> None:
    """Name one's own story, which was told aloud and has no words."""
    number = table.require_player(user)
    require_voice(table, number)
    text = require_told(table, text_id)
    if text.seat_id != table.seats[number].pk or not table.kind.true_stories:
        raise IllegalMove("not_shown")
    if text.words:
        raise IllegalMove("repeated" if text.title == title else "has_words")
    text.title = title
    text.save(update_fields=["title"])
    table.mark_changed()
