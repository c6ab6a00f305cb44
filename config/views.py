"""What belongs to the site as a whole."""

import sys
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import SiteRules
from lobby.games import outage
from lobby.games.registry import GAMES


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "has_smtp": settings.HAS_SMTP,
        "kinds": GAMES.values(),
        "site_rules": SimpleLazyObject(SiteRules.current),
    }


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        problem = None if outage.sweep_is_alive() else "The sweep is not running."
    except DatabaseError:
        problem = "The database does not answer."
    return HttpResponse(problem or "ok", "text/plain", status=503 if problem else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, whose user and session need the database."""
    typed = {"typed": request.POST.get("text")}
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        page = render_to_string("503.html", typed)
        return HttpResponse(page, status=503, headers={"Retry-After": "5"})
    return HttpResponse(render_to_string("500.html", typed), status=500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", {"typed": request.POST.get("text")}, status=403)
