"""Reads a mail server's refusal, to tell whose fault it is.

Servers put off their checks of the sender until RCPT, so the command that was refused proves
nothing. An address is blamed only when the answer says that it is the cause.
"""

import re

# The enhanced status code of RFC 3463, without its class.
STATUS = re.compile(r"(?<![\d.])5\.(\d+\.\d+)(?!\.?\d)")
# Addresses and host names, such as <sender@relay.example.org>, are no part of what is said.
NAMES = re.compile(r"[^\s@]*@\S*|[\w-]+(\.[\w-]+)+")
LONGEST_ANSWER = 1000

SITE_STATUSES = {"1.7", "1.8", "4.5", "7.0", "7.8", "7.25", "7.26", "7.27"}
SITE_WORDS = re.compile(
    r"sender|from address|client host|helo|ehlo|relay(?! recipient table)|authenticat|not verified"
    r"|quota|rate.?limit|sending limit|daily|hourly|too many|(block|black).?list|\b(spf|dkim|dmarc)"
)
ADDRESS_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1"}
ADDRESS_WORDS = re.compile(
    r"(no such|unknown|invalid|bad) (user|mailbox|recipient|address)|unroute?able address"
    r"|(user|mailbox|recipient|account) (is )?(unknown|unavailable|disabled|not found|does not ex)"
)
MUST_SIGN_IN = 530


def read(answer: str) -> tuple[str, str]:
    """An answer's enhanced status, if it has one, and its words."""
    answer = answer[:LONGEST_ANSWER].lower()
    status = STATUS.search(answer)
    return status[1] if status else "", NAMES.sub("", answer)


def can_pass(code: int, answer: str) -> bool:
    """Whether the refusal is for the time being, or is of the site, which the admin can mend."""
    status, words = read(answer)
    if code < 500 or code == MUST_SIGN_IN:
        return True
    return status in SITE_STATUSES or bool(SITE_WORDS.search(words))


def blames_address(code: int, answer: str) -> bool:
    """Whether the recipient's address takes no mail, now or later."""
    status, words = read(answer)
    if can_pass(code, answer):
        return False
    return status in ADDRESS_STATUSES or bool(ADDRESS_WORDS.search(words))
