"""Imports within the request, for programs that post to `import/`. Pages use the queue instead."""

import json
from contextlib import ExitStack
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ..models import Deck, UploadPart
from ..refusal import Refusal, needing_room
from ..transfer import uploads
from ..transfer.importing import BrokenPictures, Import
from ..transfer.plan import make_plan
from ..views import wall
from ..views.streaming import Chunks, stream
from ..views.transfer import ImportForm, posted_kind, valid


@require_POST
def import_files(request: HttpRequest, deck: Deck) -> HttpResponseBase:
    kind = posted_kind(request, deck)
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
