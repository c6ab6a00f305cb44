"""How cards travel between deck, hands, table and discards."""

from random import Random

from lobby.engine.picks import repick
from lobby.engine.values import IllegalMove, put, shuffled, without

from .state import HAND_SIZE, SPARE_CARDS, TABLE_SIZE, Laid, State

# Enough to fill any table from the deck.
DECK_RESERVE = TABLE_SIZE - 1


def cards_needed(players: int) -> dict[str, int]:
    return {"": HAND_SIZE * players + SPARE_CARDS}


def check_in_hand(state: State, seat: int, card: int | None) -> None:
    if card not in state.hands[seat]:
        raise IllegalMove("not_in_hand")


def take_from_hand(state: State, seat: int, card: int) -> State:
    check_in_hand(state, seat, card)
    prepared = tuple(
        story.but(card=None) if story.card == card else story for story in state.prepared
    )
    hands = put(state.hands, seat, without(state.hands[seat], card))
    return state.but(hands=hands, prepared=prepared)


def add_card(state: State, seat: int, card: int) -> State:
    return take_from_hand(state, seat, card).with_turn(added=repick(state.turn.added, seat, card))


def lay_table(state: State, rng: Random) -> State:
    played = state.turn.played
    short = max(0, TABLE_SIZE - len(played))
    table = shuffled((*played, *(Laid(card, None) for card in state.deck[:short])), rng)
    return state.but(deck=state.deck[short:]).with_turn(table=table)


def return_played_cards(state: State) -> State:
    for laid in state.turn.played:
        if laid.seat is None or state.roster.is_gone(laid.seat):
            state = state.but(discards=(*state.discards, laid.card))
        else:
            state = state.but(
                hands=put(state.hands, laid.seat, (*state.hands[laid.seat], laid.card))
            )
    return state


def count_cards(state: State) -> int:
    played = state.turn.played if state.current else ()
    return sum(map(len, (state.deck, state.discards, played, *state.hands)))


def discard_hand(state: State, seat: int) -> State:
    if state.current:
        state = state.with_turn(aside=repick(state.turn.aside, seat, None))
    return state.but(
        discards=state.discards + state.hands[seat],
        hands=put(state.hands, seat, ()),
        prepared=state.prepared_by_others(seat),
    )


def fill_hands(state: State, rng: Random) -> State:
    deck, discards, hands = state.deck, state.discards, state.hands
    wanted = sum(HAND_SIZE - len(hands[seat]) for seat in state.roster.contenders)
    if len(deck) - wanted < DECK_RESERVE:
        deck, discards = shuffled(deck + discards, rng), ()
    for seat in state.roster.contenders:
        short = HAND_SIZE - len(hands[seat])
        hands, deck = put(hands, seat, hands[seat] + deck[:short]), deck[short:]
    return state.but(deck=deck, discards=discards, hands=hands)
