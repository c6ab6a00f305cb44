"""Tables for the benchmarks that serve the site, each with a whole game worked out beforehand."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from importlib import import_module
from random import Random

import msgspec
from django.conf import settings
from django.contrib import auth

from accounts.models import User
from factum.rules import RULES
from lobby.decks.models import Deck
from lobby.engine.log import Played, advance
from lobby.games.models import Game, Seat
from lobby.games.transaction.submit import submit
from lobby.tables.actions import gathering

SEATS = 6
STORY = (
    "The winter that I turned nine we moved house, and I got off the school bus a stop too early. "
    "I knocked on what I was sure was our new door. The lady who opened it gave me soup, and I "
    "was on my second bowl before either of us asked who the other one was."
)


@dataclass(frozen=True)
class ScriptedMove:
    seat: int
    fields: dict[str, str]
    shown_to: tuple[int, ...]  # the seats whose view it changes


@dataclass(frozen=True)
class ScriptedTable:
    path: str
    sessions: list[str]
    moves: list[ScriptedMove]


def session_of(user: User) -> str:
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)


def new_table(number: int, most_moves: int) -> ScriptedTable:
    users = [
        User.objects.create_user(f"{number}.{n}@example.org", name=f"Player {n}")
        for n in range(SEATS)
    ]
    game = Game.objects.create(
        kind_slug="factum",
        host=users[0],
        pace="live",
        period=timedelta(minutes=30),
        max_seats=SEATS,
        options={"target": 30},
        deck=Deck.objects.get(game="factum", is_default=True),
        seed=f"bench-{number}",
    )
    Seat.objects.bulk_create(Seat(game=game, user=user) for user in users)
    game = submit(game.pk, partial(gathering.start, host=users[0])).game
    moves = list(script(game, most_moves))
    return ScriptedTable(game.get_absolute_url(), [session_of(user) for user in users], moves)


def script(game: Game, most_moves: int) -> Iterator[ScriptedMove]:
    """The rules are pure and the seed is known, so the server's game will go just like this one."""
    state, rng = RULES.load(game.state), Random(game.seed)
    number = game.move_count
    while not state.over and number < game.move_count + most_moves:
        seat = rng.choice(RULES.waiting(state)).seat
        move = RULES.improvise(state, seat, number, rng)
        before, state = state, advance(RULES, state, Played(seat, move), game.seed, number)
        if state == before:  # the same vote again, after which there would be nothing to wait for
            continue
        number += 1
        fields = {k: str(v) for k, v in msgspec.to_builtins(move).items() if v is not None}
        fields |= {"move": fields.pop("kind"), "key": f"v{number}"}
        if "text" in fields:
            fields |= {
                "text": STORY,
                "move": {"claim": "claim_and_tell", "tell": "tell"}[move.kind],
            }
        shown_to = (s for s in range(SEATS) if RULES.view(before, s) != RULES.view(state, s))
        yield ScriptedMove(seat, fields, tuple(shown_to))
