"""A transport that another app registers gets all that mail and push do."""

from unittest.mock import patch

import pytest

from config.jobs.schedule import list_jobs
from lobby.notices import outbox, reach
from lobby.notices.kinds import Deferred
from lobby.notices.models import CHANNEL_LABELS, Notice
from lobby.notices.transports import TRANSPORTS, Transport, register
from tests.support.tables import Party, person


@pytest.fixture
def ben(decks, clock):
    return person("Ben", email=None)


@pytest.fixture
def pigeon(ben):
    """What it has carried. It is not ready for its first message."""
    carried = []

    def carry(notice, items):
        if not notice.attempts:
            raise Deferred("The pigeon is out.")
        carried.append((notice.recipient, items[0].path))

    transport = Transport(
        channel="carrier_pigeon",
        label="Pigeon",
        job="deliver_by_pigeon",
        send_items=carry,
        subscribers=lambda user_ids: {ben.pk} & set(user_ids),
        reaches=lambda user: user == ben,
    )
    with patch.dict(TRANSPORTS), patch.dict(CHANNEL_LABELS):
        register(transport)
        yield carried


def test_it_is_queued_for_its_subscribers_and_retried_by_a_job_of_its_own(ben, pigeon, clock):
    jobs = list_jobs()
    (job,) = (job for job in jobs if job.name == "deliver_by_pigeon")
    party = Party("storiez", [person(), ben, person()], slow=True)
    for carried in ([], [(ben, party.url)]):
        clock.jump(minutes=1)
        job.work()
        assert pigeon == carried
    assert set(outbox.pending().values_list("channel", flat=True)) == {"mail"}
    assert Notice.objects.get(channel="carrier_pigeon").get_channel_display() == "Pigeon"
    assert reach.is_reachable(ben)
