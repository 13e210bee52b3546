"""The hook under crowds, kills, full disks and damage. Each trial asserts, and says what it saw.

    python tests/stress/hook.py [TRIAL...]

The test suite runs each trial once, at a small size.
"""

import collections
import contextlib
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[1]))
from pacekeeper import Evaluator, limits
from pacekeeper.hosts.agents import held
from pacekeeper.hosts.stores import open_store
from support import LONG_DRAFT, residents
from support.claude_code import EXCERPTS, INSTALLED, Host, in_batches
from support.redis_server import DURABLE, RedisServer

BATCHES = in_batches(LONG_DRAFT, 3)
NOTICE = "Session length:"


def crowd(folder, conversations=200, at_once=200, turns=2, program=INSTALLED):
    """Each conversation is due its threshold line, and shows two messages at the same moment."""
    path, evaluator = folder / "crowd.db", Evaluator.load()
    hosts = [Host("--store", path, program=program) for _ in range(conversations)]
    now = datetime.now().astimezone()

    def age(record):
        for minutes in (95, 50, 0):
            record.session(evaluator).prompt("Go", at=now - timedelta(minutes=minutes), intent="x")

    with open_store(path) as store:
        for host in hosts:
            store.update(f"claude-code:{host.session_id}", age)
    Host("--store", path, program=program).prompt()  # Starts the resident.

    def converse(host):
        screen = ""
        for turn in range(turns):
            if turn:
                host.prompt()
            with ThreadPoolExecutor(2) as pair:
                screen += "".join(pair.map(host.message, [LONG_DRAFT] * 2))
        return screen

    with ThreadPoolExecutor(at_once) as pool:
        screens = list(pool.map(converse, hosts))
    for host, screen in zip(hosts, screens, strict=True):
        assert not host.errors
        assert screen.count(NOTICE) == 1
        assert (host.state["turn"], host.state["events"]) == (2 + turns, 2 + 3 * turns)
    return f"{conversations} conversations, {at_once} at once: no update lost, one notice each"


def stampede(folder, clients=20):
    """Clients start together where there is no resident."""
    hosts = [Host("--store", folder / "stampede.db", program=INSTALLED) for _ in range(clients)]
    with residents.ended_afterwards():
        with ThreadPoolExecutor(clients) as pool:
            answers = list(pool.map(Host.prompt, hosts))
        (resident,) = residents.running()
        if os.path.exists("/proc/self/cmdline"):
            assert _started_in(os.environ["PACEKEEPER_HOME"]) == [resident]
    assert all("additionalContext" in answer for answer in answers)
    assert {(host.state["turn"], host.errors) for host in hosts} == {(1, "")}
    return f"{clients} clients were answered, and left one resident"


