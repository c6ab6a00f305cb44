"""Files into and out of a deck."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from http import HTTPStatus
from typing import IO, Any
from uuid import UUID

import msgspec
from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.files import File
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.http.requests import page_with_form
from accounts.limits import IMPORTS, TooMany

from .. import limits
from ..models import Contributor, Deck, QueuedImport, UploadPart
from ..refusal import Refusal, needing_room
from ..transfer import queue, uploads
from ..transfer.exporting import export
from ..transfer.photos import LONGEST_SIDE
from ..transfer.plan import PICTURE_SUFFIXES
from ..transfer.sources import LIST_SUFFIXES, check_totals, tidy_path
from . import wall
from .streaming import Chunks, stream


class PartForm(forms.Form):
    upload = forms.UUIDField()
    number = forms.IntegerField(min_value=0, max_value=limits.TOTAL_BYTES // uploads.PART_BYTES)
    content = forms.FileField()
    #: Of the whole upload, so that one past the limits is refused at its first part.
    count = forms.IntegerField(min_value=0)
    size = forms.IntegerField(min_value=0)
    pictures = forms.IntegerField(min_value=0, required=False)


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


def posted_kind(request: HttpRequest, deck: Deck) -> str:
    kind = request.POST.get("kind", "")
    if kind and kind not in deck.needs.kinds:
        raise BadRequest
    return kind


def sender_of(request: HttpRequest, contributor: Contributor | None) -> int | None:
    return None if contributor else request.user.pk


def refused(refusal: Refusal) -> HttpResponse:
    return JsonResponse({"reasons": refusal.reasons}, status=HTTPStatus.UNPROCESSABLE_ENTITY)


@require_POST
def receive_part(
    request: HttpRequest, deck: Deck, contributor: Contributor | None = None
) -> HttpResponse:
    sent, sender = valid(PartForm(request.POST, request.FILES)), sender_of(request, contributor)
    if sent["content"].size > uploads.PART_BYTES:
        raise BadRequest
    part = UploadPart(upload=sent["upload"], number=sent["number"], deck=deck, sender_id=sender)
    # Whatever size the sender claims, what has already come counts.
    earlier = UploadPart.objects.filter(upload=part.upload).exclude(number=part.number)
    size = earlier.aggregate(all=Sum("size", default=0))["all"] + sent["content"].size
    try:
        check_totals(sent["count"], sent["size"])
        uploads.check_room(
            deck, sender, part.upload, max(size, sent["size"]), sent["pictures"] or 0
        )
        with needing_room():
            uploads.keep(part, sent["content"])
    except Refusal as refusal:
        return refused(refusal)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def start_import(
    request: HttpRequest, deck: Deck, contributor: Contributor | None = None
) -> HttpResponse:
    """Queue what a script has sent in parts, or a plain form's files."""
    if "upload" not in request.POST:
        with wall.telling_refusals(request):
            if not (files := request.FILES.getlist("files")):
                raise Refusal(_("Choose some files first."))
            queue_files(request, deck, files, contributor)
        return redirect(wall.page_of(deck, contributor))
    sent = valid(ImportForm(request.POST, request.FILES))
    if queued := imports_of(request, deck, contributor).filter(upload=sent["upload"]).first():
        if sent["skip_broken"]:
            queue.again_without_broken(queued)
        return JsonResponse(progress_of(queued))
    if QueuedImport.objects.filter(upload=sent["upload"]).exists():
        raise BadRequest
    try:
        queued = add_to_queue(request, deck, sent["upload"], sent["manifest"], contributor)
    except Refusal as refusal:
        return refused(refusal)
    return JsonResponse(progress_of(queued))


def queue_files(
    request: HttpRequest,
    deck: Deck,
    files: Sequence[File[bytes]],
    contributor: Contributor | None = None,
) -> None:
    posted_kind(request, deck)
    upload, manifest = uploads.keep_files(files, deck, sender_of(request, contributor))
    add_to_queue(request, deck, upload, manifest, contributor)


def add_to_queue(
    request: HttpRequest,
    deck: Deck,
    upload: UUID,
    manifest: uploads.Manifest,
    contributor: Contributor | None,
) -> QueuedImport:
    check_totals(len(manifest), 0)
    if deck.owner_id:
        try:
            IMPORTS.spend((deck.owner_id, contributor is None))
        except TooMany as error:
            raise Refusal(*error.messages) from None
    queued, _new = QueuedImport.objects.get_or_create(
        upload=upload,
        deck=deck,
        sender_id=sender_of(request, contributor),
        contributor=contributor,
        defaults={
            "manifest": [(str(tidy_path(path)), size) for path, size in manifest],
            "kind": posted_kind(request, deck),
            # On a phone, one torn photo should not hold up the other twenty-nine.
            "skip_broken": deck.owner_id is not None,
            "language": get_language(),
        },
    )
    return queued


def imports_of(
    request: HttpRequest, deck: Deck, contributor: Contributor | None
) -> QuerySet[QueuedImport]:
    return deck.imports.filter(sender=sender_of(request, contributor), contributor=contributor)


def progress_of(queued: QueuedImport) -> dict[str, Any]:
    return queued.outcome or {"done": queued.done, "total": queued.total}


@page_with_form
def follow_import(
    request: HttpRequest, deck: Deck, upload: UUID, contributor: Contributor | None = None
) -> HttpResponse:
    """How an import stands. A POST stops it."""
    imports = imports_of(request, deck, contributor).filter(upload=upload)
    queued = get_object_or_404(imports)
    if request.method == "POST":
        queue.stop(queued)
    if queued.outcome:
        imports.update(reported=True)
    return JsonResponse(progress_of(queued))


def upload_context(
    request: HttpRequest, deck: Deck, contributor: Contributor | None = None
) -> dict[str, Any]:
    """What the form of uploads needs. Imports that ended while no page was open become messages."""
    unreported = list(imports_of(request, deck, contributor).filter(reported=False).order_by("pk"))
    for queued in unreported:
        if outcome := queued.outcome:
            if "summary" in outcome:
                messages.success(request, " ".join([outcome["summary"], *outcome["notes"]]))
            else:
                messages.error(request, " ".join([_("Nothing was added."), *outcome["reasons"]]))
            deck.imports.filter(pk=queued.pk).update(reported=True)
    running = next((queued for queued in unreported if not queued.outcome), None)
    is_own = deck.owner_id is not None
    return {
        "running": running,
        "upload": {
            "pictures": PICTURE_SUFFIXES,
            "suffixes": [*PICTURE_SUFFIXES, *LIST_SUFFIXES, ".zip"],
            "partBytes": uploads.PLAYERS_PART_BYTES if is_own else uploads.PART_BYTES,
            "shrinkTo": LONGEST_SIDE if is_own else None,
            "running": running and running.upload,
        },
    }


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
