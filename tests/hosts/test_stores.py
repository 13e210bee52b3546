import contextlib
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pacekeeper import InputError
from pacekeeper.hosts.stores import Record, StoreError, open_store
from support import FIXTURES, ROOT, at, load, shipped
from support.patience import FOR_EVER


@pytest.fixture(params=["sqlite", "redis"])
def where(request, tmp_path):
    if request.param == "redis":
        return request.getfixturevalue("redis_server").url
    return tmp_path / "new" / "folder" / "sessions.db"


def count(record):
    record.data["count"] = record.data.get("count", 0) + 1
    return record.data["count"]


def test_threads_lose_no_event(where):
    def prompt(_):
        return store.update("a", lambda record: record.session(shipped()).prompt("Hi"))

    with open_store(where) as store, ThreadPoolExecutor(8) as pool:
        list(pool.map(prompt, range(200)))
        assert store.read("a").session(shipped()).state["turn"] == 200


def test_processes_that_start_together_lose_no_update(where):
    script = """
import sys
from pacekeeper.hosts.stores import open_store
store = open_store(sys.argv[1])
sys.stdin.read()
for _ in range(50):
    store.update("a", lambda record: record.data.update(count=record.data.get("count", 0) + 1))
"""
    command = [sys.executable, "-c", script, where]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE) for _ in range(4)]
    for worker in workers:
        worker.stdin.close()
    assert [worker.wait() for worker in workers] == [0] * 4
    with open_store(where) as store:
        assert store.read("a").data == {"count": 200}


def test_a_slow_change_holds_up_nobody_and_is_worked_out_again(where):
    began, go_on = threading.Event(), threading.Event()

    def slow(record):
        began.set()
        assert go_on.wait(FOR_EVER)
        return count(record)

    with open_store(where) as store, ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(store.update, "a", slow)
        assert began.wait(FOR_EVER)
        assert store.update("a", count) == 1
        go_on.set()
        assert waiting.result() == 2


def test_a_change_that_raises_or_is_not_json_saves_nothing(where):
    with open_store(where) as store:
        store.update("a", count)
        with pytest.raises(ZeroDivisionError):
            store.update("a", lambda record: count(record) / 0)
        with pytest.raises(InputError, match="must be JSON"):
            store.update("a", lambda record: record.data.update(count={1}))
        assert store.read("a").data == {"count": 1}


def test_events_can_be_discarded_and_a_session_restarted():
    def turn_after(then):
        store.update("a", lambda record: (record.session(shipped()).prompt("Hi"), then(record)))
        return store.read("a").session(shipped()).state["turn"]

    with open_store(":memory:") as store:
        assert [*map(turn_after, [count, Record.discard, count, Record.restart])] == [1, 1, 2, 0]
        assert store.read("a").data == {"count": 2}


def test_records_expire_and_can_be_deleted(where):
    with open_store(where, keep_days=0.01 / 86_400) as brief, open_store(where) as store:
        brief.update("old", count)
        store.update("deleted", count)
        store.update("kept", count)
        store.delete("deleted")
        time.sleep(0.05)
        assert [store.update(key, count) for key in ("old", "deleted", "kept")] == [1, 1, 2]


def test_expired_text_leaves_the_file(tmp_path):
    with open_store(tmp_path / "s.db", keep_days=1e-9) as store:
        store.update("old", lambda record: record.data.update(text="private words"))
        time.sleep(0.01)
        store.update("new", count)
    assert b"private words" not in (tmp_path / "s.db").read_bytes()


def test_any_text_survives_as_key_and_as_data(where):
    text = "'; DROP TABLE x; \0 😀 \n"
    with open_store(where) as store:
        store.update(text, lambda record: record.data.update(text=text + "\ud83d"))
        assert store.read(text).data == {"text": text + "\ud83d"}
        assert store.read(text.partition("\0")[0]).data == {}


def test_a_session_survives_an_edit_of_the_policy(tmp_path):
    rules = "rules: {prompt: [{id: count, then: [{set: {n: n + 1}}]}]}"
    before = load(tmp_path, f"vars: {{n: 0, gone: 1, retyped: 1}}\n{rules}")
    after = load(tmp_path, f"vars: {{n: 0, new: 7, retyped: text}}\n{rules}")
    with open_store(":memory:") as store:
        store.update("a", lambda record: record.session(before).prompt("a", at=at(0)))
        store.update("a", lambda record: record.session(after).prompt("b", at=at(9)))
        state = store.read("a").session(after).state
    assert state["now"] == 540
    assert [state["vars"][f"p.{name}"] for name in ("n", "new", "retyped")] == [2, 7, "text"]


