from django import template

from ..models import Deck

register = template.Library()


@register.simple_tag
def deck_url(deck: Deck, name: str, *args: object) -> str:
    """Like `url`, for a route that the site's workshop and the admin's both have."""
    return deck.route(name, *args)
