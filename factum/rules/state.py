"""The nouns of Factum."""

from enum import StrEnum

from lobby.engine.state import BaseState
from lobby.engine.values import Pick, Value

MIN_PLAYERS, MAX_PLAYERS = 4, 12
MIN_TARGET, DEFAULT_TARGET, MAX_TARGET = 5, 15, 30
HAND_SIZE = 5
SPARE_CARDS = 10
TABLE_SIZE = 5
TITLE_POINTS = 3


class Stage(StrEnum):
    VOLUNTEER = "volunteer"
    TELL = "tell"
    JUDGE = "judge"
    CHOOSE = "choose"
    ADD = "add"
    GUESS = "guess"
    BALLOT = "ballot"


class Ending(StrEnum):
    TARGET = "target"
    EVERYONE = "everyone"


class Side(StrEnum):
    STORYTELLER = "storyteller"
    JUDGE = "judge"

    @property
    def other(self) -> "Side":
        return Side.JUDGE if self is Side.STORYTELLER else Side.STORYTELLER


class Choice(StrEnum):
    NEW = "new"
    REIGNING = "reigning"


class Reason(StrEnum):
    TEAM = "team"
    CAPTAIN = "captain"
    DECOY = "decoy"
    TITLE_WON = "title_won"
    TITLE_KEPT = "title_kept"
    TITLE_LOST = "title_lost"


class Void(StrEnum):
    UNTOLD = "untold"
    NO_JUDGE = "no_judge"
    NO_GUESSER = "no_guesser"


class Options(Value, frozen=True):
    target: int = DEFAULT_TARGET
    ending: Ending = Ending.TARGET


class Laid(Value, frozen=True):
    card: int
    seat: int | None  # None is from the deck


class Ballot(Value, frozen=True):
    seat: int
    choice: Choice


class Award(Value, frozen=True):
    seat: int
    reason: Reason
    points: int


class Title(Value, frozen=True):
    teller: int
    story: int | None
    paid: bool


class Tally(Value, frozen=True):
    new: int
    reigning: int
    holder: int  # who held the title before this ballot


class Prepared(Value, frozen=True):
    seat: int
    story: int
    card: int | None  # None keeps the story as a draft


class Call(Value, frozen=True):
    """Who is called on to volunteer, and who has been so far, the latest last."""

    seat: int | None = None
    asked: tuple[int, ...] = ()


class Turn(Value, frozen=True, kw_only=True):
    storyteller: int
    story_card: int
    storyteller_team: tuple[int, ...]
    judge_team: tuple[int, ...]
    story: int | None = None
    judge: int | None = None
    guessing: Side | None = None
    aside: tuple[Pick, ...] = ()
    added: tuple[Pick, ...] = ()
    table: tuple[Laid, ...] = ()
    guesses: tuple[Pick, ...] = ()
    chosen: int | None = None
    ballots: tuple[Ballot, ...] = ()
    tally: Tally | None = None
    awards: tuple[Award, ...] = ()
    scores: tuple[int, ...] = ()

    def team(self, side: Side) -> tuple[int, ...]:
        return self.storyteller_team if side is Side.STORYTELLER else self.judge_team

    def captain(self, side: Side) -> int | None:
        return self.storyteller if side is Side.STORYTELLER else self.judge

    @property
    def captains(self) -> tuple[int, ...]:
        return (self.storyteller,) if self.judge is None else (self.storyteller, self.judge)

    @property
    def confusers(self) -> tuple[int, ...]:
        return self.team(self.guessing.other) if self.guessing else ()

    @property
    def guessers(self) -> tuple[int, ...]:
        team = self.team(self.guessing) if self.guessing else ()
        return tuple(seat for seat in team if seat not in self.captains)

    @property
    def played(self) -> tuple[Laid, ...]:
        """The cards that have left hands or the deck in this turn."""
        added = (Laid(pick.card, pick.seat) for pick in self.added)
        return self.table or (Laid(self.story_card, self.storyteller), *added)


class State(BaseState, frozen=True, kw_only=True):
    options: Options
    deck: tuple[int, ...]
    discards: tuple[int, ...] = ()
    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    attempt: int = 1  # counts void turns too, so that no two turns share a step
    stage: Stage = Stage.VOLUNTEER
    extra_periods: int = 0
    call: Call = Call()
    barred: tuple[int, ...] = ()
    voided: Void | None = None
    current: Turn | None = None
    title: Title | None = None
    prepared: tuple[Prepared, ...] = ()
    history: tuple[Turn, ...] = ()

    @property
    def step(self) -> str:
        return str(self.attempt)

    @property
    def turn(self) -> Turn:
        assert self.current is not None, "No one has volunteered yet."
        return self.current

    def with_turn(self, **changes: object) -> "State":
        return self.but(current=self.turn.but(**changes))

    def at(self, stage: Stage) -> "State":
        return self.but(stage=stage, extra_periods=0)

    def stories_told(self, seat: int) -> int:
        return sum(turn.storyteller == seat for turn in self.history)

    def prepared_by(self, seat: int | None) -> Prepared | None:
        return next((story for story in self.prepared if story.seat == seat), None)

    def prepared_by_others(self, seat: int) -> tuple[Prepared, ...]:
        return tuple(story for story in self.prepared if story.seat != seat)
