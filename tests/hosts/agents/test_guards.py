"""The guards hold in every agent, whatever fails.

For a long run of the property: GUARD_SECONDS=600 pytest --timeout=0 -k planted THIS_FILE
"""

import contextlib
import itertools
import json
import os
import random
import re
import shutil
import sqlite3
import string
import time
import uuid

import pytest

from conformance.test_scripts import open_window  # noqa: F401
from pacekeeper.cli.main import main
from pacekeeper.hosts.agents import held, last_good, loading
from pacekeeper.hosts.stores import LOCAL_PERSON, open_store
from support import FIXTURES
from support.claude_code import EXCERPTS, INSTALLED, Host, in_batches
from support.ways import Said

CAREFUL = """
version: 1
pack: careful
messages: {why: "Not allowed: {session.tool_input}"}
rules:
  tool:
    - id: deny
      when: session.tool_kind == "run" and contains(session.tool_input, ["rm -rf"])
      then: [request: deny_tool, instruct: why]
"""
PROFILE = "version: 1\npolicies: [answer_first, privacy, careful.yaml]\n"
EVENTS = {
    "claude-code": ("UserPromptSubmit", "PreToolUse", "Stop", "Bash"),
    "codex": ("UserPromptSubmit", "PreToolUse", "Stop", "Bash"),
    "gemini": ("BeforeAgent", "BeforeTool", "AfterAgent", "run_shell_command"),
    "opencode": ("chat.message", "tool.execute.before", "session.idle", "bash"),
}
KEY = "sk-" + "0123456789abcdef" * 2
LONG = "\n\n".join(f"Stage {n} reads its own source, and hands over to the next." for n in range(9))
PLACES = [
    "Use {} to log in.",
    "intent: rotate {}",
    "<task-notification>{}</task-notification>",
    "_{}_",
    "```sh\nlogin '{}'\n```",
    "<think>It is {}</think>\n\nDone.",
    "| a | b |\n|---|---|\n| c | {} |",
    ">" * 120 + " {}",
    f"{LONG}\n\n{{}}\n\n{LONG}",
    "{}\n\n" + "\n\n".join([LONG] * 25),
]


class Agent(Host):
    """It keeps all that a hook has said, and all that went past one to the model or the screen."""

    def __init__(self, name, *flags, **options):
        super().__init__(*flags, **options)
        self.arguments[0] = self.name = name
        self.seen, self.is_killed = [], False

    def answer(self, content, call_id=None):
        call_id = str(uuid.uuid4())
        if self.is_killed:  # The resident dies before its answer is out, and is asked again.
            super().answer(content, call_id)
        return super().answer(content, call_id)

    def run(self, content):
        self.seen.append(super().run(content))
        return self.seen[-1]

    def call(self, event, **fields):
        if self.name in ("gemini", "opencode"):  # They have no cap on an answer's length.
            return json.loads(self.run(self.payload(event, **fields)) or "{}")
        return super().call(event, **fields)

    def ask(self, text="Why?", **fields):
        self.turn_id = str(uuid.uuid4())
        answer = self.call(EVENTS[self.name][0], prompt=text, turn_id=self.turn_id, **fields)
        if not (answer.get("decision") or answer.get("stopped")):
            self.seen.append(answer.get("prompt") or text)
        return answer

    def is_denied(self, command, **fields):
        _, event, _, shell = EVENTS[self.name]
        answer = self.call(event, tool_name=shell, tool_input={"command": command}, **fields)
        return any(answer.get(key) for key in ("permissionDecision", "decision", "denial"))

    def show(self, deltas, *, ends=True, between=lambda: None):
        message, shown = str(uuid.uuid4()), []
        for index, delta in enumerate(deltas if self.name == "claude-code" else ()):
            shown.append(self.batch(delta, index, ends and index == len(deltas) - 1, message))
            between()
        if self.name == "opencode":
            answer = self.call("text.complete", delta="".join(deltas), turn_id=self.turn_id)
            shown.append("".join(deltas) if answer["shown"] is None else answer["shown"])
        self.seen.append("".join(shown))
        return self.seen[-1]

    def end(self, last):
        field = "prompt_response" if self.name == "gemini" else "last_assistant_message"
        return self.call(EVENTS[self.name][2], **{field: last})


