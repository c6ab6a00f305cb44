from contextlib import ExitStack
from random import Random

import pytest

from tests.support.processes import Process, wait_until
from tests.support.services import Installation
from tests.support.visitor import Friends, Visitor, board_from


def test_postgresql_without_redis_is_a_whole_site_in_one_process(postgres, tmp_path):
    with Installation(tmp_path, DATABASE_URL=postgres.new_database()).web() as web:
        wait_until(web.is_healthy)
        friends = Friends.gather(web.url, "storiez", 2)
        with friends.players[1].socket(friends.table) as socket:
            board_from(socket)
            assert friends.play_out(Random(1))["winners"]
            assert "record.json" in board_from(socket, friends.versions()[1])
        assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.service
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_servers_that_start_at_once_share_one_key_and_one_set_of_decks(request, tmp_path, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    site = Installation(tmp_path / "new", DATABASE_URL=url)
    webs = [site.web() for _ in range(3)]
    with ExitStack() as running:
        for web in webs:
            running.callback(Process.start(web).stop)
        for web in webs:
            wait_until(web.wait().is_healthy)
            assert "Traceback" not in web.output
        ana = Visitor(webs[0].url).sign_up("Ana")
        for web in webs:
            assert not ana.get(f"{web.url}/accounts/settings/").history
    decks = "from lobby.decks.models import Deck; print(sorted(d.game for d in Deck.objects.all()))"
    assert site.python(decks) == "['factum', 'factum', 'storiez', 'storiez']"
