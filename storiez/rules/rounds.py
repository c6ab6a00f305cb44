"""How a round begins, and how it is paid for at its end."""

from random import Random

from lobby.engine.values import Pace, Pick, put, shuffled

from .state import CHALLENGER_REWARDS, REWARDS_TO_WIN, Round, Stage, State


def new_round(number: int, pace: Pace, first: int, players: int, theme: int | None) -> Round:
    stage = Stage.TURN if theme is None else Stage.THEME
    seen = (0,) * players
    return Round(number=number, pace=pace, stage=stage, active=first, theme_card=theme, seen=seen)


def end_round(state: State, named: tuple[int | None, ...], rng: Random) -> State:
    round = state.round.but(named=named, proposals=(), lists=())
    assert round.challenger is not None
    earners = round.recallers if round.recalled else (round.challenger,) * CHALLENGER_REWARDS
    paid = [seat for seat in earners if not state.roster.is_gone(seat)]
    cards = shuffled(round.cards, rng) + state.subjects
    prizes = tuple(Pick(seat, card) for seat, card in zip(paid, cards, strict=False))

    rewards = state.rewards
    for prize in prizes:
        rewards = put(rewards, prize.seat, (*rewards[prize.seat], prize.card))
    state = state.but(
        rewards=rewards,
        subjects=shuffled(cards if state.rewards_stay else cards[len(prizes) :], rng),
        history=(*state.history, round.but(rewards=prizes)),
    )
    winners = tuple(s for s in state.roster.contenders if state.scores[s] >= REWARDS_TO_WIN)
    if state.last_turn and not winners:
        winners = state.leaders(state.scores)
    return next_round(state, round.challenger, rng).but(winners=winners or None)


def next_round(state: State, first: int, rng: Random) -> State:
    themes, used = state.themes, state.used_themes
    if (last := state.round.theme_card) is not None:
        if themes:
            used = (*used, last)
        else:
            # The Theme just played goes in below the top, so that the next one is new.
            rest = shuffled(used, rng)
            themes, used = rest[:1] + shuffled((*rest[1:], last), rng), ()
    theme = themes[0] if themes else None
    round = new_round(state.round.number + 1, state.pace, first, len(state.rewards), theme)
    return state.but(round=round, themes=themes[1:], used_themes=used)
