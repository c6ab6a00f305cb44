"""How many days a correspondence game takes, with and without moves ahead of time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from statistics import mean, median

from accounts.models import User
from lobby.engine.events import Back
from lobby.engine.log import Happened, Played
from lobby.engine.simulator import numbered_deck
from lobby.engine.values import Pace, Setup

from ..rules import RULES, roles
from ..rules.improvise import improvise
from ..rules.moves import ANY_TURN, Add, AnyMove, Claim, Guess, Prepare, Vote
from ..rules.state import Choice, Stage, State
from ._slow_table import SlowTable

GAMES = 300
PLAYERS = 6
VISITS_A_DAY = 3
FIRST_HOUR, LAST_HOUR = 8, 23
DAY = timedelta(days=1)
PERIOD = 2 * DAY
START = datetime(2030, 6, 3, 12, tzinfo=UTC)
SETUP = Setup(PLAYERS, Pace.CORRESPONDENCE, numbered_deck(RULES.full_deck))
STORY = 1  # the rules see only a story's id
CHANCE_OF_RIGHT_GUESS = 0.5


@dataclass(frozen=True)
class Habits:
    moves_ahead: bool
    #: The chance that a guesser who finds a teammate's vote on the table goes along with it.
    follows: float = 0.5


def visits(seed: str) -> Iterator[tuple[datetime, int]]:
    chance = Random(f"visits:{seed}")
    for day in count():
        midnight = START.replace(hour=0) + day * DAY
        today = [
            (midnight + timedelta(hours=chance.uniform(FIRST_HOUR, LAST_HOUR)), seat)
            for seat in range(PLAYERS)
            for _ in range(VISITS_A_DAY)
        ]
        yield from sorted(visit for visit in today if visit[0] >= START)


def guess(state: State, seat: int, habits: Habits, chance: Random) -> int:
    turn = state.turn
    others = [vote.card for vote in turn.guesses if vote.seat != seat]
    if others and chance.random() < habits.follows:
        return chance.choice(others)
    if chance.random() < CHANCE_OF_RIGHT_GUESS:
        return turn.story_card
    return chance.choice([laid.card for laid in turn.table if laid.card != turn.story_card])


def awaited_move(state: State, seat: int, habits: Habits, chance: Random) -> AnyMove:
    if state.stage is Stage.VOLUNTEER:  # the page takes a claim and its story together
        return Claim(state.step, chance.choice(state.hands[seat]), STORY)
    if state.stage is Stage.GUESS:
        return Guess(state.step, guess(state, seat, habits, chance))
    return improvise(state, seat, STORY, chance)


def move_ahead(state: State, seat: int, chance: Random) -> AnyMove | None:
    offers, hand, ready = roles.offers(state, seat), state.hands[seat], state.prepared_by(seat)
    if "vote" in offers and seat in roles.undecided_voters(state):
        return Vote(state.step, chance.choice(list(Choice)))
    if "add" in offers and all(pick.seat != seat for pick in state.turn.aside):
        spare = [card for card in hand if not ready or card != ready.card]
        return Add(state.step, chance.choice(spare))
    if "prepare" in offers and not (ready and ready.card):
        return Prepare(ANY_TURN, chance.choice(hand), STORY)
    return None


def visit(table: SlowTable, seat: int, habits: Habits, chance: Random) -> None:
    if not table.state.roster.is_present(seat):
        table.record(Happened(Back(seat)))
    if roles.is_split(table.state) and seat in roles.guessers(table.state):  # they give way
        other = next(vote.card for vote in table.state.turn.guesses if vote.seat != seat)
        table.record(Played(seat, Guess(table.state.step, other)))
    while not (state := table.state).over:
        if any(wait.seat == seat and wait.what != "split" for wait in RULES.waiting(state)):
            table.record(Played(seat, awaited_move(state, seat, habits, chance)))
        elif habits.moves_ahead and (move := move_ahead(state, seat, chance)):
            table.record(Played(seat, move))
        else:
            return


def play(seed: str, habits: Habits, setup: Setup = SETUP, period: timedelta = PERIOD) -> SlowTable:
    table = SlowTable(setup, seed, START, period, User().nights)
    chance = Random(f"players:{seed}")
    for moment, seat in visits(seed):
        table.run_until(moment)
        if table.state.over:
            break
        visit(table, seat, habits, chance)
    table.run_until(table.now + DAY)  # for the last mails
    return table


def days_of(table: SlowTable) -> float:
    return (table.log[-1][0] - START) / DAY


def mail_rate(tables: list[SlowTable]) -> float:
    return round(mean(len(table.mails) / PLAYERS / days_of(table) for table in tables), 2)


def measure(games: int = GAMES, follows: float = Habits.follows) -> dict[str, float]:
    plain, ahead = (
        [play(str(seed), Habits(moves_ahead, follows)) for seed in range(games)]
        for moves_ahead in (False, True)
    )
    days_plain, days_ahead = median(map(days_of, plain)), median(map(days_of, ahead))
    return {
        "games": games,
        "days_plain": round(days_plain, 1),
        "days_ahead": round(days_ahead, 1),
        "ratio": round(days_ahead / days_plain, 3),
        "mails_per_player_per_day": mail_rate(ahead),
        "mails_per_player_per_day_plain": mail_rate(plain),
        "turns": median(len(table.state.history) for table in plain + ahead),
    }
