"""What each seat, or an onlooker, may know. A covered card is in no view but for catching up."""

from lobby.engine.values import Pick, Value
from lobby.engine.view import BaseView, Chapter, Chat, outlook

from . import roles
from .state import TELLING, Cut, Options, Passage, RecallList, Round, Stage, State


class Tale(Chapter, frozen=True, kw_only=True):
    theme_card: int | None
    theme: int | None
    passages: tuple[Passage, ...]
    challenger: int | None
    named: tuple[int | None, ...]
    recalled: bool
    rewards: tuple[Pick, ...]
    cut: Cut | None = None
    by_turns: bool = False
    namer: int | None = None  # taking turns: whose the last answer was
    recallers: tuple[int, ...] = ()

    @property
    def texts(self) -> tuple[int | None, ...]:
        return (self.theme, *(passage.text for passage in self.passages))

    @property
    def cards(self) -> tuple[int | None, ...]:
        return (self.theme_card, *(passage.card for passage in self.passages))


class Latest(Value, frozen=True):
    """The latest passage, without its card, which may be covered."""

    seat: int
    text: int


class CatchUp(Value, frozen=True):
    place: int
    passage: Passage


class View(BaseView, frozen=True, kw_only=True):
    options: Options
    number: int
    stage: Stage
    active: int
    theme_card: int | None
    theme: int | None
    count: int
    top: int | None
    latest: Latest | None
    catch_up: CatchUp | None
    challenger: int | None
    recallers: tuple[int, ...]
    turned: tuple[int | None, ...]
    proposals: tuple[Pick, ...]
    my_list: RecallList | None
    tale: Tale | None
    flipped: int | None = None

    @property
    def texts(self) -> tuple[int | None, ...]:
        return (
            self.theme,
            self.latest.text if self.latest else None,
            self.catch_up.passage.text if self.catch_up else None,
            *(self.tale.texts if self.tale else ()),
        )

    @property
    def cards(self) -> tuple[int | None, ...]:
        behind = self.catch_up.passage.card if self.catch_up else None
        return (self.theme_card, self.top, behind, self.flipped, *self.turned)


def view(state: State, seat: int | None) -> View:
    round = state.round
    telling = round.stage in TELLING
    catch_up = None
    if seat is not None and roles.cards_behind(state, seat):
        catch_up = CatchUp(round.seen[seat] + 1, round.pile[round.seen[seat]])
    pile_open = telling and not catch_up
    shows_tale = state.history and (telling or state.over)
    return View(
        outlook=outlook(state, seat, state.scores, roles.waiting(state)),
        offers=roles.offers(state, seat),
        timer=timer_of(state, seat),
        chat=chat_of(state, seat),
        options=state.options,
        number=round.number,
        stage=round.stage,
        active=round.active,
        theme_card=round.theme_card,
        theme=round.theme,
        count=len(round.pile),
        top=round.pile[-1].card if pile_open and round.pile else None,
        latest=latest_passage(round) if pile_open else None,
        catch_up=catch_up,
        challenger=round.challenger,
        recallers=round.recallers,
        turned=round.named,
        proposals=round.proposals,
        my_list=round.list_of(seat),
        tale=tale_of(state.history[-1], state.options.taking_turns) if shows_tale else None,
        flipped=round.cards[len(round.named)] if round.flipped else None,
    )


def latest_passage(round: Round) -> Latest | None:
    written = (Latest(p.seat, p.text) for p in reversed(round.pile) if p.text is not None)
    return next(written, None)


def timer_of(state: State, seat: int | None) -> str | None:
    if seat is not None and not state.over and seat in roles.listing(state.round):
        return roles.list_timer(state, seat).key
    timer = roles.table_timer(state)
    return timer.key if timer else None


def chat_of(state: State, seat: int | None) -> Chat:
    round = state.round
    if state.over or round.stage in TELLING:
        return Chat(topic=round.step("story"))
    silence = None
    if round.stage is Stage.LISTS or state.options.taking_turns:
        silence = "closed"
    elif seat == round.challenger:
        silence = "challenger"
    return Chat(silence, topic=round.step("recall"), hidden_topic=round.step("story"))


def tale_of(round: Round, by_turns: bool = False) -> Tale:
    namer = round.asked if round.stage is Stage.LISTS else round.active
    return Tale(
        number=round.number,
        theme_card=round.theme_card,
        theme=round.theme,
        passages=round.pile,
        challenger=round.challenger,
        named=round.named,
        recalled=round.recalled,
        rewards=round.rewards,
        cut=round.cut,
        by_turns=by_turns,
        namer=namer if by_turns else None,
        recallers=round.recallers,
    )


def chapters(state: State) -> list[Tale]:
    return [tale_of(round, state.options.taking_turns) for round in state.history]
