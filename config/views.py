"""What belongs to the site as a whole."""

import logging
import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import SiteRules
from lobby.games.deadlines import outage
from lobby.games.registry import GAMES
from lobby.storage import is_disk_full

from .jobs.missing_files import recently_missing_files

logger = logging.getLogger(__name__)


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "has_smtp": settings.HAS_SMTP,
        "site_url": settings.SITE_URL,
        "kinds": GAMES.values(),
        "site_rules": SimpleLazyObject(SiteRules.current),
    }


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Say whether the site works.

    Lost files are told of with a 200: at a 503 a load balancer would drop a site that works.
    """
    try:
        problem = "" if outage.sweep_is_alive() else "The sweep is not running."
        lost = missing.summary() if (missing := recently_missing_files()) else ""
    except DatabaseError:
        problem, lost = "The database does not answer.", ""
    answer = f"{problem} {lost}".strip() or "ok"
    return HttpResponse(answer, "text/plain", status=503 if problem else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """The page for a 500. It is rendered without the request, whose user needs the database."""
    typed = {"typed": request.POST.get("text")}
    if fault := host_fault(request, sys.exception()):
        logger.error("%(heading)s. %(explanation)s", fault)
        return HttpResponse(render_to_string("host_fault.html", typed | fault), status=503)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        page = render_to_string("503.html", typed)
        return HttpResponse(page, status=503, headers={"Retry-After": "5"})
    return HttpResponse(render_to_string("500.html", typed), status=500)


def host_fault(request: HttpRequest, error: BaseException | None) -> dict[str, str] | None:
    """Words for a failure that only the site's host can mend."""
    if is_disk_full(error):
        return {
            "heading": _("The site's disk is full"),
            "explanation": _("That was not saved. Whoever runs the site must make room."),
        }
    passed = len(request.headers.get("X-Forwarded-For", "").split(","))
    if isinstance(error, ImproperlyConfigured) and passed < settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        explanation = _(
            "TRUSTED_PROXY_COUNT is %(trusted)d, but this request came through %(passed)d. "
            "Whoever runs the site must set it to the number of proxies in front of it."
        )
        numbers = {"trusted": settings.ALLAUTH_TRUSTED_PROXY_COUNT, "passed": passed}
        return {"heading": _("The site is set up wrongly"), "explanation": explanation % numbers}
    return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", {"typed": request.POST.get("text")}, status=403)
