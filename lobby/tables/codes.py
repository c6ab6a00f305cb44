"""A table's short code, to read out on a call."""

from django.urls import reverse
from django.utils.crypto import get_random_string

from accounts.hooks import Hook
from lobby.games.models import Game

# No vowels, so that no code spells a word, and nothing that looks like something else.
ALPHABET = "BCDFGHJKMNPQRTVWXY3469"
LENGTH = 6

#: The path of the invitation that has this code, if that is not a table's.
other_codes: Hook[[str], str | None] = Hook()


def new_code() -> str:
    while path_for(code := get_random_string(LENGTH, ALPHABET)):
        pass
    return code


def tidied(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper()))


def game_with_code(typed: str) -> Game | None:
    return Game.objects.filter(code=tidied(typed)).first()


def path_for(typed: str) -> str | None:
    """The invitation that a code leads to."""
    if game := game_with_code(typed):
        return reverse("invitation", args=[game.invitation])
    return next(filter(None, other_codes(tidied(typed))), None)
