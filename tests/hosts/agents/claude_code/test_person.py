"""Whose work a call is, what the model is told again, and how a reminder arrives."""

import json
import time
from pathlib import Path

import pytest

from pacekeeper.hosts.agents import held, twins
from support import LONG_DRAFT
from support.claude_code import Host
from support.patience import FOR_EVER

DAILY = ("--profile", "daily", "--set", "answer_first.revise=false")
ENFORCED = (*DAILY, "--set", "touch_grass.enforce=true")
RULES = """
version: 1
pack: own
patterns: {keys: ['sk-\\w{8,}'], wipe: ['rm -rf']}
phrases: {rude: [idiot]}
messages: {no_wipe: Do not delete folders., polite: I would rather not say.}
rules:
  prompt:
    - {id: mask, then: [scrub: {phrases: keys, how: replace, with: "[key]"}]}
  reply:
    - {id: polite, when: "contains(reply, rude)", then: [replace: polite]}
  tool:
    - id: wipe
      when: contains(session.tool_input, wipe)
      then: [request: deny_tool, instruct: no_wipe]
"""


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on by some minutes."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda minutes: now.__setitem__(0, now[0] + minutes * 60)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.yaml").write_text(RULES)
    return ("--policy", tmp_path / "own.yaml")


def turn(host, text="Why?", **fields):
    answer = host.prompt(text, **fields)
    host.message("It is the cache.")
    host.stop("It is the cache.")
    return answer


def work(host, wait, minutes):
    for _ in range(minutes // 10):
        turn(host)
        wait(10)


def test_instructions_are_sent_when_they_change_or_may_be_lost(wait):
    host = Host()
    assert "Open with the answer" in turn(host)["additionalContext"]
    assert turn(host) == {}
    wait(40)
    assert "5 bullets" in host.prompt()["additionalContext"]  # Esc takes this prompt back.
    assert "5 bullets" in turn(host)["additionalContext"]
    for source in ("compact", "resume"):
        assert turn(host) == {}
        host.call("SessionStart", source=source)
        assert "5 bullets" in turn(host)["additionalContext"]
    host.prompt("pacekeeper off")
    assert "no longer hold" in turn(host)["additionalContext"]
    assert turn(host) == {}


def test_the_intent_reaches_the_model_and_a_new_session_recalls_it(wait):
    host = Host(*DAILY)
    assert "fix the login" in turn(host, "intent: fix the login")["additionalContext"]
    assert "fix the login" in host.call("SessionStart", source="compact")["additionalContext"]
    wait(600)
    (later := Host(*DAILY)).prompt()
    assert later.message("Yes.") == 'Yes.\n\nLast session: "fix the login".'


def test_a_break_rings_once_and_holds_in_another_window(wait):
    first, second = Host(*ENFORCED), Host(*ENFORCED, env={"TERM_PROGRAM": "WezTerm"})
    work(first, wait, 60)
    wait(2)
    assert second.status_line() == "1h02 · break due\n"
    assert second.prompt()["terminalSequence"].startswith("\x1b]9;Pacekeeper: 1h02 · on a break")
    assert "terminalSequence" not in first.prompt()
    assert first.tool("Edit")["permissionDecision"] == "deny"
    assert first.tool("Bash", {"command": "cat a.py"}) == {}
    assert Host(*ENFORCED, env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}).tool("Edit") == {}


def test_a_break_that_the_status_line_sees_first_rings_at_the_next_call(wait):
    host = Host(*DAILY)
    work(host, wait, 60)
    host.prompt()
    wait(2)
    host.status_line()
    assert [host.tool("Read") for _ in "ab"] == [{"terminalSequence": "\a"}, {}]


