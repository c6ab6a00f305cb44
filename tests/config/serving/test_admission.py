"""A crowd waits its turn without threads, and what is abandoned is never done."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.serving import admission
from config.serving.admission import Admission, Lane

POLL = {"hx-request": "true", "hx-trigger": "table"}
ACCEPT, BOARD = {"type": "websocket.accept"}, {"type": "websocket.send", "text": "board"}


class Client:
    def __init__(self, site, scope, first):
        self.outgoing, self.heard = asyncio.Queue(), []
        self.outgoing.put_nowait(first)
        self.task = asyncio.create_task(site.admission(scope, self.outgoing.get, self.hear))

    async def hear(self, message):
        self.heard.append(message)

    def send(self, kind, **fields):
        self.outgoing.put_nowait({"type": kind, **fields})

    @property
    def status(self):
        return self.heard[0]["status"] if self.heard else None


class Site:
    """Has one place in each lane, and does no work until it is told to go on."""

    def __init__(self):
        self.admission = Admission(self.page, self.socket)
        self.admission.lanes = {name: Lane(1, most_waiting=3) for name in self.admission.lanes}
        self.go_on, self.began, self.received = asyncio.Event(), [], []

    async def page(self, scope, receive, send):
        self.began.append(scope["path"])
        self.received.append(await receive())
        await self.go_on.wait()
        if scope["path"] == "/broken":
            raise RuntimeError
        await send({"type": "http.response.start", "status": 200})
        if scope["path"] == "/download":
            await asyncio.Event().wait()

    async def socket(self, scope, receive, send):
        assert await receive() == {"type": "websocket.connect"}
        self.began.append(scope["path"])
        await self.go_on.wait()
        await send(ACCEPT)
        await send(BOARD)
        self.received.append(await receive())

    def ask(self, path, method="GET", headers=None):
        pairs = [(name.encode(), value.encode()) for name, value in (headers or {}).items()]
        scope = {"type": "http", "method": method, "path": path, "headers": pairs}
        return Client(self, scope, {"type": "http.request", "body": path.encode()})

    def connect(self, path):
        return Client(self, {"type": "websocket", "path": path}, {"type": "websocket.connect"})


async def settle():
    for _ in range(100):
        await asyncio.sleep(0)


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(admission, "HANDSHAKE_WAITS", 0)

    def run_scenario(scenario):
        with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
            threads.submit(asyncio.run, scenario(Site())).result()

    return run_scenario


def test_requests_go_in_turn_but_not_those_that_left_or_found_the_line_full(run):
    async def scenario(site):
        clients = [site.ask(f"/{number}") for number in range(5)]
        await settle()
        assert site.began == ["/0"]
        assert clients[4].status == 503
        assert b"away for a moment" in clients[4].heard[1]["body"]

        clients[2].send("http.disconnect")
        await settle()
        site.go_on.set()
        await settle()
        assert [message["body"] for message in site.received] == [b"/0", b"/1", b"/3"]
        assert [client.status for client in clients] == [200, 200, None, 200, 503]
        assert all(client.task.done() for client in clients)

    run(scenario)


def test_a_request_that_has_waited_too_long_is_told_to_try_again(run):
    async def scenario(site):
        site.admission.lanes["pages"].seconds = 0
        _first, second = site.ask("/1"), site.ask("/2")
        await second.task
        assert (second.status, site.began) == (503, ["/1"])
        assert (b"Retry-After", b"5") in second.heard[0]["headers"]

    run(scenario)


def test_neither_a_long_download_nor_a_fault_keeps_its_place(run):
    async def scenario(site):
        site.go_on.set()
        download, broken, page = (site.ask(path) for path in ("/download", "/broken", "/page"))
        await settle()
        assert not download.task.done()
        assert isinstance(broken.task.exception(), RuntimeError)
        assert page.status == 200

    run(scenario)


def test_no_kind_of_work_keeps_another_out(run):
    async def scenario(site):
        for _ in range(2):
            site.ask("/upload", "POST", {"content-type": "multipart/form-data; boundary=x"})
            site.ask("/form", "POST", POLL)
            site.ask("/poll", headers=POLL)
            site.ask("/static/site.css")
            site.connect("/socket")
            site.ask("/page")
        await settle()
        assert site.began == ["/upload", "/form", "/poll", "/static/site.css", "/socket", "/page"]

    run(scenario)


def test_a_socket_waits_open_and_polls_are_turned_away_meanwhile(run, monkeypatch):
    monkeypatch.setattr(admission, "CROWD", 1)

    async def scenario(site):
        _first, patient, leaving, moving, extra = (site.connect(f"/{n}") for n in range(5))
        await settle()
        assert patient.heard == [ACCEPT]
        assert extra.heard == [{"type": "websocket.close"}]
        poll = site.ask("/poll", headers=POLL)
        site.ask("/suggest", headers=POLL | {"hx-trigger-name": "name"})
        await settle()
        assert poll.status == 503

        patient.send("websocket.receive", text="7")
        leaving.send("websocket.disconnect")
        moving.send("websocket.receive", text='{"id": 1}')
        await settle()
        assert site.began == ["/0", "/suggest", "/3"]

        site.go_on.set()
        await settle()
        assert site.began == ["/0", "/suggest", "/3", "/1"]
        waiting = {"type": "websocket.send", "text": '{"waiting": true}'}
        assert patient.heard == [ACCEPT, waiting, BOARD]
        assert {"type": "websocket.receive", "text": '{"id": 1}'} in site.received
        poll = site.ask("/poll", headers=POLL)
        await settle()
        assert poll.status == 200

    run(scenario)
