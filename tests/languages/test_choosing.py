"""Whose language each page, board and message is in."""

import re
from html import escape

import pytest
from django.test import Client
from django.urls import reverse

from accounts import bans
from accounts.models import User
from config.serving import admission
from lobby.games.actions import host_clock, host_seats
from lobby.notices.models import Webhook
from lobby.tables.actions import gathering
from tests.lobby.games.conftest import pushes  # noqa: F401
from tests.lobby.notices.conftest import service  # noqa: F401
from tests.lobby.notices.transports.test_push import subscribe
from tests.support.circles import circle_of, with_a_story
from tests.support.entrance import PASSWORD
from tests.support.events import Crowd
from tests.support.languages import ALL, TRANSLATED, say
from tests.support.smtp import text_of
from tests.support.tables import Party, client_of, html_of, person, words

pytestmark = pytest.mark.usefixtures("decks")
CHOOSE = "/accounts/language/"


def browser(accepts):
    return Client(headers={"Accept-Language": accepts})


def language_of(page):
    return re.search(r'<html lang="([\w-]+)"', page.text)[1]


def four_languages(kind="factum", **fields):
    return Party(kind, [person(code.title(), language=code) for code in TRANSLATED], **fields)


@pytest.mark.parametrize(
    ("accepts", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("ja,fr;q=0.5", "fr"),
        ("ja", "en"),
        ("", "en"),
    ],
)
def test_a_visitor_is_answered_in_their_browsers_language(accepts, language):
    for path in ("/", "/no-such-page/", "/accounts/login/"):
        page = browser(accepts).get(path)
        assert language_of(page) == language
        assert "Accept-Language" in page["Vary"]


def test_a_choice_beats_the_browser_and_leads_back_to_the_page():
    client = browser("de")
    link = re.search(r'class="language" href="([^"]+)"', client.get("/rules/factum/?a=1&b=2").text)[
        1
    ]
    back = client.get(link).context["back"]
    answer = client.post(CHOOSE, {"language": "ru", "next": back}, follow=True)
    assert answer.redirect_chain == [("/rules/factum/?a=1&b=2", 302)]
    assert language_of(answer) == language_of(client.get("/")) == "ru"


def test_an_unknown_language_is_refused_and_another_site_is_not_led_to(client):
    assert "Please choose one of these." in words(client.post(CHOOSE, {"language": "tlh"}))
    assert client.post(CHOOSE, {"language": "de", "next": "https://example.org/"}).url == "/"


def test_the_table_and_the_admin_have_the_way_to_another_language():
    party, admin = Party(), client_of(person(is_staff=True, is_superuser=True))
    assert f"{CHOOSE}?next={party.url}" in party.get(1).text
    assert CHOOSE in admin.get("/admin/").text


def test_a_guest_keeps_their_language_on_another_device():
    party, phone = Party(start=False), browser("fr-CA")
    phone.post(reverse("invitation", args=[party.game.invitation]), {"name": "Mamie"})
    guest = User.objects.get(name="Mamie")
    assert guest.language == "fr"
    phone.post(CHOOSE, {"language": "es"})
    tablet = browser("en")
    assert language_of(tablet.post(reverse("return", args=[guest.return_key]), follow=True)) == "es"


def test_an_account_keeps_its_language_on_a_shared_tablet(smtp, clock):
    fields = {"name": "Ola", "email": "ola@example.org", "password1": PASSWORD}
    browser("ru").post("/accounts/signup/", fields)
    clock.run(seconds=1)
    assert smtp.mails[0]["Subject"] == say("ru", "Confirm your address for Storytable")
    tablet = browser("de")
    tablet.post(CHOOSE, {"language": "fr"})
    page = tablet.post(
        "/accounts/login/", {"login": fields["email"], "password": PASSWORD}, follow=True
    )
    assert language_of(page) == "ru"


def test_someone_signed_in_with_no_language_takes_their_browsers_once():
    client = client_of(user := person())
    assert language_of(client.get("/", headers={"Accept-Language": "de"})) == "de"
    assert language_of(client.get("/", headers={"Accept-Language": "fr"})) == "de"
    assert User.objects.get(pk=user.pk).language == "de"


def test_a_language_that_the_site_no_longer_has_gives_english():
    assert language_of(client_of(person(language="fi")).get("/")) == "en"


@pytest.mark.django_db(transaction=True)
def test_each_board_is_in_its_viewers_language_whoever_has_moved(pushes):  # noqa: F811
    party = four_languages(language="fr")
    party.do(0, host_seats.set_screen, True)
    for mover in (0, 3):
        pushes.clear()
        party.post(mover, "say", message="Hello")
        boards = {user: html_of(message) for user, message in pushes}
        readers = {user.pk: user.language for user in party.users} | {None: "fr"}
        for reader, own in readers.items():
            found = [
                code for code in ALL if escape(say(code, "Who has a story?")) in boards[reader]
            ]
            assert found == [own]


