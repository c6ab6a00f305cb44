"""Hiding and reporting cards. A player can name only those that they are shown."""

from accounts.models import User
from lobby.decks import editions
from lobby.decks.editions import Face
from lobby.decks.models import Card, Picture
from lobby.engine.values import IllegalMove
from lobby.games.table import Table, Viewer
from lobby.games.transaction.locked_table import LockedTable

from ..models import Report


def shown_cards(table: Table, viewer: Viewer) -> list[Face]:
    """What is in the viewer's hand or on the table, and then each turn's cards from the latest."""
    if table.state is None:
        return []
    shown = [table.view(viewer.number), *reversed(table.rules.chapters(table.state))]
    ids = dict.fromkeys(card for each in shown for card in table.kind.cards_in(each))
    cards = table.cards
    return [cards[pk] for pk in ids if pk is not None and not cards[pk].is_plain]


def find(table: Table, viewer: Viewer, pk: int) -> Face:
    for card in shown_cards(table, viewer):
        if card.id == pk:
            return card
    raise IllegalMove("not_shown")


def hide(table: LockedTable, host: User, pk: int) -> None:
    """Put a plain card in its place, at this table alone."""
    card = find(table, table.require_host(host), pk)
    assert table.game.edition_id
    table.game.edition = editions.without_cards(table.game.edition_id, {card.id})
    table.announce("card_hidden", host)


def report(table: LockedTable, reporter: User, pk: int, reason: str) -> None:
    card = find(table, table.require_viewer(reporter), pk)
    picture = Picture.objects.get(name=card.picture)
    same = {"game": table.game, "reporter": reporter, "picture": picture}
    if not Report.objects.filter(**same).update(reason=reason, handled=False):
        Report.objects.create(
            reason=reason, author_id=picture.owner_id, card_name=card.name, **same
        )


def hide_everywhere(picture_id: int | None) -> None:
    """Take a picture out of every game, and have no deck deal it again."""
    Card.objects.filter(picture=picture_id or 0).update(retired=True, pending=False, hidden=True)
    editions.withdraw(Picture.objects.filter(pk=picture_id or 0))