def _started_in(home):
    """Every process with that folder on its command line, whether it holds a lock or not."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if os.fsencode(f"{home}/resident/") in path.read_bytes():
                found.append(int(path.parent.name))
    return found


def resident_kills(folder, count=200):
    """SIGKILL while it works on a call. A kill counts if the client had to start another.

    The screen and the session must be just as in a conversation with no kills.
    """
    if not os.path.exists("/proc/self/task"):
        return "skipped: there is no /proc to tell when a call is under way"
    chance, seen = random.Random(0), collections.Counter()
    host = Host("--store", folder / "resident.db", program=INSTALLED)
    calm = Host("--store", folder / "calm.db").at_minute(40)
    expected = calm.message(*BATCHES), calm.state["hidden"]

    def call(event, **fields):
        content = host.payload(event, **fields)
        if seen.total() >= count:
            return json.loads(host.run(content) or "{}")
        (resident,) = residents.running()
        quiet, early = _marks(host), chance.random() < 0.3
        with _started(host, content) as process:
            while process.poll() is None and not (
                _is_answering(resident) if early else _marks(host) != quiet
            ):
                time.sleep(0.00005)
            os.kill(resident, signal.SIGSTOP)  # A miss then costs no new start.
            hit, wrote = _is_answering(resident), _marks(host) != quiet
            os.kill(resident, signal.SIGKILL if hit else signal.SIGCONT)
            output = process.stdout.read()
        if hit:
            residents.wait_until(lambda: resident not in residents.running())
            if residents.running():
                seen[f"{event}, {'after' if wrote else 'before'} its write"] += 1
            else:  # The answer was already out.
                host.status_line()
        return json.loads(output or "{}")

    with residents.ended_afterwards():
        while seen.total() < count:
            host.session_id, screen = f"s{chance.random()}".replace(".", ""), ""
            host.prompt()
            host.work(40)
            told = call("UserPromptSubmit", prompt="Why is the page in English?")
            assert "Use no HTML" in told["hookSpecificOutput"]["additionalContext"]
            for index, delta in enumerate(BATCHES):
                final = index == len(BATCHES) - 1
                answer = call("MessageDisplay", **host.fields(delta, index, final))
                screen += answer.get("hookSpecificOutput", {}).get("displayContent", delta)
            assert (screen, host.state["hidden"]) == expected
            assert (host.state["turn"], host.state["events"]) == (2, calm.state["events"])
            assert (host.stop(), host.errors) == ({}, "")
    return f"{seen.total()} kills in mid-call, no text or event lost or doubled: {dict(seen)}"


def _is_answering(resident):
    return len(os.listdir(f"/proc/{resident}/task")) > 2  # One listens, and one watches.


def kills(folder, count=200, workers=4):
    """With no resident, SIGKILL as a call touches the store or the spool, or up to 1 ms later."""

    def work(number):
        chance, seen = random.Random(number), collections.Counter()
        host = Host("--store", folder / f"kills-{number}.db").at_minute(40)
        host.env = {"PACEKEEPER_RESIDENT": "off"}
        while seen["killed"] < count // workers:
            _killed_turn(host, (seen["turns"] + number) % (len(BATCHES) + 1), chance, seen)
        with contextlib.closing(sqlite3.connect(host.store)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert "damaged" not in host.errors
        return seen

    # No two calls of a conversation overlap, so a wait could only be for a dead one.
    with mock.patch.object(held, "PATIENCE", 0), ThreadPoolExecutor(workers) as pool:
        seen = sum(pool.map(work, range(workers)), collections.Counter())
    return f"no reply and no acknowledged turn lost: {dict(seen)}"


def _killed_turn(host, victim, chance, seen):
    """`victim` is a batch, or one past the last for the prompt."""
    before = host.state["turn"]
    if victim == len(BATCHES):
        answer = _kill(host, host.payload("UserPromptSubmit", prompt="Why?"), chance, seen)
        assert host.state["turn"] in ((before, before + 1) if answer is None else (before + 1,))
    else:
        host.prompt()
        assert host.state["turn"] == before + 1
    turn, screen, name = host.state["turn"], "", f"m{seen['turns']}"
    for index, delta in enumerate(BATCHES):
        fields = host.fields(delta, index, index == len(BATCHES) - 1, name)
        if index == victim:
            answer = _kill(host, host.payload("MessageDisplay", **fields), chance, seen) or {}
            screen += answer.get("hookSpecificOutput", {}).get("displayContent", delta)
        else:
            screen += host.call("MessageDisplay", **fields).get("displayContent", delta)
    screen += host.stop().get("systemMessage", "")
    if 'Say "more"' in screen:
        screen += host.state["hidden"]
    assert all(line in screen for line in LONG_DRAFT.splitlines()), screen
    assert host.state["turn"] == turn
    seen["turns"] += 1


def _kill(host, content, chance, seen):
    """The answer if all of it came out, and otherwise None: the host then shows the original."""
    quiet = _marks(host)
    with _started(host, content) as process:
        while process.poll() is None and _marks(host) == quiet:
            time.sleep(0.0001)
        if chance.random() < 0.5:
            time.sleep(chance.random() / 1000)
        process.kill()
        answer = process.stdout.read()
    seen["killed"] += process.returncode != 0
    seen["killed after answering"] += process.returncode != 0 and answer != b""
    return json.loads(answer) if answer.endswith(b"\n") else None


def _started(host, content):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen(INSTALLED + host.arguments, env=os.environ | host.env, **pipes)
    process.stdin.write(content)
    process.stdin.close()
    return process


def _marks(host):
    """What changes when a call writes to the spool or the store."""
    held = Path(os.environ["PACEKEEPER_HOME"], "claude-code", host.session_id)
    found = []
    for path in (held, Path(f"{host.store}-wal")):
        with contextlib.suppress(OSError):
            found += [path.stat().st_mtime_ns] if path.stat().st_size else []
    return found


def full_disk(folder, rooms=(0, 100, 1500, 5000, 40_000)):
    """No file may grow past `room` bytes, from the second batch of a message on."""
    named = set()
    for room in rooms:
        host = Host(*EXCERPTS, "--store", folder / f"full-{room}.db").at_minute(40)
        screen = host.batch(BATCHES[0], 0, False)
        limit = (resource.RLIMIT_FSIZE, (room, room))
        host.program = INSTALLED
        host.process_options = {"preexec_fn": lambda limit=limit: resource.setrlimit(*limit)}
        # The limit holds for one process. Python would keep a cut-off .pyc, and fail to import it.
        host.env = {"PACEKEEPER_RESIDENT": "off", "PYTHONDONTWRITEBYTECODE": "1"}
        for index, delta in list(enumerate(BATCHES))[1:]:
            screen += host.batch(delta, index, index == len(BATCHES) - 1)
        failed = host.errors
        told = host.prompt()
        host.program = None
        assert screen == LONG_DRAFT if failed else 'Say "more"' in screen
        assert "decision" not in told
        assert not failed or "Pacekeeper: " in told["systemMessage"]
        assert host.state["turn"] in ((2, 3) if host.errors else (3,))
        host.prompt("And why in German?")  # The same words from another line would be a twin's.
        assert 'Say "more"' in host.message(LONG_DRAFT)
        named |= {line.rpartition(": ")[2] for line in host.errors.splitlines()}
    assert named
    return f"the original shows, the state is kept, and shaping resumes; named: {sorted(named)}"


def damaged_database(folder, count=60):
    chance, seen = random.Random(0), collections.Counter()
    for number in range(count):
        path = folder / f"damage-{number}.db"
        host = Host("--store", path).at_minute(40)
        assert host.state["turn"] == 2  # Reading it also folds the write-ahead log in.
        screen = host.batch(BATCHES[0], 0, False)
        assert host.state
        path.write_bytes(damaged := _damage(path.read_bytes(), number, chance))
        for index, delta in list(enumerate(BATCHES))[1:]:
            screen += host.batch(delta, index, index == len(BATCHES) - 1)
        screen += (host.state or {}).get("hidden", "")
        assert all(line in screen for line in LONG_DRAFT.splitlines())
        told = host.stop().get("systemMessage", "") + host.prompt().get("systemMessage", "")
        turn = host.state["turn"]
        # A session that went on has had its instructions, and is not given them again.
        assert "additionalContext" in host.prompt() or "damaged" not in told, host.errors
        assert host.state["turn"] == turn + 1, host.errors
        aside = [file.read_bytes() for file in folder.glob(f"{path.name}.damaged-*")]
        assert not aside or "damaged" in told
        assert number % 4 or damaged in aside
        kind = "file set aside" if aside else "session set aside" if "damaged" in told else ""
        seen[kind or ("harmless" if host.state["turn"] == 4 else "began afresh, unnoticed")] += 1
    return f"no reply lost, and work goes on: {dict(seen)}"


def _damage(content, number, chance):
    at = chance.randrange(len(content))
    return [
        chance.randbytes(len(content)),
        content[:at],
        content[:at] + bytes([content[at] ^ 0x10]) + content[at + 1 :],
        content[:at] + chance.randbytes(2000) + content[at + 2000 :],
    ][number % 4]


def stopped_redis(folder, server=None):
    if not server and not shutil.which("redis-server"):
        return "skipped: redis-server is not installed"
    server = server or RedisServer(folder, *DURABLE).start()
    try:
        host = Host(*EXCERPTS, "--store", server.url).at_minute(40)
        screen = host.batch(BATCHES[0], 0, False)
        server.stop()
        for index, delta in list(enumerate(BATCHES))[1:]:
            screen += host.batch(delta, index, index == len(BATCHES) - 1)
        assert screen == LONG_DRAFT
        assert host.tool("Edit") == {}
        told = host.stop()["systemMessage"]
        assert server.url in told
        server.start()
        assert host.state["turn"] == 2
        host.prompt()
        assert 'Say "more"' in host.message(LONG_DRAFT)
    finally:
        server.stop()
    return f"the original shows, and the session goes on after a restart; named: {told}"


def huge_reply(folder):
    host = Host("--store", folder / "huge.db").at_minute(40)
    half = "A line of the reply.\n" * (limits.REPLY_BYTES // 40)
    assert host.message(half * 2) == half * 2
    assert "larger than the limit" in host.stop()["systemMessage"]

    host.prompt()
    shown = host.message(half, half, "The end.")
    assert "larger than the limit" in host.stop()["systemMessage"]
    assert shown.startswith(half[:1000]) and host.state["hidden"].endswith("The end.")
    return "passes unshaped and is named; a held part too long for the host waits for more"


TRIALS = [
    crowd,
    stampede,
    resident_kills,
    kills,
    full_disk,
    damaged_database,
    stopped_redis,
    huge_reply,
]

if __name__ == "__main__":
    for trial in [trial for trial in TRIALS if trial.__name__ in sys.argv or not sys.argv[1:]]:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ.update(HOME=scratch, PACEKEEPER_HOME=scratch)
            os.environ.pop("PACEKEEPER_PROFILE", None)
            with residents.ended_afterwards():
                print(f"{trial.__name__}: {trial(Path(scratch))}", flush=True)
