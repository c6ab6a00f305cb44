"""Who is shown a private deck's pictures and names, and what becomes of them with the account."""

import json
import re
from base64 import b64decode
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import get_resolver

from accounts.personal_data import delete_account
from lobby.decks import pictures, workshop
from lobby.decks.models import Card, Deck, Edition, Picture
from lobby.games.actions import host_clock, host_seats, player
from lobby.games.models import Game, Text
from lobby.tables.models import Report
from tests.lobby.decks.samples import editor
from tests.released.listing import walk
from tests.site.catalogue import all_rows
from tests.support.own_decks import SECRET, own_deck
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks")


def party_with(deck, **options):
    players = [deck.owner, *map(person, ["Ben", "Cleo", "Dev"])]
    return Party(deck.game, players, deck=deck, **options)


def sources(page):
    return re.findall(r'<img[^>]*src="([^"]*cards/[^"]+)"', page.text)


def shared(party):
    party.play_until(lambda state: state.history).do(0, host_clock.finish)
    party.do(0, player.share_book, True)
    Text.objects.update(shared=True)
    return f"/book/{party.game.share_link}/"


def paths(values):
    """Each route of the site, with each of these values in each of its places."""
    for line in walk(get_resolver().url_patterns):
        route = (
            re.sub(r"\(\?P<(\w+)>.*\)", r"<\1>", line.split()[0]).replace("^", "").replace("$", "")
        )
        found = [route]
        for whole, name in re.findall(r"(<(?:\w+:)?(\w+)>)", route):
            found = [p.replace(whole, str(v)) for p in found for v in values.get(name, [1])]
        yield from found


@pytest.mark.slow
@pytest.mark.parametrize("who", ["nobody", "stranger", "removed", "editor", "admin"])
def test_no_route_gives_an_outsider_a_private_picture_or_name(ana, who):
    deck = own_deck(ana, contribution_link="the-link")
    finished, gathering = party_with(deck), party_with(deck, start=False, listed=True)
    shared(finished)
    running = Party(
        "factum", [ana, *map(person, ["Ben", "Cleo", "Dev", "Eli"])], deck=deck, start=False
    )
    running.do(0, host_seats.remove, running.seat(4).pk)
    running.post(0, "start")
    users = {
        "stranger": person,
        "removed": lambda: running.users[4],
        "editor": editor,
        "admin": lambda: person(is_staff=True, is_superuser=True),
    }
    games = [party.game for party in (finished, gathering, running)]
    told = finished.table.cards[finished.state.history[0].story_card]
    values = {
        "slug": [game.slug for game in games],
        "token": [games[0].share_link, *(game.invitation for game in games)],
        "name": [
            told.picture,
            told.picture.replace(f"-{ana.pk}.", "."),
            f"..%2Fprivate%2F{told.picture}",
        ],
        "deck_id": [deck.pk],
        "object_id": [deck.pk, ana.pk, games[2].pk],
        "card_id": [told.id],
        "upload": [uuid4()],
        "game": ["factum"],
        "app_label": ["decks", "games"],
    }
    private = [SECRET.encode(), *(p.name.encode() for p in ana.pictures.all()), b"WEBPVP8"]
    user, asked = users[who]() if who in users else None, 0
    for path in paths(values):
        client = client_of(user) if user else Client()
        answer = client.get(path, {"deck": deck.pk})
        content = answer.getvalue()
        if told.picture in path:  # a page may repeat its own address
            content = content.replace(told.picture.encode(), b"")
        assert answer.status_code != 500, path
        assert [secret for secret in private if secret in content] == [], path
        asked += 1
    assert asked > 300
    assert b"WEBPVP8" in running.client(1).get(f"{running.url}cards/{told.picture}").content


