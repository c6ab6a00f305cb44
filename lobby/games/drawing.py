"""Renders the board's templates, which are Jinja's: each move draws a board for every seat."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from accounts.templatetags.qr import qr

from . import markup
from .book import embedded_sound
from .registry import GAMES
from .wording import length_in_words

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
        loader=FileSystemLoader(settings.BASE_DIR / "templates"),
        autoescape=True,
        auto_reload=settings.DEBUG,
    )
    jinja.globals = dict(FUNCTIONS)
    for filters in (FILTERS, *(kind.filters for kind in GAMES.values())):
        jinja.filters.update(filters)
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


def draw_here(template: str, values: Mapping[str, Any]) -> Markup:
    """In the language and time zone of the request that is being answered."""
    return draw(template, values, translation.get_language(), timezone.get_current_timezone_name())