def test_a_story_stays_as_it_was_told_and_a_refusal_is_in_its_readers_language():
    party = four_languages()
    party.move(0, "claim_and_tell", card=party.view(0).hand[0], text="Es war einmal ein Käse.")
    for seat, language in enumerate(TRANSLATED):
        assert "Es war einmal ein Käse." in words(party.get(seat))
        refused = party.post(seat, "move", move="nonsense")
        assert escape(say(language, "That is not a move in this game.")) in refused.text


@pytest.mark.parametrize(("spoken", "shown"), [("es", "es"), ("ka", "en"), ("", "en")])
def test_the_shared_screen_is_in_the_tables_language_even_in_the_hosts_browser(spoken, shown):
    party = four_languages(language=spoken)
    party.do(0, host_seats.set_screen, True)
    assert language_of(party.client(0).get(party.game.screen_path)) == shown


def test_an_events_screen_and_tables_are_in_its_language():
    crowd = Crowd(language="ru")
    assert (
        language_of(browser("de").get(reverse("event_screen", args=[crowd.event.screen_link])))
        == "ru"
    )
    assert crowd.parties[0].game.name == say("ru", "Table %(number)d") % {"number": 1}


def test_each_players_mail_and_push_are_in_their_language(clock, smtp, service):  # noqa: F811
    users = [person(code.title(), language=code) for code in TRANSLATED]
    phones = [subscribe(service, user) for user in users]
    party = Party("factum", [person(), *users], slow=True, name="Lee")
    clock.run(minutes=2)
    for user, phone in zip(users, phones, strict=True):
        (mail,) = smtp.to(user)
        subject = say(user.language, "Your turn at %(table)s") % {"table": party.game.name}
        assert mail["Subject"] == " ".join(subject.split())
        assert say(user.language, "Unsubscribe") in text_of(mail)
        assert f'<html lang="{user.language}"' in text_of(mail, "html")
        assert phone.messages[0]["title"] == subject


def test_an_invitation_is_in_the_tables_language_unless_its_reader_has_one(clock, smtp):
    party = Party(players=[person("Ana", language="de")], language="es", start=False)
    known = person(language="ru")
    party.post(0, "invite", addresses=f"new@example.org, {known.email}")
    clock.run(minutes=2)
    for address, language in [("new@example.org", "es"), (known.email, "ru")]:
        (mail,) = smtp.to(address)
        assert say(language, "See the table") in text_of(mail)
        assert say(language, "Unsubscribe") in text_of(mail)
    page = browser("fr").get(reverse("invitation", args=[party.game.invitation]))
    assert language_of(page) == "fr"
    assert page.context["preview"]["description"].startswith("Cuenta")


def test_a_sign_in_code_is_in_the_accounts_language_whoever_asks(clock, smtp):
    browser("de").post("/accounts/login/code/", {"email": person(language="es").email})
    clock.run(seconds=1)
    assert smtp.mails[0]["Subject"] == say("es", "Your Storytable sign-in code")


def test_the_page_of_a_busy_site_is_in_the_browsers_language():
    headers = {b"accept-language": b"de-CH, en;q=0.5"}
    assert admission.language_of({"headers": headers}) == "de"
    assert (
        admission.language_of({"headers": headers | {b"cookie": b"a=b; django_language=ru"}})
        == "ru"
    )
    assert say("ru", "The site is away for a moment") in admission.busy_page("ru").decode()


def test_a_circles_chat_app_and_preview_are_in_its_language(clock, chat):
    party = with_a_story(language="fr")
    circle = circle_of(party)
    party.users[0].set_language("de")
    assert circle.preview["description"] == say("fr", "Storytelling games to play with friends.")
    circle.webhooks.create(
        owner=party.users[0], purpose="circle", service="slack", address=chat.address("slack")
    )
    party.client(0).post(reverse("circle_next_game", args=[circle.slug]), {"game": "factum"})
    assert (say("fr", "A new game in %(circle)s") % {"circle": circle.name}) in chat.delivered(
        clock
    )[0]


def test_a_ban_is_explained_in_its_readers_language(clock, smtp):
    bans.ban(person(language="fr"))
    clock.run(seconds=1)
    assert smtp.mails[0]["Subject"] == say("fr", "Your Storytable account has been banned")


def test_a_groups_chat_app_and_nudge_are_in_the_tables_language(clock, chat):
    party = four_languages(slow=True, language="ru", name="Lee")
    party.post(0, "chat-app", do="connect", address=chat.address("discord"))
    said = " ".join(chat.delivered(clock) + chat.delivered(clock))
    assert Webhook.objects.get().owner.language == "de"
    assert say("ru", "A test from Storytable") in said
    assert say("ru", "Deadline: %(when)s").partition("%")[0] in said
    nudge = say("ru", "%(names)s: %(table)s is waiting for you. %(link)s")
    assert max(re.split(r"%\(\w+\)s", nudge), key=len) in party.get(0).text
    party.do(0, host_clock.finish)
    assert say("ru", "%(table)s is over") % {"table": "Lee"} in chat.delivered(clock)[0]


def test_a_bot_is_named_in_the_tables_language():
    party = Party(players=[person(language="de")], language="ru", start=False)
    party.do(0, gathering.add_bot)
    assert party.game.seats.get(is_bot=True).nickname == say("ru", "Bramble") != "Bramble"
