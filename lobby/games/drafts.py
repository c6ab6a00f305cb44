"""What a player is typing follows them between devices."""

from .models import Draft, Recording, Seat
from .table import Table, Viewer


def slot_of(table: Table, viewer: Viewer) -> str | None:
    return None if viewer.number is None else table.kind.draft_slot(table.view(viewer.number))


def current(table: Table, viewer: Viewer) -> Draft | None:
    slot, drafts = slot_of(table, viewer), Draft.objects.select_related("recording")
    return drafts.filter(seat=viewer.seat, slot=slot).first() if slot else None


def save(table: Table, viewer: Viewer, slot: str, title: str, text: str, recording: str) -> bool:
    """False if the text belongs to a step that is over."""
    if slot != slot_of(table, viewer):
        return False
    sound = Recording.objects.filter(seat=viewer.seat, key=recording).first() if recording else None
    fields = {"slot": slot, "title": title, "body": text, "recording": sound}
    Draft.objects.update_or_create(seat=viewer.seat, defaults=fields)
    return True


def attach(seat: Seat, slot: str, recording: Recording) -> None:
    Draft.objects.filter(seat=seat).exclude(slot=slot).delete()
    Draft.objects.update_or_create(seat=seat, defaults={"slot": slot, "recording": recording})


def as_fields(draft: Draft) -> dict[str, str]:
    recording = draft.recording.key if draft.recording else ""
    return {"slot": draft.slot, "title": draft.title, "text": draft.body, "recording": recording}
