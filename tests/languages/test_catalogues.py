"""Every message is translated, with the right placeholders, and compiled."""

import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import allauth
import django
import polib
import pytest
from django.utils import translation

from accounts.languages.dates import DATE_FORMATS, written
from accounts.languages.lists import joined, quoted
from lobby.games.durations import length_in_words
from tests.support.languages import TRANSLATED, catalogues_of
from tests.support.processes import ROOT

each_language = pytest.mark.parametrize("language", TRANSLATED)
MARKS = re.compile(r"%\(\w+\).|%.|\{\w*\}|<[^>]*>")
# Ways to write for two genders at once, and the formal address.
NOT_OUR_STYLE = {
    "de": r"\w[*:_/]innen\b|\w[*/]in\b|\(in\)|[a-zäöüß,] (Sie|Ihnen|Ihre?)\b",
    "es": r"\w/a\b|\(a\)|\w@s\b|\b[Uu]sted\b|\b[Vv]osotros\b",
    "fr": r"\w·\w|\(e\)|\b[Vv]euillez\b",
    "ru": r"\w\((а|ла|ась)\)|\w/а\b|\b[Тт]ы (уже |не |ещё )?(?!сначала)\w+[аиеыя]л(а|ся|ась)?\b",
}


@cache
def catalogue(path):
    return polib.pofile(str(path))


def entries_of(language):
    return [entry for path in catalogues_of(language) for entry in catalogue(path)]


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def faults_of(entry, plurals):
    wanted = sorted(MARKS.findall(entry.msgid_plural or entry.msgid))
    if entry.fuzzy:
        yield "fuzzy"
    if not all(forms(entry)) or len(forms(entry)) != (plurals if entry.msgid_plural else 1):
        yield "missing"
    elif any(sorted(MARKS.findall(form)) != wanted for form in forms(entry)):
        yield "placeholders"


@each_language
def test_no_translation_is_missing_or_fuzzy_or_has_a_wrong_placeholder(language):
    assert {path.parts[-5] for path in catalogues_of(language)} >= {"config", "factum", "storiez"}
    for each in map(catalogue, catalogues_of(language)):
        plurals = int(re.search(r"nplurals=(\d)", each.metadata["Plural-Forms"])[1])
        assert [(e.msgid, fault) for e in each for fault in faults_of(e, plurals)] == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"msgstr": ""}, "missing"),
        ({"msgstr": "<b>%(name)s</b>", "flags": ["fuzzy"]}, "fuzzy"),
        ({"msgstr": "<b>%(nom)s</b>"}, "placeholders"),
        ({"msgstr": "<b>%(name)s</b> 5 % mehr"}, "placeholders"),
        ({"msgstr": "<b>%(name)s"}, "placeholders"),
        ({"msgid_plural": "%d", "msgstr_plural": {0: "%d", 1: "%d"}}, "missing"),
    ],
)
def test_the_check_notices(fields, fault):
    assert list(faults_of(polib.POEntry(msgid="<b>%(name)s</b>", **fields), 3)) == [fault]


@each_language
def test_each_compiled_catalogue_is_its_sources(language):
    for path in catalogues_of(language):
        compiled = polib.mofile(str(path.with_suffix(".mo")))
        assert {key(e): forms(e) for e in compiled} == {key(e): forms(e) for e in catalogue(path)}
        assert compiled.metadata["Plural-Forms"] == catalogue(path).metadata["Plural-Forms"]


@each_language
def test_a_message_in_two_catalogues_has_one_translation(language):
    first = {}
    assert [
        e.msgid for e in entries_of(language) if first.setdefault(key(e), forms(e)) != forms(e)
    ] == []


@pytest.mark.parametrize("language", NOT_OUR_STYLE)
def test_no_message_is_formal_or_marks_a_gender(language):
    said = [form for entry in entries_of(language) for form in forms(entry)]
    assert [form for form in said if re.search(NOT_OUR_STYLE[language], form)] == []


@each_language
def test_each_language_has_a_glossary(language):
    assert (ROOT / f"config/locale/{language}/glossary.md").read_text("utf-8").count("\n| ") > 40


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("xgettext"), reason="It needs GNU gettext.")
def test_the_catalogues_have_the_messages_that_the_source_has_today(tmp_path):
    left_out = shutil.ignore_patterns("*.svg", "*.po", "__pycache__", "static")
    for name in ("accounts", "config", "factum", "lobby", "storiez", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=left_out)
    shutil.copy(ROOT / "manage.py", tmp_path)
    command = [
        sys.executable,
        "manage.py",
        "makemessages",
        "-l",
        "de",
        "--settings=config.settings",
    ]
    subprocess.run(command, cwd=tmp_path, check=True)
    for app in ("config", "factum", "storiez"):
        today = set(map(key, polib.pofile(str(tmp_path / app / "locale/de/LC_MESSAGES/django.po"))))
        for language in TRANSLATED:
            kept = catalogue(ROOT / app / f"locale/{language}/LC_MESSAGES/django.po")
            assert set(map(key, kept)) == today, "See docs/languages.md."


def test_each_borrowed_message_is_still_djangos_or_allauths():
    folders = (Path(package.__file__).parent for package in (django, allauth))
    paths = (path for folder in folders for path in folder.glob("**/de/LC_MESSAGES/django.mo"))
    theirs = {entry.msgid for path in paths for entry in polib.mofile(str(path))}
    ours = {
        e.msgid for e in entries_of("de") if ("config/borrowed_messages.py", "") in e.occurrences
    }
    assert len(ours) > 20
    # Django 5.2.0's own catalogue lacks this one.
    assert ours - theirs <= {"This password is too short. It must contain at least %d character."}


@pytest.mark.parametrize(
    ("language", "names", "said"),
    [
        ("en", [], ""),
        ("en", ["Ana"], "Ana"),
        ("en", ["Ana", "100%", "Ivo"], "Ana, 100% and Ivo"),
        ("de", ["Ana", "Ben", "Ivo"], "Ana, Ben und Ivo"),
        ("es", ["Ana", "Ben"], "Ana y Ben"),
        ("es", ["Ana", "Inés"], "Ana e Inés"),
        ("es", ["Ana", "Hilda"], "Ana e Hilda"),
        ("es", ["Agua", "Hielo"], "Agua y Hielo"),
        ("fr", ["Ana", "Ben", "Ivo"], "Ana, Ben et Ivo"),
        ("ru", ["Ана", "Бен", "Ива"], "Ана, Бен и Ива"),
    ],
)
def test_lists(language, names, said):
    with translation.override(language):
        assert joined(names) == said


@pytest.mark.parametrize(
    ("language", "day", "quotation"),
    [
        ("en", "3 June 2030", "“x”"),
        ("de", "3. Juni 2030", "„x“"),
        ("es", "3 de junio de 2030", "«x»"),
        ("fr", "3 juin 2030", "«\xa0x\xa0»"),
        ("ru", "3 июня 2030", "«x»"),
    ],
)
def test_dates_and_quotation_marks(language, day, quotation):
    moment = datetime(2030, 6, 3, 20, 5, tzinfo=UTC)
    with translation.override(language):
        assert written(moment, "day_and_year").startswith(day)
        assert quoted("x") == quotation
        for style in DATE_FORMATS:  # a letter with no backslash would add a number
            assert set(re.findall(r"\d+", written(moment, style))) <= {"3", "2030", "20", "05"}


def test_russian_has_three_plurals():
    with translation.override("ru"):
        said = [length_in_words(timedelta(days=number)) for number in (1, 2, 5, 11, 21)]
    assert said == ["1 день", "2 дня", "5 дней", "11 дней", "21 день"]
