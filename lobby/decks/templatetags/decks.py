from django import template

from ..models import Card, Deck
from ..names import split_names
from ..translations import TRANSLATED

register = template.Library()


@register.simple_tag
def deck_url(deck: Deck, name: str, *args: object) -> str:
    """Like `url`, for a route that the site's workshop and the admin's both have."""
    return deck.route(name, *args)


@register.simple_tag
def texts_of(card: Card, language: str) -> dict[str, str]:
    """What a card's fields hold on the wall, in the language that is being edited."""
    texts = {field: card.text_in(language, field) for field in TRANSLATED}
    return texts | {"other_names": " | ".join(split_names(texts["other_names"]))}
