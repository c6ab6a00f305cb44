import json
import re
import runpy
from base64 import urlsafe_b64decode

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from django.urls import reverse

import config.settings
from lobby.games.actions import host_clock
from lobby.notices import outbox
from lobby.notices.models import Notice, PushSubscription
from lobby.notices.transports import push
from tests.support.slow import change, june, run_to
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")
SUBSCRIBE = "/push/subscribe/"
SETTINGS = config.settings.__file__


@pytest.fixture
def ben():
    return person("Ben")


def subscribe(service, user):
    device = service.new_device()
    device.client = client_of(user)
    assert device.client.post(SUBSCRIBE, device.subscription).status_code == 204
    return device


def table_with(user, **fields):
    return Party(players=[person("Ana"), user, person(), person()], slow=True, **fields)


def decode(text):
    return urlsafe_b64decode(text + "==")


@pytest.mark.slow
def test_a_turn_is_pushed_to_each_device_encrypted_and_signed_by_the_site(clock, service, ben):
    phone, laptop = subscribe(service, ben), subscribe(service, ben)
    party = table_with(ben, name="Märchen 🦊")
    clock.run(hours=1)
    (message,) = phone.messages
    assert laptop.messages == [message]
    assert (message["title"], message["path"]) == ("Your turn at Märchen 🦊", party.url)
    assert message["body"].startswith("A storyteller is wanted")

    ((headers, body),) = phone.requests
    assert b"storyteller" not in body
    token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert f'data-key="{key}"' in phone.client.get(reverse("preferences")).text
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(decode(signature)[at : at + 32]) for at in (0, 32))
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key)).verify(
        utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    assert json.loads(decode(signed.split(".")[1]))["aud"] == f"https://{service.host}"


@pytest.mark.slow
def test_a_push_waits_for_morning_and_is_not_sent_for_a_muted_table_or_a_move_made(
    clock, service, ben
):
    phone = subscribe(service, ben)
    clock.set(june(3, 23))
    table_with(ben).post(1, "mute", muted="yes")
    table_with(ben, name="Waiting")
    moved = Party("storiez", [ben, person()], slow=True)
    run_to(clock, june(4, 7, 59))
    moved.play_until(lambda state: state.round.active == 1)
    assert phone.requests == []
    clock.run(minutes=1)
    assert [message["title"] for message in phone.messages] == ["Your turn at Waiting"]


def test_the_service_is_told_not_to_keep_a_push_into_the_night(clock, service, ben):
    phone = subscribe(service, ben)
    clock.set(june(3, 20, 59))
    table_with(ben)
    clock.run(minutes=1)
    assert phone.requests[0][0]["TTL"] == "3600"


@pytest.mark.slow
def test_many_tables_with_long_names_make_one_push_that_fits(clock, service, ben):
    phone = subscribe(service, ben)
    for _ in range(15):
        Party("storiez", [person(), ben], slow=True, name="🦊" * 60)
    clock.run(minutes=1)
    ((_, body),) = phone.requests
    assert len(body) <= 4096
    assert phone.messages[0]["path"] == "/"


def test_a_player_with_push_and_no_mail_can_be_reached(clock, service, smtp, ben):
    change([ben], mail_mode="none")
    party = table_with(ben)
    assert "gets no mail or push" in words(party.get(0))
    phone = subscribe(service, ben)
    assert "gets no mail or push" not in words(party.get(0))
    party.post(0, "pace", pace="correspondence", minutes=5, hours=24)
    clock.run(hours=1)
    assert (len(phone.messages), smtp.to(ben)) == (1, [])


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(clock, service, ben, status):
    gone, kept = subscribe(service, ben), subscribe(service, ben)
    gone.status = status
    table_with(ben)
    clock.run(hours=1)
    assert PushSubscription.objects.get().endpoint == kept.subscription["endpoint"]
    assert len(kept.messages) == 1


@pytest.mark.parametrize(("status", "messages"), [(503, 1), (429, 1), (400, 0), (307, 0)])
def test_only_a_passing_failure_is_tried_again_and_no_redirect_is_followed(
    clock, service, ben, status, messages
):
    phone = subscribe(service, ben)
    phone.status = status
    table_with(ben)
    clock.run(minutes=1)
    assert len(phone.requests) == 1
    phone.status = 201
    clock.run(hours=1)
    assert len(phone.messages) == messages
    assert Notice.objects.filter(status="failed").exists() == (not messages)


def test_a_service_whose_certificate_is_not_trusted_gets_nothing(clock, service, ben, monkeypatch):
    phone = subscribe(service, ben)
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    table_with(ben)
    clock.run(minutes=1)
    assert phone.requests == []
    assert "SSLError" in Notice.objects.get(channel="push", kind="turn").reason


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://push.test/a", True),
        ("https://eu.many.test/a?b=c", True),
        ("http://push.test/a", False),
        ("https://push.test:8443/a", False),
        ("https://push.test.other.test/a", False),
        ("https://sub.push.test/a", False),
        ("https://toomany.test/a", False),
        ("https://push.test@other.test/a", False),
        ("https://other.test\\@push.test/a", False),
        ("https://other.test/.many.test/", False),
        ("https://other.test#.many.test/", False),
        ("https://push.test/a\n", False),
    ],
)
def test_only_a_listed_host_over_https_is_a_known_service(settings, endpoint, is_known):
    settings.PUSH_HOSTS = ["push.test", ".many.test"]
    assert push.is_known_service(endpoint) == is_known


