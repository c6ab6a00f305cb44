"""The files in config/deploy, run as they are but for addresses and paths."""

import os
import re
import signal
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest
from requests.adapters import HTTPAdapter

from tests.support.processes import ROOT, Process, free_port, wait_until
from tests.support.services import Installation, Server, Web, program
from tests.support.smtp import MailServer
from tests.support.visitor import Friends, Visitor, board_from

DEPLOY = ROOT / "config/deploy"


def test_the_procfile_starts_a_site_that_plays_a_game(postgres, redis, smtp, tmp_path):
    commands = dict(line.split(": ", 1) for line in (DEPLOY / "Procfile").read_text().splitlines())
    site = Installation(
        tmp_path,
        DATABASE_URL=postgres.new_database(),
        REDIS_URL=redis.url,
        EMAIL_URL=smtp.url,
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    )
    shell = {name: ["sh", "-c", f"exec {command}"] for name, command in commands.items()}
    ports = free_port(), free_port()
    webs = [Web(shell["web"], site.env | {"PORT": str(p)}, p, cwd=tmp_path) for p in ports]
    others = [Process(shell[name], site.env, cwd=tmp_path) for name in shell.keys() - {"web"}]
    with ExitStack() as running:
        for process in (*webs, *others):  # all at once, on an empty database
            running.callback(Process.start(process).stop)
        for web in webs:
            wait_until(web.wait().is_healthy)

        friends = Friends.gather(webs[0].url, target=5)
        watcher = Visitor(webs[1].url, friends.players[1].http.cookies["sessionid"])
        with watcher.socket(friends.table) as socket:
            board_from(socket)
            assert friends.play_out(Random(1))["winners"]
            assert "record.json" in board_from(socket, friends.versions()[1])
        assert wait_until(lambda: smtp.to("ana@example.org"))

        for process in (*webs, *others):
            process.child.terminate()
        assert [process.child.wait(60) for process in (*webs, *others)] == [0] * 4


class Nginx(Server):
    def __init__(self, folder, upstream_port):
        nginx, self.port, self.plain_port = program("nginx"), free_port(), free_port()
        self.url, self.certificate = f"https://127.0.0.1:{self.port}", str(folder / "fullchain.pem")
        make = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = "-subj /CN=storytable -addext subjectAltName=IP:127.0.0.1"
        command = [program("openssl"), *make.split(), *names.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

        example = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/stories.example.org": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            assert theirs in example
            example = example.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}"
            f"http {{ access_log {folder}/other.log; {scratch}\n{example} }}"
        )
        super().__init__([nginx, "-e", "stderr", "-c", str(folder / "nginx.conf")])

    def visitor(self, url=None, address="127.0.0.1"):
        return SecureVisitor(self, address)


class SecureVisitor(Visitor):
    def __init__(self, nginx, address):
        super().__init__(nginx.url)
        self.http.verify = nginx.certificate
        self.http.mount("https://", adapter := HTTPAdapter())
        adapter.init_poolmanager(1, 1, source_address=(address, 0))

    def socket(self, table):
        context = ssl.create_default_context(cafile=self.http.verify)
        # This client reads and writes from two threads, and TLS 1.3's late tickets can race them.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        return super().socket(table, ssl=context)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, mail_server):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    with Nginx(folder, port) as nginx:
        site = Installation(folder / "data", SITE_URL=nginx.url, EMAIL_URL=mail_server.url)
        with site.web(port=port) as web:
            nginx.web, nginx.folder = web, folder
            yield nginx


@pytest.fixture(scope="module")
def mail_server():
    server = MailServer()
    server.start()
    yield server
    server.stop()


@pytest.mark.service
def test_behind_nginx_a_game_is_played_over_https_and_no_log_holds_a_token(proxied):
    friends = Friends.gather(proxied.url, "storiez", 2, visitor=proxied.visitor)
    host, guest = friends.players
    with guest.socket(friends.table) as socket:
        board_from(socket)
        assert friends.play_out(Random(1))["winners"]
        assert "record.json" in board_from(socket, friends.versions()[1])
    assert {cookie.name for cookie in host.http.cookies if cookie.secure} >= {
        "sessionid",
        "csrftoken",
    }

    proxied.web.stop(signal.SIGTERM)
    assert guest.get(friends.invitation).status_code == 502
    proxied.web.start()
    guest.get(f"/accounts/login/?next={friends.invitation}")
    guest.get(f"http://127.0.0.1:{proxied.plain_port}{friends.invitation}", allow_redirects=False)
    logs = "".join(log.read_text() for log in proxied.folder.glob("*.log"))
    assert "GET /join 502" in logs
    assert friends.invitation.split("/")[2] not in logs + proxied.output + proxied.web.output


@pytest.mark.service
def test_behind_nginx_plain_http_leads_only_to_https(proxied):
    visitor = proxied.visitor()
    assert "max-age=31536000" in visitor.get("/").headers["Strict-Transport-Security"]
    plain = visitor.get(f"http://127.0.0.1:{proxied.plain_port}/tables/", allow_redirects=False)
    assert plain.headers["Location"] == "https://127.0.0.1/tables/"
    past_the_proxy = visitor.get(f"{proxied.web.url}/tables/", allow_redirects=False)
    assert past_the_proxy.headers["Location"] == f"{proxied.url}/tables/"
    assert wait_until(proxied.web.is_healthy)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has many loopback addresses.")
@pytest.mark.service
def test_behind_nginx_a_limit_holds_for_the_visitors_own_address(proxied):
    guesser, neighbour = (proxied.visitor(address=f"127.0.0.{n}") for n in (2, 3))

    def guess(visitor, claimed):
        return visitor.get("/join/?code=NOSUCH", headers={"X-Forwarded-For": claimed}).status_code

    assert any(guess(guesser, f"127.0.1.{n}") == 429 for n in range(250))
    assert guess(neighbour, "127.0.0.2") == 422


@pytest.mark.service
def test_behind_nginx_a_recording_gets_through_and_a_larger_body_does_not(proxied):
    visitor = proxied.visitor()
    visitor.get("/accounts/login/")

    def send(megabytes):
        files = {"sound": bytes(megabytes * 1024 * 1024)}
        return visitor.post("/accounts/login/", files=files).status_code

    assert (send(10), send(11)) == (200, 413)
