"""The reader of English, whose lexicon is made for these stems."""

import re

from .reading import Reader

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
ENDING = re.compile(r"(?<=...)(?:ing|(?<!e)ed|ly|e)$")
SHORT = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
DOUBLED = re.compile(r"([^aeiouls])\1$")
NEGATION = re.compile(r"not|never|.+n't")
# These would lose an ending and be taken for another word.
WHOLE = frozenset({"early", "evening", "hardly", "lately", "lovely", "news", "spring", "wedding"})
COMMON = re.compile(
    r"a|an|the|and|but|or|so|as|if|of|to|in|on|at|by|for|from|with|into|over|under|up|down|out|off"
    r"|i|me|my|we|us|our|you|he|him|his|she|her|it|its|they|them|their|that|this|who|which|while"
    r"|is|are|was|were|be|been|has|have|had|when|then|there|one|two|all|no|not|man|woman|person"
)


def stem(word: str) -> str:
    word = word.removesuffix("'s")
    if word in WHOLE:
        return word
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    root = ENDING.sub("", word)
    if word.endswith("ly") and root != word:
        return stem(root)
    # One short syllable keeps its e, so that "scared" is "scare" and not "scar".
    if root != word and SHORT.fullmatch(root):
        return f"{root}e"
    return DOUBLED.sub(r"\1", root)


def split(text: str) -> list[str]:
    return WORD.findall(text.casefold().replace("’", "'"))


ENGLISH = Reader(split, stem, COMMON.fullmatch, NEGATION.fullmatch)


def phrase(text: str) -> str:
    return ENGLISH.phrase(text)


def terms(text: str) -> set[str]:
    return ENGLISH.terms(text)


def keywords(text: str) -> set[str]:
    return ENGLISH.keywords(text)
