"""People and tables for tests that use the database."""

import re
from datetime import timedelta
from functools import partial
from html import unescape
from itertools import count
from random import Random

from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from lobby.decks.models import Deck
from lobby.games.actions import player
from lobby.games.board.assembly import assemble
from lobby.games.board.boards import Boards
from lobby.games.forms.moves import Writing
from lobby.games.models import Game
from lobby.games.table import Table
from lobby.games.transaction import queries
from lobby.games.transaction.submit import submit
from lobby.tables.actions import gathering

NAMES = "Ana Ben Cleo Dev Eli Fay Gus Hana Ivo Jo Kit Lou".split()  # noqa: SIM905
serial = count(1)


def person(name="Zed", *, confirmed=True, **fields):
    email = fields.pop("email", f"player{next(serial)}@example.org")
    user = User.objects.create_user(email, name=name, **fields)
    if email:
        EmailAddress.objects.create(user=user, email=email, primary=True, verified=confirmed)
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def words(response):
    """What a page says, without its markup."""
    return " ".join(unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def html_of(message):
    """The whole board in a message that was sent to a socket's group."""
    return assemble(message["regions"])


class Party:
    """A table and its players, who are numbered as their seats are. The first is the host."""

    def __init__(self, kind="factum", players=4, *, slow=False, start=True, **fields):
        self.users = players
        if isinstance(players, int):
            self.users = [person(name) for name in NAMES[:players]]
        defaults = {
            "pace": "correspondence" if slow else "live",
            "period": timedelta(days=2) if slow else timedelta(minutes=5),
            "max_seats": max(8, len(self.users)),
            "deck": Deck.objects.filter(game=kind, is_default=True).first(),
            "seed": "seed",
        }
        game = Game.objects.create(kind_slug=kind, host=self.users[0], **defaults | fields)
        self.id, self.url = game.pk, game.get_absolute_url()
        self.rules, self.rng = game.kind.rules, Random(1)
        self.clients = {}
        for seat in range(len(self.users)):
            self.do(seat, gathering.join)
        if start:
            self.do(0, gathering.start)

    @property
    def game(self):
        return queries.read_by_id(Game, [self.id])[self.id]  # tests ask very often

    @property
    def table(self):
        return Table(self.game)

    @property
    def state(self):
        game = self.game
        return game.kind.rules.load(game.state) if game.state else None

    @property
    def waits(self):
        return self.rules.waiting(self.state)

    @property
    def awaited(self):
        return [wait.seat for wait in self.waits]

    def view(self, seat):
        return self.rules.view(self.state, seat)

    def board(self, seat):
        table = self.table
        viewer = table.viewer(self.users[seat].pk)
        return Boards(table, [viewer]).board(viewer)

    def seat(self, seat):
        return self.game.seats.get(user=self.users[seat])

    def do(self, seat, action, *args):
        return submit(self.id, lambda table: action(table, self.users[seat], *args))

    def play(self, seat, move, text=None):
        return self.do(seat, player.play, move, Writing(text) if text else None)

    def step(self, seat=None):
        """One random legal move, by this seat or by someone who is awaited."""
        game = self.game
        state = self.rules.load(game.state)
        seat = self.rng.choice(self.rules.waiting(state)).seat if seat is None else seat
        move = self.rules.improvise(state, seat, 0, self.rng)
        has_text = getattr(move, "text", None) is not None
        self.play(seat, move, f"Tale-{game.move_count}-told" if has_text else None)

    def play_until(self, reached):
        while not reached(self.state):
            self.step()
        return self

    def play_to(self, stage):
        return self.play_until(lambda state: getattr(state, "round", state).stage == stage)

    def play_out(self):
        return self.play_until(lambda state: state.over)

    def client(self, seat):
        if seat not in self.clients:
            self.clients[seat] = client_of(self.users[seat])
        return self.clients[seat]

    def get(self, seat, path=""):
        return self.client(seat).get(self.url + path)

    def post(self, seat, path, /, **fields):
        return self.client(seat).post(f"{self.url}{path}/", fields)

    def poster(self, seat, move, **fields):
        """A form as this seat's page has it now, to be sent now or later."""
        view = self.view(seat)
        step = getattr(view, "step", None) or view.offers.get(move) or view.offers["hand_in"]
        fields = {"move": move, "step": step, "key": f"v{self.game.version_for(seat)}", **fields}
        self.client(seat)
        return partial(self.post, seat, "move", **fields)

    def move(self, seat, move, **fields):
        return self.poster(seat, move, **fields)()
