"""Letting a guest back into an event from a browser that does not know them."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Claim, User
from accounts.signin import claims
from lobby.games.player_names import likeness
from lobby.tables.actions.lost_seats import let_back_in

from . import attendees
from .models import Event


def place_of(slug: str) -> str:
    return f"event:{slug}"


def waiting(event: Event) -> list[tuple[Claim, list[tuple[User, str]]]]:
    """Each claim, with the guests of that name."""
    found = list(claims.waiting_at(place_of(event.slug))[: claims.MOST_SHOWN])
    guests = (
        [(a.user, name) for a, name in attendees.named(event) if a.user.is_guest] if found else []
    )
    return [
        (claim, [(u, name) for u, name in guests if likeness(u.name) == likeness(claim.name)])
        for claim in found
    ]


def answer(event: Event, claim_id: int, guest_id: int | None) -> None:
    """Let a claimant in as this guest or, with none, decline."""
    with attendees.locked(event):
        claim, guests = next((c for c in waiting(event) if c[0].pk == claim_id), (None, []))
        old = next((guest for guest, _name in guests if guest.pk == guest_id), None)
        if claim is None or (guest_id and old is None):
            raise ValidationError(_("That request has been answered, or has run out."))
        claim.approved = old is not None
        if old:
            claim.guest = let_back_in(claim, old, event.host, event.games)
        claim.save()
