"""The cache in Redis. It holds only the counts of limits, so losing it must stop no one."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

TRY_AGAIN_AFTER = 2


def or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.down_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Limits are counted by this process alone for now: %s", error)
                ForgivingRedisCache.down_until = time.monotonic() + TRY_AGAIN_AFTER
        return getattr(self.memory, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    down_until = 0.0  # on the class, because Django makes a cache for each request
    memory = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    add = or_in_memory("add")
    get = or_in_memory("get")
    set = or_in_memory("set")
    touch = or_in_memory("touch")
    delete = or_in_memory("delete")
    has_key = or_in_memory("has_key")
    get_many = or_in_memory("get_many")
    set_many = or_in_memory("set_many")
    delete_many = or_in_memory("delete_many")
    clear = or_in_memory("clear")
    add_to = or_in_memory("incr")

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        try:
            return int(self.add_to(key, delta, version))
        except ValueError:  # Redis went down, or was flushed, since the key was added
            return delta
