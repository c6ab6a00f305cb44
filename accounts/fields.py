"""Form fields for what people type."""

import unicodedata
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

# These turn the text that follows them around, and so could garble a whole page or subject.
DIRECTION_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}
BLANK_LETTERS = {"\u115f", "\u1160", "\u2800", "\u3164", "\uffa0"}
TOO_LONG = _("That is %(show_value)d characters, and the limit is %(limit_value)d.")


def is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] not in "CMZ" and character not in BLANK_LETTERS


def is_unassigned(character: str) -> bool:
    # An emoji newer than this Python's tables.
    return unicodedata.category(character) == "Cn"


class LineField(forms.CharField):
    """One line of text, safe in a mail's header, with something to see in it."""

    default_error_messages = {"max_length": TOO_LONG}

    def to_python(self, value: Any) -> str:
        line = " ".join(str(super().to_python(value) or "").split())
        line = "".join(
            character
            for character in line
            if character not in DIRECTION_CONTROLS and unicodedata.category(character) != "Cc"
        )
        return line.strip() if any(is_visible(c) or is_unassigned(c) for c in line) else ""


class ProseField(forms.CharField):
    """Text in lines. Browsers send two characters for a line break; it counts as one."""

    default_error_messages = {"max_length": TOO_LONG}
    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value) or "").replace("\r\n", "\n").replace("\0", "")


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


def known_zone(name: str) -> str:
    return name if name in time_zones() else "UTC"
