"""Renders the board, with Jinja because each move draws one for every seat.

Most of a board is parts. A part's template sees its arguments and the table's facts, and nothing
else. Those are also its key in the cache, so a part is rendered once for all who are shown the
same thing, cannot be stale, and cannot show one seat what only another may know.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.template.utils import get_app_template_dirs
from django.urls import reverse
from django.utils import timezone, translation
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from accounts.templatetags.qr import qr
from lobby.decks.editions import faces_of

from ..durations import length_in_words
from ..registry import GAMES
from ..stories.book import embedded_sound
from . import markup
from .regions import Facts

PARTS_KEPT = 10_000  # a busy table uses about 60

FILTERS: dict[str, Callable[..., Any]] = {
    "date": markup.date,
    "in_words": length_in_words,
    "listed": markup.listed,
    "name": markup.name,
    "picked": markup.picked,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "card_link": markup.card_link,
    "embedded_sound": embedded_sound,
    "keys": markup.keys,
    "path": lambda name, *args: reverse(name, args=args),
    "posts_to": markup.posts_to,
    "qr": qr,
}


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(
            [settings.BASE_DIR / "templates", *get_app_template_dirs("jinja2")]
        ),
        autoescape=True,
        auto_reload=settings.DEBUG,
    )
    jinja.globals = dict(FUNCTIONS)
    jinja.filters.update(FILTERS, part=part, parts=parts)
    for kind in GAMES.values():
        jinja.filters.update(kind.filters)
    return jinja


@cache
def translator(language: str) -> Callable[[str], Markup]:
    """What it returns is markup, so that `format` escapes what is put into it."""

    @cache
    def translate(message: str) -> Markup:
        with translation.override(language):
            return escape(translation.gettext(message))

    return translate


def draw(template: str, values: Mapping[str, Any], language: str, time_zone: str) -> Markup:
    compiled = environment().get_template(template)
    return Markup(compiled.render(values, _=translator(language), time_zone=time_zone))


@lru_cache(maxsize=0 if settings.DEBUG else PARTS_KEPT)
def part(facts: Facts, template: str, **values: Hashable) -> Markup:
    cards = faces_of(facts.edition) if facts.edition else {}
    known = {"facts": facts, "url": facts.url, "names": facts.names, "live": facts.live}
    return draw(template, {**known, "cards": cards, **values}, facts.language, facts.time_zone)


def parts(facts: Facts, wanted: Iterable[tuple[str, Mapping[str, Hashable]]]) -> Markup:
    return Markup("".join([part(facts, template, **values) for template, values in wanted]))


def draw_here(template: str, values: Mapping[str, Any]) -> Markup:
    """In the language and time zone of the request that is being answered."""
    return draw(template, values, translation.get_language(), timezone.get_current_timezone_name())
