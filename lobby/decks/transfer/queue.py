"""Runs uploaded imports in the background, so that no request waits for a picture to be decoded."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.http.connections import finish_background_work
from accounts.languages import in_language

from .. import pictures, workshop
from ..models import QueuedImport
from ..refusal import Refusal, needing_room
from . import uploads
from .importing import BrokenPictures, Import
from .plan import make_plan

logger = logging.getLogger(__name__)

#: So many take turns, a picture each, so that a few photos do not wait behind a thousand.
AT_ONCE = 4
#: One run of the job, after which a server that is shutting down may do so.
SECONDS_A_RUN = 5
#: An import that has been silent for so long has lost its process, and begins again.
PRESUMED_DEAD_AFTER = timedelta(minutes=3)
MOST_TRIES = 4

#: This process's imports, which keep their place between runs of the job.
under_way: list[tuple[QueuedImport, Iterator[None]]] = []


def run_imports() -> None:
    """The recurring job."""
    until = time.monotonic() + SECONDS_A_RUN
    while time.monotonic() < until:
        if len(under_way) < AT_ONCE and (claimed := claim()):
            under_way.insert(0, (claimed, steps(claimed)))
        if not under_way:
            return
        queued, rest = under_way.pop(0)
        with in_language(queued.language):
            if next(rest, StopIteration) is not StopIteration:
                under_way.append((queued, rest))
        finish_background_work()


def claim() -> QueuedImport | None:
    """Take the oldest import that no process is working on."""
    now = timezone.now()
    is_free = Q(worked_at=None) | Q(worked_at__lt=now - PRESUMED_DEAD_AFTER)
    free = QueuedImport.objects.filter(is_free, outcome__isnull=True)
    queued = free.select_related("deck", "contributor").order_by("pk").first()
    if queued and free.filter(pk=queued.pk).update(worked_at=now, tries=queued.tries + 1):
        queued.tries += 1
        return queued
    return None


def steps(queued: QueuedImport) -> Iterator[None]:
    """Do an import, pausing before each picture. It ends with its outcome stored."""
    mine = QueuedImport.objects.filter(pk=queued.pk, tries=queued.tries, outcome__isnull=True)
    deck, outcome = queued.deck, dict[str, Any]()
    try:
        if queued.tries > MOST_TRIES:
            raise Refusal(_("The import was interrupted again and again. Try fewer files."))
        with needing_room(), ExitStack() as stack:
            sources = uploads.assemble(queued.parts, queued.manifest, stack)
            job = Import(
                make_plan(sources, deck.needs, queued.kind or None),
                skip_broken=queued.skip_broken,
                owner_id=deck.owner_id,
                contributor=queued.contributor,
            )
            queued.total = len(job.entries)
            for queued.done in job.prepare():
                if not mine.update(done=queued.done, total=queued.total, worked_at=timezone.now()):
                    raise Refusal  # it was stopped, its deck deleted, or another process has it
                yield
            with transaction.atomic():
                if not mine.select_for_update():
                    raise Refusal
                job.finish(deck)
                outcome = {"summary": job.summary, "notes": job.notes}
                mine.update(outcome=outcome)
                if queued.sender_id:
                    workshop.log(queued.sender_id, deck, job.summary)
    except BrokenPictures as refusal:
        outcome = {"reasons": refusal.reasons, "canSkip": True}
    except Refusal as refusal:
        outcome = {"reasons": refusal.reasons}
    except (InterfaceError, OperationalError):
        raise  # the database's fault: the import is taken up again
    except Exception:
        logger.exception("An import failed.")
        outcome = {"reasons": [_("Something went wrong on the site. Please try again.")]}
    mine.update(outcome=outcome)
    queued.outcome = outcome
    tidy_up(queued)


def tidy_up(queued: QueuedImport) -> None:
    """Delete the originals, and any picture of an owner's that did not become a card."""
    is_taken_over = QueuedImport.objects.filter(upload=queued.upload, outcome__isnull=True).exists()
    if not (is_taken_over or (queued.outcome or {}).get("canSkip")):  # that answer needs the parts
        uploads.discard(queued.parts)
    if queued.deck.owner_id:
        pictures.forget_unused_of(queued.deck.owner_id)


def again_without_broken(queued: QueuedImport) -> None:
    """Queue an import once more, if it was refused only for some broken pictures."""
    if queued.outcome and queued.outcome.get("canSkip"):
        queued.outcome = queued.worked_at = None
        queued.skip_broken, queued.reported, queued.done = True, False, 0
        queued.save()


def stop(queued: QueuedImport) -> None:
    """End an import that has not added its cards yet. Its job notices before the next picture."""
    queued.outcome = {"reasons": [_("It was stopped.")]}
    if QueuedImport.objects.filter(pk=queued.pk, outcome__isnull=True).update(
        outcome=queued.outcome
    ):
        tidy_up(queued)
    queued.refresh_from_db()
