"""Turns notices into mails, and sends them."""

from collections.abc import Sequence
from email.utils import make_msgid
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.encoding import force_str
from django.utils.translation import ngettext

from accounts.http.connections import release_connection
from accounts.models import User

from .. import reach, unsubscribe
from ..kinds import Deferred, Item, Refused, Unwanted
from ..models import Notice, OptOut
from . import Transport, smtp_refusals

LONGEST_LINE = 998


class Mail(EmailMultiAlternatives):
    def message(self) -> Any:
        # Folded at the usual 78, a header's link starts on a new line, and some readers miss it.
        message = super().message()
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def send_letter(notice: Notice) -> None:
    letter = notice.data
    if letter.get("expires", 0) < timezone.now().timestamp():
        raise Unwanted("It expired before it could be sent.")
    send(notice.address, letter["subject"], letter["body"], letter["html"], {})
    for user in User.objects.filter(refused_email=notice.address):
        reach.try_address_again(user)


def send_items(notice: Notice, items: Sequence[Item]) -> None:
    user = notice.recipient
    if user and (why := reach.why_no_mail(user)):
        raise Unwanted(why)
    if not user and OptOut.objects.filter(address=notice.address).exists():
        raise Unwanted("This address has unsubscribed.")

    link = unsubscribe.link(user, notice.address)
    headers = {
        "List-Unsubscribe": f"<{link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    threads = by_thread(items)
    if len(threads) == 1:
        headers["References"] = headers["In-Reply-To"] = f"<{items[0].thread}@{settings.SITE_HOST}>"
    context = {"threads": threads, "user": user, "site_url": settings.SITE_URL, "unsubscribe": link}
    with timezone.override(user.zone if user else None):
        text = render_to_string("notices/mail.txt", context).strip() + "\n"
        html = render_to_string("notices/mail.html", context)
    send((user and user.email) or notice.address, subject_of(items), text, html, headers)


def by_thread(items: Sequence[Item]) -> list[list[Item]]:
    threads: dict[str, list[Item]] = {}
    for item in items:
        threads.setdefault(item.thread, []).append(item)
    return list(threads.values())


def subject_of(items: Sequence[Item]) -> str:
    others = len(by_thread(items)) - 1
    if not others:
        return items[0].subject
    return ngettext(
        "%(subject)s, and news from %(others)d more table",
        "%(subject)s, and news from %(others)d more tables",
        others,
    ) % {"subject": items[0].subject, "others": others}


def send(address: str, subject: str, text: str, html: str, headers: dict[str, str]) -> None:
    headers = {
        "Message-ID": make_msgid(domain=settings.SITE_HOST),
        "Auto-Submitted": "auto-generated",
        **headers,
    }
    # A word joiner keeps mail readers from decoding a name that looks like `=?utf-8?q?x?=`.
    subject = " ".join(subject.split()).replace("=?", "=\u2060?")
    message = Mail(subject, text, to=[address], headers=headers)
    if html:
        message.attach_alternative(html, "text/html")
    release_connection()
    try:
        message.send()
    except SMTPRecipientsRefused as error:
        code, answer = decoded(*next(iter(error.recipients.values())))
        if not smtp_refusals.blames_address(code, answer):
            raise Deferred(f"{code} {answer}") from error
        User.objects.filter(email=address).update(refused_email=address)
        raise Refused(f"{code} {answer}") from error
    except SMTPResponseException as error:
        code, answer = decoded(error.smtp_code, error.smtp_error)
        if not isinstance(error, SMTPDataError) or smtp_refusals.can_pass(code, answer):
            raise Deferred(f"{code} {answer}") from error
        raise Refused(f"The mail server refused the mail itself: {code} {answer}") from error


def decoded(code: int, answer: bytes | str) -> tuple[int, str]:
    return code, force_str(answer, errors="replace")


TRANSPORT = Transport(
    channel=Notice.Channel.MAIL,
    label=Notice.Channel.MAIL.label,
    job="deliver",
    send_items=send_items,
    reaches=lambda user: settings.HAS_SMTP and not reach.why_no_mail(user),
)
