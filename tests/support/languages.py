"""The site's languages, for tests."""

import csv
import tomllib

from django.utils import translation

from config import settings

from .processes import ROOT

ALL = [code for code, _name in settings.LANGUAGES]
TRANSLATED = [code for code in ALL if code != "en"]


def say(language, message):
    with translation.override(language):
        return translation.gettext(message)


def catalogues_of(language):
    return sorted(ROOT.glob(f"[a-z]*/locale/{language}/LC_MESSAGES/django.po"))


def translated_rows(game, language):
    """The starter cards' texts in a language, by file."""
    sheet = ROOT / game / "locale" / language / "cards.csv"
    return {row["file"]: row for row in csv.DictReader(sheet.read_text("utf-8").splitlines())}


def typed_names(language):
    """Each Subject as a player types it, with an article and in the plural, by file."""
    found = tomllib.loads((ROOT / f"tests/storiez/typed_names/{language}.toml").read_text("utf-8"))
    return {f"{slug}.svg": forms for slug, forms in found.items()}
