"""The host's book and reports, to read and to download."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.http.attachments import attachment
from accounts.http.requests import SignedInRequest
from lobby.games.stories.anthology import as_one_file, rendered

from .. import report
from ..models import Event
from .access import for_the_host


@require_safe
@for_the_host
def book(request: SignedInRequest, event: Event) -> HttpResponse:
    leaves = list(rendered(report.book(event)))
    return render(request, "events/book.html", {"event": event, "leaves": leaves})


@require_safe
@for_the_host
def download_book(request: SignedInRequest, event: Event) -> HttpResponseBase:
    pieces = as_one_file(str(event), report.book(event))
    return attachment(request, pieces, "text/html; charset=utf-8", f"storybook-{event.slug}.html")


@require_safe
@for_the_host
def reports(request: SignedInRequest, event: Event) -> HttpResponse:
    context = {"event": event, "reports": report.reports(event)}
    return render(request, "events/report.html", context | {"has_words": bool(event.kind.answers)})


@require_safe
@for_the_host
def download_reports(request: SignedInRequest, event: Event) -> HttpResponse:
    name = str(content_disposition_header(True, f"report-{event.slug}.csv"))
    headers = {"Content-Disposition": name}
    return HttpResponse(report.as_csv(event), "text/csv; charset=utf-8", headers=headers)
