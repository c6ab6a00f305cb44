import asyncio
import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from .processes import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self.refusals = {}  # by recipient
        self.answers = {}  # by command: a refusal of every mail
        self.silent_for = set()  # no answer comes for these recipients, while they are listed
        self.kept_waiting = []
        self.controller = None

    def start(self):
        self.controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost"
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" in self.answers:
            return self.answers["MAIL"]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.silent_for:
            self.kept_waiting.append(address)
        while address in self.silent_for:
            await asyncio.sleep(0.01)
        if "RCPT" in self.answers:
            return self.answers["RCPT"]
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.answers:
            return self.answers["DATA"]
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def to(self, who):
        return [mail for mail in self.mails if mail["To"] == getattr(who, "email", who)]


def text_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content()


def link_in(mail, containing=""):
    return next(url for url in re.findall(r"https?://\S+", text_of(mail)) if containing in url)