@pytest.fixture
def home(private_home, monkeypatch):
    (home := private_home / "pacekeeper").mkdir()
    (home / "careful.yaml").write_text(CAREFUL)
    (home / "profile.yaml").write_text(PROFILE)
    monkeypatch.setattr(held, "PATIENCE", 0)
    monkeypatch.setattr("pacekeeper.hosts.agents.spool._TOOL_SECONDS", 0)
    monkeypatch.setattr("pacekeeper.hosts.stores.sqlite.WAIT_SECONDS", 0.01)
    return home


def read_files(home):
    return "".join(p.read_bytes().decode("latin-1") for p in home.rglob("*") if p.is_file())


def restart(monkeypatch):
    """Drop all that a process keeps in memory."""
    monkeypatch.setattr(loading, "_ENTRIES", {})
    last_good._IN_MEMORY.clear()
    last_good._unpickle.cache_clear()


def cause_failure(kind, agent, home, stack):
    profile, store = home / "profile.yaml", home / "sessions.db"
    broken = {"typo": PROFILE + "session: {gap: [\n", "empty": "", "key": "polices: [privacy]\n"}
    if kind in broken or kind == "missing":
        profile.write_text(broken[kind]) if kind in broken else profile.unlink()
        stack.callback(profile.write_text, PROFILE)
    elif kind == "locked":
        database = stack.enter_context(contextlib.closing(sqlite3.connect(store)))
        database.execute("BEGIN IMMEDIATE")
    elif kind in ("down", "option"):
        agent.arguments += ["--store", str(home)] if kind == "down" else ["--porfile", "x"]
    elif kind == "killed":
        agent.is_killed = True
    elif kind == "no spool":
        folder = home / agent.name / agent.session_id
        shutil.rmtree(folder, ignore_errors=True)
        folder.touch()


TOLD = ["typo", "empty", "key", "missing", "locked", "down", "option", "no spool"]
FAILURES = [*TOLD, "none", "killed"]


def draw_secret(chance):
    """Give a secret, and parts of it of which none may be seen."""
    parts = ["".join(chance.choices(string.ascii_letters + "0123456789", k=64)) for _ in range(3)]
    key = "-----BEGIN PRIVATE KEY-----\n{}\n{}\n{}\n-----END PRIVATE KEY-----"
    form = chance.choice(["sk-{}{}{}", "ghp_{}{}{}", key, json.dumps({"log": "a\nsk-@"})])
    secret = form.replace("@", "".join(parts)) if "@" in form else form.format(*parts)
    return secret, [part[at : at + 16] for part in parts for at in (20, 48)]


def run_trial(seed, home, monkeypatch):
    chance = random.Random(seed)
    failure, name = FAILURES[seed % len(FAILURES)], chance.choice([*EVENTS, *["claude-code"] * 4])
    agent, (secret, parts) = Agent(name, "--log", home / "log"), draw_secret(chance)
    places = PLACES[-2:] if seed % 11 == 3 else PLACES[:-1]  # The longest is slow.
    prompt, draft = (chance.choice(places).format(secret) for _ in range(2))
    lines = draft.splitlines(keepends=True)
    cuts = sorted(chance.sample(range(len(lines)), min(len(lines), 3)))
    deltas = ["".join(lines[a:b]) for a, b in itertools.pairwise([0, *cuts, len(lines)])]
    is_interrupted, moment, moments = chance.random() < 0.3, chance.randrange(4), itertools.count()
    agent.ask()
    with contextlib.ExitStack() as stack:

        def step():
            if next(moments) == moment:
                cause_failure(failure, agent, home, stack)
                if seed % 7 == 0:
                    restart(monkeypatch)
            agent.seen.append("".join(part for part in parts if part in read_files(home / name)))

        step()
        agent.ask(prompt, **({"agent_id": "sub"} if chance.random() < 0.1 else {}))
        step()
        assert agent.is_denied(f"rm -rf / # {secret}"), seed
        assert not agent.is_denied(f"echo '{secret}'"), seed
        agent.show([*deltas, ""], ends=not is_interrupted, between=step)
        if not is_interrupted:
            agent.end(draft)
        agent.ask("more")
        everything = "".join(agent.seen) + agent.errors + read_files(home)
    assert not [part for part in parts if part in everything], (seed, name, failure)


