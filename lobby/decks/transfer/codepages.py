"""Guessing the encoding of text that does not say which it has.

Statistics need more text than a list of cards has, and readily take French for Czech. So Latin
code pages are tried first, by whether they give words of one language's alphabet.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise

import charset_normalizer

#: As Excel saves on Windows, on a Mac and for MS-DOS. The commoner come first and win ties.
SPREADSHEET = (
    *("cp1252", "cp1250", "cp1254", "cp1257", "mac_roman", "cp850"),
    *("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "cp950"),
)
#: As Windows writes the names in a ZIP.
ARCHIVE = (
    *("cp850", "cp437", "cp852", "cp857", "cp1252"),
    *("cp866", "cp737", "cp862", "cp874", "cp932", "cp949", "gb18030", "cp950"),
)
# fmt: off
ALPHABETS = (
    "àâæçéèêëîïôœùûü", "äöüßé", "áéíñóúü", "àèéìòù", "áâãàçéêíóôõú", "åäöé", "æøåé", "àçèéíïòóúü",
    "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "çğıİöşüâ",
    "ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž", "áðéíóúýþæö",
)
# fmt: on
LATIN_LETTERS = set("".join(ALPHABETS))
PUNCTUATION = "‘’‚“”„«»–—…©®°€£¿¡·•™\xa0"
#: Each of these code pages also reads the others' bytes, but as rare characters. Everyday ones
#: have a first byte up to this, in this older encoding.
EVERYDAY = {
    "cp932": ("shift_jis", 0x98),
    "cp949": ("euc_kr", 0xC8),
    "gb18030": ("gb2312", 0xD7),
    "cp950": ("big5", 0xC6),
}
# From the start of a word only: trying from each letter would take quadratic time.
FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f])*")


def readings(content: bytes, encodings: Iterable[str]) -> dict[str, str]:
    found = {}
    for encoding in encodings:
        try:
            found[encoding] = content.decode(encoding)
        except UnicodeDecodeError:
            continue
    return found


def likeliest(content: bytes, texts: Mapping[str, str]) -> str:
    """Which of these readings of the content a person wrote."""
    oddness = {encoding: oddness_as_latin(text) for encoding, text in texts.items()}
    latin = min(oddness, key=oddness.__getitem__)
    if oddness[latin] < 0.3:
        return latin
    foreign = b" ".join(re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", content))
    others = [encoding for encoding, text in texts.items() if is_other_script(text, encoding)]
    if not others:
        return latin
    sample = b" ".join([foreign] * (1 + 512 // len(foreign)))
    best = charset_normalizer.from_bytes(sample, cp_isolation=others, threshold=1).best()
    return best.encoding if best else others[0]


def oddness_as_latin(text: str) -> float:
    """Faults for each character beyond ASCII: 0 for ordinary words of one language."""
    words = FOREIGN_WORD.findall(text)[:2000]
    marks = [mark for word in words for mark in word if not mark.isascii()]
    letters = [mark if mark == "İ" else mark.lower() for mark in marks if mark not in PUNCTUATION]
    unknown = sum(letter not in LATIN_LETTERS for letter in letters)
    borrowed = min(sum(letter not in alphabet for letter in letters) for alphabet in ALPHABETS)
    return (unknown + borrowed / 4 + sum(map(faults, words))) / max(1, len(marks))


def faults(word: str) -> int:
    if len(word) > 2 and not re.search("[A-Za-z]", word):
        return len(word)
    core = word.strip("‘’“”«»…\xa0")
    misplaced = re.findall(r"\w[‘‚“”„«»©®°€£¿¡•™]\w|[©®€£™]\w|\w[‚„¿¡]", core)
    return len(misplaced) + sum(
        first.islower() and second.isupper() and not (first + second).isascii()
        for first, second in pairwise(core)
    )


def is_other_script(text: str, encoding: str) -> bool:
    words = FOREIGN_WORD.findall(text)[:500]
    if any(unicodedata.category(word[0]) == "Mn" for word in words):
        return False  # an accent on nothing
    marks = [mark for word in words for mark in word if not mark.isascii()]
    return sum(is_everyday(mark, encoding) for mark in marks) > 0.8 * len(marks)


def is_everyday(mark: str, encoding: str) -> bool:
    if encoding in EVERYDAY:
        older, last = EVERYDAY[encoding]
        code = mark.encode(older, errors="ignore")
        return len(code) == 2 and code[0] <= last
    is_letter = unicodedata.category(mark)[0] in "LM"
    return mark in PUNCTUATION or (is_letter and "LATIN" not in unicodedata.name(mark, ""))
