"""For tests of correspondence tables."""

from datetime import UTC, datetime, time

from django.utils import timezone

from .smtp import text_of

NO_NIGHTS = {"quiet_from": time(0), "quiet_until": time(0)}


def june(day, hour, minute=0):
    """The test's clock starts at `june(3, 12)`."""
    return datetime(2030, 6, day, hour, minute, tzinfo=UTC)


def run_to(clock, moment):
    clock.run(seconds=(moment - timezone.now()).total_seconds())


def change(users, **fields):
    for user in users:
        for field, value in fields.items():
            setattr(user, field, value)
        user.save()


def deadline(party):
    return party.game.timers.get(is_period=True).due_at


def mailed(smtp, party, saying=""):
    """The seat of each mail's reader, in order of seat."""
    addresses = [user.email for user in party.users]
    return sorted(addresses.index(mail["To"]) for mail in smtp.mails if saying in text_of(mail))


def forget_mail(clock, smtp):
    """Let what is queued go out, and start with an empty mailbox."""
    clock.run(minutes=31)
    smtp.mails.clear()
