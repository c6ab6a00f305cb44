"""Clears away what no one can need any more."""

import logging
from functools import partial

from django.core.management import call_command

from accounts.guests import forget_idle_guests
from accounts.signin.claims import forget_old_claims
from lobby.decks import pictures
from lobby.events.hosting import lock_old_events
from lobby.games.notifications.channels import forget_unused_webhooks
from lobby.games.stories import purge, recordings
from lobby.notices.outbox import forget_old_notices
from lobby.tables.actions.invitations import forget_old_invitations
from lobby.tables.practice import forget_abandoned_practice

logger = logging.getLogger(__name__)

CHORES = (
    partial(call_command, "clearsessions"),
    forget_old_notices,
    forget_old_invitations,
    forget_abandoned_practice,
    lock_old_events,
    forget_old_claims,
    forget_unused_webhooks,
    forget_idle_guests,
    recordings.forget_unused,
    recordings.forget_stray_files,
    pictures.forget_unused,
    purge.empty_write_ahead_log,
)


def clean_up() -> None:
    for chore in CHORES:
        try:
            chore()
        except Exception:  # one that keeps failing must not keep erased words on the disk
            logger.exception("A step of the clean-up failed.")
