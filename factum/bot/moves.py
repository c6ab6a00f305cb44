"""A bot's move at each stage."""

from collections import Counter
from random import Random

from factum.rules.moves import Add, Choose, Claim, ClaimJudge, Guess, Tell, Vote
from factum.rules.state import Choice, Side, Stage
from factum.rules.views import TurnView, View
from lobby.engine.bots import Plan, Sight

from . import choosing, files, telling, timing

FAVOUR_FOR_PEOPLE = 0.75


def plan(sight: Sight, rng: Random) -> Plan:
    view: View = sight.view
    step, turn, language = view.step, view.turn, files.spoken(sight.language)
    if turn is None:
        card = telling.card_to_tell(sight, rng)
        return Plan(Claim(step, card), telling.story_for(sight, card))
    story = "" if turn.story is None else sight.texts.get(turn.story, "")
    match view.stage:
        case Stage.TELL:
            assert turn.story_card is not None
            return Plan(Tell(step), telling.story_for(sight, turn.story_card))
        case Stage.JUDGE:
            return Plan(ClaimJudge(step))
        case Stage.CHOOSE:
            return Plan(Choose(step, side_to_guess(sight, turn, story, rng)))
        case Stage.ADD:
            return Plan(Add(step, choosing.best_fit(story, view.hand, sight.cards, rng, language)))
        case Stage.GUESS:
            guess = timing.card_to_follow(view, turn, sight.bots)
            if guess is None:
                among = cards_to_guess(sight, turn)
                guess = choosing.best_fit(story, among, sight.cards, rng, language)
            return Plan(Guess(step, guess))
        case _:
            return Plan(Vote(step, ballot(view, turn, sight.bots, rng)))


def cards_to_guess(sight: Sight, turn: TurnView) -> list[int]:
    """Any card or, beside people who are split, one that does not settle it for them."""
    peoples = [pick.card for pick in turn.guesses if pick.seat not in sight.bots]
    if not peoples:
        return list(turn.table)
    votes = Counter(pick.card for pick in turn.guesses)
    weakest = min(peoples, key=lambda card: votes[card])
    if 2 * (votes[weakest] + 1) <= len(timing.guessers(sight.view, turn.cast, turn.cast.guessing)):
        return [weakest]
    return [card for card in turn.table if not votes[card]]


def side_to_guess(sight: Sight, turn: TurnView, story: str, rng: Random) -> Side:
    assert turn.story_card is not None
    hand, language = sight.view.hand, files.spoken(sight.language)
    easy = choosing.worth_guessing(story, turn.story_card, hand, sight.cards, rng, language)
    side = Side.JUDGE if easy else Side.STORYTELLER
    # A team with no one present to guess would void the turn.
    return side if timing.guessers(sight.view, turn.cast, side) else side.other


def ballot(view: View, turn: TurnView, bots: frozenset[int], rng: Random) -> Choice:
    assert view.title is not None
    chance_of_new = {
        (False, True): FAVOUR_FOR_PEOPLE,
        (True, False): 1 - FAVOUR_FOR_PEOPLE,
    }.get((turn.cast.storyteller in bots, view.title.teller in bots), 0.5)
    return Choice.NEW if rng.random() < chance_of_new else Choice.REIGNING
