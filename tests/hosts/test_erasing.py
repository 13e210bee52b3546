"""Erasing, expiry, what outlives expiry, and files that are not ours."""

import contextlib
import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from pacekeeper import Evaluator
from pacekeeper.hosts.stores import StoreError, open_store
from pacekeeper.hosts.stores.store import Visit, Write
from support import FIXTURES, at
from support.redis_server import run_cluster

DAY = 86_400
PACK = {
    "version": 1,
    "pack": "p",
    "inputs": {"minor": {"default": False, "lasts": "forever"}},
    "vars": {"said": {"default": "", "lasts": "forever"}},
    "rules": {
        "prompt": [
            {"id": "keep", "then": [{"set": {"said": "prompt"}}]},
            {"id": "young", "when": "minor", "then": [{"instruct": "gentle"}]},
        ]
    },
    "messages": {"gentle": "Be gentle."},
}


def evaluator(clock="person", **more):
    return Evaluator.load({"version": 1, "clock": clock}, policies=[PACK | more])


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with run_cluster(tmp_path_factory.mktemp("cluster")) as servers:
        yield servers


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def place(request, tmp_path):
    """Where a store is, and a function that gives every byte that is there."""
    if request.param == "sqlite":
        return tmp_path / "s.db", lambda: b"".join(
            map(type(tmp_path).read_bytes, tmp_path.iterdir())
        )
    is_one = request.param == "redis"
    found = request.getfixturevalue("redis_server" if is_one else "cluster")
    servers = [found] if is_one else found

    def dump(*, clear=False):
        content = b""
        for server in servers:
            with redis.Redis("127.0.0.1", server.port) as client:
                content += b"".join(key + (client.get(key) or b"") for key in client.scan_iter())
                if clear:
                    client.flushall()
        return content

    dump(clear=True)
    return servers[0].url, dump