def test_an_outsider_can_change_nothing_and_cannot_play_with_it(ana):
    deck, stranger = own_deck(ana), client_of(person())
    card, before = deck.cards.first(), all_rows()
    fields = {"name": "Mine", "do": "delete", "cards": card.pk, "words": "a"}
    for name, *args in [("change",), ("cards",), ("card", card.pk), ("parts",), ("imports",),
                        ("words",), ("copy",), ("delete",), ("share",), ("offer",)]:  # fmt: skip
        assert stranger.post(deck.route(name, *args), fields).status_code == 404
    setup = {
        "deck": deck.pk,
        "pace": "live",
        "minutes": 5,
        "hours": 24,
        "ending": "target",
        "target": 15,
    }
    assert "no longer on offer" in words(stranger.post("/new/factum/", setup))
    assert all_rows() == before


def test_players_and_the_screen_get_each_picture_under_their_own_address(ana):
    party = party_with(own_deck(ana), screen_link="wall").play_to("guess")
    for client, page in [(party.client(1), party.url), (Client(), "/screen/wall/")]:
        shown = sources(client.get(page))
        assert len(shown) >= 5
        for source in shown:
            answer = client.get(source)
            assert (source.startswith(page), answer.status_code) == (True, 200)
            assert answer["Cache-Control"].startswith("private")
    Game.objects.update(screen_link=None)
    assert Client().get(shown[0]).status_code == 404


def test_a_table_serves_no_picture_of_its_hosts_other_decks(ana):
    party, other = party_with(own_deck(ana)), own_deck(ana, cards=1, name="Other")
    assert party.get(1, f"cards/{other.cards.get().picture}").status_code == 404


def test_a_shared_book_shows_the_cards_only_while_their_owner_agrees(ana, client):
    deck = own_deck(ana)
    book = shared(party := party_with(deck))
    [plain] = sources(Client().get(book))
    assert b">" in Client().get(plain).content
    assert "plain-" in plain
    client.post(deck.route("share"), {"do": "show_in_books"})
    [source] = sources(Client().get(book))
    assert Client().get(source)["Content-Type"] == "image/webp"
    in_a_hand = party.table.cards[party.state.hands[1][0]]
    assert Client().get(f"{book}cards/{in_a_hand.picture}").status_code == 404
    client.post(deck.route("share"), {"do": "hide_in_books"})
    assert Client().get(source).status_code == 404


@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_deleting_the_account_leaves_plain_cards_and_the_game_plays_on(ana, game):
    deck = own_deck(ana, game)
    party = Party(game, [*map(person, ["Ben", "Cleo", "Dev", "Eli"]), ana], start=False)
    party.game.more_decks.add(deck)
    party.post(0, "start")
    party.play_until(lambda state: state.history)
    deck.cards.first().delete()  # which only the game still holds
    version, size = party.game.version_for(0), len(party.table.cards)
    delete_account(ana)
    assert SECRET not in str(all_rows())
    assert pictures.stored_names("private") == set()
    assert party.game.version_for(0) > version
    cards = party.table.cards.values()
    plain = [card for card in cards if card.is_plain]
    assert (len(cards), len(plain), len({card.name for card in plain})) == (size, 30, 30)
    assert party.client(0).get(plain[0].url).status_code == 200
    assert party.play_out().game.is_finished
    assert party.get(0, "storybook.html").status_code == 200


def test_an_owner_can_take_deleted_cards_out_of_games(ana, client):
    party = party_with(deck := own_deck(ana))
    client.post(deck.route("delete"))
    assert "Games still show 30 cards" in words(client.get("/decks/"))
    assert party.client(1).get(sources(party.get(1))[0]).status_code == 200
    client.post("/decks/withdraw/")
    assert all("plain-" in source for source in sources(party.get(1)))
    assert pictures.stored_names("private") == set()


def test_the_download_of_ones_data_has_the_decks_and_their_pictures(ana, client):
    card = own_deck(ana, cards=1).cards.get()
    own_deck(person(), cards=1, name="Another's")
    [deck] = json.loads(client.get("/accounts/download/").getvalue())["decks"]
    assert (deck["name"], deck["cards"][0]["name"]) == (card.deck.name, card.name)
    content = b64decode(deck["cards"][0]["picture"].removeprefix("data:image/webp;base64,"))
    assert content == pictures.read_whole(card.picture.name)


