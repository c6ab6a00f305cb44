"""Four languages at one table, and one screen in each of them and in the pseudo-locale."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from lobby.decks.models import Card
from lobby.games.actions import host_seats
from lobby.games.models import Game
from tests.storiez.test_pages import told
from tests.support import pseudo_locale
from tests.support.browser import button, headline, open_drawer, press, snap
from tests.support.languages import TRANSLATED, say
from tests.support.one_screen import (
    DESKTOP,
    PHONE,
    TABLET,
    TELEVISION,
    WITH_KEYBOARD,
    full_table,
    layout_faults,
    look_as,
    resize,
    situations,
)
from tests.support.own_decks import own_deck
from tests.support.playing import label, language_of, play_to_the_end
from tests.support.processes import Site
from tests.support.tables import Party, person

from .test_one_screen import PRESS, fields_to_type_in

LANGUAGES = [*TRANSLATED, pseudo_locale.CODE]
# Labels that are wider than their boxes. A reaction's count sticks out on purpose.
CUT_OFF = """() =>
    [...document.querySelectorAll(":is(#play, #show) button:not(#reactions *), #headline")]
    .filter((e) => e.checkVisibility() && e.clientWidth > 20 && e.scrollWidth > e.clientWidth + 1)
    .map((e) => `cut off: ${e.textContent.trim().slice(0, 40)}`)"""


@pytest.fixture
def site(browser, transactional_db, settings):
    pseudo_locale.install(settings)
    with Site(DJANGO_SETTINGS_MODULE="tests.languages.settings") as running:
        pseudo_locale.translate_cards()
        yield running
        assert "Traceback" not in running.output


def speak(language):
    User.objects.update(language=language)
    Game.objects.update(language=language)


def faults_at(page, name, sizes=(PHONE, TABLET, DESKTOP)):
    faults = []
    for size in sizes:
        resize(page, size)
        faults += [f"{name} at {size}: {f}" for f in layout_faults(page) + page.evaluate(CUT_OFF)]
    snap(page, name)
    return faults


def test_four_players_in_four_languages_finish_both_games(visitors):
    host = visitors.new(person("Anke", language="de"))
    guests = {"Inés": "es-MX", "Léo": "fr-CA", "Оля": "ru-RU"}
    pages = [host, *(visitors.new(locale=locale) for locale in guests.values())]
    for game in ("factum", "storiez"):
        host.goto(f"/new/{game}/")
        snap(host, f"de-create-{game}")
        button(host, label(host, "Create the table")).click()
        link = host.get_by_label(say("de", "Invitation link")).input_value()
        for seated, (name, page) in enumerate(zip(guests, pages[1:], strict=True), 2):
            page.goto(link)
            snap(page, f"{language_of(page)}-invitation")
            if game == "factum":
                page.get_by_label(label(page, "Your name")).fill(name)
            button(page, label(page, "Take a seat")).click()
            expect(host.locator("#players li")).to_have_count(seated)
        press(host, label(host, "Start the game"))
        table = play_to_the_end(
            pages,
            Game.objects.latest("pk").pk,
            lambda page, name: snap(page, f"{language_of(page)}-four-{name}"),
        )
        assert list(map(language_of, pages)) == TRANSLATED
        for page in pages:
            expect(page.locator("#board")).to_contain_text(label(page, "The game is over."))
        assert table.state.winners
    assert {round.recalled for round in table.state.history} == {True, False}


def test_the_language_is_changed_in_mid_story_and_nothing_typed_is_lost(visitors):
    party = Party()
    party.move(0, "claim", card=party.view(0).hand[0])
    page = visitors.new(party.users[0], party.url)
    page.locator("#story-text").fill("Half a story")
    open_drawer(page, "menu").get_by_role("link", name="Language").click()
    snap(page, "language")
    button(page, "Français").click()
    expect(headline(page)).to_have_text(say("fr", "Tell your story"))
    expect(page.locator("#story-text")).to_have_value("Half a story")
    page.goto("/")
    page.get_by_role("link", name=say("fr", "Language"), exact=True).click()
    button(page, "English").click()
    expect(page.get_by_role("heading", name="My games")).to_be_visible()


def test_cards_are_named_in_another_language_in_the_workshop(visitors):
    deck = own_deck(owner := person(), "storiez", cards=3)
    page = visitors.new(owner, deck.get_absolute_url())
    page.get_by_role("link", name="Русский").click()
    page.wait_for_load_state()
    page.get_by_placeholder("Marmalade 0").fill("Варенье")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome").first).to_have_text("Saved")
    expect(page.get_by_placeholder("Marmalade 1")).to_be_focused()
    snap(page, "workshop-languages")
    assert Card.objects.get(name="Marmalade 0").translations == {"ru": {"name": "Варенье"}}


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_every_stage_fits_for_every_role_in_each_language(visitors, kind, slow):
    party, faults, shows = full_table(kind, slow=slow, options={"target": 5}), [], set()
    pages = {language: visitors.new(watches_shows=True) for language in LANGUAGES}
    for situation, seat in situations(party):
        sizes = (TELEVISION,) if seat is None else (PHONE, TABLET, DESKTOP)
        for language, page in pages.items():
            name = f"{language}-{kind}-{'slow' if slow else 'live'}-{situation}"
            speak(language)
            look_as(visitors, page, party, seat)
            assert language_of(page) == language
            while page.locator("#show").is_visible():
                show = page.locator("#show [data-show]").get_attribute("data-show").split("-")[0]
                page.locator("#show-scene").dispatch_event("pointerdown")
                page.evaluate(PRESS, "show-skip")
                if seat is not None and (language, show) not in shows:
                    shows.add((language, show))
                    faults += faults_at(page, f"{name}-{show}", sizes)
                page.evaluate(PRESS, "show-next")
            # Closed on this page alone, so that the next language has it too.
            page.evaluate("document.getElementById('news')?.remove()")
            faults += faults_at(page, name, sizes)
            if seat is not None and page.locator("#play .picker input:visible").count():
                page.locator("#play .picker input:visible").last.evaluate("card => card.click()")
                faults += faults_at(page, f"{name}-chosen", [PHONE])
    assert not faults, "\n".join(faults)
    assert {language for language, _show in shows} == set(LANGUAGES)


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_the_waiting_room_and_its_example_fit_in_each_language(visitors, kind):
    party, faults = full_table(kind, start=False), []
    party.do(0, host_seats.set_screen, True)
    page = visitors.new(watches_shows=True)
    for language in LANGUAGES:
        speak(language)
        look_as(visitors, page, party, None)
        faults += faults_at(page, f"{language}-gathering-screen-{kind}", [TELEVISION])
        look_as(visitors, page, party, 0)
        faults += faults_at(page, f"{language}-gathering-{kind}")
        page.get_by_role("link", name=say(language, "Watch an example turn")).click()
        expect(page.locator(".scene.current")).to_be_visible()
        for number in range(page.locator(".scene").count()):
            faults += faults_at(page, f"{language}-example-{kind}-{number}", [PHONE])
            page.evaluate(PRESS, "show-next")
    assert not faults, "\n".join(faults)


def test_with_the_keyboard_up_everything_is_in_view_in_each_language(visitors):
    page, faults = visitors.new(), []
    for name, party, field, english in fields_to_type_in():
        for language in LANGUAGES:
            speak(language)
            resize(page, PHONE)
            look_as(visitors, page, party, party.awaited[0])
            page.locator(field).fill("ca")
            faults += faults_at(page, f"{language}-keyboard-{name}", [WITH_KEYBOARD])
            expect(button(page, say(language, english))).to_be_in_viewport(ratio=1)
    assert not faults, "\n".join(faults)


def test_no_page_scrolls_sideways_on_a_phone_in_any_language(visitors):
    party = Party(players=5, slow=True).play_until(lambda state: len(state.history) > 1)
    deck = own_deck(party.users[0], cards=3)
    public = ["/", "/accounts/signup/", "/accounts/login/", "/rules/factum/", "/rules/storiez/"]
    own = ["/", "/accounts/settings/", "/new/factum/", "/new/storiez/", "/events/new/"]
    own += ["/decks/", deck.get_absolute_url(), "/stories/", "/hosting/", reverse("open_tables")]
    own += [f"{party.url}options/", f"{party.url}stories/"]
    too_wide = []
    for language in LANGUAGES:
        speak(language)
        for user, paths in [(None, public), (party.users[0], own)]:
            page = visitors.new(user, extra_http_headers={"Accept-Language": language})
            for path in paths:
                assert page.goto(path).ok, path
                assert language_of(page) == language
                name = path.replace(party.game.slug, "").strip("/").replace("/", "-")
                snap(page, f"{language}-page-{name or ('home' if user else 'front')}")
                if page.evaluate("document.documentElement.scrollWidth") > PHONE[0]:
                    too_wide.append((language, path))
    assert too_wide == []


def test_the_pseudo_locale_mirrors_the_table(visitors):
    party = told(cards=3, players=4)
    places = {}
    for language in ("de", pseudo_locale.CODE):
        speak(language)
        page = visitors.new(party.users[0], party.url)
        boxes = (page.locator(each).first.bounding_box() for each in ("#open-menu", "#players li"))
        places[language] = [box["x"] + box["width"] / 2 for box in boxes]
    assert [PHONE[0] - x for x in places["de"]] == pytest.approx(places[pseudo_locale.CODE], abs=3)
