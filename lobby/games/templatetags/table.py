"""Tags and filters for the Django templates that show a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from markupsafe import Markup

from accounts.languages import name_of
from accounts.languages.lists import joined
from accounts.portraits import all_different
from lobby.decks.editions import Face

from ..board import legacy, markup, rendering
from ..board.boards import Boards
from ..durations import length_in_words
from ..models import Game, Seat
from ..registry import GAMES
from ..stories.book import embedded_picture, embedded_portrait

register = template.Library()
register.filter("in_words", length_in_words)
register.filter("language_name", name_of)


@register.filter
def at(items: Mapping[Any, Any] | Sequence[Any], key: Any) -> Any:
    if isinstance(items, Mapping):
        return items.get(key)
    return items[key] if isinstance(key, int) and key < len(items) else None


@register.filter
def name(names: Sequence[str], seat: int) -> SafeString:
    return SafeString(markup.name(names, seat))


@register.filter
def portraits_of(seats: Iterable[Seat]) -> tuple[str, ...]:
    return all_different(seat.portrait for seat in seats)


@register.filter
def winners_among(seats: Iterable[Seat]) -> str:
    return joined(seat.name for seat in seats if seat.won)


@register.simple_tag
def table_picture(game: Game) -> str:
    """The address of a picture to know a table by. It is never one of the table's own cards."""
    files = game.kind.showcase
    return reverse("showcase", args=[game.kind_slug, files[game.pk % len(files)]]) if files else ""


@register.simple_tag(takes_context=True)
def picture(context: template.Context, card: Face) -> Markup:
    return markup.image(card, embedded_picture(card) if context.get("embed") else card.url)


@register.simple_tag(takes_context=True)
def portrait(context: template.Context, file: str) -> Markup:
    if context.get("embed"):
        return markup.PORTRAIT.format(embedded_portrait(file), "")
    return markup.portrait(file)


@register.simple_tag(takes_context=True)
def keys(context: template.Context) -> Markup:
    return markup.own_keys(context["version"], str(context["csrf_token"]))


@register.simple_tag(takes_context=True)
def piece(context: template.Context, template_name: str, **values: Any) -> SafeString:
    """Like `include`, for a Jinja template."""
    inherited: dict[Any, Any] = context.flatten()
    values = {**inherited, "time_zone": timezone.get_current_timezone_name(), **values}
    kind = GAMES.get(template_name.partition("/")[0])
    if kind and kind.regions is None:
        return SafeString(legacy.draw_here(template_name, values))
    return SafeString(rendering.render_template(template_name, values))


@register.simple_tag(takes_context=True)
def board(context: template.Context) -> SafeString:
    """The viewer's board, in a page that has `page_context`."""
    viewer, token = context["viewer"], str(context["csrf_token"])
    passed_on = ("draft", "next_seat", "refused", "whole_page")
    extra = {key: context[key] for key in passed_on if key in context}
    boards = context.get("boards") or Boards(context["table"], [viewer])
    return SafeString(boards.render(viewer, token, **extra))
