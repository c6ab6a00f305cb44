import signal
from random import Random

import pytest

from tests.support.services import Installation
from tests.support.visitor import STORY, Friends, board_from

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_a_restart_in_mid_game_loses_nothing(tmp_path, how):
    rng = Random(1)
    with Installation(tmp_path).web() as web:
        friends = Friends.gather(web.url, target=5)
        for _ in range(4):
            friends.move(rng)
        versions, choices = friends.versions(), friends.choices()

        with friends.players[1].socket(friends.table):
            web.stop(how)
        web.start()

        assert friends.choices() == choices
        with friends.players[1].socket(friends.table) as socket:
            board_from(socket, versions[1])
            record = friends.play_out(rng)
            assert "record.json" in board_from(socket, friends.versions()[1])
        assert record["turns"][0]["story"].startswith(STORY)
        assert max(record["turns"][-1]["scores"]) >= 5
        assert "Traceback" not in web.output
