"""Clears away what no one can need any more."""

from django.core.management import call_command

from accounts.guests import forget_idle_guests
from lobby.decks import pictures
from lobby.games import recordings
from lobby.notices.outbox import forget_old_notices
from lobby.tables.invitations import forget_old_invitations
from lobby.tables.practice import forget_abandoned_practice


def clean_up() -> None:
    call_command("clearsessions")
    forget_old_notices()
    forget_old_invitations()
    forget_abandoned_practice()
    forget_idle_guests()
    recordings.forget_unused()
    pictures.forget_unused()
