"""Makes any form that is sent twice act once, and gives both presses the same answer.

A form's one-time key needs no field of its own: Django masks the CSRF token afresh for each page,
so the token, the address and the fields together name one press.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from datetime import timedelta

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from ..models import FormReceipt

KEPT_FOR = timedelta(minutes=10)
# Long enough for a double tap to cost one try at a code, and short enough to try again.
REFUSAL_KEPT_FOR = timedelta(seconds=5)
# After this, the process that was handling the first press is taken to have died.
LONGEST_HANDLING = timedelta(seconds=30)
POLL_SECONDS = 0.05


def digest(purpose: str, text: str) -> bytes:
    return salted_hmac(f"form-receipt-{purpose}", text, algorithm="sha256").digest()


def browser_with(csrf_cookie: str) -> str:
    return digest("browser", csrf_cookie).hex()


class Answer(msgspec.Struct):
    sender: str  # the browser that sent the first press, before a sign-in changed its cookie
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes

    def to_response(self, *, with_cookies: bool) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        for cookie in self.cookies if with_cookies else ():
            response.cookies.load(cookie)
        return response


@dataclass(frozen=True)
class Submission:
    """One press of a form's button."""

    key: str
    browser: str
    # Its key comes from the form, so a stored answer, with any story in it, is unreadable.
    cipher: Fernet

    @classmethod
    def of(cls, request: HttpRequest) -> "Submission | None":
        """The submission in a request, or None if nothing in it tells one press from the next."""
        cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        has_token = "csrfmiddlewaretoken" in request.POST
        # A pushed board has no token. Its forms carry the page's version as `key`.
        if not cookie or not (has_token or "key" in request.POST):
            return None
        files = [(name, f.name, f.size) for name, sent in request.FILES.lists() for f in sent]
        where = request.get_full_path(), "HX-Request" in request.headers
        text = json.dumps([has_token or cookie, where, sorted(request.POST.lists()), files])
        cipher = Fernet(urlsafe_b64encode(digest("cipher", text)))
        return cls(digest("key", text).hex(), browser_with(cookie), cipher)

    @property
    def receipts(self) -> QuerySet[FormReceipt]:
        return FormReceipt.objects.filter(key=self.key)

    def claim(self) -> bool:
        """Record this press. True if it is the first."""
        now = timezone.now()
        # Only a browser's latest form is remembered: after another, the same one is meant anew.
        earlier = Q(browser=self.browser, answer__isnull=False) & ~Q(key=self.key)
        try:
            with transaction.atomic():
                FormReceipt.objects.filter(earlier | Q(expires_at__lte=now)).delete()
                FormReceipt.objects.create(
                    key=self.key, browser=self.browser, expires_at=now + LONGEST_HANDLING
                )
        except IntegrityError:
            return False
        return True

    def wait_for_receipt(self) -> FormReceipt | None:
        """The first press's receipt, once it has its answer. None if it never will."""
        while receipt := self.receipts.filter(expires_at__gt=timezone.now()).first():
            if receipt.answer is not None:
                break
            time.sleep(POLL_SECONDS)
        return receipt

    def answer_in(self, receipt: FormReceipt) -> HttpResponse | None:
        """The stored answer.

        None for another browser, which must not be signed in by a stranger's form.
        """
        plain = self.cipher.decrypt(bytes(receipt.answer or b""))
        answer = msgspec.msgpack.decode(plain, type=Answer)
        if self.browser not in (answer.sender, receipt.browser):
            return None
        return answer.to_response(with_cookies=self.browser == answer.sender)

    def keep(self, response: HttpResponseBase) -> None:
        if not isinstance(response, HttpResponse) or response.status_code >= 500:
            self.receipts.delete()
            return
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        headers = dict(response.headers)
        answer = Answer(self.browser, response.status_code, headers, cookies, response.content)
        new_cookie = response.cookies.get(settings.CSRF_COOKIE_NAME)
        self.receipts.update(
            answer=self.cipher.encrypt(msgspec.msgpack.encode(answer)),
            browser=browser_with(new_cookie.value) if new_cookie else self.browser,
            expires_at=timezone.now() + (KEPT_FOR if answer.status < 400 else REFUSAL_KEPT_FOR),
        )


class RepeatedFormMiddleware(MiddlewareMixin):
    """Answers a repeated form with its first answer.

    Goes above the session and CSRF middleware, whose cookies are part of an answer.
    """

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if getattr(view, "keeps_own_keys", False) and "HX-Request" in request.headers:
            return None
        if not (submission := Submission.of(request)):
            return None
        while not submission.claim():
            if receipt := submission.wait_for_receipt():
                answer = submission.answer_in(receipt)
                vars(request).update(earlier_cookies=answer and deepcopy(answer.cookies))
                return answer
        vars(request).update(submission=submission)
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (cookies := getattr(request, "earlier_cookies", None)) is not None:
            response.cookies = cookies  # the middleware below has seen only the old session
        elif submission := getattr(request, "submission", None):
            # The form has acted, and its sender must hear so even if the database has gone since.
            with suppress(DatabaseError):
                submission.keep(response)
        return response
