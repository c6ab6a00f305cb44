"""The portraits that stand for players. docs/card-art.md says how they are drawn."""

from collections.abc import Iterable

from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _

#: By the name of its file in `static/accounts/portraits/`, which is also what a user stores.
PORTRAITS = {
    "fox": _("Fox"),
    "otter": _("Otter"),
    "panda": _("Panda"),
    "llama": _("Llama"),
    "hedgehog": _("Hedgehog"),
    "flamingo": _("Flamingo"),
    "koala": _("Koala"),
    "toucan": _("Toucan"),
    "badger": _("Badger"),
    "rabbit": _("Rabbit"),
    "deer": _("Deer"),
    "axolotl": _("Axolotl"),
    "beaver": _("Beaver"),
    "mouse": _("Mouse"),
    "ram": _("Ram"),
    "raccoon": _("Raccoon"),
    "walrus": _("Walrus"),
    "sloth": _("Sloth"),
    "hen": _("Hen"),
    "hippo": _("Hippo"),
    "dog": _("Dog"),
    "pig": _("Pig"),
    "monkey": _("Monkey"),
    "cow": _("Cow"),
}
#: Those that the site hands out. The rest are insults somewhere, so one can only choose them.
GIVEN = tuple(PORTRAITS)[:16]


def given_for(number: int) -> str:
    """The portrait of someone who has not chosen one, from any number that is theirs for good."""
    return GIVEN[number % len(GIVEN)]


def all_different(wishes: Iterable[str]) -> tuple[str, ...]:
    """Grant each wish in turn. One that is taken gets a free portrait, while there is any."""
    granted: list[str] = []
    for wish in wishes:
        free = (portrait for portrait in (wish, *reversed(GIVEN)) if portrait not in granted)
        granted.append(next(free, wish))
    return tuple(granted)


def file_of(portrait: str) -> str:
    """Its path among the static files."""
    return f"accounts/portraits/{portrait}.svg"


def url_of(portrait: str) -> str:
    return static(file_of(portrait))
