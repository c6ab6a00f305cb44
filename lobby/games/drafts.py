"""What a player is typing follows them between devices."""

from .models import Draft
from .table import Table, Viewer


def slot_of(table: Table, viewer: Viewer) -> str | None:
    return None if viewer.number is None else table.kind.draft_slot(table.view(viewer.number))


def current(table: Table, viewer: Viewer) -> Draft | None:
    slot = slot_of(table, viewer)
    return Draft.objects.filter(seat=viewer.seat, slot=slot).first() if slot else None


def save(table: Table, viewer: Viewer, slot: str, title: str, text: str) -> bool:
    """False if the text belongs to a step that is over."""
    if slot != slot_of(table, viewer):
        return False
    fields = {"slot": slot, "title": title, "body": text}
    Draft.objects.update_or_create(seat=viewer.seat, defaults=fields)
    return True
