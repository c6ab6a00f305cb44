"""Storiez's part of a game's record."""

from lobby.engine.contract import Json, Texts

from .state import Round, State


def record(state: State, texts: Texts) -> Json:
    return {"rounds": [round_record(round, texts) for round in state.history]}


def round_record(round: Round, texts: Texts) -> Json:
    return {
        "first": round.pile[0].seat,
        "theme_card": round.theme_card,
        "theme": None if round.theme_card is None else texts(round.theme) or "",
        "passages": [
            {"seat": passage.seat, "card": passage.card, "text": texts(passage.text) or ""}
            for passage in round.pile
        ],
        "challenger": round.challenger,
        "named": list(round.named),
        "recalled": round.recalled,
        "rewards": [{"seat": reward.seat, "card": reward.card} for reward in round.rewards],
    }
