"""Factum's part of a game's record."""

from lobby.engine.contract import Json, Texts

from .state import State, Turn


def record(state: State, texts: Texts) -> Json:
    return {
        "target": state.options.target,
        "ending": str(state.options.ending),
        "turns": [turn_record(turn, texts, len(state.scores)) for turn in state.history],
    }


def turn_record(turn: Turn, texts: Texts, players: int) -> Json:
    return {
        "storyteller": turn.storyteller,
        "judge": turn.judge,
        "story": texts(turn.story) or "",
        "storyteller_team": list(turn.storyteller_team),
        "judge_team": list(turn.judge_team),
        "guessing": str(turn.guessing),
        "story_card": turn.story_card,
        "table": [{"card": laid.card, "seat": laid.seat} for laid in turn.table],
        "guesses": [{"seat": guess.seat, "card": guess.card} for guess in turn.guesses],
        "chosen": turn.chosen,
        "ballot": turn.tally and {"new": turn.tally.new, "reigning": turn.tally.reigning},
        "scores": [*turn.scores, *[0] * (players - len(turn.scores))],  # latecomers had none
    }