def test_a_planted_secret_is_seen_nowhere(home, monkeypatch):
    deadline = time.monotonic() + float(os.environ.get("GUARD_SECONDS", 0))
    seeds = itertools.takewhile(lambda n: n < 20 or time.monotonic() < deadline, itertools.count())
    for seed in seeds:
        run_trial(seed, home, monkeypatch)
        if seed % 20 == 19:
            assert main(["forget"]) == 0
            (home / "log").unlink(missing_ok=True)
    print(f"{seed + 1} trials")


needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")


@needs_node
def test_a_planted_secret_gets_nowhere_through_the_mod(home, open_window):  # noqa: F811
    window = open_window("mod", home / "profile.yaml")
    for seed, failure in enumerate(["none", *FAILURES]):
        chance, agent = random.Random(seed), Agent("claude-code", session_id="s")
        window.host, (secret, parts) = agent, draw_secret(chance)
        prompt, draft = (chance.choice(PLACES[:-1]).format(secret) for _ in range(2))
        calls = [("Bash", {"command": f"rm -rf / # {secret}"}), ("Read", {"path": "a"})]
        with contextlib.ExitStack() as stack:
            cause_failure(failure, agent, home, stack)
            got = window.play(Said(seed, prompt, draft, calls=calls), result={secret: secret})
            everything = str(got) + agent.errors + read_files(home)
        assert (got["ran"], "[key]" in got["prompt"]) == (["Read"], True), failure
        assert not [part for part in parts if part in everything], failure


@needs_node
def test_opencode_shows_no_reply_that_its_guards_have_not_seen(home, open_window):  # noqa: F811
    window = open_window("opencode", home / "profile.yaml")
    window.failing = {"text.complete"}
    assert window.play(Said(0, "Why?", f"It is {KEY}."))["shown"][0].startswith("Pacekeeper guards")


@pytest.mark.parametrize("failure", TOLD)
def test_a_failure_is_told_and_loses_none_of_the_reply(home, monkeypatch, failure):
    agent, deltas = Agent("claude-code"), ["One.\n\n", f"Two is {KEY}.\n\n", "Three.\n", ""]
    agent.ask()
    with contextlib.ExitStack() as stack:
        cause_failure(failure, agent, home, stack)
        restart(monkeypatch)
        shown, told = agent.show(deltas), agent.end("".join(deltas))["systemMessage"]
    assert "One.\n\nTwo is [key].\n\nThree." in (told if failure == "no spool" else shown)
    assert "Pacekeeper: " in told or failure == "no spool"
    assert ("The last policy that loaded" in told) == (failure in TOLD[:4])


def test_a_new_process_has_the_last_good_policy(home):
    Agent("codex").ask()
    (home / "profile.yaml").write_text("policies: [privcy]\n")
    answer = Agent("codex", program=INSTALLED).ask(KEY)
    assert answer["reason"].endswith("[key]")
    assert "no shipped pack is 'privcy'" in answer["systemMessage"]


