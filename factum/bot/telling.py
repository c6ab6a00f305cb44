"""Which story to tell.

A bot's memory is made from views, which hold no text. So the story for a card follows from what the
whole table saw, and each bot can work out which stories the others have used.
"""

from collections.abc import Collection
from random import Random

from factum.rules.views import View
from lobby.engine.bots import CardWords, Sight
from lobby.engine.contract import Json

from . import files, meaning

GOOD_FIT = 0.2
SHORTLIST = 3


def remember(memory: Json, view: View, rng: Random) -> Json:
    """Keep each revealed turn as its number, its storyteller and their card."""
    turns, shown = memory.get("turns", []), view.reveal
    if shown is None or (turns and turns[-1][0] == shown.number):
        return memory
    return {"turns": [*turns, [shown.number, shown.cast.storyteller, shown.story_card]]}


def own_stories(card: CardWords, language: str = "en") -> list[str]:
    slug = meaning.starter_slug(card.name, card.description, language)
    return list(files.table("stories", language)["cards"].get(slug, ()))


def passed_over(told: Collection[str], language: str = "en") -> set[str]:
    """The stories that have been told or, until one has, those that are too heavy to open with."""
    heavy, stories = files.table("stories")["heavy"], files.table("stories", language)["cards"]
    return set(told) or {story for slug in heavy for story in stories[slug]}


def choices(card: CardWords, told: Collection[str], language: str = "en") -> list[str]:
    """The most suitable stories that are still untold, while any is."""
    bank = files.table("stories", language)

    def untold(stories: list[str]) -> list[str]:
        return [story for story in stories if story not in told]

    if own := untold(own_stories(card, language)):
        return own
    others = untold([story for stories in bank["cards"].values() for story in stories])
    fitting = [story for story in others if meaning.fit(story, card, language) >= GOOD_FIT]
    fitting.sort(key=lambda story: -meaning.fit(story, card, language))
    return fitting[:SHORTLIST] or untold(bank["general"]) or others or list(bank["general"])


def story_in_turn(sight: Sight, number: int, teller: int, card: int, told: Collection[str]) -> str:
    language = files.spoken(sight.language)
    stories = choices(sight.cards[card], passed_over(told, language), language)
    return Random(f"{number}:{teller}:{card}").choice(stories)


def told_by_bots(sight: Sight) -> set[str]:
    told: set[str] = set()
    for number, teller, card in sight.memory.get("turns", []):
        if teller in sight.bots:
            told.add(story_in_turn(sight, number, teller, card, told))
    return told


def story_for(sight: Sight, card: int) -> str:
    view = sight.view
    return story_in_turn(sight, view.number, view.outlook.seat, card, told_by_bots(sight))


def card_to_tell(sight: Sight, rng: Random) -> int:
    """Any card in hand, but one with an untold story of its own if there is one."""
    language = files.spoken(sight.language)
    told = passed_over(told_by_bots(sight), language)
    hand: tuple[int, ...] = sight.view.hand
    with_a_story = [c for c in hand if set(own_stories(sight.cards[c], language)) - told]
    return rng.choice(with_a_story or hand)