def test_a_script_is_not_steered_shaped_or_counted(wait):
    host, script = Host(*DAILY), Host(*DAILY, env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"})
    work(host, wait, 40)
    assert script.prompt() == {}
    assert script.message(LONG_DRAFT) == LONG_DRAFT
    assert (script.stop(), script.state) == ({}, None)


@pytest.mark.parametrize("told_by", ["stop", "transcript"])
def test_a_loop_is_not_the_persons_work(wait, tmp_path, told_by):
    host, transcript = Host(*ENFORCED), tmp_path / "t.jsonl"
    tasks = [{"id": "1", "prompt": "check the deploy"}] if told_by == "stop" else []
    host.prompt("/loop 10m check the deploy")
    if told_by == "transcript":
        transcript.write_text('{"type": "system", "subtype": "scheduled_task_fire"}\n')
    for _ in range(12):
        host.message("All well.")
        host.stop("All well.", session_crons=tasks)
        wait(10)
        host.prompt("check the deploy", transcript_path=str(transcript))
        assert host.tool("Bash", {"command": "make"}) == {}
    turn(host)
    assert host.status_line() == "0 min · break in 60m\n"


def test_a_permission_prompt_that_waits_overnight_is_a_gap(wait):
    host = Host(*ENFORCED)
    host.prompt()
    host.message("I will run it.")
    host.tool("Bash", {"command": "make"})
    for _ in range(9):
        wait(60)
        host.status_line()
    assert host.tool("Edit") == {}
    assert host.message("It ran.") == "It ran."
    turn(host)
    assert host.status_line() == "0 min · break in 60m\n"


def test_esc_starts_no_tips(wait):
    host = Host("--policy", "jester")
    host.prompt("Fix the Python tests.")
    wait(0.2)
    host.call("Interrupt")
    assert host.status_line() == "0 min\n"


def test_a_long_task_welcomes_the_user_back_until_their_next_prompt(wait):
    host = Host("--policy", "jester")
    host.prompt()
    wait(5)
    host.message("All 12 tests pass.")
    host.stop()
    wait(1)
    line = " ".join(host.status_line().split())
    assert all(part in line for part in ("Welcome back", "60s ago", "All 12 tests pass."))
    host.prompt()
    assert host.status_line() == "6 min\n"


def test_a_prompt_in_another_window_shows_that_the_person_is_there(wait):
    first, second = (Host(*DAILY, "--policy", "jester") for _ in range(2))
    first.prompt()
    wait(5)
    first.stop()
    assert "Welcome back" in first.status_line()
    second.prompt()
    assert first.status_line() == "5 min\n"
    wait(4)
    first.prompt()
    second.stop()
    assert second.status_line() == "9 min\n"


def test_the_quip_leaves_the_status_line(wait):
    host = Host("--policy", "jester")
    host.prompt()
    wait(0.2)
    host.status_line()
    host.stop()
    assert "1 distraction deflected" in " ".join(host.status_line().split())
    wait(0.2)
    assert host.status_line() == "0 min\n"


@pytest.mark.parametrize("by_tool", [True, False])
def test_a_state_over_the_cap_arrives_whole_and_once(tmp_path, by_tool):
    facts = [f"Fact {number} is that the 🫖 leaks when it is full." for number in range(500)]
    state = {"type": "essay", "name": "Long", "seed": "Mend it.", "facts": facts}
    file = tmp_path / "long.json"
    file.write_text(json.dumps({"format_version": "3.0.0", "states": {"long": state}}))
    flags = ("--set", f"states.file={file}", "--set", "states.state=long")
    host = Host("--policy", "answer_first", "--policy", "states", *flags)
    for begin in (lambda: turn(host), lambda: host.call("SessionStart", source="compact")):
        answers = [begin(), *(host.tool("Read") if by_tool else turn(host) for _ in range(5))]
        told = [answer.get("additionalContext", "") for answer in answers]
        assert [line[2:] for line in "\n".join(told).split("\n") if "🫖" in line] == facts
        assert not told[-1]
        assert facts[-1] in Path(told[0].rpartition("is in: ")[2]).read_text(encoding="utf-8")
    assert "Open with the answer" in Host(*host.arguments[1:]).prompt()["additionalContext"]


@pytest.mark.parametrize("ids", [True, False])
def test_two_settings_scopes_count_a_prompt_once(monkeypatch, ids):
    monkeypatch.setattr(twins, "_HEAD_START", 0)
    user = Host()
    project = Host("--profile", "default", session_id=user.session_id)
    for number, (first, second) in enumerate([(user, project), (project, user)], 1):
        fields = {"prompt_id": str(number)} if ids else {}
        assert "additionalContext" in first.prompt(f"Why {number}?", **fields)
        assert second.prompt(f"Why {number}?", **fields) == {}
        assert second.call("MessageDisplay", **first.fields("Sure! Yes.", 1)) == {}
        assert user.state["turn"] == number
    assert user.errors == project.errors == ""


def test_an_unwritable_state_folder_causes_no_wait(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PACEKEEPER_HOME", str(tmp_path / "file/home"))
    monkeypatch.setattr(held, "PATIENCE", FOR_EVER)
    host = Host()
    assert "Pacekeeper:" in host.prompt()["systemMessage"]
    assert host.message("One.\n", "Two.\n", "Three.") == "One.\nTwo.\nThree."
    assert list(host.stop()) == ["systemMessage"]


def test_a_users_own_rules_deny_stop_and_replace(own):
    host = Host(*own)
    stopped = host.prompt("Use sk-abcdefgh1234 for it.")
    assert stopped["decision"] == "block" and "continue" not in stopped
    assert "own.mask" in stopped["reason"]
    assert stopped["reason"].endswith("Use [key] for it.")
    assert (host.state, host.prompt()) == (None, {})
    assert host.message("You\n", "idiot.\n", "") == "I would rather not say."
    for caller in (host, Host(*own, env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"})):
        denial = caller.tool("mcp__box__anything", {"line": "rm -rf build"})
        assert denial["permissionDecisionReason"] == "Do not delete folders."
        assert caller.tool("Bash", {"command": "rm a.txt"}) == {}


def test_a_line_that_is_replaced_in_mid_message_loses_nothing(wait):
    old = Host()
    work(old, wait, 40)
    old.prompt()
    new = Host("--profile", "default", session_id=old.session_id)
    assert old.batch(LONG_DRAFT, 0, False) == ""
    assert "The cache key" in new.batch("", 1)
