"""A card's texts in other languages, and the columns that carry them in a spreadsheet."""

import re
from collections.abc import Iterable, Mapping

from accounts.languages import site_languages

TRANSLATED = ("name", "other_names", "description")
#: By language and then by field. Nothing empty is kept.
Translations = dict[str, dict[str, str]]

#: "name_de", and as people retype it: "Name (DE)", "other names de", "description-de-AT".
HEADING = re.compile(
    r"(name|other[ _-]?names?|description)[ _:.(\[-]+([a-z]{2,3}(?:[_-][a-z]{2,4})?)[)\]]?",
    re.IGNORECASE,
)


def column_for(field: str, language: str) -> str:
    return f"{field}_{language}"


def column_headed(heading: str) -> str | None:
    """The column that a heading means, if it names a language of the site or a variant of one."""
    if not (found := HEADING.fullmatch(heading)):
        return None
    field = "other_names" if found[1].lower().startswith("other") else found[1].lower()
    code = found[2].lower().replace("_", "-")
    known = (each for each in (code, code.partition("-")[0]) if each in site_languages())
    return next((column_for(field, language) for language in known), None)


def from_row(row: Mapping[str, str]) -> Translations:
    found: Translations = {}
    for column, cell in row.items():
        field, _, language = column.rpartition("_")
        if field in TRANSLATED and cell:
            found.setdefault(language, {})[field] = cell
    return found


def to_row(translations: Translations, languages: Iterable[str]) -> dict[str, str]:
    return {
        column_for(field, language): translations.get(language, {}).get(field, "")
        for language in languages
        for field in TRANSLATED
    }


def changed(translations: Translations, language: str, texts: Mapping[str, str]) -> Translations:
    """These translations, with new texts in one language. An empty text takes the old one out."""
    own = {
        field: text for field, text in {**translations.get(language, {}), **texts}.items() if text
    }
    return {code: each for code, each in {**translations, language: own}.items() if each}
