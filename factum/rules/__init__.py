"""The rules of Factum, as pure functions."""

from lobby.engine.contract import Rules

from . import cards, improvise, moves, play, record, roles, state, views

RULES: Rules[state.State, moves.AnyMove] = Rules(
    state_type=state.State,
    move_type=moves.AnyMove,
    min_players=state.MIN_PLAYERS,
    max_players=state.MAX_PLAYERS,
    cards_needed=cards.cards_needed,
    full_deck={"": 100},
    endings=tuple(state.Ending),
    start=play.start,
    apply=play.apply,
    handle=play.handle,
    expire=play.expire,
    timers=roles.timers,
    waiting=roles.waiting,
    view=views.view,
    chapters=views.chapters,
    chapter_count=lambda state: len(state.history),
    record=record.record,
    improvise=improvise.improvise,
)
