"""A table's short code, to read out on a call."""

from django.utils.crypto import get_random_string

from lobby.games.models import Game

# No vowels, so that no code spells a word, and nothing that looks like something else.
ALPHABET = "BCDFGHJKMNPQRTVWXY3469"
LENGTH = 6


def new_code() -> str:
    while Game.objects.filter(code=(code := get_random_string(LENGTH, ALPHABET))).exists():
        pass
    return code


def game_with_code(typed: str) -> Game | None:
    return Game.objects.filter(code="".join(filter(str.isalnum, typed.upper()))).first()
