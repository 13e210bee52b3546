"""Codex, Gemini CLI and opencode, on calls in the shapes that each sends."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest
import yaml

from pacekeeper.cli.main import main
from pacekeeper.hosts.agents import parent, wire
from pacekeeper.hosts.agents.dialect import DIALECTS
from support import ROOT
from support.claude_code import Host

LONG = "The cookie is never read.\n\n" + "\n\n".join(
    f"Stage {name} of the lookup reads its own source and then hands over to the next. " * 4
    for name in ("one", "two", "three", "four", "five")
)
SHORT = "The cookie is never read.\n\n- Each stage hands over to the next."
EVENTS = {
    "codex": ("UserPromptSubmit", "PreToolUse", "Stop"),
    "gemini": ("BeforeAgent", "BeforeTool", "AfterAgent"),
    "opencode": ("chat.message", "tool.execute.before", "session.idle"),
}
SHELLS = {"codex": "Bash", "gemini": "run_shell_command", "opencode": "bash"}
EDITORS = {"codex": "apply_patch", "gemini": "write_file", "opencode": "edit"}
every_agent = pytest.mark.parametrize("agent", EVENTS)


class Window(Host):
    def __init__(self, agent, **options):
        super().__init__(**options)
        self.arguments[0] = self.agent = agent
        self.turns = 0

    def ask(self, text="Why is the page in English?"):
        self.turns += 1
        return self.call(EVENTS[self.agent][0], prompt=text, turn_id=str(self.turns))

    def denial(self, name, **arguments):
        answer = self.call(EVENTS[self.agent][1], tool_name=name, tool_input=arguments)
        return answer.get("permissionDecisionReason") or answer.get("reason", answer.get("denial"))

    def end(self, text="It is the proxy.", **fields):
        """All that the hook says from the last message on."""
        stop = EVENTS[self.agent][2]
        if self.agent == "opencode":
            shown = self.call("text.complete", delta=text, turn_id=str(self.turns))["shown"]
            return self.call(stop) | {"shown": shown}
        name = "prompt_response" if self.agent == "gemini" else "last_assistant_message"
        return self.call(stop, **{name: text}, **fields)


@pytest.fixture
def profile(private_home):
    def write(params="{}"):
        (private_home / "pacekeeper").mkdir(exist_ok=True)
        (private_home / "pacekeeper/profile.yaml").write_text(f"extends: daily\nparams: {params}")

    return write


@every_agent
def test_a_prompt_is_steered(agent):
    answer = Window(agent).ask()
    assert "Open with the answer" in answer.get("additionalContext", answer.get("context"))


@every_agent
def test_a_break_from_claude_code_pauses_writing_and_shows(agent, profile):
    profile("{touch_grass: {enforce: true}}")
    Host().prompt("break now")
    window = Window(agent)
    window.ask()
    assert window.denial(SHELLS[agent], command="cat notes.txt") is None
    assert "on a break" in window.denial(SHELLS[agent], command="touch notes.txt")
    assert "on a break" in window.denial(EDITORS[agent])
    ending = str(window.end())
    assert ending.index("is noted") < ending.index("to end it") < ending.index("minutes remaining")
    assert ('Say "more"' in ending) == (agent == "opencode")  # The others hold nothing back.


def test_a_long_state_reaches_codex_in_parts(private_home):
    library = yaml.safe_load((ROOT / "policies/tables/states.yaml").read_text(encoding="utf-8"))
    orbit = [f"Hold on to detail number {number} of the fault." for number in range(300)]
    library["states"]["debugging"]["gravity"]["orbit"] = orbit
    (private_home / "pacekeeper").mkdir()
    (private_home / "pacekeeper/long.json").write_text(json.dumps(library))
    (private_home / "pacekeeper/profile.yaml").write_text(
        "policies: [states]\nparams: {states: {file: long.json, state: debugging}}"
    )
    window = Window("codex")
    answers = [window.ask(), *(window.tool("Bash", {"command": "ls"}) for _ in range(3))]
    parts = [answer.get("additionalContext", "") for answer in answers]
    assert max(len(part.encode()) for part in parts) < 10_000
    assert all(line in "".join(parts) for line in orbit)


@every_agent
def test_a_control_is_answered_in_the_models_place(agent, profile):
    profile()
    answer = Window(agent).ask("break now")
    assert "minutes remaining" in answer.get("reason", answer.get("stopped"))
    assert answer.get("decision") == {"codex": "block", "gemini": "deny"}.get(agent)
    assert "systemMessage" not in answer  # Gemini CLI would show it in place of the reason.


def test_six_hours_across_three_agents_give_the_breaks_of_one_window(profile, monkeypatch):
    profile()

    def reminders(windows, start):
        found = []
        for turn in range(61):
            monkeypatch.setattr(time, "time", lambda turn=turn: start + turn * 360.0)
            window = windows[turn % len(windows)]
            if "while you rest" in str([window.ask(), window.end()]):
                found.append(turn)
        return found

    alone = reminders([Window("codex")], now := time.time())
    assert alone[0] == 11 and len(alone) >= 5
    assert reminders([*map(Window, EVENTS)], now + 7 * 86_400) == alone


def test_opencode_asks_for_a_long_reply_again_once(profile):
    profile("{answer_first: {tier_b_minutes: 0}}")
    window = Window("opencode")
    window.ask()
    assert "short form" in window.end(LONG)["again"]
    assert not window.end(SHORT, stop_hook_active=True)["again"]


@pytest.mark.parametrize("agent", ["codex", "gemini"])
def test_nothing_is_added_to_a_long_reply_that_is_on_screen(agent, profile):
    profile("{answer_first: {tier_b_minutes: 0}}")
    window = Window(agent)
    window.ask()
    assert window.end(LONG) == {}


def test_gemini_judges_the_last_message_and_not_the_whole_turn(tmp_path):
    entries = [{"type": "gemini", "content": text} for text in (LONG, "Done.")] + [{"$set": {}}]
    (tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, entries)))
    given = {"prompt_response": f"{LONG}\nDone.", "transcript_path": str(tmp_path / "chat.jsonl")}
    assert wire.read(DIALECTS["gemini"], given)["last_assistant_message"] == "Done."


def test_only_guards_read_a_file_that_a_prompt_names_in_gemini():
    window = Window("gemini")
    window.arguments += ["--policy", str(ROOT / "tests/conformance/house.yaml")]
    opening, closing = DIALECTS["gemini"].attached

    def ask(typed, text):
        return window.ask(f"{typed}\n{opening}\nContent from @notes.md:\n{text}\n{closing}")

    assert ask("Tidy @notes.md", "The payroll runs after the release.") == {}
    assert "finance team" in ask("Is payroll in @notes.md?", "No.")["reason"]
    for typed in ("Tidy @notes.md", "Is sk-zyxwvu987654 in @notes.md?"):
        stopped = ask(typed, "A long file, with sk-abcdef123456 in it.")
        assert stopped["decision"] == "deny" and "A long file" not in stopped["reason"]


@pytest.mark.parametrize("parts", [[], [LONG]])
def test_a_chunk_of_geminis_is_never_replaced(parts):
    chunk = {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}
    assert Window("gemini").call("AfterModel", llm_response=chunk) == {}
    assert not DIALECTS["gemini"].abilities.rewrites_replies


@contextlib.contextmanager
def running(folder, command, *, terminal=True):
    """The variable that the hook's client would set, were it a child of this command."""
    program, *arguments = command
    (folder / program).write_text("read line\n")
    ends = os.openpty() if terminal else os.pipe()[::-1]
    process = subprocess.Popen(
        ["sh", folder / program, *arguments], stdin=ends[1], stdout=ends[1], stderr=subprocess.PIPE
    )
    try:
        while program not in " ".join(psutil.Process(process.pid).cmdline()):
            assert process.poll() is None
        yield {parent.VARIABLE: str(process.pid)}
    finally:
        process.kill()
        process.communicate()
        for end in ends:
            os.close(end)


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="only Linux shows a process's files")
@pytest.mark.parametrize(
    ("agent", "command", "terminal", "scripted"),
    [
        ("codex", ["codex", "-m", "small", "exec", "Why?"], True, True),
        ("codex", ["codex", "app-server"], False, False),
        ("codex", ["codex", "--profile", "review"], True, False),
        ("codex", ["codex", "-p", "e", "review"], True, True),
        ("codex", ["codex", "resume", "review"], True, False),
        ("opencode", ["opencode", "--prompt", "run"], True, False),
        ("opencode", ["opencode", "--prompt", "run the tests"], True, False),
        ("gemini", ["gemini.js", "-p", "Why?"], True, True),
        ("gemini", ["gemini", "--prompt=Why?"], True, True),
        ("gemini", ["gemini"], False, True),
        ("gemini", ["gemini", "--acp"], False, False),
        ("gemini", ["gemini", "-i", "what does mkdir -p do?"], True, False),
        ("opencode", [".opencode", "run", "Why?"], True, True),
        ("opencode", ["opencode"], True, False),
        ("opencode", ["make", "run"], False, False),
    ],
)
def test_a_scripted_run_is_left_alone(agent, command, terminal, scripted, profile, tmp_path):
    profile("{touch_grass: {enforce: true}}")
    Host().prompt("break now")
    with running(tmp_path, command, terminal=terminal) as env:
        window = Window(agent, env=env)
        said = [window.ask(), window.denial(EDITORS[agent]), window.end(LONG)]
    assert ["break" in str(one) for one in said] == [not scripted] * 3
    assert window.errors == ""