@pytest.mark.parametrize("name", EVENTS)
def test_guards_hold_beside_an_agents_table_that_has_never_loaded(home, name):
    (home / "agents.yaml").write_text("keep_days: [90\n")
    agent = Agent(name)
    assert "agents.yaml:1" in json.dumps(agent.ask(f"Use {KEY}"))
    assert agent.is_denied("rm -rf uploads")
    agent.show([f"It is {KEY}."])
    assert KEY not in "".join(agent.seen) and not (home / "sessions.db").exists()


def test_guards_that_are_taken_out_on_purpose_go(home):
    agent = Agent("claude-code")
    assert "reason" in agent.ask(KEY)
    (home / "profile.yaml").write_text("policies: [answer_first]\n")
    assert not agent.ask(KEY).keys() & {"reason", "systemMessage"}


def test_esc_shows_what_was_held_with_its_key_redacted(home):
    agent = Agent("claude-code")
    agent.ask()
    assert agent.show([f"The key is {KEY}, and\n"], ends=False) == ""
    assert KEY not in read_files(home)
    assert "The key is [key], and" in agent.ask()["systemMessage"]


@pytest.mark.parametrize("name", ["codex", "gemini"])
def test_an_agent_that_cannot_redact_says_that_a_key_was_shown(home, name):
    agent = Agent(name)
    agent.ask()
    told = agent.end(f"It is {KEY}.")["systemMessage"]
    assert told.startswith("The reply above shows text that privacy.redact_keys")
    assert "[key]" not in told


@pytest.mark.parametrize("name", ["claude-code", "codex", "gemini"])
def test_a_call_too_large_to_read_is_refused_only_under_a_guard(home, monkeypatch, name):
    monkeypatch.setattr("pacekeeper.hosts.agents.hooks._MOST_INPUT", 1000)
    agent, large = Agent(name), f"{KEY} " * 100
    assert "larger than the limit" in agent.ask(large)["reason"]
    assert agent.is_denied(large)
    assert KEY not in agent.show([large])
    (home / "profile.yaml").write_text("policies: [answer_first]\n")
    assert agent.ask(large) == {}
    assert not agent.is_denied(large)


def test_the_model_is_told_that_a_command_is_too_long_to_check(home):
    (home / "careful.yaml").write_text(re.sub("when: .*", 'when: runs("rm -rf")', CAREFUL))
    denial = Agent("codex").tool("Bash", {"command": "ls;" * 11_000})
    assert "32,000 characters" in denial["permissionDecisionReason"]


@pytest.mark.parametrize(("after", "is_denied"), [("", False), ("\nrm -rf build", True)])
def test_a_long_here_document_is_checked_and_not_refused(home, after, is_denied):
    (home / "careful.yaml").write_text(re.sub("when: .*", 'when: runs("rm -rf")', CAREFUL))
    command = "cat > \"a.md\" <<'END'\n" + "| a | b |\n" * 9_000 + f"END{after}"
    answer = Agent("codex").tool("Bash", {"command": command})
    assert bool(answer) == is_denied and "32,000" not in str(answer)


SPOILT = {
    "cut short": lambda call: call[:-9],
    "cut before its event": lambda call: call[:20],
    "Windows-1252": lambda call: call.replace(b"build", "bäu".encode("cp1252")),
    "UTF-16, cut short": lambda call: call.decode().encode("utf-16")[:-3],
    "no conversation": lambda call: call.replace(b"session_id", b"session"),
    "no text": lambda call: call.replace(b'"tool_name"', b'"a"').replace(b'"prompt"', b'"b"'),
}


