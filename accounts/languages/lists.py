"""Lists and quotations, as the active language writes them."""

import re
from collections.abc import Callable, Iterable

from django.utils.translation import pgettext
from markupsafe import escape

# Spanish writes "e" for "y" before it: Ana e Inés, but agua y hielo.
SOUND_I = re.compile(r"\W*h?[ií](?![aeoáéó])", re.IGNORECASE)


def joined(items: Iterable[object], wrap: Callable[[str], str] = str) -> str:
    """Items as "Ana, Ben and Cleo". `wrap` may put each in markup."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(map(wrap, texts))
    if SOUND_I.match(texts[-1]):
        pattern = pgettext("list, before the sound i", "%(others)s and %(last)s")
    else:
        pattern = pgettext("list", "%(others)s and %(last)s")
    *others, last = map(wrap, texts)
    return pattern % {
        "others": pgettext("between the items of a list", ", ").join(others),
        "last": last,
    }


def quoted(text: object) -> str:
    return pgettext("quotation marks", "“%s”") % text


def isolated(name: str) -> str:
    """A name as HTML, isolated so that a right-to-left name leaves its sentence alone."""
    return f"<bdi>{escape(name)}</bdi>"
