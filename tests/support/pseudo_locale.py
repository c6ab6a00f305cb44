"""A made-up language that runs from right to left and is 40% longer than English.

It has no Latin letter, so any that is left on a page has not come through gettext.
"""

import atexit
import re
import shutil
import tempfile
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from string import ascii_letters

import polib

CODE = "ar-xb"  # Django gives it Arabic's direction, and Arabic for its own messages
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
LETTERS = dict(zip(ascii_letters, cycle(HEBREW)))
KEPT = r"%\(\w+\)\w|%[sd%]|\{\w+\}|<[^>]+>"
GROWTH = 1.4


def pseudo(text):
    """Each word grows, so that the whole text does by 40% and can still break between words."""
    letters = sum(letter in LETTERS for letter in re.sub(KEPT, "", text))
    shown = len(re.sub(KEPT, "", text))
    rate = 1 + (GROWTH - 1) * shown / max(letters, 1)
    read = written = 0

    def disguise(found):
        nonlocal read, written
        if not found["word"]:
            return found[0]
        read += len(found[0])
        length = round(read * rate) - written
        written += length
        return "".join(islice(cycle(LETTERS[letter] for letter in found[0]), length))

    return re.sub(rf"{KEPT}|(?P<word>[A-Za-z]+)", disguise, text)


@cache
def folder():
    """A locale folder whose catalogue has every message that German's have."""
    root, made = Path(tempfile.mkdtemp(prefix="storytable-pseudo-")), polib.POFile()
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    made.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    german = Path(__file__).parents[2].glob("[a-z]*/locale/de/LC_MESSAGES/django.po")
    entries = {(e.msgctxt, e.msgid): e for path in german for e in polib.pofile(str(path))}
    for entry in entries.values():
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys((0, 1), pseudo(entry.msgid_plural))
        else:
            entry.msgstr = entry.msgid if entry.msgctxt == "date format" else pseudo(entry.msgid)
        made.append(entry)
    (root / "ar_XB/LC_MESSAGES").mkdir(parents=True)
    made.save_as_mofile(str(root / "ar_XB/LC_MESSAGES/django.mo"))
    return root


def install(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Pseudo")]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, folder()]


def translate_cards():
    from lobby.decks.models import Card

    cards = list(Card.objects.all())
    for card in cards:
        texts = {"name": pseudo(card.name), "description": pseudo(card.description)}
        card.translations[CODE] = texts
    Card.objects.bulk_update(cards, ["translations"])
