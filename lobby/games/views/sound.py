"""Uploading and hearing recordings."""

import logging
from http import HTTPStatus

from django.core.exceptions import ValidationError
from django.db import DatabaseError
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.http.requests import SignedInRequest, status_of
from lobby.storage import is_disk_full

from ..models import Recording
from ..stories import access, drafts, recordings, takes
from ..stories.transcode_queue import QueueFull
from ..table import Table, Viewer
from ..wording import REFUSALS
from .access import Visit, at_table

logger = logging.getLogger(__name__)


@require_POST
@at_table
def upload(request: SignedInRequest, visit: Visit) -> HttpResponse:
    seat, sound, slot = visit.viewer.seat, request.FILES.get("sound"), request.POST.get("slot")
    if not visit.game.has_recording:
        return refusal(str(REFUSALS["recording_off"]), HTTPStatus.UNPROCESSABLE_ENTITY)
    if not (seat and sound and slot and slot == drafts.slot_of(visit.table, visit.viewer)):
        return too_late()
    try:
        recording = takes.receive(seat, slot, sound, request.POST.get("take", ""))
        with drafts.locked(visit.table, visit.viewer) as now:
            if now and drafts.slot_of(*now) == slot:
                drafts.attach(seat, slot, recording)
                return JsonResponse({"recording": recording.key})
            recordings.delete(recordings.unused().filter(pk=recording.pk))
        return too_late()
    except ValidationError as error:
        return refusal(error.messages[0], status_of(error))
    except QueueFull:
        words = _("The site is busy with other recordings. Yours is sent again in a moment.")
        response = refusal(words, HTTPStatus.SERVICE_UNAVAILABLE)
        response["Retry-After"] = "10"
        return response
    except (OSError, DatabaseError) as error:
        if is_disk_full(error):
            words = _("The site’s disk is full, so the recording is not saved. Tell its admin.")
        elif isinstance(error, OSError):
            words = _("The site could not write the recording to its disk. Tell its admin.")
        else:
            raise
        logger.error("A recording could not be saved: %s", error)
        return refusal(words, HTTPStatus.INSUFFICIENT_STORAGE)


def too_late() -> HttpResponse:
    words = _("There is nothing for you to record just now.")
    response = refusal(words, HTTPStatus.UNPROCESSABLE_ENTITY)
    response["X-Too-Late"] = "1"  # nothing is wrong with the take, so the page keeps it
    return response


def refusal(words: str, status: int) -> HttpResponse:
    return HttpResponse(words, "text/plain; charset=utf-8", status=status)


def play_for(request: HttpRequest, table: Table, viewer: Viewer, key: str) -> HttpResponse:
    audible = Q(texts__in=access.readable(table, viewer.number))
    if draft := drafts.current(table, viewer):
        audible |= Q(drafts=draft)
    if recording := Recording.objects.filter(audible, key=key).exclude(texts__hidden=True).first():
        return recordings.serve(request, recording)
    raise Http404


@require_safe
@at_table
def listen(request: SignedInRequest, visit: Visit, key: str) -> HttpResponse:
    """Serve a recording to a viewer who may hear it.

    With `?unsent`, only a take that the player's draft holds and that no story has used.
    """
    if "unsent" not in request.GET:
        return play_for(request, visit.table, visit.viewer, key)
    seat = visit.viewer.seat
    if seat and (take := seat.recordings.filter(key=key, texts=None, drafts__seat=seat).first()):
        return recordings.serve(request, take)
    raise Http404
