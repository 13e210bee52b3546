"""What every store does.

A change is worked out with no lock held, and written only if the record is still as it was read;
otherwise it is worked out again. So a slow change, such as one that asks a model, holds up no other
conversation, and a process that dies holds up nobody.

Erasing leaves a mark under a digest of the person's name, and of each key that has had a prompt.
By these, a reply that was under way knows not to save. They expire as records do.
"""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar

from pacekeeper.actions.writer import remember_answers
from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.stores.lasting import find_values, list_lasting, strip_state
from pacekeeper.hosts.stores.migrations import decode, decode_person
from pacekeeper.hosts.stores.record import Record, StoreError, belongs_to, encode
from pacekeeper.hosts.stores.session import StoredSession
from pacekeeper.person import Params

Result = TypeVar("Result")

WAIT_SECONDS = 5.0  # For a lock or an answer.
_MOST_TRIES = 200
_KEY_CHARS = 1000
_PERSON = "pacekeeper.person:"  # And the name, as the key of a person's state.
_LASTING = "pacekeeper.lasting:"  # And a key, for what outlives the record under it.
_DAMAGED = "damaged:"  # And a key, for what could not be read under it.
_ERASED = "pacekeeper.erased:"  # And a key's digest, for a mark that differs with each erasing.
_PROMPTED = b'"prompted":true'
_EMPTY = encode(Record())


class Write(NamedTuple):
    key: str
    old: bytes | None
    new: bytes

    @property
    def expires(self) -> bool:
        return not self.key.startswith(_LASTING)


class _Found(NamedTuple):
    """What was under a key when it was read."""

    content: bytes | None
    state: Any  # A session's or a person's, if it had one.


