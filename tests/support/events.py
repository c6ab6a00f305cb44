"""Events, and games on one device, for tests."""

import re
from random import Random

from django.test import Client

from lobby.decks.models import Deck
from lobby.events import dealing
from lobby.events.models import Event
from lobby.games.models import Game
from lobby.games.registry import GAMES
from lobby.tables.setup import default_options

from .tables import NAMES, Party, client_of, person


def settings_for(kind, **changes):
    options = {name: value for name, value in default_options(GAMES[kind]).items() if value}
    deck = Deck.objects.get(game=kind, is_default=True).pk
    usual = {"deck": deck, "minutes": 5, "table_size": 4, "has_chat": "on", "has_recording": "on"}
    return {name: value for name, value in (usual | options | changes).items() if value != ""}


def party_at(game):
    """A `Party` for a table that exists already."""
    party = Party.__new__(Party)
    party.id, party.url, party.clients = game.pk, game.get_absolute_url(), {}
    party.rules, party.rng = game.kind.rules, Random(1)
    party.users = [seat.user for seat in game.seats.all()]
    return party


class Crowd:
    """An event that a host has made through its form, and its guests."""

    def __init__(self, kind="storiez", people=8, *, start=True, **changes):
        self.host_user = person("Teacher")
        self.host, self.users = client_of(self.host_user), []
        self.url = self.host.post(f"/events/new/?game={kind}", settings_for(kind, **changes)).url
        self.id = Event.objects.latest("pk").pk
        self.add(people)
        if start:
            self.start()

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    def add(self, count):
        for _ in range(count):
            self.users.append(person(f"Pupil {chr(65 + len(self.users))}", email=None))
            dealing.arrive(self.event, self.users[-1])

    def join(self, name, **fields):
        client = Client()
        return client, client.post(self.event.invitation_url, {"name": name, **fields}, follow=True)

    def post(self, path, /, **fields):
        return self.host.post(f"{self.url}{path}/", fields, follow=True)

    def start(self):
        return self.post("start", sitting=self.event.sitting)

    @property
    def parties(self):
        return [
            party_at(game) for game in self.event.games.filter(in_event__sitting=self.event.sitting)
        ]

    @property
    def sizes(self):
        return [len(party.users) for party in self.parties]


class Sofa:
    """A game on one device, begun with no account."""

    def __init__(self, kind="factum", players=4, **fields):
        self.client = Client()
        names = {f"player{n}": name for n, name in enumerate(NAMES[:players], 1)}
        self.url = self.client.post(
            f"/one-device/{kind}/", settings_for(kind, **names | fields)
        ).url
        self.party = party_at(Game.objects.latest("pk"))

    @property
    def page(self):
        return self.client.get(self.url).text

    def form(self, **fields):
        """These fields, with the keys that the page has now."""
        return dict(re.findall(r'name="(key|step)" value="([^"]+)"', self.page)) | fields

    def send(self, path, fields):
        return self.client.post(f"{self.url}{path}/", fields)

    def hand_to(self, seat):
        return self.send("device", self.form(seat=seat))

    def move(self, move, **fields):
        return self.send("move", self.form(move=move, **fields))
