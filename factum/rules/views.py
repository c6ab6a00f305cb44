"""What each seat, or an onlooker, may know."""

from lobby.engine.picks import picked_by
from lobby.engine.values import Pick, Value
from lobby.engine.view import BaseView, Chapter, Chat, outlook

from . import roles
from .state import (
    Award,
    Choice,
    Laid,
    Options,
    Prepared,
    Side,
    Stage,
    State,
    Tally,
    Title,
    Turn,
    Void,
)


class Cast(Value, frozen=True):
    storyteller: int
    judge: int | None
    storyteller_team: tuple[int, ...]
    judge_team: tuple[int, ...]
    guessing: Side | None


class Reveal(Chapter, frozen=True, kw_only=True):
    cast: Cast
    story: int | None
    story_card: int
    table: tuple[Laid, ...]
    guesses: tuple[Pick, ...]
    chosen: int | None
    tally: Tally | None
    awards: tuple[Award, ...]

    @property
    def texts(self) -> tuple[int | None, ...]:
        return (self.story,)

    @property
    def cards(self) -> tuple[int | None, ...]:
        return tuple(laid.card for laid in self.table)


class TurnView(Value, frozen=True, kw_only=True):
    cast: Cast
    story: int | None
    story_card: int | None  # for the captains alone
    have_added: tuple[int, ...]
    table: tuple[int, ...]
    guesses: tuple[Pick, ...]
    split: bool
    my_aside: int | None
    my_added: int | None
    my_ballot: Choice | None


class View(BaseView, frozen=True, kw_only=True):
    options: Options
    number: int
    step: str
    stage: Stage
    called: int | None
    voided: Void | None
    hand: tuple[int, ...]
    my_stories: int
    prepared: Prepared | None
    turn: TurnView | None
    title: Title | None
    reveal: Reveal | None
    volunteers: tuple[int, ...] = ()  # who may claim, while a storyteller is wanted

    @property
    def texts(self) -> tuple[int | None, ...]:
        parts = (self.prepared, self.turn, self.title, self.reveal)
        return tuple(part.story for part in parts if part)

    @property
    def cards(self) -> tuple[int | None, ...]:
        return (*self.hand, self.turn.story_card, *self.turn.table) if self.turn else self.hand


def view(state: State, seat: int | None) -> View:
    waits = roles.waiting(state)
    silent = not state.over and state.stage is Stage.GUESS and seat in state.turn.captains
    has_told = state.stage in roles.STORY_IS_TOLD and state.turn.storyteller == seat
    return View(
        outlook=outlook(state, seat, state.scores, waits, secret=state.stage is Stage.BALLOT),
        offers=roles.offers(state, seat),
        timer=next((timer.key for timer in roles.timers(state)), None),
        chat=Chat(silence="knows_answer" if silent else None),
        options=state.options,
        number=len(state.history) + 1,
        step=state.step,
        stage=state.stage,
        called=state.call.seat,
        voided=state.voided,
        hand=() if seat is None else state.hands[seat],
        my_stories=0 if seat is None else state.stories_told(seat) + has_told,
        prepared=state.prepared_by(seat),
        turn=turn_view(state, seat) if state.current else None,
        title=state.title,
        reveal=latest_reveal(state),
        volunteers=roles.volunteers(state) if state.current is None else (),
    )


def turn_view(state: State, seat: int | None) -> TurnView:
    turn = state.turn
    return TurnView(
        cast=cast_of(turn),
        story=turn.story,
        story_card=turn.story_card if seat in turn.captains else None,
        have_added=tuple(sorted(pick.seat for pick in turn.added)),
        table=tuple(laid.card for laid in turn.table),
        guesses=turn.guesses,
        split=roles.is_split(state),
        my_aside=picked_by(turn.aside, seat),
        my_added=picked_by(turn.added, seat),
        my_ballot=next((ballot.choice for ballot in turn.ballots if ballot.seat == seat), None),
    )


def cast_of(turn: Turn) -> Cast:
    return Cast(turn.storyteller, turn.judge, turn.storyteller_team, turn.judge_team, turn.guessing)


def reveal_of(turn: Turn, number: int) -> Reveal:
    return Reveal(
        number=number,
        cast=cast_of(turn),
        story=turn.story,
        story_card=turn.story_card,
        table=turn.table,
        guesses=turn.guesses,
        chosen=turn.chosen,
        tally=turn.tally,
        awards=turn.awards,
    )


def latest_reveal(state: State) -> Reveal | None:
    if state.stage is Stage.BALLOT:
        return reveal_of(state.turn, len(state.history) + 1)
    return reveal_of(state.history[-1], len(state.history)) if state.history else None


def chapters(state: State) -> list[Reveal]:
    return [reveal_of(turn, number) for number, turn in enumerate(state.history, 1)]