def test_a_service_that_is_not_listed_is_refused_and_never_asked(clock, service, settings, ben):
    phone = subscribe(service, ben)
    settings.PUSH_HOSTS = []
    response = phone.client.post(SUBSCRIBE, service.new_device().subscription)
    assert (response.status_code, "does not know" in response.text) == (400, True)
    table_with(ben)
    clock.run(hours=1)
    assert phone.requests == []
    assert "PUSH_HOSTS" in Notice.objects.get(channel="push", kind="turn").reason


@pytest.mark.parametrize(
    "bad", [{"p256dh": "AAAA"}, {"p256dh": "é"}, {"auth": "é" * 22}, {"auth": ""}]
)
def test_a_subscription_with_a_bad_key_is_refused(service, ben, bad):
    client, good = client_of(ben), service.new_device().subscription
    assert client.post(SUBSCRIBE, good | bad).status_code == 400
    assert client.post(SUBSCRIBE, good).status_code == 204


@pytest.mark.parametrize("ending", ["account_logout", "admin:logout", "push_unsubscribe"])
def test_signing_out_or_stopping_on_one_device_ends_its_pushes_alone(clock, service, ending):
    user = person(is_staff=True)
    shared, own = subscribe(service, user), subscribe(service, user)
    shared.client.post(reverse(ending))
    table_with(user)
    clock.run(hours=1)
    assert (len(shared.requests), len(own.requests)) == (0, 1)
    assert "data-subscribed" in own.client.get(reverse("preferences")).text
    assert "data-subscribed" not in client_of(user).get(reverse("preferences")).text


def test_a_new_password_ends_the_pushes_of_the_devices_that_it_signs_out(service):
    user = person(password="the old one")
    subscribe(service, user)
    new = "a long way from home"
    fields = {"oldpassword": "the old one", "password1": new, "password2": new}
    assert client_of(user).post(reverse("account_change_password"), fields).status_code == 302
    assert not PushSubscription.objects.exists()


def test_a_sign_in_and_its_pushes_last_for_months(clock, service, ben):
    phone = subscribe(service, ben)
    clock.jump(days=200)
    download = phone.client.get(reverse("download_data")).json()
    assert [device["push_service"] for device in download["notified_devices"]] == ["127.0.0.1"]


@pytest.mark.parametrize(
    "host",
    [
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
    ],
)
def test_the_browsers_own_services_are_known_by_default(settings, monkeypatch, host):
    monkeypatch.delenv("PUSH_HOSTS")  # only the name is checked here: nothing is sent
    settings.PUSH_HOSTS = runpy.run_path(SETTINGS, run_name="config.defaults")["PUSH_HOSTS"]
    assert push.is_known_service(f"https://{host}/send/a")


@pytest.mark.parametrize(
    ("host", "sender", "contact"),
    [
        ("play.example.org", "Ana <ana@example.net>", "storytable@play.example.org"),
        ("nas", "Ana <ana@example.net>", "ana@example.net"),
        *(
            (host, f"Storytable <storytable@{host}>", push.NO_CONTACT)
            for host in ("nas", "localhost", "nas.local", "nas.home.arpa", "192.168.1.2", "fd00::1")
        ),
    ],
)
def test_a_push_is_signed_with_a_public_contact_whatever_the_site_is_called(
    clock, service, settings, ben, host, sender, contact
):
    phone = subscribe(service, ben)
    Party("storiez", [person(), ben], slow=True)
    settings.SITE_HOST, settings.DEFAULT_FROM_EMAIL = host, sender
    clock.jump(minutes=1)
    outbox.deliver(outbox.sent_by(push.TRANSPORT))
    ((headers, _),) = phone.requests
    claims = json.loads(decode(headers["Authorization"].split(".")[1]))
    assert claims["sub"] == f"mailto:{contact}"


def test_a_tables_pushes_share_a_topic_that_does_not_name_it(clock, service, ben):
    phone = subscribe(service, ben)
    first = Party("storiez", [person(), ben], slow=True)
    clock.run(hours=1)
    first.do(0, host_clock.finish)
    clock.run(hours=1)
    Party("storiez", [person(), ben], slow=True)
    clock.run(hours=1)
    begun, over, other = (headers["Topic"] for headers, _ in phone.requests)
    assert begun == over != other
    assert re.fullmatch(r"[A-Za-z0-9_-]{32}", begun)
    assert first.game.slug not in begun


def test_a_device_that_is_refused_does_not_cost_another_its_retry(clock, service, ben):
    busy, refused = subscribe(service, ben), subscribe(service, ben)
    busy.status, refused.status = 503, 403
    table_with(ben)
    clock.run(minutes=1)
    busy.status = 201
    clock.run(minutes=1)
    assert len(busy.messages) == 1
