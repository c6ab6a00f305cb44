"""Circles for tests."""

from accounts.models import Claim
from lobby.circles import games
from lobby.circles.models import Circle
from lobby.events.models import Event
from lobby.games.actions import host_clock

from .own_decks import own_deck
from .tables import Party


def with_a_story(users=5, kind="factum", **fields):
    """A finished game with one chapter."""
    party = Party(kind, users, **fields).play_until(lambda state: state.history)
    party.do(0, host_clock.finish)
    return party


def circle_of(party, name="The Lees"):
    party.do(0, games.make_from, name)
    return Circle.objects.latest("pk")


def another_game(circle, users, kind="factum", **fields):
    party = with_a_story(users, kind, **fields)
    games.adopt(circle, party.game)
    return party


def one_of_everything():
    """A row of each kind that a group makes, with a private deck."""
    party = with_a_story()
    circle, (ana, ben, *_) = circle_of(party), party.users
    circle.decks.add(own_deck(ana, cards=2))
    circle.webhooks.create(owner=ana, purpose="circle", service="slack", address="https://a.test/b")
    circle.opened_stories.create(text_id=party.state.history[0].story)
    crowd = Event.objects.create(host=ana, kind_slug="factum", table_size=4)
    crowd.decks.add(party.game.deck)
    crowd.attendees.create(user=ben)
    crowd.tables.create(game=party.game, sitting=1, number=1)
    crowd.consents.create(text_id=party.state.history[0].story)
    ana.blocks.create(blocked=ben)
    Claim.objects.create(place=f"circle:{circle.slug}", name="Gran")
