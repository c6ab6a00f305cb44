"""What stands between a request and a view: sizes, sessions, static files and metrics."""

import errno
import gzip
import re
import socket
from contextlib import ExitStack
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.contrib.sessions.models import Session
from django.templatetags.static import static
from django.test import Client
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from config import views
from config.serving import static_files
from lobby.games.deadlines.sweep import sweep
from lobby.games.stories.transcode import LARGEST_UPLOAD
from lobby.notices.models import Notice
from tests.support.services import Installation
from tests.support.tables import Party, client_of, person
from tests.support.visitor import Visitor, board_from

MB = 1024 * 1024


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("site")).web() as running:
        running.admin = Visitor(running.url).sign_up("Ana")
        running.admin.fill_in(re.search(r"http\S+/first-admin/\S+", running.output)[0])
        running.player = Visitor(running.url).sign_up("Ben")
        yield running
        assert "Traceback" not in running.output


@pytest.mark.slow
def test_the_largest_recording_is_let_through_and_a_larger_body_is_not(web):
    def send(size):
        return web.player.post("/accounts/settings/", files={"sound": bytes(size)})

    assert send(LARGEST_UPLOAD).status_code == 200
    refusal = send(11 * MB)
    assert (refusal.status_code, refusal.text) == (413, "That is too large. The limit is 11 MB.")


@pytest.mark.slow
def test_a_body_with_no_stated_length_is_capped_too(web):
    def send(megabytes):
        parts = (bytes(MB) for _ in range(megabytes))
        return web.player.post("/accounts/settings/", parts).status_code

    assert (send(11), send(12)) == (200, 413)


@pytest.mark.slow
def test_only_staff_may_send_a_large_file_and_only_to_the_admin(web):
    def send(visitor, path):
        return visitor.post(path, files={"files": bytes(20 * MB)}).status_code

    assert send(web.admin, "/admin/") == 200
    assert send(web.admin, "/accounts/settings/") == 413
    assert send(web.player, "/admin/") == 413
    assert send(Visitor(web.url), "/admin/") == 413


@pytest.mark.parametrize(("path", "megabytes"), [("/", 12), ("/admin/", 12), ("/admin/", 257)])
@pytest.mark.slow
def test_a_large_body_is_refused_before_any_of_it_is_sent(web, path, megabytes):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {megabytes * MB}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", web.port), timeout=60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_session_lasts_a_year_from_its_last_use(db, clock):
    regular, absentee = client_of(person()), client_of(person())
    for _ in range(3):
        clock.jump(days=300)
        page = regular.get("/accounts/settings/")
        assert page.status_code == 200
        assert page.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert absentee.get("/accounts/settings/").status_code == 302


def test_a_session_is_not_written_on_every_visit(db, clock):
    client = client_of(person())
    ends = Session.objects.get().expire_date
    clock.jump(days=6)
    assert "sessionid" not in client.get("/accounts/settings/").cookies
    assert Session.objects.get().expire_date == ends


@pytest.mark.slow
def test_a_script_and_all_that_it_imports_are_compressed_and_kept_for_good(web):
    path = static("games/table.js")
    imports = re.findall(r'from "(\..+?)"', web.player.get(path).text)
    assert imports
    for url in [path, *(urljoin(path, relative) for relative in imports)]:
        answer = web.player.get(url, stream=True)
        assert "immutable" in answer.headers["Cache-Control"]
        assert answer.headers["Content-Type"].startswith("text/javascript")
        source = static_files.sources()[url.split("/", 3)[3]].read_bytes()
        assert gzip.decompress(answer.raw.read()) == source
        assert web.player.get(url, headers={"Accept-Encoding": "identity"}).content == source


@pytest.mark.parametrize("folder", ["/static/", "/static/v000000000000/"])
@pytest.mark.slow
def test_a_file_asked_for_by_an_older_address_is_not_to_be_kept(web, folder):
    answer = web.player.get(f"{folder}site/site.css")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-cache")
    assert web.player.get(f"{folder}site/none.css").status_code == 404


