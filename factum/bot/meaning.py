"""How well a story fits a card, from the words and feelings of each. It knows no story by heart."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from math import hypot, sqrt

from lobby.engine.bots import CardWords

from . import files, words
from .reading import Reader, snowball_reader

#: The weight of each idea and keyword, scaled to length 1.
Meaning = Mapping[str, float]

SECTION_WEIGHTS = {"feelings": 1.0, "settings": 0.6}
KEYWORD_WEIGHT = 0.3
# What a starter card's picture shows counts for less than what it is about.
PICTURE_WEIGHT = 0.35
FIRST_LABEL_WEIGHT = 1.5


def reader_of(language: str) -> Reader:
    return words.ENGLISH if language == "en" else snowball_reader(language)


@cache
def idea_weights() -> dict[str, float]:
    sections = files.table("lexicon")
    return {idea: SECTION_WEIGHTS[name] for name, ideas in sections.items() for idea in ideas}


@cache
def ideas_by_term(language: str = "en") -> dict[str, set[str]]:
    found = defaultdict(set)
    for section in SECTION_WEIGHTS:
        for idea, signals in files.table("lexicon", language)[section].items():
            for signal in signals.split():
                found[reader_of(language).phrase(signal)].add(idea)
    return dict(found)


def ideas_in(text: str, language: str = "en") -> dict[str, float]:
    terms, lexicon = reader_of(language).terms(text), ideas_by_term(language)
    hits = Counter(idea for term in terms for idea in lexicon.get(term, ()))
    return {idea: idea_weights()[idea] * sqrt(count) for idea, count in hits.items()}


def with_keywords(ideas: Mapping[str, float], text: str, language: str = "en") -> Meaning:
    keywords = reader_of(language).keywords(text)
    weights = {**ideas, **{f"'{word}": KEYWORD_WEIGHT for word in keywords}}
    # Sorted, so that sums round alike in every process and all bots rank stories alike.
    ordered = sorted(weights.items())
    length = hypot(*(weight for _, weight in ordered))
    return {key: weight / length for key, weight in ordered}


@lru_cache(maxsize=2048)
def of_story(text: str, language: str = "en") -> Meaning:
    return with_keywords(ideas_in(text, language), text, language)


@cache
def starter_slugs(language: str = "en") -> dict[str, str]:
    """By English texts too, which a deck may have alone."""
    return {
        reader_of(language).phrase(text): card.slug
        for card in (*files.starter_cards(), *files.starter_cards(language))
        for text in (card.name, card.description)
    }


@lru_cache(maxsize=2048)
def starter_slug(name: str, description: str, language: str = "en") -> str | None:
    """The starter card that has this description or, failing that, this name."""
    slugs, phrase = starter_slugs(language), reader_of(language).phrase
    return slugs.get(phrase(description)) or slugs.get(phrase(name))


@lru_cache(maxsize=2048)
def of_card(name: str, description: str, language: str = "en") -> Meaning:
    text = f"{name}. {description}"
    ideas = ideas_in(text, language)
    labels = files.table("cards").get(starter_slug(name, description, language) or "", "").split()
    if labels:
        ideas = {idea: weight * PICTURE_WEIGHT for idea, weight in ideas.items()}
    for place, idea in enumerate(labels):
        weight = idea_weights()[idea] * (FIRST_LABEL_WEIGHT if place == 0 else 1)
        ideas[idea] = ideas.get(idea, 0) + weight
    return with_keywords(ideas, text, language)


def fit(story: str, card: CardWords, language: str = "en") -> float:
    """From 0, with nothing in common, to 1."""
    told = of_story(story, language)
    shown = of_card(card.name, card.description, language)
    return sum(weight * told.get(key, 0) for key, weight in shown.items())
