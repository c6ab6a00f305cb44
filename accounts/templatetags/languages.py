"""Dates, lists and the way to another language. Templates have these with no `load`."""

from collections.abc import Iterable
from datetime import date

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from ..languages import dates, lists
from ..signin.destinations import with_next

register = template.Library()


@register.filter(expects_localtime=True)
def written(moment: date | None, style: str) -> str:
    return dates.written(moment, style) if moment else ""


@register.filter
def joined(names: Iterable[object]) -> SafeString:
    """Names as "Ana, Ben and Cleo", each isolated in case it runs the other way."""
    return SafeString(lists.joined(names, lists.isolated))


@register.simple_tag(takes_context=True)
def language_url(context: template.Context) -> str:
    """The page of languages, which leads back here. The answer to a form has no such address."""
    request = context.get("request")
    here = request.get_full_path() if request and request.method == "GET" else None
    return with_next(reverse("language"), here)
