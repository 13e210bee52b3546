"""The daily profile through the hook, where prompts are the only sign of the person."""

import json
import shutil
from pathlib import Path

import pytest

from pacekeeper import Evaluator, paths
from pacekeeper.hosts.agents import windows
from pacekeeper.hosts.stores import open_store
from support import FIXTURES, LONG_DRAFT, ROOT, at, turn
from support.claude_code import Host
from support.days import moved_by_hand

DAILY = ("--profile", "daily", "--set", "answer_first.revise=false")
ANSWER = "It is the spout."


@pytest.fixture
def day(monkeypatch):
    with moved_by_hand(monkeypatch) as clock:
        yield clock


def test_a_long_run_with_nobody_there_was_a_break(day):
    host = Host(*DAILY)
    day.work(host, 50)
    assert day.turn(host, takes=40, then=10) == ANSWER
    assert day.turn(host) == ANSWER
    assert host.status_line() == "1h41 · break in 59m\n"


def test_a_break_that_comes_due_in_another_windows_run_waits_for_the_person(day):
    running, used = Host(*DAILY), Host(*DAILY)
    day.work(used, 50)
    running.prompt()
    day.wait(8)
    day.turn(used, takes=0)
    for _ in range(4):
        day.wait(3)
        running.status_line()
        assert running.message("Still at it.") == "Still at it."
    assert day.turn(used).startswith(f"{ANSWER}\n\nHey—quick reset might help.")


@pytest.mark.parametrize("opening", ["cross-session-message", "agent-message", 'channel a="b"'])
def test_a_message_from_another_agent_is_no_sign_of_the_person(day, opening):
    host = Host(*DAILY)
    host.prompt(f"<{opening}>The build is green.")
    assert host.status_line() == "No session running\n"


def test_an_intent_stays_in_its_project_until_it_is_done(day, run, tmp_path, monkeypatch):
    (tmp_path / "payroll/.git").mkdir(parents=True)
    (tmp_path / "payroll/src").mkdir()
    monkeypatch.chdir(tmp_path / "payroll/src")

    def told(project, text="Why?"):
        return "payroll leak" in str(Host(*DAILY).prompt(text, cwd=str(tmp_path / project)))

    run("start", "fix the payroll leak")
    assert [told(project) for project in ("blog", "payroll", "blog", "payroll")] == [0, 1, 0, 1]
    told("blog", "intent: done")
    assert told("payroll")
    assert not told("payroll", "Intent: done.")
    assert not told("payroll")


def test_more_brings_the_latest_hidden_text_after_a_follow_up(day):
    host = Host(*DAILY, "--set", "answer_first.tier_b_minutes=0")
    host.prompt()
    host.message(ANSWER)
    with open_store() as store:
        key = f"claude-code:{host.session_id}"
        store.update(key, lambda record: record.state.update(hidden=LONG_DRAFT))
    day.turn(host, "And in French?")
    assert "request.locale" in host.prompt("more")["reason"]


def test_hidden_text_goes_after_several_turns():
    session = Evaluator.load("daily", params={"answer_first": {"revise": False}}).session()
    session.set_hidden("Old.")
    kept = [bool(turn(session, minute) and session.state["hidden"]) for minute in range(4)]
    assert kept == [True, True, True, False]


def test_a_long_night_has_one_notice_at_a_time_and_none_that_says_rest_after_a_rest():
    params = {"answer_first": {"end_of_day": "12:00", "break_minutes": 30}}
    session = Evaluator.load("daily", params=params).person().session()
    notices = {}
    for minute in [*range(0, 170, 2), *range(190, 330, 2)]:
        text = turn(session, minute, intent="ship it").text
        assert text.startswith("Fine.") and text.count("\n\n") <= 1
        notices[minute] = text.removeprefix("Fine.").strip()

    def when(words):
        return [minute for minute, notice in notices.items() if words in notice]

    assert when("take 5")[:2] == [62, 78]
    assert min(minute for minute in when("Session length") if minute > 170) == 210
    assert when("Work today") == [190, 250, 310]
    assert notices[190] == "It is 12:10. Work today: 2h48."


def test_one_event_far_ahead_loses_no_day(day, run):
    host = Host(*DAILY)
    day.work(host, 30)
    day.wait(40 * 24 * 60)
    day.turn(Host(*DAILY), takes=0)
    day.wait(-40 * 24 * 60)
    day.work(host, 20)
    assert json.loads(run("today", "--json")[1])["days"][0]["worked_minutes"] == 40
    assert host.status_line() == "20 min · break in 40m\n"


def test_off_for_today_ends_at_midnight_in_the_library():
    person = Evaluator.load("daily").person()
    person.session().prompt("pacekeeper off for today", at=at(0))
    told = [bool(person.session().prompt("Why?", at=at(m)).instructions) for m in (1, 899, 900)]
    assert told == [False, False, True]


def test_each_window_is_listed_with_what_it_does(day, run, tmp_path):
    hosts = {name: Host(*DAILY) for name in ("stale", "done", "asks", "picks", "runs")}
    for name, host in hosts.items():
        host.prompt(f"Mend \x1b[2J{name}\nplease", cwd=str(tmp_path / name))
        day.wait(61 if name == "stale" else 1)
    hosts["done"].stop("Mended.\n\n```c\nx ? y : z\n```")
    hosts["asks"].stop("Mended.\n\nShall I commit it?")
    hosts["picks"].tool("AskUserQuestion")
    rows = [row.split() for row in run("status", "--all")[1].splitlines()[2:]]
    doing = {row[0]: row[2] for row in rows}
    assert doing == {
        "asks": "waits",
        "picks": "waits",
        "done": "done",
        "runs": "runs",
        "stale": "silent",
    }
    assert rows[0][-3:] == ["Mend", "␛[2Jasks", "please"]


@pytest.mark.parametrize("env", [{}, {"PACEKEEPER_MOD": "s1"}])
def test_a_window_that_is_closed_or_cleared_waits_for_nobody(day, run, env):
    Host(*DAILY).prompt("Open")
    Host(*DAILY, session_id="s1").prompt("Closed")
    assert Host(*DAILY, session_id="s1", env=env).call("SessionEnd", reason="clear") == {}
    assert [row.split()[-1] for row in run("status", "--all")[1].splitlines()[2:]] == ["Open"]


def test_stored_windows_and_a_stored_switch_read_as_the_manual_shows_them(day, run):
    kept = json.loads((FIXTURES / "formats/windows-1.json").read_text())
    with open_store() as store:
        store.update(windows.KEY, lambda record: record.data.update(kept))
    shutil.copy(FIXTURES / "formats/off-1.json", Path(paths.user_folder("state"), "off"))
    status, listed = run("status", "--all")[1].split("\n\n")
    assert status.endswith("until 10:00.")
    assert listed in (ROOT / "docs/daily.md").read_text()


def test_each_project_keeps_the_intent_that_waits_for_it(day, run, tmp_path, monkeypatch):
    with open_store() as store:  # As an earlier version left it.
        store.update("claude-code", lambda record: record.data.update(intent="mend the shed"))
    for project in ("shop", "blog"):
        (tmp_path / project).mkdir()
        monkeypatch.chdir(tmp_path / project)
        run("start", f"mend the {project}")
    for project in ("shop", "blog", "shed"):
        assert f"mend the {project}" in str(Host(*DAILY).prompt(cwd=str(tmp_path / project)))
