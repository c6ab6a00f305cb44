"""No text reaches a reader without passing through gettext, and no style knows left from right."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.test import Client

from accounts.models import User
from lobby.decks.models import Card
from lobby.events.models import Event
from lobby.games.models import Game
from lobby.games.registry import GAMES
from lobby.notices.kinds import KINDS
from tests.site.catalogue import FORMS
from tests.support.circles import one_of_everything
from tests.support.events import Crowd, Sofa
from tests.support.one_screen import situations
from tests.support.processes import ROOT
from tests.support.pseudo_locale import pseudo as disguised
from tests.support.smtp import text_of
from tests.support.tables import Party, client_of, person

SOURCE = ("accounts", "config", "factum", "lobby", "storiez", "templates")
READ_ALOUD = {"alt", "aria-label", "placeholder", "title"}
NAMES = r"Storytable|Factum|Storiez|Discord|Slack|Telegram|ntfy|UTC"
ADDRESSES = r"\S+@\S+|https?://\S+|[\d.]+:\d+\S*|\b[A-Z2-9]{3,4}[ -]?[A-Z2-9]{2,4}\b"
# Django's own, and the stored name of a group.
ENGLISH_IN_THE_ADMIN = {"Search", "True", "False", "Deck", "editors"}
# What people have typed, which stays as it is.
TYPED = {
    "accounts.User": ["name"],
    "accounts.Claim": ["name"],
    "circles.Circle": ["name"],
    "decks.Card": ["credit"],
    "decks.Contributor": ["name"],
    "decks.Deck": ["name"],
    "events.Event": ["name", "message"],
    "games.Draft": ["title", "body"],
    "games.Game": ["name"],
    "games.Message": ["body"],
    "games.Seat": ["nickname", "final_name"],
    "games.Text": ["title", "body"],
}


class Readable(HTMLParser):
    """What a page shows or reads aloud, but for fields' values and what names its own language."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self.skipped = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "a" and has.get("href"):
            self.links.append(has["href"])
        is_own = has.get("lang") and tag not in ("html", "input")
        if (
            tag in ("script", "style", "textarea")
            or is_own
            or (has.get("name") in ("time_zone", "language") and tag == "select")
        ):
            self.skipped = self.skipped or tag
        elif "lang" not in has:
            self.texts += [has[name] or "" for name in READ_ALOUD & has.keys()]

    def handle_endtag(self, tag):
        if tag == self.skipped:
            self.skipped = None

    def handle_data(self, data):
        if not self.skipped:
            self.texts.append(data)


def typed_texts():
    rows = (apps.get_model(model).objects.values_list(*fields) for model, fields in TYPED.items())
    return {word for each in rows for row in each for text in row for word in words_in(text)}


def words_in(text):
    return set(re.findall(r"[A-Za-z]{2,}", re.sub(f"{ADDRESSES}|{NAMES}", "", text)))


def untranslated(html, allowed):
    return {" ".join(text.split()) for text in Readable(html).texts if words_in(text) - allowed}


def speak(language):
    """Give it to every user and table, and to the cards' originals, which the workshop shows."""
    for model in (User, Game, Event):
        model.objects.update(language=language)
    for card in (cards := list(Card.objects.all())):
        card.name, card.description = disguised(card.name), disguised(card.description)
    Card.objects.bulk_update(cards, ["name", "description"])


def is_page(answer):
    return not answer.streaming and "html" in answer.get("Content-Type", "")


def test_it_is_two_fifths_longer_and_keeps_placeholders_and_tags():
    text = "Tell a true story that fits your card, without saying what the card shows."
    assert len(disguised(text)) == round(1.4 * len(text))
    assert re.findall("[!-~]+", disguised("<b>Hi</b> %(name)s {done}")) == [
        "<b>",
        "</b>",
        "%(name)s",
        "{done}",
    ]


def test_the_check_notices_english(pseudo, client):
    page = client.get("/", headers={"Accept-Language": pseudo}).text
    assert f'<html lang="{pseudo}" dir="rtl">' in page
    assert untranslated(page, set()) == set()
    planted = page.replace("</main>", '<img alt="A cat"><p>Hello there</p></main>')
    assert untranslated(planted, set()) == {"A cat", "Hello there"}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in FORMS if name != "language"])
