"""A bot's move at each stage."""

from random import Random

from lobby.engine.bots import Plan, Sight
from lobby.engine.picks import most_named
from storiez.rules.moves import Announce, Cover, EndStory, HandIn, Name, StartTimer, TurnCard, Write
from storiez.rules.state import SUBJECT, Stage
from storiez.rules.views import View

from . import memory, timing, writing
from .hero import hero_of

SHORTEST_STORY = 4
# Each card from there on adds this to the chance of ending, which is certain at ten.
URGE_TO_END = 0.15


def plan(sight: Sight, rng: Random) -> Plan:
    view: View = sight.view
    offers = view.offers
    if "cover" in offers:
        return Plan(Cover(offers["cover"]))
    if "start" in offers:
        return Plan(StartTimer(offers["start"]))
    match view.stage:
        case Stage.THEME:
            assert view.theme_card is not None
            text = writing.announcement(sight.cards[view.theme_card], rng, sight.language)
            return Plan(Announce(offers["announce"]), text)
        case Stage.TURN if "turn" in offers and not ends_story(sight, rng):
            return Plan(TurnCard(offers["turn"]))
        case Stage.TURN:
            return Plan(EndStory(offers["end"]))
        case Stage.PASSAGE:
            assert view.top is not None
            story = f"{view.number}:{view.theme_card}:{view.outlook.scores}"
            subject = sight.cards[view.top]
            text = writing.passage(subject, view.count, story, rng, hero(sight), sight.language)
            return Plan(Write(offers["write"]), text)
        case Stage.RECALL:
            return Plan(Name(offers["name"], card_to_name(sight, rng)))
        case _ if view.my_list and "name" in offers:
            remembered = memory.load(sight.memory).cards[len(view.my_list.cards) :]
            return Plan(Name(offers["name"], next(iter(remembered), None)))
        case _:
            return Plan(HandIn(offers["hand_in"]))


def hero(sight: Sight) -> str | None:
    read = (sight.view.theme, *memory.passages_read(sight.memory))
    texts = (sight.texts.get(text, "") for text in read if text is not None)
    return hero_of(texts, (card.name for card in sight.cards.values()), sight.language)


def ends_story(sight: Sight, rng: Random) -> bool:
    view: View = sight.view
    people = timing.present(view, range(len(view.outlook.presence))) - sight.bots
    if not people.issubset(memory.load(sight.memory).had_a_go):
        return False
    return rng.random() < URGE_TO_END * (view.count - SHORTEST_STORY + 1)


def card_to_name(sight: Sight, rng: Random) -> int:
    view: View = sight.view
    if (followed := timing.card_to_follow(view, sight.bots)) is not None:
        return followed
    to_come = memory.load(sight.memory).cards[len(view.turned) :]
    # Stuck for a card, it goes along with another bot, or skips ahead, or makes a wild guess.
    for card in (*to_come[:1], *most_named(pick.card for pick in view.proposals), *to_come[1:]):
        if card is not None:
            return card
    subjects = (card for card, words in sight.cards.items() if words.kind == SUBJECT)
    return rng.choice(sorted(set(subjects) - set(view.turned)))
