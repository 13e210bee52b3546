"""Records in Redis, for many workers on many machines. Redis itself expires them.

One server swaps all of an update's keys in one script. A cluster runs a script on one slot only, so
there each key is first locked, if it is still as it was read, and then each is written.
"""

import math
import os
import re
import threading
from binascii import crc_hqx
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import RedisClusterException
from redis.retry import Retry

from pacekeeper.errors import InputError
from pacekeeper.hosts.stores.record import StoreError
from pacekeeper.hosts.stores.store import WAIT_SECONDS, Store, Write

_PREFIX = "pacekeeper:"
_LOCK_MILLISECONDS = 2000  # How long a process that dies in a swap holds up that record.
_PUT = """
local function put(key, new, life)
  if life == '0' then redis.call('SET', key, new) else redis.call('SET', key, new, 'PX', life) end
end
"""
_SWAP = f"""{_PUT}
for i, key in ipairs(KEYS) do
  if (redis.call('GET', key) or '') ~= ARGV[3 * i - 2] then return 0 end
end
for i, key in ipairs(KEYS) do put(key, ARGV[3 * i - 1], ARGV[3 * i]) end
return 1
"""
# These take a key and its lock; and the lock's holder, the old content, the new and its life.
_LOCK = f"""
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[2] then return 0 end
return redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PX', {_LOCK_MILLISECONDS}) and 1 or 0
"""
_UNLOCK = "if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('DEL', KEYS[2]) end"
_WRITE = f"""{_PUT}{_UNLOCK}
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[2] then return 0 end
put(KEYS[1], ARGV[3], ARGV[4])
return 1
"""


class RedisStore(Store):
    def __init__(self, url: str, keep_seconds: float, warn: Callable[[str], object]) -> None:
        # An app's own URL may ask for text, and records are read as bytes.
        url = self._url = re.sub(r"(?<=[?&])decode_responses=[^&]*", "", url)
        self._options: dict[str, Any] = {
            "socket_timeout": WAIT_SECONDS,
            "socket_connect_timeout": WAIT_SECONDS,
            # A write whose answer was lost may have happened. Sent again, it would count twice.
            "retry": Retry(NoBackoff(), 0),
        }
        try:
            parts = urlsplit(url)
            self._pool = redis.BlockingConnectionPool.from_url(
                url, timeout=WAIT_SECONDS, **self._options
            )
            self._pool.connection_class(**self._pool.connection_kwargs)  # It checks the options.
        except (ValueError, TypeError):  # Its message may quote a part of the password.
            raise InputError("a Redis URL looks like redis://:password@host:6379/0") from None
        if parts.scheme != "unix" and not re.fullmatch(r"/?\d*/?", parts.path):
            raise InputError("a Redis URL ends in its database's number, as in redis://host:6379/0")
        name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        super().__init__(name, keep_seconds, warn)
        self._life = math.ceil(keep_seconds * 1000)
        self._client: Any = None
        self._connecting = threading.Lock()
        self._has_slots = False

    def close(self) -> None:
        client, self._client = self._client, None
        if hasattr(client, "disconnect_connection_pools"):  # A cluster's has one for each server.
            client.disconnect_connection_pools()
        self._pool.disconnect()

    def _load(self, key: str) -> bytes | None:
        with self._connected() as client:
            content = client.get(_PREFIX + key)
        return content if isinstance(content, bytes) else None

    def _swap(self, writes: list[Write]) -> bool:
        values = {
            _PREFIX + one.key: (one.old or b"", one.new, self._life * one.expires) for one in writes
        }
        with self._connected() as client:
            if not self._has_slots:
                try:
                    arguments = (value for three in values.values() for value in three)
                    return bool(client.eval(_SWAP, len(values), *values, *arguments))
                except redis.ResponseError as error:  # A cluster may hide behind one address.
                    if "same slot" not in str(error):
                        raise
                    self._has_slots = True
            return _swap_by_slot(client, values)

    def _remove(self, keys: list[str]) -> None:
        with self._connected() as client:
            for key in keys:
                client.delete(_PREFIX + key)

    def _scan(self) -> Iterator[tuple[str, bytes]]:
        with self._connected() as client:
            for key in client.scan_iter(f"{_PREFIX}*", count=1000, _type="string"):
                yield key.decode(errors="replace").removeprefix(_PREFIX), client.get(key) or b""

    def _shorten(self, prefixes: list[str]) -> None:
        with self._connected() as client:
            for prefix in prefixes:
                pattern = re.sub(r"[*?\[\]\\]", r"\\\g<0>", _PREFIX + prefix)
                for key in client.scan_iter(f"{pattern}*", count=1000):
                    if client.pttl(key) > self._life:
                        client.pexpire(key, self._life)

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            yield self._client or self._connect()
        except (redis.RedisError, RedisClusterException, OSError) as error:
            raise StoreError(f"{self.name}: {error}") from None

    def _connect(self) -> Any:
        client: Any = redis.Redis(connection_pool=self._pool)
        try:
            client.execute_command("CLUSTER KEYSLOT", _PREFIX)
        except redis.ResponseError:  # One server, or one that does not let us ask.
            self._client = client
            return client
        with self._connecting:
            self._has_slots = True
            self._client = self._client or redis.RedisCluster.from_url(self._url, **self._options)
        return self._client


def _swap_by_slot(client: Any, values: dict[str, tuple[bytes, bytes, int]]) -> bool:
    holder, locked = os.urandom(8), list[str]()

    def run(script: str, key: str, *arguments: object) -> bool:
        lock = f"pacekeeper.lock{{{_list_tags()[key_slot(key.encode())]}}}{key}"
        return bool(client.eval(script, 2, key, lock, holder, *arguments))

    for key in sorted(values):
        if not run(_LOCK, key, values[key][0]):
            for held in locked:
                run(_UNLOCK, held)
            return False
        locked.append(key)
    return all(run(_WRITE, key, *values[key]) for key in locked)


@cache
def _list_tags() -> dict[int, int]:
    """Give a hash tag for each slot, with which a lock is put beside its key."""
    tags: dict[int, int] = {}
    numbers = count()
    while len(tags) < REDIS_CLUSTER_HASH_SLOTS:
        number = next(numbers)
        tags.setdefault(crc_hqx(b"%d" % number, 0) % REDIS_CLUSTER_HASH_SLOTS, number)
    return tags