@pytest.fixture
def travel(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


@pytest.mark.parametrize("clock", ["person", "conversation"])
def test_an_erase_leaves_no_byte_of_a_person_and_all_of_the_others(place, clock):
    (where, dump), policy = place, evaluator(clock)
    with open_store(where) as store, open_store(where) as other:
        for number in range(12):
            for name, words in (("ann", "ERASED"), ("anna", "KEPT"), ('x","ann', "KEPT")):
                session = other.session(policy, f"{{{number}}}{len(name)}", person=name)
                session.prompt(f"{words} " * 90 * number, intent=words, minor=True)
        store.update("{1}3", lambda record: record.data.update(note="ERASED"))  # With no name.
        assert store.erase("ann") == 12 + (clock == "person")
        assert b"ERASED" not in dump()
        assert b'["ann"]' not in dump()
        assert store.erase("ann") == 0
        for number in range(12):
            assert other.read(f"{{{number}}}4").state["prompt"] == "KEPT " * 90 * number
            assert other.read(f"{{{number}}}7").state["intent"] == "KEPT"


def test_an_erase_takes_damaged_copies_too(place):
    where, dump = place
    with open_store(where, warn=[].append) as store:
        store.session(evaluator(), "a", person="ann").prompt("ERASED")
        content = store._load("a")
        assert store._swap([Write("a", content, content[:-9])])
        store.update("a", lambda record: record.data.update(n=1))
        assert b"ERASED" in store._load("damaged:a")
        store.erase("ann")
        assert b"ERASED" not in dump()


def test_a_persons_conversations_lose_no_event(place):
    def prompt(number):
        store.session(policy, f"chat}}{number % 5}", person="ann").prompt("Hi", at=at(0))

    policy = evaluator()
    with open_store(place[0]) as store, ThreadPoolExecutor(4) as pool:
        list(pool.map(prompt, range(40)))
        states = [store.session(policy, f"chat}}{n}", person="ann").state for n in range(5)]
    assert [(state["turn"], state["all_turns"]) for state in states] == [(8, 40)] * 5


def test_a_cluster_opens_what_was_stored_in_it(cluster):
    state = json.loads((FIXTURES / "formats/state-1.json").read_text())
    with redis.RedisCluster("127.0.0.1", cluster[0].port) as client:
        client.set("pacekeeper:old", json.dumps({"format": 1, "session": state, "data": {}}))
        client.disconnect_connection_pools()
    for server in cluster:
        with open_store(server.url) as store:
            assert store.read("old").state.items() >= state.items()


@pytest.mark.parametrize("scope", ["person", "conversation"])
def test_a_value_that_lasts_forever_outlives_the_text(place, scope):
    (where, dump), policy = place, evaluator(scope=scope)
    with open_store(where, keep_days=0.05 / DAY) as store:
        store.session(policy, "a", person="ann").prompt("Hi", minor=True)
        store.session(policy, "b", person="bob").prompt("Hi", minor=True)
        store.session(policy, "b", person="bob").prompt("Hi", minor=False)
        time.sleep(0.1)
        assert store.read("a").state is None or store.read("a").state["prompt"] == ""
        again = {"person": "c", "conversation": "a"}[scope]
        assert "p.young" in store.session(policy, again, person="ann").prompt("Hi").fired
        assert "p.young" not in store.session(policy, "b", person="bob").prompt("Hi").fired
        store.erase("ann")
        assert b"ann" not in dump()


def test_a_shorter_setting_holds_for_what_is_stored_already(place):
    with open_store(place[0]) as store, open_store(place[0], keep_days=0.01 / DAY) as brief:
        for key in ("mine:a", "other:a"):
            store.update(key, lambda record: record.data.update(text="words"))
        brief.shorten("mine:")
        time.sleep(0.05)
        assert [store.read(key).data for key in ("mine:a", "other:a")] == [{}, {"text": "words"}]


def test_only_reading_is_enough_to_take_old_text_off_the_disk(tmp_path, travel):
    with open_store(tmp_path / "s.db") as store:
        store.session(evaluator(), "a", person="ann").prompt("PRIVATE", intent="PRIVATE")
    (tmp_path / "s.db.damaged-1").write_text("PRIVATE")
    for seconds in (400 * DAY, 400 * DAY + 3700):
        travel(seconds)
        with open_store(tmp_path / "s.db") as store:
            store.read("other")
    assert not [path for path in tmp_path.iterdir() if b"PRIVATE" in path.read_bytes()]


def test_one_event_far_ahead_does_not_cost_the_journal(tmp_path, travel):
    with open_store(tmp_path / "s.db") as store:
        store.update("pacekeeper.journal:1", lambda record: record.data.update(n=1))
        for number, seconds in enumerate((40 * DAY, 40 * DAY + 90, 60, 4000)):
            travel(seconds)
            store.update(f"new{number}", lambda record: record.data.update(n=1))
        assert store.read("pacekeeper.journal:1").data == {"n": 1}


@pytest.mark.parametrize("content", [b'{"format":1}\n' * 50, b"\n", b"short", None])
def test_a_file_that_is_not_ours_is_refused_and_untouched(tmp_path, content):
    path = tmp_path / "theirs"
    if content:
        path.write_bytes(content)
    else:
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE orders (id)")
    path.chmod(0o644)
    before = path.read_bytes()
    with open_store(path) as store, pytest.raises(StoreError, match="not a Pacekeeper store"):
        store.read("a")
    assert [(p, p.read_bytes(), p.stat().st_mode & 0o777) for p in tmp_path.iterdir()] == [
        (path, before, 0o644)
    ]


@pytest.mark.parametrize("how", ["erase", "delete"])
def test_a_turn_under_way_brings_nothing_back(place, how):
    (where, dump), policy = place, evaluator()
    with open_store(where) as store, open_store(where) as other:
        session = store.session(policy, "chat", person="ann")
        session.prompt("Why?")
        stream = session.stream()
        other.erase("ann") if how == "erase" else other.delete("chat")
        assert stream.feed("Because.") + stream.close() == session.reply("Because.").text
        session.event("tool", "Bash", tool_input="ls")
        assert store.read("chat").state is None
        assert (b"ann" in dump()) == (how == "delete")
        session.ask("Again?", lambda *_: "Yes.")
        assert store.read("chat").state.items() >= {"turn": 1, "replied": True}.items()


def test_an_app_that_sends_no_prompts_goes_on_after_an_erase():
    with open_store(":memory:") as store:
        session = store.session(evaluator(), "chat", person="ann")
        session.reply("One.")
        store.erase("ann")
        session.reply("Two.")
        assert session.state["turn"] == 1


def test_an_erase_just_ahead_of_a_write_takes_that_too(place, monkeypatch):
    def swap(writes):
        other.erase("ann")
        return works(writes)

    with open_store(place[0]) as store, open_store(place[0]) as other:
        visit, works = Visit(store, "ann"), store._swap
        monkeypatch.setattr(store, "_swap", swap)
        visit.update("new", lambda record: record.data.update(text="ERASED"))
        assert b"ERASED" not in place[1]()
