"""Clears away what no one can need any more."""

from django.core.management import call_command

from lobby.notices.outbox import forget_old_notices
from lobby.tables.invitations import forget_old_invitations


def clean_up() -> None:
    call_command("clearsessions")
    forget_old_notices()
    forget_old_invitations()
