"""Nothing here calls the sweep or the outbox: real processes do, and mail goes over SMTP."""

import signal
from datetime import time, timedelta

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from lobby.games.models import LastSweep, Timer
from tests.support.processes import Site, answers, manage, wait_until
from tests.support.smtp import text_of
from tests.support.tables import NAMES, Party, person

pytestmark = pytest.mark.slow


@pytest.fixture
def party(transactional_db, decks, settings):
    settings.TURN_MAIL_GRACE = 0
    never_asleep = {"quiet_from": time(0), "quiet_until": time(0)}
    return Party(players=[person(name, **never_asleep) for name in NAMES[:4]], slow=True)


def deadlines_passed(party):
    return party.game.moves.filter(entry__has_key="timer").count()


def let_the_deadline_pass(party, smtp):
    """No one volunteers, so one player is called on, and is told."""
    wait_until(lambda: all(smtp.to(user) for user in party.users[1:]))
    assert deadlines_passed(party) == 0
    smtp.mails.clear()

    party.game.timers.update(due_at=timezone.now() + timedelta(seconds=1))
    wait_until(lambda: deadlines_passed(party))
    (called,) = [party.users[wait.seat] for wait in party.waits if wait.must]
    mail = wait_until(lambda: smtp.to(called))[0]
    assert mail["Subject"].startswith("Your turn")
    assert party.url in text_of(mail)
    assert deadlines_passed(party) == 1


def test_the_server_alone_acts_on_a_deadline_and_mails_the_player(party, smtp):
    with Site(EMAIL_URL=smtp.url, TURN_MAIL_GRACE="0") as site:
        let_the_deadline_pass(party, smtp)
        assert "Traceback" not in site.output


def test_beat_and_a_worker_act_on_a_deadline_and_mail_the_player(party, smtp, redis):
    settings = {"EMAIL_URL": smtp.url, "TURN_MAIL_GRACE": "0", "REDIS_URL": redis.url}
    with Site(**settings) as site, manage("worker", **settings) as worker:
        wait_until(lambda: "cmd=brpop" in str(redis.ask("CLIENT", "LIST")))
        assert not answers(f"{site.url}/healthz"), "Only beat sets the sweep going."
        assert smtp.mails == []
        with manage("beat", **settings) as beat:
            let_the_deadline_pass(party, smtp)
            assert answers(f"{site.url}/healthz")
            assert "Traceback" not in site.output + worker.output + beat.output


@pytest.mark.parametrize("fate", ["killed", "suspended"])
def test_a_site_that_was_gone_for_days_gives_the_time_back_and_goes_on(party, smtp, fate):
    with Site(EMAIL_URL=smtp.url, TURN_MAIL_GRACE="0") as site:
        wait_until(lambda: answers(f"{site.url}/healthz"))
        wait_until(lambda: all(smtp.to(user) for user in party.users[1:]))
        due, gone = Timer.objects.get().due_at, timedelta(days=3)
        with transaction.atomic():  # so that the site does not stop while it holds the lock
            site.stop() if fate == "killed" else site.child.send_signal(signal.SIGSTOP)
            Timer.objects.update(due_at=due - gone)
            LastSweep.objects.update(
                swept_at=F("swept_at") - gone, given_back_until=F("given_back_until") - gone
            )
        site.start() if fate == "killed" else site.child.send_signal(signal.SIGCONT)

        wait_until(lambda: Timer.objects.get().due_at >= due)
        wait_until(lambda: answers(f"{site.url}/healthz"))
        let_the_deadline_pass(party, smtp)