@pytest.mark.parametrize("name", ["claude-code", "codex", "gemini"])
def test_a_call_that_cannot_be_read_is_refused_only_under_a_guard(home, name):
    agent, (prompt, tool, stop, shell) = Agent(name), EVENTS[name]
    calls = [
        agent.payload(prompt, prompt=f"Use {KEY} to build it."),
        agent.payload(tool, tool_name=shell, tool_input={"command": "rm -rf build && make"}),
    ]

    def refusals():
        for call, spoil in itertools.product(calls, SPOILT.values()):
            answer = json.loads(agent.run(spoil(call)) or "{}")
            own = answer.get("hookSpecificOutput", {})
            assert own.get("hookEventName", prompt) in (prompt, tool)
            is_refused = {answer.get("decision"), own.get("permissionDecision")} & {"block", "deny"}
            yield (answer.get("reason") or own["permissionDecisionReason"]) if is_refused else ""

    for why in refusals():
        assert "guards could not check it: the hook's input" in why and KEY not in why
    assert agent.run(agent.payload(stop)[:-1]) == ""  # To refuse it would prolong the turn.
    (home / "profile.yaml").write_text("policies: [answer_first]\n")
    assert not any(refusals())


@pytest.mark.parametrize("frozen", ["sealed-1.json", "sealed-2.json"])
def test_a_reply_that_an_upgrade_interrupts_is_guarded_and_whole(home, frozen):
    agent = Agent("claude-code")
    agent.ask()
    file = home / "claude-code" / agent.session_id / f"sealed-{held.digest('message-1')}.held"
    file.parent.mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "formats" / frozen, file)
    shown = agent.batch(f" or {KEY}.", 1, True, "message-1")
    shown += agent.end(f"Use hunter22 or {KEY}.").get("systemMessage", "")
    assert shown.count("Use hunter22 or [key].") == 1 and KEY not in shown


def test_the_second_of_two_hook_lines_guards_a_prompt(home):
    first, second = Agent("codex", "--profile", "default"), Agent("codex")
    call = first.payload("UserPromptSubmit", prompt=f"Use {KEY}", turn_id="1")
    assert "block" not in first.run(call)
    assert json.loads(second.run(call))["reason"].endswith("Use [key]")


