"""The Claude Code mod and the opencode plugin, as installed, in Node under a stand-in agent."""

import itertools
import json
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

from conformance.test_turns import KNOWN, READ, generate, ways  # noqa: F401
from pacekeeper.cli.main import main
from pacekeeper.hosts.agents import dialect, scripts, spool
from pacekeeper.hosts.stores import StoreError
from pacekeeper.hosts.stores.store import Store
from support import LONG_DRAFT
from support.claude_code import Host
from support.ways import MARKED, Said, expected, lines

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")

DIALECTS = {name: dialect.DIALECTS[name] for name in ("mod", "opencode", "opencode2")}
KEY = "sk-abcdef123456"
REDACTING = """
version: 1
pack: out
patterns: {keys: ['sk-\\w{8,}']}
rules: {reply: [{id: keys, then: [scrub: {phrases: keys, how: replace, with: "[key]", in: all}]}]}
"""
every_script = pytest.mark.parametrize("script", DIALECTS)


class Window:
    """`failing` names the events on which a call to the hook gives no output."""

    def __init__(self, script, profile, home):
        agent = DIALECTS[script].agent
        self.host, self.failing = Host("--profile", profile), set()
        self.host.arguments[0] = agent
        main(["install", agent])
        (home / "package.json").write_text('{"type": "module"}')
        name = "register.js" if script == "mod" else "pacekeeper.js"
        command = ["node", Path(__file__).with_name("scripts") / "window.mjs", script]
        self.node = subprocess.Popen(
            [*command, next(home.rglob(name))], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def send(self, message):
        while True:
            self.node.stdin.write(json.dumps(message).encode() + b"\n")
            self.node.stdin.flush()
            if "run" not in (got := json.loads(self.node.stdout.readline())):
                return got
            fails = json.loads(got["run"])["hook_event_name"] in self.failing
            message = {"stdout": "" if fails else self.host.run(got["run"].encode())}

    def play(self, said, stream=True, is_typed=True, result="ok"):
        batches = said.draft.splitlines(keepends=True) if stream else [said.draft]
        how = {"batches": batches, "is_typed": is_typed, "result": result}
        return self.send(asdict(said) | how)


@pytest.fixture
def house(ways, monkeypatch):  # noqa: F811
    monkeypatch.setattr(spool, "_TOOL_SECONDS", 0)
    return ways


@pytest.fixture
def open_window(private_home):
    windows = []

    def open_window(script, profile):
        windows.append(Window(script, profile, private_home))
        return windows[-1]

    yield open_window
    for window in windows:
        window.node.kill()
        window.node.communicate()


@pytest.fixture
def profile(tmp_path):
    def write(*packs):
        (tmp_path / "out.yaml").write_text(REDACTING)
        params = {"answer_first": {"tier_b_minutes": 0, "revise": True}}
        (file := tmp_path / "own.yaml").write_text(
            json.dumps({"policies": ["answer_first", *packs], "params": params})
        )
        return file

    return write


@pytest.mark.parametrize(
    ("script", "options", "turns"),
    [
        ("mod", {}, KNOWN),
        ("mod", {"stream": False, "is_typed": False}, generate(0)),
        ("opencode", {}, KNOWN),
        ("opencode2", {}, KNOWN),
    ],
)
def test_a_conversation_goes_as_in_the_library(house, open_window, script, options, turns):
    made, can = house(), DIALECTS[script].abilities
    window, is_told = open_window(script, made.profile), False
    seen = made.each(turns, lambda said: window.play(said, **options))
    for said, got, wanted in zip(turns, seen, expected(made.evaluator, can, turns), strict=True):
        assert (got["prompt"], got["ran"]) == (wanted.prompt, wanted.ran), said
        is_told = is_told or MARKED in got["context"]
        assert is_told or not wanted.is_told, said
        if can.rewrites_replies or (said.draft == "It is up." and said.prompt != "more"):
            assert lines(*got["shown"]) == wanted.shown, said


@every_script
def test_a_tools_result_is_masked(house, open_window, script):
    got = open_window(script, house().profile).play(Said(0, "Why?", calls=[READ]), result=KEY)
    assert "[key]" in str(got["results"]) and KEY not in str(got)


@every_script
def test_if_the_call_fails_no_masked_prompt_is_sent_and_no_guarded_tool_runs(
    house, open_window, script
):
    window = open_window(script, house().profile)
    window.failing = {"tool", "tool.execute.before"}
    assert window.play(Said(0, "Why?", calls=[READ]))["ran"] == []
    window.failing = {"prompt", "chat.message", "trial"}
    assert window.play(Said(1, f"Is {KEY} valid?"))["prompt"] == ""


@every_script
def test_with_the_store_down_a_prompt_is_masked(house, open_window, script, monkeypatch):
    def fail(*_, **__):
        raise StoreError("the store is down")

    window = open_window(script, house().profile)
    monkeypatch.setattr(Store, "_read", fail)
    got = window.play(Said(0, f"Is {KEY} valid?", LONG_DRAFT))
    assert (got["prompt"], lines(got["shown"][0])) == ("Is [key] valid?", lines(LONG_DRAFT))


@pytest.mark.parametrize("failing", ["lines", "message", "revision", "lines message prompt stop"])
def test_if_the_mods_call_fails_no_text_is_lost(profile, open_window, failing):
    window = open_window("mod", profile())
    window.failing = set(failing.split())
    got = window.play(Said(0, "Why?", LONG_DRAFT))
    assert lines(*got["shown"]) == lines(got["screen"]) == lines(LONG_DRAFT)


def test_a_guarded_reply_waits_until_the_mods_call_is_answered(profile, open_window):
    window = open_window("mod", profile("./out.yaml"))
    window.failing = {"lines", "message", "guard"}
    assert KEY not in str(window.play(Said(0, "Why?", f"It is\n{KEY} now.")))
    window.failing = set()
    assert window.send({"redraw": True})["shown"] == ["It is\n[key] now."]


def test_two_messages_that_read_alike_are_each_drawn_as_themselves(profile, open_window):
    window, drafts = open_window("mod", profile("./out.yaml")), ["It is up.", "It is down."]
    window.failing = {"lines", "message", "guard"}
    screens = [window.play(Said(0, "Why?", draft))["screen"] for draft in drafts]
    window.failing = set()
    assert [window.send({"redraw": True, "text": one})["shown"][0] for one in screens] == drafts


def test_the_short_form_is_swapped_in_and_outlasts_a_resume(profile, open_window):
    window, opening = open_window("mod", profile("./out.yaml")), "The cookie is never read."
    draft = f"{opening}\n\n" + f"A stage reads {KEY} and then hands over to the next.\n\n" * 30
    got = window.play(Said(0, "Why?", draft, answer=f"{opening}\n\n- Each stage hands over."))
    assert got["meanwhile"] == f"{opening}\n\n*Shortening…*"
    assert "- Each stage hands over." in got["shown"][0] and "A stage" not in got["shown"][0]
    assert window.send({"resume": draft})["shown"] == got["shown"]
    assert window.send({"resume": f"An older {KEY}."})["shown"] == ["An older [key]."]
    assert window.play(Said(1, "more"))["shown"][0].count("A stage reads [key]") == 30


def test_opencode_2_only_adds_to_a_request_and_sends_no_control(house, open_window):
    made = house()
    window = open_window("opencode2", made.profile)
    requests = [got["request"] for got in made.each(KNOWN, window.play) if got["prompt"]]
    assert all(new[: len(old)] == old for old, new in itertools.pairwise(requests))
    assert "payroll" not in str(requests) and "Pacekeeper showed" not in str(requests)


def test_the_settings_hooks_stand_down_only_in_the_mods_conversation(house):
    flags, served = ("--profile", house().profile), {scripts.MOD_VARIABLE: "s"}
    beside, child = Host(*flags, session_id="s", env=served), Host(*flags, env=served)
    assert (beside.prompt(), beside.message("URGENT"), beside.stop()) == ({}, "URGENT", {})
    assert not beside.state
    assert beside.tool("Bash", {"command": "git push --force"})["permissionDecision"] == "deny"
    assert "additionalContext" in child.prompt()


@pytest.mark.parametrize(("surface", "hides"), [("cli", True), ("claude-vscode", False)])
def test_nothing_is_hidden_where_more_may_not_show(profile, surface, hides):
    host = Host("--profile", profile(), env={"CLAUDE_CODE_ENTRYPOINT": surface})
    host.prompt()
    assert (lines(host.message(LONG_DRAFT * 2)) != lines(LONG_DRAFT * 2)) == hides


def test_a_policy_with_no_use_for_that_takes_it_too(profile):
    policy = profile().with_name("out.yaml")
    host = Host("--policy", policy, env={"CLAUDE_CODE_ENTRYPOINT": "claude-vscode"})
    host.prompt()
    assert (host.message(KEY), host.errors) == ("[key]", "")
