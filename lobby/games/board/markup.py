"""Small pieces of HTML that a table's templates ask for."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape

from accounts import portraits
from accounts.languages.dates import written
from accounts.languages.lists import isolated, joined
from lobby.decks.editions import Face
from lobby.engine.values import Pick

# Where another region goes. Text from users cannot contain this, since its "<" is escaped.
SLOT = re.compile(r"<!--region:([\w-]+)-->")
PORTRAIT = Markup('<img class="portrait" src="{0}" alt="{1}" width="32">')


def slot(name: str) -> Markup:
    """The place of another region, which is cached and sent by itself."""
    return Markup(f"<!--region:{name}-->")


# A form's one-time key changes with every version, so it is a region of its own.
KEYS = str(slot("keys"))


def name(names: Sequence[str], seat: int) -> Markup:
    return Markup(isolated(names[seat]))


@lru_cache(maxsize=2000)
def portrait(file: str, name: str = "") -> Markup:
    """A player's portrait. Give their name only where it does not stand beside it."""
    return PORTRAIT.format(portraits.url_of(file), name)


def listed(names: Sequence[str], seats: Iterable[int]) -> Markup:
    return Markup(joined((names[seat] for seat in seats), isolated))


def picked(picks: Iterable[Pick], card: int) -> list[int]:
    """The seats that are on a card."""
    return [pick.seat for pick in picks if pick.card == card]


def date(moment: datetime, pattern: str, time_zone: str) -> str:
    return written(moment.astimezone(ZoneInfo(time_zone)), pattern)


def post_to(path: str) -> Markup:
    """The attributes of a form that works alone, and better with htmx."""
    return Markup('method="post" action="{0}" hx-post="{0}"').format(path)


def hidden(field: str, value: str) -> str:
    return f'<input type="hidden" name="{field}" value="{escape(value)}">'


def keys(step: str = "") -> Markup:
    """The step that a form answers, and room for the keys that differ for each viewer."""
    return Markup(hidden("step", step) + KEYS if step else KEYS)


def own_keys(version: int, csrf_token: str) -> Markup:
    """A form's one-time key, and its CSRF token if there is one."""
    token = hidden("csrfmiddlewaretoken", csrf_token) if csrf_token else ""
    return Markup(hidden("key", f"v{version}") + token)


def image(card: Face, source: str) -> Markup:
    tag = Markup('<img src="{}" alt="{}" width="{}" height="{}"{}>')
    shape = Markup(' class="landscape"') if card.width > card.height else ""
    return tag.format(source, card.alt, card.width, card.height, shape)


@lru_cache(maxsize=2000)
def card_link(card: Face) -> Markup:
    """A card's picture, which a tap enlarges."""
    link = Markup('<a class="card" href="{}" data-enlarge>{}</a>')
    return link.format(card.url, image(card, card.url))


@lru_cache(maxsize=2000)
def card_image(card: Face) -> Markup:
    return image(card, card.url)