class Store:
    """Made by `open_store()`. Any method may raise `StoreError`."""

    def __init__(self, name: str, keep_seconds: float, warn: Callable[[str], object]) -> None:
        self.name = name  # Fit to show: it holds no password.
        self._keep_seconds = keep_seconds
        self._warn = warn

    def session(
        self, evaluator: Evaluator, key: str, *, person: str | None = None, params: Params = None
    ) -> StoredSession:
        """Give the conversation under `key`, which saves each event. This reads nothing."""
        _check(key)
        return StoredSession(
            evaluator,
            partial(self.read, key, person=person, params=params),
            partial(self.update, key, person=person, params=params),
            params,
        )

    @remember_answers()
    def update(
        self,
        key: str,
        change: Callable[[Record], Result],
        *,
        person: str | None = None,
        params: Params = None,
    ) -> Result:
        """Call `change(record)`, save the record, and give back what `change` returned.

        `change` is called again if another writer got in first, so it should touch only the
        record. If it raises, nothing is saved.

        Args:
            person: Whose record this is, for `erase`. Under `clock: person`, their state and
                the record are saved as one.
            params: Values for this call's session, as {"pack": {"param": value}}.
        """
        for tries in range(1, _MOST_TRIES):
            record, found = self._read(key, person, params)
            result = change(record)
            if person and person not in record.people and (record.state or record.data):
                record.people.append(person)
            new = {key: encode(record)}
            if person and record.person and record.person.snapshot["events"]:
                new[_PERSON + person] = encode(record.person.snapshot)
            new |= self._encode_lasting(key, _PERSON + str(person), record, found)
            unchanged = all(new[k] == (found[k].content or _EMPTY) for k in new)
            writes = [Write(k, found[k].content, new[k]) for k in new]
            if unchanged or record.is_late or self._swap(writes):
                record.saved_by(partial(self.update, key, person=person, params=params))
                return result
            time.sleep(os.urandom(1)[0] / 255 * min(0.002 * tries, 0.05))
        raise StoreError(f"{self.name}: too many writers are changing one session at once")

    def read(self, key: str, *, person: str | None = None, params: Params = None) -> Record:
        """Give the record as it is now, or an empty one. Changes to it are not saved."""
        return self._read(key, person, params)[0]

    def delete(self, key: str) -> None:
        """Forget a record."""
        _check(key)
        self._forget([key])

    def erase(self, person: str, *, prefixes: tuple[str, ...] = ()) -> int:
        """Remove a person and every record that was saved for them. Give how many records went.

        Args:
            prefixes: Records whose keys open with one of these go too, whoever they were saved for.
        """
        _check(person, "a person's name")
        self._mark(_PERSON + person)  # First, so that what the scan misses is not saved.
        found, keys = set(), {_PERSON + person}
        for stored, content in self._scan():
            key = stored.removeprefix(_DAMAGED).removeprefix(_LASTING)
            found.add(key)
            if key.startswith(prefixes) or belongs_to(content, person):
                keys.add(key)
        self._forget(keys)
        self._wipe()
        return len(keys & found)

    def read_mark(self, key: str) -> bytes | None:
        """Give what the last erasing of a key has left, for Pacekeeper's own hosts."""
        return self._load(_name_mark(key))

    def shorten(self, *prefixes: str, people: Iterable[str] = ()) -> None:
        """Make records that were saved under a longer `keep_days` expire within this store's.

        It takes those whose keys open with one of `prefixes`, since programs may share a store,
        and the states of `people`.
        """
        prefixes += tuple(_PERSON + name for name in people)
        self._shorten([start + prefix for prefix in prefixes for start in ("", _DAMAGED)])

    def sweep(self) -> None:
        """Take expired records off the disk now. Using the store does that too, each minute."""

    def close(self) -> None:
        """Let go of the connection. Using the store again opens a new one."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _forget(self, keys: Iterable[str]) -> None:
        copies = []
        for key in keys:
            if _PROMPTED in (self._load(key) or b""):
                self._mark(key)
            copies += [key, _LASTING + key, _DAMAGED + key]
        self._remove(copies)

    def _mark(self, key: str) -> None:
        """Leave a new mark. If another writer gets in first, theirs does as well."""
        mark = encode(Record(data={"erasing": os.urandom(8).hex()}))
        self._swap([Write(_name_mark(key), self.read_mark(key), mark)])

    def _read(
        self, key: str, person: str | None, params: Params
    ) -> tuple[Record, dict[str, _Found]]:
        """Give the record, and what is found under each key as it is read."""
        _check(key)
        found: dict[str, _Found] = {}
        record = self._open(key, decode, found) or Record()
        record.params, record.was_erased = params, lambda: bool(self.read_mark(key))
        if person is not None:
            _check(person, "a person's name")
            record.read_person = partial(self._open, _PERSON + person, decode_person, found)
        return record, found

    def _open(
        self, key: str, decoder: Callable[[bytes], Result | None], found: dict[str, _Found]
    ) -> Result | None:
        """Read what is under a key, or else what has outlived that. Set it aside if damaged."""
        content, is_lasting = self._load(key), key.startswith(_LASTING)
        value = None if content is None else decoder(content)
        if content is None and not is_lasting:
            value = self._open(_LASTING + key, decoder, found)
        elif content is not None and value is None and not is_lasting:
            earlier = self._load(_DAMAGED + key)
            if earlier != content and self._swap([Write(_DAMAGED + key, earlier, content)]):
                self._warn(f"{self.name}: a damaged session was set aside, and starts afresh")
        found[key] = _Found(content, value.state if isinstance(value, Record) else value)
        return value

    def _encode_lasting(
        self, key: str, person_key: str, record: Record, found: dict[str, _Found]
    ) -> dict[str, bytes]:
        """Give what is to outlive the record and its person, where that has changed."""
        if not record.evaluator:
            return {}
        (own, personal), new = list_lasting(record.evaluator), {}
        state, before = record.state, found[key].state
        # Under another policy, a value may have been there already without lasting.
        is_same_policy = state and before and state["policy"] == before["policy"]

        def is_due(name: str, now: object, keys: dict[str, object]) -> bool:
            values = find_values(now, keys)
            is_same = values == find_values(found[name].state, keys)
            if is_same and (is_same_policy or not values):
                return False
            decoder = decode if name == key else decode_person
            self._open(_LASTING + name, decoder, found)
            return values != find_values(found[_LASTING + name].state, keys)

        if is_due(key, state, keys := own if record.person else own | personal):
            kept = Record(state and strip_state(state, {*keys}))
            kept.people = record.people
            new[_LASTING + key] = encode(kept)
        if record.person and is_due(person_key, record.person.snapshot, personal):
            earlier = found[_LASTING + person_key].state
            others = {*earlier["vars"], *earlier["remembered"]} if earlier else set()
            stripped = strip_state(record.person.snapshot, {*personal, *others})
            new[_LASTING + person_key] = encode(stripped)
        return new

    def _load(self, key: str) -> bytes | None:
        raise NotImplementedError

    def _swap(self, writes: list[Write]) -> bool:
        """Write every `new` if every `old` is what is there, or else none. Say which."""
        raise NotImplementedError

    def _remove(self, keys: list[str]) -> None:
        raise NotImplementedError

    def _scan(self) -> Iterator[tuple[str, bytes]]:
        """Give every key with its content, expired or not."""
        raise NotImplementedError

    def _shorten(self, prefixes: list[str]) -> None:
        raise NotImplementedError

    def _wipe(self) -> None:
        """Leave no byte of what has been removed."""


class Visit:
    """A store as one request uses it. Once its person has been erased, it saves nothing."""

    def __init__(self, store: Store, person: str | None) -> None:
        self.store, self._person = store, person
        self._mark = person and store.read_mark(_PERSON + person)

    def read(self, key: str) -> Record:
        return self.store.read(key, person=self._person)

    def update(self, key: str, change: Callable[[Record], Result]) -> Result:
        def change_unless_erased(record: Record) -> tuple[Result, bool]:
            result = change(record)
            record.is_late |= self._is_erased()
            return result, record.is_late

        result, is_late = self.store.update(key, change_unless_erased, person=self._person)
        if self._person and not is_late and self._is_erased():  # Between the look and the write.
            self.store.erase(self._person)
        return result

    def _is_erased(self) -> bool:
        mark = self._person and self.store.read_mark(_PERSON + self._person)
        return mark not in (None, self._mark)


def _name_mark(key: str) -> str:
    return _ERASED + hashlib.sha256(key.encode()).hexdigest()


def _check(key: object, what: str = "a session's key") -> None:
    if not (isinstance(key, str) and 0 < len(key) <= _KEY_CHARS):
        raise InputError(f"{what} must be text of 1 to {_KEY_CHARS:,} characters")
    try:
        key.encode()
    except UnicodeEncodeError:
        raise InputError(f"{what} must be valid Unicode") from None