def test_only_the_owner_can_read_its_files_and_folders(tmp_path):
    with open_store(tmp_path / "a" / "b" / "s.db") as store:
        store.update("a", count)
        made = list(tmp_path.rglob("*"))
        assert len(made) == 6
        assert {path.stat().st_mode & 0o077 for path in made} == {0}


@pytest.fixture
def frozen(tmp_path):
    def make(old="", new=""):
        with contextlib.closing(sqlite3.connect(tmp_path / "s.db")) as database:
            database.executescript((FIXTURES / "formats/store-1.sql").read_text().replace(old, new))
        return tmp_path / "s.db"

    return make


def test_format_1_still_opens(frozen):
    with open_store(frozen()) as store:
        record = store.read("ada")
    assert record.data == {"seen": ["a"]}
    assert record.session(shipped()).event("status", at=at(50)).text == "50 min · fix the cache"


@pytest.mark.parametrize("place", ['{"format":1,"session"', '{"format":1,"policy"'])
def test_a_later_format_is_refused_and_left_alone(frozen, place):
    with open_store(frozen(place, place.replace("1", "2"))) as store:
        for _ in range(2):
            with pytest.raises(StoreError, match=r"has format 2.*upgrade"):
                store.update("ada", count)


def test_a_damaged_record_is_set_aside(frozen):
    warnings = []
    with open_store(frozen('"turn":2', '"turn":"x"'), warn=warnings.append) as store:
        assert store.update("ada", count) == 1
        assert b"fix the cache" in store._load("damaged:ada")
    assert len(warnings) == 1


def test_a_damaged_file_is_set_aside_once_however_many_find_it(tmp_path):
    path, warnings = tmp_path / "s.db", []
    with open_store(path) as earlier:
        earlier.update("a", count)
    path.write_bytes(b"not a database" * 100)

    def use(_):
        with open_store(path, warn=warnings.append) as store:
            return store.update("a", count)

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(use, range(8))) == [1, 2, 3, 4, 5, 6, 7, 8]
    (aside,) = tmp_path.glob("s.db.damaged-*[0-9a-f]")
    assert aside.read_bytes() == b"not a database" * 100
    assert len(warnings) == 1
    assert str(aside) in warnings[0]


def test_an_unusable_place_is_named(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "s.db"):
        with pytest.raises(StoreError, match=str(path)):
            open_store(path).read("a")
    with pytest.raises(InputError, match="not a postgres:// URL"):
        open_store("postgres://user:secret@localhost/db")


def test_a_stopped_redis_is_named_without_its_password(redis_server):
    redis_server.stop()
    with pytest.raises(StoreError, match=str(redis_server.port)) as caught:
        open_store(redis_server.url.replace("//", "//:secret@")).read("a")
    assert "secret" not in str(caught.value)


def test_a_store_reconnects_to_a_restarted_redis(redis_server):
    with open_store(redis_server.url) as store:
        store.update("a", count)
        redis_server.stop()
        redis_server.start()
        assert store.update("a", count) == 2


def test_the_example_goes_on_from_one_run_to_the_next():
    command = [sys.executable, ROOT / "examples/stored_session.py"]
    runs = [subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2)]
    assert [run.stdout.splitlines()[-1] for run in runs] == ["Turn 1 is saved.", "Turn 2 is saved."]


def test_another_programs_lock_does_not_make_its_file_ours(tmp_path):
    path, lock = tmp_path / "jobs.jsonl", tmp_path / "jobs.jsonl.lock"
    path.write_text("{}\n" * 100)
    lock.touch()
    lock.chmod(0o644)
    with open_store(path) as store, pytest.raises(StoreError, match="not a Pacekeeper store"):
        store.read("a")
    assert path.read_text() == "{}\n" * 100


def test_a_redis_urls_options_are_checked_and_records_still_read(redis_server):
    with open_store(f"{redis_server.url}?decode_responses=True&socket_timeout=3") as store:
        assert [store.update("a", count) for _ in range(2)] == [1, 2]
    with pytest.raises(InputError, match="a Redis URL looks like"):
        open_store(f"{redis_server.url}?time_out=3")
