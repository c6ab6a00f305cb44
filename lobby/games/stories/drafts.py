"""Stores what a player is typing, so that it follows them between devices."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from ..models import Draft, Game, Recording, Seat
from ..table import Table, Viewer
from . import access


def slot_of(table: Table, viewer: Viewer) -> str | None:
    return table.draft_slot(viewer)


def current(table: Table, viewer: Viewer) -> Draft | None:
    slot, drafts = slot_of(table, viewer), Draft.objects.select_related("recording")
    return drafts.filter(seat=viewer.seat, slot=slot).first() if slot else None


@contextmanager
def locked(table: Table, viewer: Viewer) -> Iterator[tuple[Table, Viewer] | None]:
    """The table and its viewer as they are now, while no move or erasure can overtake a draft."""
    with transaction.atomic():
        game = Game.objects.select_for_update().filter(pk=table.game.pk).first()
        if game and game.version_for(viewer.number) != table.game.version_for(viewer.number):
            table = Table(game)
        still_here = game and table.viewer(viewer.user_id)
        yield (table, still_here) if still_here else None


def save(table: Table, viewer: Viewer, slot: str, title: str, text: str, recording: str) -> bool:
    """Store a draft. False if its step is over, or its story has been erased."""
    with locked(table, viewer) as now:
        if not now or slot != slot_of(*now):
            return False
        sound = own_recording(*now, recording) if recording else None
        fields = {"slot": slot, "title": title, "body": text, "recording": sound}
        Draft.objects.update_or_create(seat=viewer.seat, defaults=fields)
    return True


def own_recording(table: Table, viewer: Viewer, key: str) -> Recording | None:
    """The seat's recording with this key, if a draft may hold it.

    A draft's recording can be played back, so it must not be one that is covered by now.
    """
    usable = Q(texts=None) | Q(texts__in=access.readable(table, viewer.number))
    return Recording.objects.filter(usable, seat=viewer.seat, key=key).first()


def attach(seat: Seat, slot: str, recording: Recording) -> None:
    Draft.objects.filter(seat=seat).exclude(slot=slot).delete()
    Draft.objects.update_or_create(seat=seat, defaults={"slot": slot, "recording": recording})


def as_fields(draft: Draft) -> dict[str, str]:
    recording = draft.recording.key if draft.recording and not draft.recording.is_missing else ""
    return {"slot": draft.slot, "title": draft.title, "text": draft.body, "recording": recording}
