"""The nouns of Storiez."""

from enum import StrEnum

from lobby.engine.state import BaseState
from lobby.engine.values import Pace, Pick, Value

MIN_PLAYERS, MAX_PLAYERS = 2, 8
MIN_SECONDS, DEFAULT_SECONDS, MAX_SECONDS = 30, 90, 300
REWARDS_TO_WIN = 5
CHALLENGER_REWARDS = 2
SPARE_SUBJECTS = 10
THEME, SUBJECT = "theme", "subject"


class Stage(StrEnum):
    THEME = "theme"
    TURN = "turn"
    PASSAGE = "passage"
    READY = "ready"  # live: the challenger has yet to start the timer
    RECALL = "recall"  # live
    LISTS = "lists"  # correspondence


TELLING = (Stage.THEME, Stage.TURN, Stage.PASSAGE)


class Cut(StrEnum):
    """What ended a passage or a recall early. With none of these, its time ran out."""

    HOST = "host"
    AWAY = "away"
    NO_LIST = "no_list"


class Options(Value, frozen=True):
    taking_turns: bool = False
    themes: bool = True
    seconds: int = DEFAULT_SECONDS
    whole_names: bool = False  # no names are offered while typing
    self_marked: bool = False  # the recallers say a name aloud, turn the card and judge themselves


class Passage(Value, frozen=True):
    seat: int
    card: int
    text: int | None = None
    cut: Cut | None = None


class RecallList(Value, frozen=True):
    """One recaller's private list. It exists from the moment that they start their timer."""

    seat: int
    cards: tuple[int | None, ...] = ()
    edits: int = 0
    handed_in: bool = False


class Round(Value, frozen=True, kw_only=True):
    number: int
    pace: Pace
    stage: Stage
    active: int
    turns: int = 0
    extra_periods: int = 0
    theme_card: int | None
    theme: int | None = None
    pile: tuple[Passage, ...] = ()
    seen: tuple[int, ...]  # by seat: how many cards of the pile are covered for good
    challenger: int | None = None
    recallers: tuple[int, ...] = ()  # in seat order, after the challenger
    named: tuple[int | None, ...] = ()
    proposals: tuple[Pick, ...] = ()
    lists: tuple[RecallList, ...] = ()
    lists_closed: bool = False
    rewards: tuple[Pick, ...] = ()
    cut: Cut | None = None
    asked: int | None = None  # taking turns: whose list gave the last answer
    flipped: bool = False  # self-marked: the next card is face up, and is yet to be marked

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(passage.card for passage in self.pile)

    @property
    def has_begun(self) -> bool:
        announced = self.theme_card is not None and self.stage is not Stage.THEME
        return announced or bool(self.pile)

    @property
    def recalled(self) -> bool:
        return self.named == self.cards

    @property
    def turn_step(self) -> str:
        return f"{self.number}.{self.turns}"

    @property
    def naming_step(self) -> str:
        return self.step(f"card.{len(self.named)}")

    def step(self, part: str | int) -> str:
        return f"{self.number}.{part}"

    def list_of(self, seat: int | None) -> RecallList | None:
        return next((made for made in self.lists if made.seat == seat), None)


class State(BaseState, frozen=True, kw_only=True):
    options: Options
    subjects: tuple[int, ...]
    themes: tuple[int, ...]
    used_themes: tuple[int, ...] = ()
    rewards: tuple[tuple[int, ...], ...]
    rewards_stay: bool = False  # the deck is small, so a card that is won is shuffled back in
    round: Round
    history: tuple[Round, ...] = ()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(cards) for cards in self.rewards)

    def with_round(self, **changes: object) -> "State":
        return self.but(round=self.round.but(**changes))

    def at(self, stage: Stage) -> "State":
        return self.with_round(stage=stage, extra_periods=0)
