"""Uploading and hearing recordings."""

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import SignedInRequest, status_of

from .. import drafts, recordings, texts
from ..models import Recording
from ..table import Table, Viewer
from .access import Visit, at_table


@require_POST
@at_table
def upload(request: SignedInRequest, visit: Visit) -> HttpResponse:
    seat, sound, slot = visit.viewer.seat, request.FILES.get("sound"), request.POST.get("slot")
    try:
        if not (seat and sound and slot and slot == drafts.slot_of(visit.table, visit.viewer)):
            raise ValidationError(_("There is nothing for you to record just now."))
        limits.RECORDINGS.spend(visit.user.pk)
        recording = recordings.store(seat, sound)
    except ValidationError as error:
        return HttpResponse(error.messages[0], "text/plain; charset=utf-8", status=status_of(error))
    drafts.attach(seat, slot, recording)
    return JsonResponse({"recording": recording.key})


def play_for(request: HttpRequest, table: Table, viewer: Viewer, key: str) -> HttpResponse:
    audible = Q(texts__in=texts.readable(table, viewer.number))
    if draft := drafts.current(table, viewer):
        audible |= Q(drafts=draft)
    if recording := Recording.objects.filter(audible, key=key).exclude(texts__hidden=True).first():
        return recordings.serve(request, recording)
    raise Http404


@require_safe
@at_table
def listen(request: SignedInRequest, visit: Visit, key: str) -> HttpResponse:
    return play_for(request, visit.table, visit.viewer, key)