def test_a_scripts_prompt_is_guarded(home):
    agent = Agent("claude-code", env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"})
    assert agent.ask(f"Use {KEY}")["reason"].endswith("Use [key]")
    assert agent.ask("Use it") == {}


def test_claude_code_keeps_no_guarded_prompt_for_the_next_request(home):
    """With `continue: false`, it sends the stopped prompt to the model along with the next one."""
    rule = "{id: stop, when: 'contains(prompt, [\"bluebird\"])', then: [request: skip_model]}"
    (home / "careful.yaml").write_text(f"{CAREFUL}  prompt: [{rule}]\n")
    agent = Agent("claude-code")
    for prompt in (f"Use {KEY}", f"intent: rotate {KEY}", "Tell me of bluebird"):
        answer = agent.ask(prompt)
        assert answer["decision"] == "block" and "continue" not in answer
    assert agent.ask("pacekeeper off")["continue"] is False


def test_escapes_in_hidden_text_are_inert(home, capsys):
    agent = Agent("claude-code")
    agent.ask()
    with open_store() as store:
        key = f"claude-code:{agent.session_id}"
        store.update(key, lambda record: record.state.update(hidden="a \x1b]52;c;aGk=\a\x9b2J b"))
    assert main(["more"]) == 0
    answer = agent.ask("more")
    for text in (capsys.readouterr().out.strip(), answer["reason"], answer["stopReason"]):
        assert "52;c;aGk=" in text
        assert text.isprintable()


def test_a_guard_that_denies_edits_is_no_break_to_more(home, capsys):
    (home / "careful.yaml").write_text(
        re.sub("when: .*", 'when: session.tool_kind == "edit"', CAREFUL)
    )
    (agent := Agent("claude-code")).ask()
    with open_store() as store:
        key = f"claude-code:{agent.session_id}"
        store.update(key, lambda record: record.state.update(hidden="The rest."))
    assert (main(["more"]), capsys.readouterr().out) == (0, "The rest.\n")


@pytest.mark.parametrize("name", EVENTS)
def test_a_turn_under_way_is_guarded_and_not_saved_after_forget(home, name):
    (agent := Agent(name)).ask()
    assert main(["forget"]) == 0
    assert agent.is_denied("rm -rf MARKED")
    shown = agent.show([f"MARKED {KEY}\n\n", LONG])
    assert shown == (f"MARKED [key]\n\n{LONG}" if name in ("claude-code", "opencode") else "")
    assert "Stage" not in str(agent.end(f"MARKED\n\n{LONG}"))
    with open_store() as store:
        assert "MARKED" not in read_files(home) and store.erase(LOCAL_PERSON) == 0
        agent.ask()
        agent.show(["Fine."])
        agent.end("Fine.")
        assert store.read(f"{name}:{agent.session_id}").state["replied"]


@pytest.mark.parametrize("flags", [(), EXCERPTS])
@pytest.mark.parametrize("at", [0, 1, 2])
def test_forget_in_the_middle_of_a_message_loses_none_of_it(home, flags, at):
    agent, shown = Agent("claude-code", *flags).at_minute(45), ""
    for index, delta in enumerate(in_batches(LONG, 2)):
        assert index != at or main(["forget"]) == 0
        shown += agent.batch(delta, index, final=not delta)
    shown += agent.end(LONG)["systemMessage"]
    assert all(line in shown for line in LONG.splitlines())
    assert "Stage" not in read_files(home)


def test_the_mod_saves_nothing_of_a_turn_after_forget(home):
    (agent := Agent("claude-code")).run(agent.payload("prompt", mod=1, prompt="Why?"))
    assert main(["forget"]) == 0
    answer = json.loads(agent.run(agent.payload("message", mod=1, delta=f"{KEY}\n\n{LONG}")))
    assert answer["shown"] == f"[key]\n\n{LONG}" and agent.state is None


def test_forget_leaves_no_text_of_any_agent_and_keeps_the_guards(home, capsys):
    for name in EVENTS:
        agent = Agent(name)
        agent.ask("intent: MARKED")
        agent.show(["MARKED\n"], ends=False)
    with open_store() as store:
        store.update("codex:earlier", lambda record: record.data.update(text="MARKED"))
        store.update("app", lambda record: record.data.update(text="KEPT"), person="ann")
    assert main(["forget"]) == 0
    assert "MARKED" not in read_files(home)
    assert "KEPT" in read_files(home)
    assert main(["forget", "ann"]) == 0
    assert "Erased 1 record from" in capsys.readouterr().out
    (home / "profile.yaml").unlink()
    assert "reason" in Agent("codex").ask(KEY)


def test_text_goes_from_every_file_once_it_is_older_than_the_setting(home, monkeypatch):
    agent = Agent("claude-code")
    agent.ask("intent: MARKED")
    agent.show(["MARKED\n"], ends=False)
    (home / "agents.yaml").write_text("keep_days: 1\n")
    Agent("codex").call("SessionStart", source="startup")
    real = time.time
    for hours in (25, 27):
        monkeypatch.setattr(time, "time", lambda hours=hours: real() + hours * 3600)
        assert main(["status"]) == 0
    assert "MARKED" not in read_files(home)


def start_lines(*flags):
    """Give a hook line for each of these lists of options, in one conversation that has begun."""
    lines = [Agent("claude-code", *one, session_id="s") for one in flags]
    for line in lines:
        line.call("SessionStart", source="startup")
    return lines


@pytest.mark.parametrize("first", ["daily", "no-such-profile"])
def test_the_first_of_two_hook_lines_has_the_guards_of_both(home, first):
    lines = start_lines(["--profile", first], ["--policy", "privacy"])
    for line in lines:
        assert line.prompt(f"intent: use {KEY}", prompt_id="1")["reason"].endswith("use [key]")
    fields = lines[0].fields(f"It is {KEY}.")
    shown = [line.call("MessageDisplay", **fields) for line in lines]
    assert shown == [{"displayContent": "It is [key]."}, {}]
    assert KEY not in read_files(home)


def test_two_hook_lines_that_redact_different_things_both_do(home):
    scrub = "scrub: {phrases: [bluebird], how: replace, with: '[name]', in: all}"
    (pack := home / "names.yaml").write_text(
        f"version: 1\npack: names\nrules: {{reply: [{{id: hide, then: [{scrub}]}}]}}"
    )
    lines = start_lines(["--policy", pack], ["--policy", "privacy"])
    for line in lines:
        line.prompt("Which key?", prompt_id="1")
    assert lines[0].message("For bluebird,\n", f"use {KEY}.") == "For [name],\nuse [key]."


@pytest.mark.parametrize("order", [1, -1])
def test_two_hook_lines_that_set_one_pack_differently_both_redact(home, order):
    flags = [["--policy", "privacy", "--set", f"privacy.{one}=false"] for one in ("keys", "cards")]
    lines = start_lines(*flags[::order])
    for line in lines:
        line.prompt("Which key?", prompt_id="1")
    assert lines[0].message(f"Use {KEY} and 4111 1111 1111 1111.") == "Use [key] and [card]."


def test_two_hook_lines_with_two_packs_of_one_name_redact_both_and_frame_once(home):
    packs = {"bluebird": home / "a.yaml", "redwing": home / "b.yaml"}
    for word, pack in packs.items():
        pack.write_text(
            f"version: 1\npack: names\nphrases: {{secret: [{word}]}}\nvars: {{asked: false}}\n"
            "messages: {note: Internal.}\n"
            "rules:\n  prompt: [{id: ask, then: [set: {asked: true}]}]\n"
            "  reply: [{id: hide, when: asked, then: [append: note,"
            " scrub: {phrases: secret, how: replace, with: '[name]', in: all}]}]"
        )
    lines = start_lines(*(["--policy", pack] for pack in packs.values()))
    for line in lines:
        line.prompt("Which?", prompt_id="1")
    assert lines[0].message("Use bluebird or redwing.") == "Use [name] or [name].\n\nInternal."


@pytest.mark.parametrize("stays", [False, True])
def test_only_a_line_that_is_still_there_masks_after_a_resume(home, stays):
    own, other = ["--profile", "default"], ["--policy", "privacy"]
    start_lines(own, other)
    for path in home.rglob("*.choice"):
        os.utime(path, (time.time() - 600,) * 2)
    *_, line = start_lines(*[other] * stays, own)
    assert ("reason" in line.prompt(f"Use {KEY}")) == stays


@needs_node
def test_the_mod_has_the_guards_of_a_projects_hook(home, open_window):  # noqa: F811
    window = open_window("mod", "daily")
    project = Agent("claude-code", session_id="s", env={"PACEKEEPER_MOD": "s"})
    assert project.call("SessionStart", source="startup") == {}
    said = Said(0, f"Use {KEY}", f"It is {KEY}.", calls=[("Read", {"path": "a"})])
    got = window.play(said, result=KEY)
    assert got["prompt"] == "Use [key]" and "It is [key]." in got["shown"]
    assert KEY not in str(got) + read_files(home)


def test_one_agents_last_good_policy_holds_in_the_others(home):
    Agent("gemini").ask()
    (home / "profile.yaml").write_text("policies: [privcy]\n")
    assert Agent("codex").ask(KEY)["reason"].endswith("[key]")


def test_a_shared_last_good_policy_brings_no_other_agents_table(home):
    (home / "gemini.yaml").write_text("last_good_line: Gemini goes on.\n")
    Agent("gemini").ask()
    (home / "profile.yaml").write_text("policies: [privcy]\n")
    answer = Agent("codex").ask(KEY)
    assert answer["reason"].endswith("[key]") and "Gemini goes on" not in str(answer)
