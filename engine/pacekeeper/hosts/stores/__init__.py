"""Stored sessions: one JSON record for each key, changed atomically.

store = open_store()
outcome = store.session(evaluator, "chat-1").prompt(text)
"""

import logging
import os
from collections.abc import Callable

from pacekeeper.errors import InputError, missing_extra
from pacekeeper.hosts.stores.record import Record, StoreError
from pacekeeper.hosts.stores.session import StoredSession
from pacekeeper.hosts.stores.sqlite import SQLiteStore, find_default_path
from pacekeeper.hosts.stores.store import Store

__all__ = [
    "KEEP_DAYS",
    "LOCAL_PERSON",
    "Record",
    "Store",
    "StoreError",
    "StoredSession",
    "open_store",
]

KEEP_DAYS = 30
LOCAL_PERSON = "local:user"  # The machine's user, whose store is their own.


def open_store(
    where: str | os.PathLike[str] | None = None,
    *,
    keep_days: float = KEEP_DAYS,
    warn: Callable[[str], object] | None = None,
) -> Store:
    """Give a store that threads may share. Nothing is opened until it is used.

    Args:
        where: A SQLite file, ":memory:", or a redis://, rediss:// or unix:// URL. The default is
            $PACEKEEPER_STORE, or else a file in the user's state folder.
        keep_days: How long a record is kept after its last change.
        warn: Told when something damaged is set aside. The default logs a warning.
    """
    if not (isinstance(keep_days, int | float) and 0 < keep_days <= 36_500):
        raise InputError(f"keep_days must be above 0 and at most 36,500, not {keep_days!r}")
    place = os.fspath(where or os.environ.get("PACEKEEPER_STORE") or find_default_path())
    warn = warn or logging.getLogger("pacekeeper").warning
    scheme, is_url, _ = place.partition("://")
    if not is_url:
        return SQLiteStore(place, keep_days * 86_400, warn)
    if scheme not in ("redis", "rediss", "unix"):
        raise InputError(f"a store is a file's path or a redis:// URL, not a {scheme}:// URL")
    try:
        from pacekeeper.hosts.stores.redis import RedisStore
    except ImportError:
        raise missing_extra("a Redis store", "redis") from None
    return RedisStore(place, keep_days * 86_400, warn)