def test_a_change_to_one_file_moves_them_all(monkeypatch, tmp_path):
    before, files = static("games/table.js"), dict(static_files.sources())
    monkeypatch.setattr(static_files, "sources", lambda: files)
    monkeypatch.setattr(static_files, "version", static_files.version.__wrapped__)
    assert static("games/table.js") == before
    files["games/clock.js"] = tmp_path / "clock.js"
    files["games/clock.js"].write_text("// mended")
    assert static("games/table.js") != before


def figures(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_metrics_are_for_staff_and_for_the_token(db, client, settings):
    def status(visitor, token=""):
        return visitor.get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code

    assert [status(client), status(client_of(person()))] == [401, 401]
    assert status(client_of(person(is_staff=True))) == 200
    settings.METRICS_TOKEN = "open sesame"
    assert [status(client, token) for token in ("", "open", "open sesame")] == [401, 401, 200]


def test_the_sweeps_lag_is_the_wait_of_the_oldest_deadline(decks, clock):
    admin = client_of(person(is_staff=True))
    Party()
    assert figures(admin)["storytable_sweep_lag_seconds"] == 0
    clock.jump(minutes=5, seconds=7)
    assert figures(admin)["storytable_sweep_lag_seconds"] == 7
    sweep()
    clock.traveller.shift(timedelta(seconds=4))
    assert figures(admin)["storytable_sweep_lag_seconds"] == 0
    assert figures(admin)["storytable_sweep_age_seconds"] == 4


def test_the_outboxs_age_counts_mail_that_is_due_or_failing_and_not_mail_held_back(db, clock):
    admin, now, minute = client_of(person(is_staff=True)), timezone.now(), timedelta(minutes=1)
    held = Notice.objects.create(ready_at=now - 9 * minute, send_after=now + minute)
    assert figures(admin)["storytable_outbox_age_seconds"] == 0
    Notice.objects.create(ready_at=now - minute, send_after=now - minute)
    assert figures(admin)["storytable_outbox_age_seconds"] == 60
    Notice.objects.filter(pk=held.pk).update(attempts=1)
    assert figures(admin)["storytable_outbox_age_seconds"] == 540


@pytest.mark.slow
def test_metrics_count_the_sockets_and_the_moves_of_the_process(web):
    table = web.player.fill_in("/new/factum/", "max_seats").url
    before = figures(web.admin)
    with web.player.socket(table) as open_socket:
        board_from(open_socket)
        web.player.post(f"{table}say/", {"message": "Hello"})
        after = figures(web.admin)
    for name in ("storytable_sockets", "storytable_move_seconds_count"):
        assert after[name] == before[name] + 1


@pytest.mark.slow
def test_a_server_that_is_allowed_few_open_files_asks_for_more(tmp_path):
    site = Installation(tmp_path)
    site.command = ["sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", *site.command]
    with site.web() as running, ExitStack() as held:
        for _ in range(100):
            held.enter_context(socket.create_connection(("127.0.0.1", running.port)))
        assert Visitor(running.url).get("/").status_code == 200


def test_too_high_a_count_of_proxies_is_named_on_the_page_and_in_the_log(db, settings, caplog):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    visitor = Client(raise_request_exception=False, headers={"X-Forwarded-For": "192.0.2.1"})
    page = visitor.post("/accounts/login/", {"login": "ana@example.org", "password": "secret"})
    sentence = "TRUSTED_PROXY_COUNT is 2, but this request came through 1."
    assert (page.status_code, sentence in page.text, sentence in caplog.text) == (503, True, True)


def test_a_full_disk_is_called_that_and_the_typed_story_is_given_back(rf):
    try:
        raise OSError(errno.ENOSPC, "No space left on device")
    except OSError:
        page = views.server_error(rf.post("/", {"text": "Once, at the lake"}))
    assert page.status_code == 503
    assert "disk is full" in page.text
    assert "Once, at the lake" in page.text
