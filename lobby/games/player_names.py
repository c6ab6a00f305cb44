"""Names for a table's players that can all be told apart."""

import unicodedata
from functools import lru_cache
from itertools import chain, count

from accounts.fields import is_visible

# In many typefaces a capital I, a small l and a 1 are the same stroke.
ALIKE_IN_ASCII = str.maketrans("i1|0", "lllo")


def plain_twin(character: str) -> str:
    """The ASCII that Unicode lists as looking like this character, or else the character."""
    from confusable_homoglyphs.confusables import confusables_data  # large, and seldom needed

    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return next((twin for twin in twins if twin.isascii()), character)


def likeness(name: str) -> str:
    """A key that is equal for two names that look alike, whatever their case and spacing."""
    shown = (c for c in unicodedata.normalize("NFKD", name) if is_visible(c) or is_accent(c))
    latin = "".join(c if c.isascii() else plain_twin(c) for c in shown)
    return latin.casefold().translate(ALIKE_IN_ASCII).replace("rn", "m")


def is_accent(character: str) -> bool:
    """A mark that shows, unlike a variation selector or a joiner."""
    name = unicodedata.name(character, "")
    is_mark = unicodedata.category(character)[0] == "M"
    return is_mark and "VARIATION" not in name and "JOINER" not in name


@lru_cache(maxsize=1000)  # every move asks
def told_apart(names: tuple[str, ...]) -> tuple[str, ...]:
    """Numbers a name that looks like an earlier one. A later name changes no earlier one."""
    taken: dict[str, str] = {}
    for name in names:
        forms = chain([name], (f"{name} ({number})" for number in count(2)))
        free = next(form for form in forms if likeness(form) not in taken)
        taken[likeness(free)] = free
    return tuple(taken.values())
