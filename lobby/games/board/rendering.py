"""Renders regions with Jinja, which is several times quicker than Django's own templates."""

import re
from collections.abc import Callable, Mapping, MutableMapping
from functools import cache, lru_cache
from typing import Any

import jinja2
from django.conf import settings
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import reverse
from django.utils import translation
from jinja2.ext import Extension, InternationalizationExtension
from markupsafe import Markup, escape
from msgspec.structs import asdict

from accounts.languages.lists import joined
from accounts.templatetags.qr import qr

from ..durations import length_in_words
from ..regions import Region
from ..registry import GAMES
from . import markup

REGIONS_KEPT = 10_000  # a busy table uses about 60

FILTERS: dict[str, Callable[..., Any]] = {
    "date": markup.date,
    "in_words": length_in_words,
    "joined": joined,
    "listed": markup.listed,
    "name": markup.name,
    "picked": markup.picked,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "card_image": markup.card_image,
    "card_link": markup.card_link,
    "keys": markup.keys,
    "path": lambda name, *args: reverse(name, args=args),
    "portrait": markup.portrait,
    "post_to": markup.post_to,
    "qr": qr,
    "slot": markup.slot,
}


class Dedent(Extension):
    """Leaves a template's indentation out of its HTML, since boards are sent uncompressed."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's ChainMap is slow to copy, and every render copies it."""
        return {**self.globals, **(d or {})}


def gettext(message: str) -> Markup:
    """Translate and escape, so that no quote or bracket in a catalogue can break the page."""
    return escape(translation.gettext(message))


def ngettext(singular: str, plural: str, number: int) -> Markup:
    return escape(translation.ngettext(singular, plural, number))


def pgettext(context: str, message: str) -> Markup:
    return escape(translation.pgettext(context, message))


def create_environment(**options: Any) -> jinja2.Environment:
    """Build the environment of the Jinja backend in `settings.TEMPLATES`."""
    jinja = Environment(extensions=[Dedent, InternationalizationExtension], **options)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals.update(FUNCTIONS, gettext=gettext, ngettext=ngettext, pgettext=pgettext)
    jinja.filters.update(FILTERS)
    return jinja


@cache
def environment_for(folder: str) -> jinja2.Environment:
    """The backend's environment. For a game's folder of templates, it has that game's filters."""
    backend = engines["jinja2"]
    assert isinstance(backend, Jinja2)
    shared: jinja2.Environment = backend.env
    if folder not in GAMES:
        return shared
    own = shared.overlay()
    own.filters = {**own.filters, **GAMES[folder].filters}
    return own


def render_template(name: str, context: Mapping[str, Any]) -> str:
    return environment_for(name.partition("/")[0]).get_template(name).render(context).strip()


@cache
def translator(language: str) -> Callable[[str], Markup]:
    """`gettext` for one language, remembering its answers."""

    @cache
    def translate(message: str) -> Markup:
        with translation.override(language):
            return gettext(message)

    return translate


@lru_cache(maxsize=0 if settings.DEBUG else REGIONS_KEPT)
def render_region(region: Region, language: str) -> str:
    """A region's HTML. `language` must be the active one, and is here to be part of the key."""
    table = region.table
    known = {name: getattr(table, name) for name in ("names", "portraits", "cards", "url")}
    return render_template(region.template, {"_": translator(language), **known, **asdict(region)})
