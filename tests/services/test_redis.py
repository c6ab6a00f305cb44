"""No socket here sends a heartbeat, so whatever it gets was pushed."""

import signal
from random import Random

import pytest
from django.core.cache import caches

from accounts.limits import Limit, TooMany
from config.cache import ForgivingRedisCache
from tests.support.services import Installation
from tests.support.visitor import Friends, Visitor, board_from, version_of


def test_pushes_cross_processes_again_after_redis_is_flushed_killed_or_frozen(redis, tmp_path):
    site, rng = Installation(tmp_path, REDIS_URL=redis.url), Random(1)
    with site.web() as here, site.web() as there:
        friends = Friends.gather(here.url)
        player = friends.players[1]
        same_player = Visitor(there.url, player.http.cookies["sessionid"])

        def talk():
            """Chat changes everyone's board, and is counted in the cache."""
            answer = player.post(f"{friends.table}say/", {"message": str(rng.random())})
            assert answer.status_code == 200
            return version_of(answer.text)

        with same_player.socket(friends.table) as far:
            board_from(far)
            board_from(far, talk())
            redis.ask("FLUSHALL")
            board_from(far, talk())

            redis.stop()
            Visitor(there.url).sign_up("Ben")
            with player.socket(friends.table) as near, same_player.socket(friends.table) as late:
                board_from(near), board_from(late)
                board_from(near, missed := talk())
                here.stop()  # and with it the push that was waiting for Redis
                redis.start()
                board_from(far, missed), board_from(late, missed)
                here.start()
                board_from(late, talk())

            redis.child.send_signal(signal.SIGSTOP)
            missed = talk()
            redis.child.send_signal(signal.SIGCONT)
            board_from(far, missed)
            board_from(far, talk())
        assert "Traceback" not in here.output + there.output


def test_a_limit_holds_with_redis_and_without_it(redis, settings, monkeypatch, clock):
    monkeypatch.setattr(ForgivingRedisCache, "down_until", 0)
    backend = "config.cache.ForgivingRedisCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": redis.url}}
    limit = Limit("twice", 2, 60, "Too often.")

    def use_up(who):
        limit.spend(who), limit.spend(who)
        with pytest.raises(TooMany):
            limit.spend(who)

    use_up("Ana")
    assert redis.ask("DBSIZE") == 1
    redis.ask("FLUSHALL")
    assert caches["default"].incr(limit.key("Ana")) == 1
    redis.stop()
    use_up("Ben")
