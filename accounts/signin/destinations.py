"""The page that someone was on their way to when they were asked to sign in."""

from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode


def is_on_site(request: HttpRequest, url: str) -> bool:
    # `redirect()` would take a word with no slash for the name of a view.
    return "/" in url and url_has_allowed_host_and_scheme(url, {request.get_host()})


def next_url(request: HttpRequest) -> str:
    """The `next` that came with this request, if it is a page of this site."""
    url = request.POST.get(REDIRECT_FIELD_NAME) or request.GET.get(REDIRECT_FIELD_NAME, "")
    return url if is_on_site(request, url) else ""


def with_next(url: str, destination: str | None) -> str:
    return f"{url}?{urlencode({REDIRECT_FIELD_NAME: destination})}" if destination else url


def entrance_url(request: HttpRequest, name: str) -> str:
    """The URL of another way to sign in, which ends where this one would have."""
    return with_next(reverse(name), next_url(request))
