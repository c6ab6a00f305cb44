"""From a link in a chat, on a browser that knows no one, back to one's seat."""

import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from PIL import Image

from accounts import guests
from accounts.models import Claim
from lobby.games.actions import host_clock, host_seats
from lobby.games.models import Game
from lobby.notices import outbox
from tests.support import entrance
from tests.support.entrance import user_of
from tests.support.events import Sofa
from tests.support.tables import Party, client_of, person, words


@pytest.fixture
def gran(clock):
    return guests.new_guest("Gran", "UTC")


@pytest.fixture
def party(gran):
    return Party("factum", [person("Ana"), gran, person("Cleo"), person("Dev")], slow=True)


def ask(party, name="Gran", client=None):
    (client := client or Client()).post(party.game.chat_path, {"name": name})
    return client


def approve(party, by=0, seat=1):
    return party.post(by, "let-in", claim=Claim.objects.latest("pk").pk, seat=party.seat(seat).pk)


def without_tokens(page):
    return re.sub(r'value="\w{64}"|\d{4}|/t/\w+/|%2Ft%2F\w+', "", page.text)


def test_the_host_lets_a_guest_back_in_with_one_tap_and_the_table_is_told(party, gran, smtp, clock):
    assert party.game.chat_path in party.get(0).text  # the nudge
    phone = ask(party, " gRAN")
    number = re.search(r'check-number">(\d{4})', phone.get(party.game.chat_path).text)[1]
    assert f"shows the number {number}" in words(party.get(0))
    assert number not in words(party.get(2))
    outbox.deliver()
    assert "asks for their seat back" in str(entrance.last_mail(smtp, party.users[0].email))
    approve(party)
    page = phone.get(party.game.chat_path, follow=True)
    assert (user_of(phone), page.context["viewer"].number) == (gran, 1)
    assert "Gran was let back in" in words(party.get(2))
    assert party.get(1).status_code == 200  # her other browser still works
    assert not Claim.objects.exists()


def test_the_approval_is_for_the_browser_that_asked(party):
    first, _second = ask(party), ask(party)
    approve(party)
    for browser in (first, Client()):
        browser.get(party.game.chat_path)
        assert user_of(browser) is None


def test_only_the_host_approves_and_never_for_an_account(party):
    phone = ask(party, "Cleo")
    assert "Let them in as Cleo" not in words(party.get(0))
    for by, seat in [(2, 1), (1, 1), (0, 2)]:
        assert "has been answered" in words(approve(party, by, seat))
    party.post(0, "let-in", claim=Claim.objects.get().pk, seat="")
    assert "You were not let in" in words(phone.get(party.game.chat_path))
    assert user_of(phone) is None


def test_any_other_player_approves_for_a_host_who_is_a_guest(party, gran):
    party.do(0, host_seats.hand_on, party.seat(1).pk)
    phone = ask(party)
    assert "Let them in" not in words(party.get(1))
    approve(party, by=2)
    phone.get(party.game.chat_path)
    assert user_of(phone) == gran


def test_a_host_who_vouches_gains_no_table_that_they_could_not_see(party, gran):
    elsewhere = Party("storiez", [person("Zed"), gran])
    together = Party("storiez", [party.users[0], gran])
    together.do(0, host_clock.finish)
    phone = ask(party)
    approve(party)
    phone.get(party.game.chat_path)
    assert [phone.get(each.url).status_code for each in (party, together, elsewhere)] == [
        200,
        200,
        404,
    ]
    assert elsewhere.get(1).status_code == 200


def test_someone_who_is_signed_in_is_asked_before_they_are_signed_out(party, gran):
    tablet = ask(party, client=client_of(dad := person("Dad")))
    approve(party)
    assert "signed out if you go on" in words(tablet.get(party.game.chat_path))
    assert user_of(tablet) == dad
    tablet.post(party.game.chat_path, {"enter": "yes"})
    assert user_of(tablet) == gran


def test_a_claim_runs_out(party, clock):
    phone = ask(party)
    clock.jump(days=3, minutes=1)
    assert "has been answered" in words(approve(party))
    assert "Back to your seat" in words(phone.get(party.game.chat_path))


def test_a_player_with_an_address_gets_back_by_a_mailed_code(party, smtp):
    phone, address = Client(), party.users[2].email
    assert f'name="next" value="{party.url}"' in phone.get(party.game.chat_path).text
    asked = phone.post("/accounts/login/code/", {"email": address, "next": party.url})
    code = entrance.code_in(entrance.last_mail(smtp, address))
    page = phone.post(asked.url, {"code": code, "earlier": "mine"}, follow=True)
    assert page.context["viewer"].number == 2


def test_an_outsider_learns_nothing(party):
    pages = []
    for path, name in [(party.url, "Gran"), (party.url, "Nobody"), ("/t/nosuchtable/", "Gran")]:
        client = Client()
        before = client.get(f"{path}seat/")
        pages.append(
            (
                without_tokens(before),
                without_tokens(client.post(f"{path}seat/", {"name": name}, follow=True)),
            )
        )
    assert pages[0] == pages[1] == pages[2]


def test_every_way_in_offers_the_way_back(party):
    invitation = f"/join/{party.game.invitation}/"
    assert f"{party.url}seat/" in Client().get(party.url, follow=True).text
    assert f"{invitation}seat/" in Client().get(invitation).text
    assert "gave no address" in words(Client().post(invitation, {"name": "gran"}))
    assert Client().get(f"{invitation}seat/").url == party.game.chat_path
    assert party.client(1).get(party.game.chat_path).url == party.url


@pytest.mark.parametrize(("name", "title"), [("", "Factum"), ("<Fridays>", "&lt;Fridays&gt;")])
def test_a_preview_holds_a_picture_and_no_name_but_the_tables(name, title):
    game = Party(start=False, name=name).game
    for path in (game.chat_path, f"/join/{game.invitation}/"):
        tags = dict(re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', Client().get(path).text))
        assert (tags["title"], "Ana" in str(tags)) == (title, False)
        file = re.fullmatch(r"http://127.0.0.1:8000/static/v\w+/(.*)", tags["image"])[1]
        with Image.open(finders.find(file)) as picture:
            assert (picture.format, picture.size) == ("JPEG", (1200, 630))


def test_a_host_who_vouches_gains_no_game_that_was_played_on_the_guests_device(party, gran):
    game = Sofa().party.game
    Game.objects.filter(pk=game.pk).update(host=gran)
    phone = ask(party)
    approve(party)
    assert phone.get(party.game.chat_path, follow=True).context["viewer"].number == 1
    assert phone.get(game.get_absolute_url()).status_code == 404


def test_someone_who_first_asked_for_a_new_seat_gets_their_own_and_their_chat_app(party, gran):
    webhook = party.game.webhooks.create(owner=gran, purpose="table", service="slack")
    phone = ask(party, client=entrance.guest_at(party, who="other"))
    approve(party)
    assert phone.get(party.game.chat_path, follow=True).context["viewer"].number == 1
    assert (party.table.askers, user_of(phone).webhooks.get()) == ([], webhook)


def test_a_guest_can_sign_out_a_browser_that_was_let_in_as_them(party, gran):
    own, other, link = party.client(1), ask(party), guests.return_link(gran)
    approve(party), other.get(party.game.chat_path)
    own.post("/accounts/sign-out-others/")
    assert [each.get(party.url).status_code for each in (own, other)] == [200, 302]
    assert Client().get(link).status_code == 404