def played(plugin, long=LONG):
    """What opencode.mjs saw with this plugin."""
    script = os.path.join(os.path.dirname(__file__), "opencode.mjs")
    done = subprocess.run(["node", script, plugin, long, SHORT], capture_output=True, check=True)
    assert done.stderr == b""
    return json.loads(done.stdout)


@pytest.fixture
def plugin(tmp_path):
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    main(["install", "opencode", "--settings", str(tmp_path / "it's $a plugin.mjs")])
    return tmp_path / "it's $a plugin.mjs"


def test_the_opencode_plugin_through_a_conversation(profile, plugin, with_resident):
    profile("{answer_first: {tier_b_minutes: 0}, touch_grass: {enforce: true}}")
    seen = played(plugin)
    assert seen["asked"]["shown"] == "Why?"
    assert "Open with the answer" in seen["asked"]["sent"][1]
    assert seen["held"] == ""
    assert seen["again"]["sent"][:3] == [*seen["asked"]["sent"], LONG]
    assert seen["revised"].startswith(SHORT)
    assert seen["rest"]["sent"] is None
    assert "minutes remaining" in seen["rest"]["shown"]
    assert "on a break" in seen["denial"]


def test_an_opencode_turn_with_no_typed_text_is_guarded(profile, plugin):
    profile("{}\npolicies: {add: [privacy]}")
    seen = played(plugin, "Use sk-proj-Ab3dEf6hIj9kLm2nOp5qRs8t here.")
    assert seen["untyped"] == ["Review Use [key] here.", "Use [key] here."]


@pytest.mark.parametrize("part", [sys.executable, "/plugin.mjs"], ids=["python", "package"])
def test_an_opencode_plugin_whose_package_is_gone_changes_nothing(plugin, part):
    plugin.write_text(plugin.read_text().replace(part, f"{part}-gone"))
    seen = played(plugin)
    assert (seen["asked"]["sent"], seen["held"], seen["denial"]) == (["Why?"], LONG, None)
