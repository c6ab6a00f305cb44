import os
import runpy
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import cli
from config.serving import lan_address
from tests.support.processes import free_port
from tests.support.services import SETTINGS, Installation
from tests.support.visitor import Visitor

PUBLIC = {"SITE_URL": "https://stories.example.org", "EMAIL_URL": "smtp+tls://mail.example.org"}


@pytest.fixture
def settings_given(monkeypatch, tmp_path):
    def read(**environment):
        for name in SETTINGS:
            monkeypatch.delenv(name, raising=False)
        for name, value in {"STORYTABLE_DATA": str(tmp_path), **environment}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("config.settings")

    return read


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
class TestReading:
    @pytest.mark.parametrize(
        ("name", "value"),
        [
            ("SITE_URL", "stories.example.org"),
            ("SITE_URL", "http://stories.example.org"),
            ("SITE_URL", "https://stories.example.org/play"),
            ("SITE_URL", "https://stories.example.org?x=1"),
            ("SITE_URL", "https://stories.example.org:port"),
            ("SITE_URL", "https://ana:hunter2@stories.example.org"),
            ("SITE_URL", "https://[::1"),
            ("SITE_URL", "https://stories..org"),
            ("DEBUG", "true"),
            ("DEBUG", "perhaps"),
            ("SECRET_KEY", "hunter2"),
            ("SECRET_KEY", "a" * 60),
            ("EMAIL_URL", ""),
            ("EMAIL_URL", "mail.example.org"),
            ("EMAIL_URL", "imap://ana:hunter2@mail.example.org"),
            ("EMAIL_URL", "smtp://ana:hunter2/@mail.example.org"),
            ("EMAIL_FROM", "Storytable"),
            ("DATABASE_URL", "mysql://ana:hunter2@localhost/stories"),
            ("DATABASE_URL", "postgres://ana:hunter2@localhost"),
            ("DATABASE_URL", "sqlite://:memory:"),
            ("DATABASE_URL", "stories"),
            ("DATABASE_POOL_SIZE", "0"),
            ("REDIS_URL", "localhost:6379"),
            ("REDIS_URL", "redis://:hunter2@localhost/stories"),
            ("TRUSTED_PROXY_COUNT", "one"),
            ("TURN_MAIL_GRACE", "-1"),
            ("TURN_MAIL_GRACE", "1.5"),
            ("BOT_SLOWNESS", "nan"),
            ("HSTS_SECONDS", "1y"),
            ("INVITATIONS_A_DAY", "1,000"),
            ("STORYTABLE_DATA", os.devnull),
        ],
    )
    def test_a_bad_setting_is_refused_by_name_and_no_password_is_quoted(
        self, settings_given, name, value
    ):
        good = PUBLIC | {"DATABASE_URL": "postgres://localhost/stories"}
        settings_given(**good)
        with pytest.raises(ImproperlyConfigured, match=rf"^{name} [^\n]*\.$") as refusal:
            settings_given(**good | {name: value})
        assert "hunter2" not in str(refusal.value)

    @pytest.mark.parametrize(
        ("typed", "origin"),
        [
            (" HTTPS://Stories.Example.org:443/ ", "https://stories.example.org"),
            ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443"),
            ("http://192.168.1.20:8000/", "http://192.168.1.20:8000"),
            ("http://attic.local", "http://attic.local"),
            ("http://[::1]:8000", "http://[::1]:8000"),
        ],
    )
    def test_the_address_is_spelled_as_a_browser_spells_it(self, settings_given, typed, origin):
        assert settings_given(**PUBLIC | {"SITE_URL": typed})["SITE_URL"] == origin

    def test_a_mail_password_may_hold_any_character(self, settings_given):
        given = settings_given(EMAIL_URL="smtp+tls://ana%40example.org:a%2F%24b@mail.example.org")
        assert [given[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "PORT")] == [
            *("ana@example.org", "a/$b", 587)
        ]
        assert given["EMAIL_USE_TLS"]

    def test_a_public_site_can_choose_to_have_no_mail(self, settings_given):
        assert not settings_given(**PUBLIC | {"EMAIL_URL": "console"})["HAS_SMTP"]

    def test_only_a_site_behind_a_proxy_believes_a_forwarded_address(self, settings_given):
        assert settings_given(**PUBLIC)["ALLAUTH_TRUSTED_PROXY_COUNT"] == 1
        assert settings_given()["ALLAUTH_TRUSTED_PROXY_COUNT"] == 0
        assert "SECURE_PROXY_SSL_HEADER" not in settings_given()

    def test_the_secret_key_is_made_once_and_kept_private(self, settings_given, tmp_path):
        assert settings_given()["SECRET_KEY"] == settings_given()["SECRET_KEY"]
        assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0
        (tmp_path / "secret_key").write_text("")
        with pytest.raises(ImproperlyConfigured, match="is empty"):
            settings_given()


@pytest.mark.parametrize("command", ["serve", "worker", "check"])
@pytest.mark.slow
def test_a_missing_setting_stops_every_command_with_one_sentence(tmp_path, command):
    result = Installation(tmp_path, SITE_URL=PUBLIC["SITE_URL"]).run(command)
    (sentence,) = result.stderr.splitlines()
    assert sentence.startswith("Storytable cannot start. EMAIL_URL is missing")
    assert result.returncode == 1


@pytest.mark.parametrize("kind", ["not listening", "not a database"])
@pytest.mark.slow
def test_a_database_that_cannot_be_used_stops_the_server_with_one_sentence(tmp_path, kind):
    (tmp_path / "storytable.sqlite3").write_text("Dear diary, " * 100)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ana:hunter2@127.0.0.1:{deaf.getsockname()[1]}/stories"
        site = Installation(tmp_path, DATABASE_URL=url if kind == "not listening" else "")
        result = site.run("serve", "--port", free_port())
    (sentence,) = result.stderr.splitlines()
    assert sentence.startswith("Storytable cannot start. The database")
    assert "hunter2" not in sentence


@pytest.mark.slow
def test_djangos_deployment_checks_find_nothing_at_a_public_address(tmp_path):
    report = Installation(tmp_path, **PUBLIC).must("check", "--deploy", "--fail-level", "DEBUG")
    assert "no issues (0 silenced)" in report


def test_sharing_names_the_address_that_phones_can_reach(monkeypatch):
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "172.20.10.2")]
    monkeypatch.setattr(lan_address, "interfaces", lambda: found)
    assert cli.settings_for("0.0.0.0", 8000, must_share=True) == {
        "SITE_URL": "http://172.20.10.2:8000",
        "ALLOWED_HOSTS": "172.20.10.2,172.17.0.1",
    }

    del found[1:]
    assert cli.settings_for("0.0.0.0", 80, must_share=False)["SITE_URL"] == "http://127.0.0.1:80"
    with pytest.raises(ImproperlyConfigured, match="no local network"):
        cli.settings_for("0.0.0.0", 8000, must_share=True)


@pytest.mark.slow
def test_with_one_flag_invitations_name_this_machine_on_its_network(tmp_path):
    if not (addresses := lan_address.local_addresses()):
        assert "no local network" in Installation(tmp_path).run("serve", "--lan").stderr
        return
    with Installation(tmp_path).web("--lan") as web:
        url = f"http://{addresses[0]}:{web.port}"
        assert f"Storytable is at {url}\n" in web.output
        page = Visitor(url).sign_up("Ana").fill_in("/new/factum/", "max_seats")
        assert f"{url}/join/" in page.text
