"""Receives a take: what a player has just recorded for their draft."""

from contextlib import suppress
from hashlib import sha256

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.crypto import salted_hmac

from accounts import limits

from ..models import Recording, Seat
from . import recordings


def receive(seat: Seat, slot: str, sound: UploadedFile, take: str) -> Recording:
    """Store a take for a seat's draft.

    `take` is the page's name for it. Sent again after a cut, it is stored and counted once.
    """
    key = key_of(seat, slot, sound, take) if take else None
    if key and (known := Recording.objects.filter(key=key).first()):
        return known
    limits.RECORDINGS.check(sender_of(seat))
    try:
        recording = recordings.store(seat, sound, key)
    except ValidationError:
        count(seat)
        raise
    if cache.add(f"take-counted:{recording.key}", True, limits.RECORDINGS.seconds):
        count(seat)
    return recording


def sender_of(seat: Seat) -> int | None:
    return seat.game.host_id if seat.on_device else seat.user_id


def count(seat: Seat) -> None:
    with suppress(limits.TooMany):  # the work is done, and the next take is refused
        limits.RECORDINGS.spend(sender_of(seat))


def key_of(seat: Seat, slot: str, sound: UploadedFile, take: str) -> str:
    """The key under which a take is stored.

    The sound counts too, since another tab may have sent the first part of the same take.
    """
    digest = sha256()
    for chunk in sound.chunks():
        digest.update(chunk)
    sound.seek(0)
    named = f"{seat.pk} {slot} {take} {digest.hexdigest()}"
    return salted_hmac("recording-take", named, algorithm="sha256").hexdigest()[:32]
