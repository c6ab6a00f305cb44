"""Files into and out of a deck."""

import json
import tempfile
from contextlib import ExitStack
from typing import IO, Any

import msgspec
from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from .. import limits
from ..models import Deck, UploadPart
from ..refusal import Refusal, needing_room
from ..transfer import uploads
from ..transfer.exporting import export
from ..transfer.importing import BrokenPictures, Import
from ..transfer.plan import make_plan
from ..transfer.sources import check_totals
from . import wall
from .streaming import Chunks, stream


class PartForm(forms.Form):
    upload = forms.UUIDField()
    number = forms.IntegerField(min_value=0, max_value=limits.TOTAL_BYTES // uploads.PART_BYTES)
    content = forms.FileField()
    #: Of the whole upload, so that one past the limits is refused at its first part.
    count = forms.IntegerField(min_value=0)
    size = forms.IntegerField(min_value=0)


class ImportForm(forms.Form):
    upload = forms.UUIDField()
    skip_broken = forms.BooleanField(required=False)
    manifest = forms.FileField()  # not a field, which Django limits in size

    def clean_manifest(self) -> uploads.Manifest:
        text = self.cleaned_data["manifest"].read(limits.SHEET_BYTES)
        try:
            return msgspec.json.decode(text, type=uploads.Manifest)
        except msgspec.DecodeError as error:
            raise forms.ValidationError(str(error)) from None


def valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    return form.cleaned_data


@require_POST
def receive_part(request: HttpRequest, deck: Deck) -> HttpResponse:
    sent = valid(PartForm(request.POST, request.FILES))
    if sent["content"].size > uploads.PART_BYTES:
        raise BadRequest
    part = UploadPart(upload=sent["upload"], number=sent["number"], sender_id=request.user.pk)
    try:
        check_totals(sent["count"], sent["size"])
        with needing_room():
            uploads.keep(part, sent["content"])
    except Refusal as refusal:
        return JsonResponse({"reasons": refusal.reasons}, status=422)
    return HttpResponse(status=204)


@require_POST
def import_files(request: HttpRequest, deck: Deck) -> HttpResponseBase:
    kind = request.POST.get("kind")
    if kind and kind not in deck.needs.kinds:
        raise BadRequest
    if "upload" in request.POST:
        sent = valid(ImportForm(request.POST, request.FILES))
        events = import_parts(request, deck, kind, sent)
        return stream(request, events, content_type="application/x-ndjson")
    with wall.telling_refusals(request), ExitStack() as stack:
        sources = uploads.from_form(request.FILES.getlist("files"), stack)
        job = Import(make_plan(sources, deck.needs, kind))
        job.run(deck)
        wall.announce(request, deck, job.summary)
        if job.notes:
            messages.warning(request, " ".join(job.notes))
    return redirect(wall.address(deck))


def import_parts(
    request: HttpRequest, deck: Deck, kind: str | None, sent: dict[str, Any]
) -> Chunks:
    """A line of JSON for each picture, and a last one for the outcome."""
    parts = UploadPart.objects.filter(upload=sent["upload"], sender=request.user.pk)
    try:
        with needing_room(), ExitStack() as stack:
            plan = make_plan(uploads.assemble(parts, sent["manifest"], stack), deck.needs, kind)
            job = Import(plan, skip_broken=sent["skip_broken"])
            for done in job.prepare():
                yield line(done=done, total=len(plan.entries))
            job.finish(deck)
    except BrokenPictures as refusal:
        yield line(reasons=refusal.reasons, canSkip=True)  # the parts stay, for that answer
        return
    except Refusal as refusal:
        outcome = line(reasons=refusal.reasons)
    else:
        wall.log(request, deck, job.summary)
        outcome = line(summary=job.summary, notes=job.notes)
    uploads.discard(parts)
    yield outcome


def line(**event: Any) -> bytes:
    return f"{json.dumps(event)}\n".encode()


@require_safe
def export_zip(request: HttpRequest, deck: Deck) -> HttpResponseBase:
    with wall.telling_refusals(request), ExitStack() as stack:
        file = stack.enter_context(tempfile.TemporaryFile())
        if left_out := export(deck, file):
            messages.warning(request, left_out)
        name = f"{slugify(deck.name, allow_unicode=True) or 'deck'}.zip"
        headers = {
            "Content-Disposition": content_disposition_header(True, name),
            "Content-Length": file.tell(),
        }
        stack.pop_all()
        return stream(request, chunks_of(file), content_type="application/zip", headers=headers)
    return redirect(wall.address(deck))


def chunks_of(file: IO[bytes]) -> Chunks:
    with file:
        file.seek(0)
        while chunk := file.read(limits.MB):
            yield chunk
