import signal
from random import Random

import pytest

from tests.support.services import Installation
from tests.support.visitor import STORY, Forms, Friends, board_from


def pages_of(friends):
    """Each player's forms, which hold their cards, the step and the version."""
    pages = [Forms(player.get(friends.table).text).found for player in friends.players]
    return [[(f.action, f.radios, f.fields.get("step")) for f in forms] for forms in pages]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_a_restart_in_mid_game_loses_nothing(tmp_path, how):
    rng = Random(1)
    with Installation(tmp_path).web() as web:
        friends = Friends.gather(web.url, target=5)
        for _ in range(4):
            friends.move(rng)
        versions, pages = friends.versions(), pages_of(friends)

        with friends.players[1].socket(friends.table):
            web.stop(how)
        web.start()

        assert (friends.versions(), pages_of(friends)) == (versions, pages)
        with friends.players[1].socket(friends.table) as socket:
            board_from(socket, versions[1])
            record = friends.play_out(rng)
            assert "record.json" in board_from(socket, friends.versions()[1])
        assert record["turns"][0]["story"].startswith(STORY)
        assert max(record["turns"][-1]["scores"]) >= 5
        assert "Traceback" not in web.output
