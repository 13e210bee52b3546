"""`pacekeeper today`, fed by the hook as a day goes by."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pacekeeper import limits, paths
from pacekeeper.cli import commands
from pacekeeper.hosts.agents import journal
from pacekeeper.hosts.stores import open_store
from support import FIXTURES, ROOT
from support.claude_code import Host
from support.days import moved_by_hand

DAILY = ("--profile", "daily", "--set", "answer_first.revise=false")
FROZEN = FIXTURES / "formats/journal-1.json"


@pytest.fixture
def clock(monkeypatch):
    with moved_by_hand(monkeypatch) as clock:
        yield clock


@pytest.fixture
def today(capsys):
    def run(*flags):
        capsys.readouterr()
        assert commands.run(["today", *flags]) == 0
        out = capsys.readouterr().out
        return json.loads(out)["days"] if "--json" in flags else out

    return run


def results(today):
    return [(one["result"], one["minutes"]) for one in today("--json")[0]["breaks"]]


def until_a_break_begins(clock):
    host = Host(*DAILY)
    clock.work(host, 60)
    clock.turn(host)
    return host


def test_a_stored_day_reads_as_the_manual_shows_it(clock, today):
    with open_store() as store:
        page = json.loads(FROZEN.read_text())
        store.update(journal.make_key(clock.now), lambda record: record.data.update(page))
    clock.set("2026-05-12T18:00")
    shown = today()
    assert "Longest stretch" in shown
    assert f"```text\n{shown}```" in (ROOT / "docs/daily.md").read_text()


@pytest.mark.parametrize(
    ("steps", "wanted"),
    [
        ([10], [("taken", 11)]),
        ([40], [("taken", 41)]),
        ([1, "Why?", 1, "Why?", 1], [("skipped", 0)]),
        ([1, "One more thing.", 8], [("taken", 9)]),
        ([1, "skip the break", 1], [("skipped", 0)]),
        ([1, "snooze 10", 1], [("put off", 0)]),
        ([240], []),
    ],
)
def test_a_break_is_judged_by_what_the_person_did(clock, today, steps, wanted):
    host = until_a_break_begins(clock)
    for step in [*steps, "Why?"]:
        clock.turn(host, step) if isinstance(step, str) else clock.wait(step)
    assert results(today) == wanted


def test_a_break_is_under_way_until_its_time_is_up(clock, today):
    until_a_break_begins(clock)
    clock.wait(2)
    assert results(today) == [("under way", 2)]
    clock.wait(60)
    assert results(today) == [("taken", 5)]
    assert today("--json")[0]["worked_minutes"] == 60


@pytest.mark.parametrize("flags", [DAILY, ()])
def test_windows_count_once_and_gaps_and_scripts_not_at_all(clock, today, flags):
    first, second = Host(*flags), Host(*flags)
    first.prompt()
    clock.wait(2)
    clock.turn(second, takes=8, then=2)
    first.message("Done.")
    clock.wait(10)
    clock.turn(Host(*flags, env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}), then=9)
    clock.turn(first, takes=13, then=1)
    clock.turn(first, takes=90)
    (day,) = today("--json")
    assert [one["minutes"] for one in day["stretches"]] == [2, 14]
    assert day["longest_stretch"]["start"] == "2026-05-12T09:32:00+02:00"


def test_a_scheduled_turn_is_not_work(clock, today):
    host = Host(*DAILY)
    host.prompt()
    host.stop(session_crons=[{"prompt": "Check the build."}])
    clock.wait(5)
    clock.turn(host, "Check the build.", takes=5)
    assert today("--json")[0]["worked_minutes"] == 0


@pytest.mark.parametrize(
    ("start", "wanted"),
    [("2026-05-12T23:40", [20, 20]), ("2026-05-12T01:40", [0, 40]), ("2026-03-29T01:40", [0, 40])],
)
def test_a_day_ends_at_local_midnight_and_not_in_utc(clock, today, start, wanted):
    clock.set(start)
    host = Host(*DAILY)
    commands.run(["start", "ship it"])
    clock.work(host, 50)
    days = today("--json", "--days", "2")
    assert [day["worked_minutes"] for day in days] == wanted
    assert days[1]["intents"] == [{"text": "ship it", "minutes": wanted[1]}]
    assert "40 min" in today("--days", "2")


def test_only_times_and_intents_are_kept_and_shown_as_text(clock, today):
    clock.turn(Host(*DAILY), "intent: mend \x1b[2Jit\nThe teapot leaks.")
    with open_store() as store:
        kept = json.dumps(journal.read(store, clock.now, clock.now))
    assert "mend" in kept and "teapot" not in kept and "spout" not in kept
    assert "mend" in today() and "\x1b" not in today()


def test_windows_lose_no_turn_and_a_page_is_bounded(clock, monkeypatch):
    def turns():
        with open_store() as store:
            return len(journal.read(store, clock.now, clock.now)[0]["turns"])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Host(*DAILY).prompt(), range(8)))
    assert turns() == 8
    monkeypatch.setattr(limits, "JOURNAL_ENTRIES", 8)
    Host(*DAILY).prompt()
    assert turns() == 8


@pytest.mark.parametrize("page", [{"format": 2}, {"format": 1, "turns": 3}])
def test_a_page_that_cannot_be_read_troubles_no_hook(clock, page, capsys):
    with open_store() as store:
        store.update(journal.make_key(clock.now), lambda record: record.data.update(page))
    host = Host(*DAILY)
    assert "additionalContext" in host.prompt() and not host.errors
    assert commands.run(["start", "ship it"]) == 0


def test_with_nothing_recorded_it_says_why(clock, today):
    assert "pacekeeper setup" in today()
    clock.turn(Host(), then=24 * 60)
    assert "--days 7" in today()
    Path(paths.user_folder("config"), "agents.yaml").write_text("journal: false\n")
    clock.turn(Host())
    commands.run(["start", "ship it"])
    assert "journal is off" in today()
    assert commands.run(["today", "--days", "0"]) == 2
