"""Factum, for the properties that every game must have. See tests/lobby/engine/chaos.py."""

from factum.rules import moves
from factum.rules.state import Ballot, Choice, Laid, Prepared, Side, Stage
from lobby.engine.values import Pick, shuffled

OPTIONS = [
    {"target": target, "ending": ending}
    for target in (5, 15, 30)
    for ending in ("target", "everyone")
]


def decks(players):
    return [{"": 5 * players + 10}, {"": 100}]


def cards_in_use(setup):
    return [card.id for card in setup.cards]


def cards_in(state):
    cards = [*state.deck, *state.discards, *sum(state.hands, ())]
    if turn := state.current:
        cards += [turn.story_card, *(pick.card for pick in turn.added)]
        cards += [laid.card for laid in turn.table if laid.seat is None]
    return cards


def any_move(state, seat, kind, step, text, rng):
    hand, told = state.hands[seat], rng.choice([text, None])
    match kind:
        case "claim":
            return moves.Claim(step, rng.choice(hand), told)
        case "tell":
            return moves.Tell(step, told)
        case "more_time":
            return moves.MoreTime(step)
        case "judge":
            return moves.ClaimJudge(step)
        case "choose":
            return moves.Choose(step, rng.choice(list(Side)))
        case "add":
            return moves.Add(step, rng.choice(hand if state.stage is Stage.ADD else [*hand, None]))
        case "guess":
            return moves.Guess(step, rng.choice(state.turn.table).card)
        case "vote":
            return moves.Vote(step, rng.choice([*Choice, None]))
        case "prepare" if rng.random() < 0.1:  # or no one would ever have to volunteer
            story = told if state.prepared_by(seat) else text
            return moves.Prepare(step, rng.choice([*hand, None]), story)


def may_repeat(before, seat, move, after):
    same_turn = before.attempt == after.attempt and not after.over
    match move.kind:
        case "add":
            return same_turn and after.stage in (Stage.JUDGE, Stage.CHOOSE)
        case "guess":
            return same_turn and after.stage is Stage.GUESS
        case "vote":
            return same_turn
        case "prepare":
            story = after.prepared_by(seat)
            return not after.over and story is not None and story.card == move.card
    return False


def is_secret(before, move, after):
    if (before.attempt, before.stage) != (after.attempt, after.stage):
        return False
    return move.kind in ("vote", "prepare") or (move.kind == "add" and before.stage != Stage.ADD)


def scramble(state, seat, rng):
    others = [other for other in state.roster.everyone if other != seat]
    state = swap_unseen_cards(state, seat, others, rng)
    if state.stage is Stage.GUESS:
        state = swap_owners(state, seat, rng)

    def mine(items):
        return tuple(item for item in items if item.seat == seat)

    def some_others():
        return [other for other in others if state.hands[other] and rng.random() < 0.5]

    stories = (Prepared(other, -other - 1, state.hands[other][0]) for other in some_others())
    state = state.but(prepared=(*stories, *mine(state.prepared)))
    if not state.current:
        return state
    aside = (Pick(other, state.hands[other][0]) for other in some_others())
    ballots = (Ballot(other, rng.choice(list(Choice))) for other in some_others())
    return state.with_turn(
        aside=(*aside, *mine(state.turn.aside)), ballots=(*ballots, *mine(state.turn.ballots))
    )


def swap_unseen_cards(state, seat, others, rng):
    turn = state.current
    unseen = [*state.deck, *state.discards, *(c for other in others for c in state.hands[other])]
    if turn and not turn.table:
        unseen += [pick.card for pick in turn.added if pick.seat != seat]
        unseen += [] if seat in (turn.storyteller, turn.judge) else [turn.story_card]
    swap = dict(zip(unseen, shuffled(unseen, rng), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(map(swapped, state.hands))
    state = state.but(deck=swapped(state.deck), discards=swapped(state.discards), hands=hands)
    return with_played_cards_swapped(state, swap) if turn else state


def swap_owners(state, seat, rng):
    turn = state.turn
    known = [pick.card for pick in turn.added if pick.seat == seat]
    known += [turn.story_card] if seat in (turn.storyteller, turn.judge) else []
    unknown = [laid.card for laid in turn.table if laid.card not in known]
    swap = dict(zip(unknown, shuffled(unknown, rng), strict=True))
    owners = {swap.get(laid.card, laid.card): laid.seat for laid in turn.table}
    table = tuple(Laid(laid.card, owners[laid.card]) for laid in turn.table)
    return with_played_cards_swapped(state, swap).with_turn(table=table)


def with_played_cards_swapped(state, swap):
    turn = state.turn
    return state.with_turn(
        story_card=swap.get(turn.story_card, turn.story_card),
        added=tuple(pick.but(card=swap.get(pick.card, pick.card)) for pick in turn.added),
    )
