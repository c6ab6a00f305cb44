"""Finds the hero of a tale: the first person whom it names."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from .writing import lines

SENTENCE_END = re.compile(r"[.!?:“”„«»—\"\n]+")
WORD = re.compile(r"[^\W\d_]+")
LONGEST_NAME = 20
INTRODUCES = re.compile(r"called|named")
# What a person does next. A capital alone could be a place, or the start of a sentence.
VERB = re.compile(r"was|had|went|woke|found|said|saw|took|set|ran|met|lost|[a-z]{3,}ed")
BEFORE_A_THING = re.compile(r"an?|the|in|on|at|to|from|of|near|into", re.IGNORECASE)
NOT_A_NAME = re.compile(
    r"(?:Any|Every|No|Some)(?:body|one|thing)|Th(?:at|en|ere|ese|ey|ings|is|ose)|\w+day|All|And"
    r"|Both|But|He|Here|I|It|Life|Night|None|One|People|She|The|Time|We|What|Who|You"
)


@cache
def patterns_for(language: str) -> tuple[re.Pattern[str], ...]:
    """Another language has these four in its lines.toml."""
    if not (own := lines(language).get("finding_a_hero")):
        return INTRODUCES, VERB, BEFORE_A_THING, NOT_A_NAME
    return (
        re.compile(own["introduces"]),
        re.compile(own["verb"]),
        re.compile(own["before_a_thing"], re.IGNORECASE),
        re.compile(own["not_a_name"]),
    )


def names_in(text: str, language: str = "en") -> Iterator[str]:
    introduces, verb, before_a_thing, not_a_name = patterns_for(language)
    for sentence in SENTENCE_END.split(text):
        words = ["", *WORD.findall(sentence), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            could_be = (
                word.istitle() and len(word) <= LONGEST_NAME and not not_a_name.fullmatch(word)
            )
            acts = verb.fullmatch(after) and not before_a_thing.fullmatch(before)
            if could_be and (acts or introduces.fullmatch(before)):
                yield word


def hero_of(texts: Iterable[str], card_names: Iterable[str], language: str = "en") -> str | None:
    """The first name in these texts. A card's name is none, since the card may be covered."""
    cards = {
        word + plural
        for name in card_names
        for word in name.casefold().split()
        for plural in ("", "s")
    }
    names = (name for text in texts for name in names_in(text, language))
    return next((name for name in names if name.casefold() not in cards), None)
