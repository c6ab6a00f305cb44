"""Coming in through the site's own pages, with Django's test client."""

import re
from html import unescape

from django.contrib import auth
from django.test import Client

from lobby.notices.outbox import deliver

from .smtp import link_in, text_of

PASSWORD = "a long way from home"


def user_of(client):
    user = auth.get_user(client)
    return user if user.is_authenticated else None


def invitation_of(party):
    return f"/join/{party.game.invitation}/"


def guest_at(party, name="Gran", **fields):
    client = Client()
    assert client.post(invitation_of(party), {"name": name, **fields}).status_code == 302
    return client


def sign_up(client, address, name="Zed", **fields):
    fields = {"name": name, "email": address, "password1": PASSWORD, **fields}
    return client.post("/accounts/signup/", fields, follow=True)


def sign_in(client, address, password=PASSWORD):
    return client.post("/accounts/login/", {"login": address, "password": password}, follow=True)


def last_mail(smtp, address):
    deliver()
    return smtp.to(address)[-1]


def mailed_code(client, smtp, address):
    deliver()  # a code would overtake the mail that is waiting
    client.post("/accounts/login/code/", {"email": address})
    return code_in(last_mail(smtp, address))


def code_in(mail):
    return re.search(r"^[A-Z0-9-]{6,}", text_of(mail), re.MULTILINE)[0]


def send_code(client, code):
    return client.post("/accounts/login/code/confirm/", {"code": code}, follow=True)


def sign_in_by_code(client, smtp, address):
    return send_code(client, mailed_code(client, smtp, address))


def reset_password(client, smtp, address, password=PASSWORD):
    client.post("/accounts/password/reset/", {"email": address})
    page = client.get(link_in(last_mail(smtp, address))).url
    return client.post(page, {"password1": password, "password2": password}, follow=True)


def confirm(client, smtp, address):
    link = link_in(last_mail(smtp, address), "confirm-email")
    assert client.get(link).status_code == 200
    return client.post(link, follow=True)


def ask_for_address(client, address):
    return client.post("/accounts/email/", {"email": address}, follow=True)


def path_of(response):
    return response.request["PATH_INFO"]


def follow(page, label):
    """Open the page's first link with these words."""
    href = re.search(rf'<a [^>]*href="([^"]*)"[^>]*>\s*{re.escape(label)}\s*</a>', page.text)[1]
    return page.client.get(unescape(href), follow=True)


def submit(page, **typed):
    """Send the page's last form that posts, with its hidden fields."""
    tag, body = re.findall(r'(<form method="post"[^>]*>)(.*?)</form>', page.text, re.DOTALL)[-1]
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', body):
        fields.setdefault(name, []).append(unescape(value))
    action = re.search(r'action="([^"]*)"', tag)
    url = unescape(action[1]) if action else page.wsgi_request.get_full_path()
    return page.client.post(url, fields | typed, follow=True)
