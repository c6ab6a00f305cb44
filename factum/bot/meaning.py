"""How well a story fits a card, from the words and feelings of each. It knows no story by heart."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from math import hypot, sqrt

from lobby.engine.bots import CardWords

from . import files, words

#: The weight of each idea and keyword, scaled to length 1.
Meaning = Mapping[str, float]

SECTION_WEIGHTS = {"feelings": 1.0, "settings": 0.6}
KEYWORD_WEIGHT = 0.3
# What a starter card's picture shows counts for less than what it is about.
PICTURE_WEIGHT = 0.35
FIRST_LABEL_WEIGHT = 1.5


@cache
def idea_weights() -> dict[str, float]:
    sections = files.table("lexicon")
    return {idea: SECTION_WEIGHTS[name] for name, ideas in sections.items() for idea in ideas}


@cache
def ideas_by_term() -> dict[str, set[str]]:
    found = defaultdict(set)
    for section in files.table("lexicon").values():
        for idea, signals in section.items():
            for signal in signals.split():
                found[words.phrase(signal)].add(idea)
    return dict(found)


def ideas_in(text: str) -> dict[str, float]:
    hits = Counter(idea for term in words.terms(text) for idea in ideas_by_term().get(term, ()))
    return {idea: idea_weights()[idea] * sqrt(count) for idea, count in hits.items()}


def with_keywords(ideas: Mapping[str, float], text: str) -> Meaning:
    weights = {**ideas, **{f"'{word}": KEYWORD_WEIGHT for word in words.keywords(text)}}
    # Sorted, so that sums round alike in every process and all bots rank stories alike.
    ordered = sorted(weights.items())
    length = hypot(*(weight for _, weight in ordered))
    return {key: weight / length for key, weight in ordered}


@lru_cache(maxsize=1024)
def of_story(text: str) -> Meaning:
    return with_keywords(ideas_in(text), text)


@cache
def starter_slugs() -> dict[str, str]:
    return {
        words.phrase(text): card.slug
        for card in files.starter_cards()
        for text in (card.name, card.description)
    }


@lru_cache(maxsize=2048)
def starter_slug(name: str, description: str) -> str | None:
    """The starter card that has this description or, failing that, this name."""
    slugs = starter_slugs()
    return slugs.get(words.phrase(description)) or slugs.get(words.phrase(name))


@lru_cache(maxsize=2048)
def of_card(name: str, description: str) -> Meaning:
    text = f"{name}. {description}"
    ideas = ideas_in(text)
    labels = files.table("cards").get(starter_slug(name, description) or "", "").split()
    if labels:
        ideas = {idea: weight * PICTURE_WEIGHT for idea, weight in ideas.items()}
    for place, idea in enumerate(labels):
        weight = idea_weights()[idea] * (FIRST_LABEL_WEIGHT if place == 0 else 1)
        ideas[idea] = ideas.get(idea, 0) + weight
    return with_keywords(ideas, text)


def fit(story: str, card: CardWords) -> float:
    """From 0, with nothing in common, to 1."""
    told = of_story(story)
    shown = of_card(card.name, card.description)
    return sum(weight * told.get(key, 0) for key, weight in shown.items())
