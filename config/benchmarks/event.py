"""How long 200 guests behind one address take to come by an event's code and reach their tables.

They arrive 20 at a time. Each types the code, gives a name and loads the waiting
page, which then asks for news as it is told to. The host presses Start, and each loads their table.
Static files are not fetched.
"""

import re
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from typing import Any

import requests
from django.conf import settings
from django.test import Client

from accounts.models import User
from lobby.decks.access import default_decks, usable_decks
from lobby.events.attendees import MOST_PEOPLE
from lobby.events.models import Event
from lobby.games.registry import GAMES, GameKind
from lobby.tables.codes import new_code
from lobby.tables.setup import default_options

from ._client import serving
from ._scratch import on_scratch_data

AT_ONCE, TABLE_SIZE = 20, 6
TIME_LIMIT = 180  # seconds
POLL = re.compile(r'hx-trigger="every (\d+)s"')
HTMX = {"HX-Request": "true"}
HIDDEN_FIELD = re.compile(r'name="(csrfmiddlewaretoken|key|sitting)" value="([^"]*)"')


def measure() -> dict[str, Any]:
    return on_scratch_data("event", run)


def run() -> dict[str, Any]:
    with serving() as server:
        site = f"http://127.0.0.1:{server.port}"
        return {slug: seat_everyone(site, new_event(kind)) for slug, kind in GAMES.items()}


def new_event(kind: GameKind) -> Event:
    event = Event.objects.create(
        host=User.objects.create_user(f"{kind.slug}@example.org", name="Host"),
        kind_slug=kind.slug,
        code=new_code(),
        table_size=TABLE_SIZE,
        options=default_options(kind),
        period=timedelta(minutes=5),
        language=settings.LANGUAGE_CODE,
    )
    event.decks.set(default_decks(usable_decks(None, kind.slug)))
    return event


def new_browser() -> requests.Session:
    browser = requests.Session()
    browser.trust_env = False  # no proxy
    return browser


def seat_everyone(site: str, event: Event) -> dict[str, Any]:
    page, statuses = site + event.get_absolute_url(), list[int]()

    def send_form(
        browser: requests.Session, source: str, path: str = "", **fields: str
    ) -> requests.Response:
        form = browser.get(source)
        fields |= dict(HIDDEN_FIELD.findall(form.text))
        answer = browser.post(form.url + path, fields)
        statuses.extend([form.status_code, answer.status_code])
        return answer

    def arrive(number: int) -> Future[bool]:
        browser = new_browser()
        news = send_form(browser, f"{site}/join/?code={event.code}", name=f"P{number}")
        return phones.submit(reaches_a_table, browser, news)

    def reaches_a_table(browser: requests.Session, news: requests.Response) -> bool:
        while time.monotonic() < began + TIME_LIMIT and (every := POLL.search(news.text)):
            time.sleep(int(every[1]))
            statuses.append((news := browser.get(page, headers=HTMX)).status_code)
            if table := news.headers.get("HX-Redirect"):
                statuses.append((answer := browser.get(site + table)).status_code)
                return 'id="board"' in answer.text
        return False

    host, signed_in = new_browser(), Client()
    signed_in.force_login(event.host)
    host.cookies.update({name: cookie.value for name, cookie in signed_in.cookies.items()})
    began = time.monotonic()
    with ThreadPoolExecutor(AT_ONCE) as crowd, ThreadPoolExecutor(MOST_PEOPLE) as phones:
        waiting = list(crowd.map(arrive, range(MOST_PEOPLE)))
        arrived = time.monotonic()
        send_form(host, page, "start/")
        dealt = time.monotonic()
        seated = sum(each.result() for each in waiting)
    ended = time.monotonic()
    return {
        "seated": seated,
        "tables": event.running.count(),
        "statuses": Counter(statuses),
        "arriving_s": round(arrived - began, 1),
        "dealing_s": round(dealt - arrived, 1),
        "in_all_s": round(ended - began, 1),
        "host_page_s": round(host.get(page).elapsed.total_seconds(), 2),
    }
