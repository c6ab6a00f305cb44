from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from lobby.decks.editions import Face

from .. import parts
from ..book import embedded_picture, embedded_sound
from ..models import Recording
from ..wording import length_in_words

register = template.Library()
register.filter("in_words", length_in_words)


@register.filter
def at(items: Mapping[Any, Any] | Sequence[Any], key: Any) -> Any:
    if isinstance(items, Mapping):
        return items.get(key)
    return items[key] if isinstance(key, int) and key < len(items) else None


@register.filter
def name(names: Sequence[str], seat: int | None) -> SafeString:
    """Isolated, so that a right-to-left name does not turn its sentence around."""
    return format_html("<bdi>{}</bdi>", at(names, seat) or "")


@register.filter
def listed(names: Sequence[str], seats: Iterable[int]) -> SafeString:
    return format_html_join(", ", "{}", ((name(names, seat),) for seat in seats))


@register.filter
def picked(picks: Iterable[Any], card: int) -> tuple[int, ...]:
    """The seats that are on a card."""
    return tuple(pick.seat for pick in picks if pick.card == card)


@register.simple_tag(takes_context=True)
def sound(context: template.Context, recording: Recording) -> SafeString:
    source = f"{context['url']}recordings/{recording.key}.mp3"
    return format_html(
        '<audio controls preload="metadata" src="{}" aria-label="{}"></audio>',
        embedded_sound(recording) if context.get("embed") else source,
        _("The recording"),
    )


@register.simple_tag(takes_context=True)
def picture(context: template.Context, card: Face) -> SafeString:
    return image(card, embedded_picture(card) if context.get("embed") else card.url)


def image(card: Face, source: str) -> SafeString:
    size = (card.width, card.height)
    return format_html('<img src="{}" alt="{}" width="{}" height="{}">', source, card.alt, *size)


@register.simple_tag(takes_context=True)
def posts_to(context: template.Context, action: str) -> SafeString:
    """The attributes of a form that works alone, and better with htmx."""
    return format_html('method="post" action="{0}{1}/" hx-post="{0}{1}/"', context["url"], action)


@register.simple_tag(takes_context=True)
def keys(context: template.Context, step: str = "") -> SafeString:
    """A form's hidden fields: the step that it answers, its one-time key, and the CSRF token."""
    field = '<input type="hidden" name="{}" value="{}">'
    step_field = format_html(field, "step", step) if step else ""
    if "csrf_token" not in context:  # on the board, which fills the rest in for each viewer
        return mark_safe(step_field + parts.KEYS)
    rest = {"key": f"v{context['version']}", "csrfmiddlewaretoken": context["csrf_token"]}
    return mark_safe(step_field + format_html_join("", field, rest.items()))


@register.filter
def equals(one: object, other: object) -> bool:
    return one == other


@register.simple_tag(takes_context=True)
def part(context: template.Context, template_name: str, **values: Hashable) -> SafeString:
    return parts.part(template_name, context["facts"], **values)


@register.simple_tag(takes_context=True, name="parts")
def part_for_each(
    context: template.Context, name: str, key: str, items: Iterable[Hashable]
) -> SafeString:
    facts = context["facts"]
    return mark_safe("".join(parts.part(name, facts, **{key: item}) for item in items))


@register.simple_tag(takes_context=True)
def card(context: template.Context, card_id: int) -> SafeString:
    """A card's picture, which a tap enlarges."""
    return card_link(context["cards"][card_id])


@lru_cache(maxsize=2000)
def card_link(card: Face) -> SafeString:
    return format_html(
        '<a class="card" href="{}" data-enlarge>{}</a>', card.url, image(card, card.url)
    )


@register.simple_tag(takes_context=True)
def board(context: template.Context) -> SafeString:
    extra = {key: context[key] for key in ("draft", "next_seat", "whole_page") if key in context}
    html: SafeString = context["boards"].render(
        context["viewer"], str(context["csrf_token"]), **extra
    )
    return html
