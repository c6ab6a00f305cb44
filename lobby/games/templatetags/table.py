from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from lobby.decks.editions import Face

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
def picked(picks: Iterable[Any], card: int) -> list[int]:
    """The seats that are on a card."""
    return [pick.seat for pick in picks if pick.card == card]


@register.simple_tag(takes_context=True)
def sound(context: template.Context, recording: Recording) -> SafeString:
    source = f"{context['url']}recordings/{recording.key}.mp3"
    return format_html(
        '<audio controls preload="none" src="{}" aria-label="{}"></audio>',
        embedded_sound(recording) if context.get("embed") else source,
        _("The recording"),
    )


@register.simple_tag(takes_context=True)
def picture(context: template.Context, card: Face) -> SafeString:
    return format_html(
        '<img src="{}" alt="{}" width="{}" height="{}">',
        embedded_picture(card) if context.get("embed") else card.url,
        card.alt,
        card.width,
        card.height,
    )


@register.simple_tag(takes_context=True)
def posts_to(context: template.Context, action: str) -> SafeString:
    """The attributes of a form that works alone, and better with htmx."""
    return format_html('method="post" action="{0}{1}/" hx-post="{0}{1}/"', context["url"], action)


@register.simple_tag(takes_context=True)
def keys(context: template.Context, step: str = "") -> SafeString:
    """A form's hidden fields: the step that it answers, its one-time key, and the CSRF token."""
    fields = {"step": step, "key": f"v{context['version']}"}
    if (token := context.get("csrf_token")) != "NOTPROVIDED":
        fields["csrfmiddlewaretoken"] = token or ""
    return format_html_join(
        "", '<input type="hidden" name="{}" value="{}">', (f for f in fields.items() if f[1])
    )