def test_each_form_with_its_refusal_its_answer_and_its_mail(name, pseudo, smtp, clock):
    form = FORMS[name](smtp)
    speak(pseudo)
    form.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo
    clock.run(seconds=1)
    smtp.mails.clear()
    allowed = typed_texts() | words_in(" ".join(map(str, form.fields.values())))
    answers = [form.client.get(form.path, follow=True)]
    if form.fields:
        answers.append(form.client.post(form.path, dict.fromkeys(form.fields, ""), follow=True))
    answers.append(form.client.post(form.path, form.fields, follow=True))
    clock.run(minutes=2)
    allowed |= typed_texts()
    pages = [answer.text for answer in answers if is_page(answer)]
    for mail in (mail for mail in smtp.mails if User.objects.filter(email=mail["To"])):
        pages += [mail["Subject"], text_of(mail), text_of(mail, "html")]
    assert {text for page in pages for text in untranslated(page, allowed)} == set()


@pytest.mark.slow
@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_every_stage_for_every_role_and_the_book(pseudo, kind, slow):
    users = [person(name, language=pseudo) for name in ("Ana", "Ben", "Cleo", "Dev", "Eli")]
    party, pages = Party(kind, users, slow=slow, language=pseudo, options={"target": 5}), []
    for _name, seat in situations(party, story="Qwerty"):
        pages.append(Client().get(party.game.screen_path) if seat is None else party.get(seat))
    pages += [party.get(0, "stories/"), party.client(0).get("/stories/")]
    allowed = typed_texts()
    assert {text for page in pages for text in untranslated(page.text, allowed)} == set()


@pytest.mark.slow
@pytest.mark.parametrize("is_admin", [False, True])
def test_every_page_that_links_lead_to(pseudo, is_admin):
    one_of_everything()
    host = User.objects.earliest("pk")
    Party("storiez", [host, person()], slow=True).play_until(lambda state: state.history)
    Party(players=[host], start=False, listed=True)
    crowd, sofa = Crowd(), Sofa()
    speak(pseudo)
    User.objects.update(is_staff=is_admin, is_superuser=is_admin)
    clients = [client_of(host), client_of(crowd.event.host), sofa.client]
    allowed, found, seen = typed_texts(), {}, set()
    if is_admin:
        allowed |= {*ENGLISH_IN_THE_ADMIN, *GAMES, *KINDS}
    for client in clients[: 1 if is_admin else None]:
        waiting, kinds = ["/admin/" if is_admin else "/"], set()
        while waiting:
            answer = client.get(path := waiting.pop(), follow=True)
            if not is_page(answer):
                continue
            seen.add(answer.resolver_match.url_name)
            found |= dict.fromkeys(untranslated(answer.text, allowed), path)
            for link in Readable(answer.text).links:
                address = urlsplit(urljoin(path, link))
                kind = re.sub(r"/\d+/", "/N/", address.path)
                # The page of groups lists Django's permissions, whose names it stores in English.
                is_wanted = address.path.startswith("/admin/") == is_admin and "/auth/" not in kind
                if (
                    not address.netloc
                    and not address.scheme
                    and is_wanted
                    and "." not in kind
                    and kind not in kinds
                ):
                    kinds.add(kind)
                    waiting.append(address.path)
    assert not found, "\n".join(map(str, found.items()))
    assert len(seen) > 15


def templates():
    paths = (path for folder in SOURCE for path in (ROOT / folder).rglob("*"))
    return [path for path in paths if path.suffix in (".html", ".jinja", ".txt")]


def test_no_branch_of_a_template_has_words_of_its_own():
    not_for_readers = [
        r"\{%-? (?:blocktranslate|trans)\b.*?\{%-? end(?:blocktranslate|trans) -?%\}",
        r"\{% block (?:body_?class|width|viewport) %\}.*?%\}",
        r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
        r"\bhx-[\w-]+=.*?\n",
    ]
    found = {}
    for path in templates():
        source = re.sub("|".join(not_for_readers), "", path.read_text("utf-8"), flags=re.S)
        found |= dict.fromkeys(untranslated(source, set()), path.name)
    assert found == {}


def test_styles_are_logical():
    physical = re.compile(r"(?:^|[\s-])(?:left|right)\s*[:;-]")
    four_sides = re.compile(r"\b(?:margin|padding|inset): \S+ (\S+) \S+ (?!\1;)\S+;")
    found = []
    for path in (path for folder in SOURCE for path in (ROOT / folder).rglob("*.css")):
        for line in re.sub(r"(?s)/\*.*?\*/", "", path.read_text("utf-8")).split(";"):
            flat = " ".join(f"{line};".split())
            while "(" in flat:
                flat = re.sub(r"\([^()]*\)?", "", flat)
            if physical.search(flat) or four_sides.search(flat):
                found.append(f"{path.name}: {line}")
    assert found == []