def test_an_editor_takes_a_deck_private_and_its_public_addresses_end(ana, client):
    deck = own_deck(maker := editor())
    client_of(maker).post(deck.route("offer"))
    deck.refresh_from_db()
    assert (deck.owner, deck.status, maker.pictures.count()) == (None, "published", 0)
    playing, waiting = Party(deck=deck), Party(deck=deck, start=False)
    public = sources(playing.get(1))
    assert Client().get(public[0]).status_code == 200
    deck.cards.filter(picture__name=public[0].rpartition("/")[2]).delete()

    admin, route = client_of(editor()), deck.route("private")
    assert "No account" in words(admin.post(route, {"owner": "nobody@example.org"}))
    admin.post(route, {"owner": "ANA@example.org"})
    assert {Client().get(source).status_code for source in public} == {404}
    assert {playing.client(1).get(s).status_code for s in sources(playing.get(1))} == {200}
    assert "no longer on offer" in words(waiting.post(0, "start"))
    assert SECRET not in admin.get("/admin/decks/deck/").text + client_of(maker).get("/admin/").text
    assert SECRET in client.get("/decks/").text
    delete_account(ana)
    assert SECRET not in str(all_rows())


def test_pictures_that_another_of_the_sites_decks_has_stay_public_there(ana):
    copy = workshop.copy(Deck.objects.get(name="Storiez"))
    admin = client_of(editor())
    assert "“Storiez” has some of the same" in words(admin.get(copy.route("private")))
    admin.post(copy.route("private"), {"owner": ana.email})
    assert Client().get(Card.objects.filter(deck__name="Storiez")[0].picture.url).status_code == 200
    assert Picture.objects.filter(owner=ana).count() == 60


def test_only_an_editor_offers_a_deck_to_the_site_and_only_a_playable_one(ana, client):
    deck = own_deck(ana)
    assert client.post(deck.route("offer")).status_code == 403
    small, before = own_deck(editor(), cards=2), pictures.stored_names()
    assert "cannot be published" in words(
        client_of(small.owner).post(small.route("offer"), follow=True)
    )
    assert (pictures.stored_names(), Deck.objects.exclude(owner=None).count()) == (before, 2)


def test_a_card_is_reported_and_hidden_everywhere(ana, client):
    deck = own_deck(ana)
    party, other = party_with(deck), party_with(deck)
    mine, unseen = party.state.hands[1][0], party.state.hands[2][0]
    offered = re.findall(
        r'name="what" value="card">\s*<input[^>]*value="(\d+)"', party.get(1, "moderate/").text
    )
    assert list(map(int, offered)) == list(party.state.hands[1])
    for card in (unseen, mine, mine):
        party.post(1, "report", what="card", id=card, reason="Not kind")
    report = Report.objects.get()
    assert (report.author, report.card_name) == (ana, party.table.cards[mine].name)

    admin = client_of(person(is_staff=True, is_superuser=True))
    address = f"/admin/tables/report/{report.pk}/picture"
    assert address in admin.get(f"/admin/tables/report/{report.pk}/change/").text
    assert [c.get(address).status_code for c in (admin, client_of(editor()))] == [200, 404]
    admin.post("/admin/tables/report/", {"action": "hide", "_selected_action": report.pk})
    assert [each.table.cards[mine].is_plain for each in (party, other)] == [True, True]
    assert party.get(1, f"cards/{report.picture}").status_code == 404
    refusal = client.post(deck.route("cards"), {"do": "restore", "cards": mine}, follow=True)
    assert "cannot be restored" in words(refusal)
    assert deck.counts().total() == 29


def test_a_host_hides_a_card_at_their_own_table_alone():
    party, other = Party(), Party()
    card = party.state.hands[0][0]
    party.post(1, "hide", what="card", id=party.state.hands[1][0])
    party.post(0, "hide", what="card", id=card)
    assert [c.id for c in party.table.cards.values() if c.is_plain] == [card]
    assert not other.table.cards[card].is_plain
    assert Edition.objects.count() == 2
