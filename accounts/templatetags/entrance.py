"""Template tags for the ways in to the site. Error pages are rendered without a request."""

from django import template
from django.urls import reverse

from .. import bans, hooks
from ..signin import destinations

register = template.Library()


@register.simple_tag(takes_context=True)
def entrance_url(context: template.Context, name: str) -> str:
    """Like `url`, but passes on the page that the visitor is on their way to."""
    request = context.get("request")
    return destinations.entrance_url(request, name) if request else reverse(name)


@register.simple_tag(takes_context=True)
def destination(context: template.Context) -> str:
    return destinations.next_url(context["request"]) or reverse("home")


@register.simple_tag(takes_context=True)
def was_banned_here(context: template.Context) -> bool:
    request = context.get("request")
    return bool(request and hasattr(request, "user") and bans.ended_this_session(request))


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """For a guest who has been sent to sign in, on their way to a table or a circle."""
    return next(filter(None, hooks.way_back_to(destinations.next_url(context["request"]))), "")
