"""The hook in this process, fed the JSON that Claude Code documents."""

import json
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pacekeeper import Evaluator
from pacekeeper.hosts.agents import held, pages
from pacekeeper.hosts.agents.hooks import Hooks
from pacekeeper.hosts.agents.spool import Spool
from pacekeeper.hosts.agents.wire import style
from pacekeeper.hosts.resident import client
from support import FIXTURES, LONG_DRAFT, START
from support.claude_code import EXCERPTS, Host, in_batches
from support.patience import FOR_EVER

pytestmark = pytest.mark.usefixtures("warm_home")
BATCHES = in_batches(LONG_DRAFT, 3)
BREAKS = ("--policy", "touch_grass")


def whole(minutes, packs=None):
    session = Evaluator.load(policies=packs).session()
    session.prompt(
        "Why is the page in English?", session_length=f"PT{minutes}M", channel="terminal"
    )
    return session.reply(LONG_DRAFT)


def test_a_prompt_is_steered_and_the_terminal_gets_no_html():
    host = Host()
    assert "Open with the answer" in host.prompt()["additionalContext"]
    assert "Use no HTML" in host.work(40).prompt()["additionalContext"]


@pytest.mark.parametrize("minutes", [0, 40])
def test_batches_show_what_the_whole_reply_would(minutes):
    host = Host(*EXCERPTS).at_minute(minutes)
    assert host.message(*BATCHES) == whole(minutes).text
    assert (whole(minutes).text == LONG_DRAFT) == (minutes == 0)
    assert (host.stop(), host.errors) == ({}, "")


def test_an_untouched_batch_gets_no_answer():
    host = Host(*BREAKS).at_minute(0)
    assert host.call("MessageDisplay", **host.fields("A line.\n" * 2000, 0, False)) == {}


def test_overlapping_batches_keep_their_order(monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", FOR_EVER)
    host = Host(*EXCERPTS).at_minute(40)
    with ThreadPoolExecutor(len(BATCHES)) as pool:
        calls = {
            index: pool.submit(host.batch, delta, index, index == len(BATCHES) - 1)
            for index, delta in reversed(list(enumerate(BATCHES)))
        }
    assert "".join(calls[index].result() for index in sorted(calls)) == whole(40).text


def test_stop_waits_for_a_last_batch_that_is_still_at_work(monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", FOR_EVER)
    host = Host(*EXCERPTS).at_minute(40)
    host.batch(LONG_DRAFT, 0, False)
    with ThreadPoolExecutor(1) as pool:
        stopping = pool.submit(host.stop)
        time.sleep(0.2)  # The order that matters. The other order passes too.
        assert host.batch("", 1) == whole(40).text
    assert stopping.result() == {}


def test_a_message_that_stop_has_overtaken_shows_once(monkeypatch):
    host, settle = Host(*EXCERPTS).at_minute(40), Spool.settle

    def overtake(spool):
        settle(spool)
        assert host.batch(LONG_DRAFT, 0, False) == ""

    monkeypatch.setattr(Spool, "settle", overtake)
    assert host.stop(LONG_DRAFT) == {}
    assert host.batch("", 1) == whole(40).text


def test_a_turn_of_many_messages_counts_once_and_shows_its_frames_once():
    host = Host(*BREAKS).at_minute(65)
    screen = "".join(host.message("Looking at it.\n", "") for _ in range(3))
    assert screen.count("quick reset") == screen.count("minutes remaining") == 1
    assert host.state["turn"] == 2


def test_subagents_and_their_reports_do_not_count():
    host = Host().at_minute(40)
    before = host.state
    assert host.prompt("Search the tree.", agent_id="a1") == {}
    assert host.message(LONG_DRAFT, agent_id="a1") == LONG_DRAFT
    assert host.prompt("<task-notification>Done.</task-notification>") == {}
    assert host.state == before


def test_a_break_withholds_code_and_pauses_only_edits_and_commands(stopped_clock):
    host = Host(*BREAKS).at_minute(59)
    assert host.tool("Edit") == {}
    host.work(6).prompt()
    assert "request.locale" not in host.message(*BATCHES)
    for name in ("Edit", "Bash", "mcp__files__write_file"):
        assert host.tool(name)["permissionDecision"] == "deny"
    assert "on a break" in host.tool("Write", agent_id="a1")["permissionDecisionReason"]
    assert [host.tool(name) for name in ("Read", "Grep", "mcp__files__read_file")] == [{}] * 3
    assert host.status_line() == "1h05 · on a break · [ Take 5 ] ~5 minutes remaining\n"
    assert host.work(5).tool("Edit") == {}
    assert "request.locale" in host.prompt("more")["reason"]


def test_more_gives_the_hidden_text_without_the_model():
    host = Host(*EXCERPTS).at_minute(40)
    host.message(LONG_DRAFT)
    host.message("That is all.")
    answer = host.prompt("More, please.")
    assert (answer["decision"], answer["reason"]) == ("block", whole(40).hidden)
    assert answer["continue"] is False
    beside_label, _, under = answer["stopReason"].partition("\n\n")
    assert (beside_label.startswith("Pacekeeper"), under) == (True, style(answer["reason"]))
    host.prompt()
    assert host.message("Yes.") == "Yes."


def test_styles_take_the_place_of_marks_and_of_nothing_else():
    kept = "\n\n2*3*4, __init__ and é\n\n```sh\n# a **note**\n```\n"
    text = style(f"## #1 is `é`\n\n- **Run ``a`b``** now{kept}")
    assert re.sub(r"\x1b\[\d+m", "", text) == f"#1 is é\n\n- Run a`b now{kept}"
    assert "\x1b[1mRun \x1b[36ma`b\x1b[39m\x1b[22m now" in text


def test_a_first_prompt_states_the_intent():
    host = Host().at_minute(95, "Intent: fix the $(locale) bug\nIt began on Monday.")
    host.prompt("intent: greet\nexamples: [hello]")
    assert 'Your stated intent: "fix the $(locale) bug"' in host.message(*BATCHES)


def test_a_later_lone_line_states_it_too_whatever_its_spacing():
    host = Host().at_minute(0)
    host.prompt("intent:  ship\u2028it\r")
    assert (host.state["remembered"]["session.intent"], host.errors) == ("ship it", "")


def test_compaction_reseeds_the_state_and_the_turns_instructions():
    host = Host("--policy", "answer_first", "--policy", "states", "--set", "states.state=debugging")
    assert host.call("SessionStart", source="startup") == {}
    host.prompt()
    session = Evaluator.load(policies=["states"], params={"states.state": "debugging"}).session()
    session.prompt("Why?")
    (seed,) = session.event("compact").instructions
    context = host.call("SessionStart", source="compact")["additionalContext"]
    assert seed in context
    assert "Open with the answer" in context


def test_the_status_line_shows_a_tip_until_the_turn_ends(stopped_clock):
    host = Host("--policy", "jester")
    assert host.status_line() == "No session running\n"
    host.prompt("Fix the Python tests.")
    assert host.status_line() == "0 min\n"
    with_tip = host.work(0.2).status_line()
    assert len(with_tip.splitlines()) > 1
    assert host.status_line() == with_tip
    host.stop()
    assert host.status_line() != with_tip
    host.prompt()
    assert (host.status_line(), host.errors) == ("0 min\n", "")


def test_polling_neither_delays_a_break_nor_hides_a_pause(monkeypatch):
    host, said = Host(*BREAKS, "--policy", "jester", "--store", ":memory:"), []
    hooks, start = Hooks(), START.timestamp()  # Whole seconds, so that an hour is exactly one.

    def answer(content):
        output, errors, _ = hooks.answer(str(len(said)), host.arguments, "/", {}, content)
        assert not errors
        said.append(output.decode())

    def poll(minutes):
        for second in range(minutes.start * 60, minutes.stop * 60, 15):
            monkeypatch.setattr(time, "time", lambda second=second: start + second)
            if second % 60 == 0 and second // 60 in minutes:
                answer(host.payload("UserPromptSubmit", prompt="Go on."))
            answer(host.payload(None))

    poll(range(0, 61, 10))
    assert not any("remaining" in text for text in said)
    poll(range(61, 62))
    assert "minutes remaining" in said[-1]
    poll(range(62, 125, 100))
    assert said[-1].startswith("No session running")


def test_a_text_over_the_cap_comes_in_pages_and_none_is_lost():
    lines = [f"value_{number} = '😀😀😀'" for number in range(1500)]
    draft = "Use this table.\n\n```python\n" + "\n".join(lines) + "\n```\n"
    host = Host(*BREAKS).at_minute(65)
    host.message(draft)
    host.work(6)
    shown = [host.prompt("more")["reason"]]
    while shown[-1].endswith('Say "more" for the rest.'):
        shown.append(host.prompt("more")["reason"])
    assert len(shown) > 2
    assert all(page.count("```") == 2 for page in shown)
    assert [line for page in shown for line in page.split("\n") if "value_" in line] == lines


def test_a_long_shaped_reply_loses_nothing_to_the_cap(tmp_path):
    (tmp_path / "p.yaml").write_text(
        "version: 1\npack: p\nmessages: {note: Note.}\n"
        "rules: {reply: [{id: frame, then: [{prepend: note}]}]}"
    )
    host = Host("--policy", tmp_path / "p.yaml").at_minute(0)
    draft = "".join(f"Line {number} of the reply.\n" for number in range(1500))
    screen = host.message(draft, "The end.")
    assert screen.startswith("Note.\n\n")
    host.stop()
    screen += "\n" + host.state["hidden"]
    assert [line for line in screen.split("\n") if "Line" in line] == draft.splitlines()
    host.prompt()
    assert host.message(draft) == draft
    assert "10,000 characters" in host.stop()["systemMessage"]


@pytest.mark.parametrize(
    "text", ["😀" * 9000, "x" * 30_000, "a b " * 5000, "\ud83d" * 10_001], ids=range(4)
)
def test_a_cut_keeps_every_character(text):
    page, rest = pages.split(text, 10_000)
    assert page + rest == text
    assert 5000 < len(page.encode("utf-16-le", "surrogatepass")) <= 20_000


def test_held_batches_are_shown_when_the_policy_breaks_in_mid_message(tmp_path):
    profile = tmp_path / "profile.yaml"
    profile.write_text("policies: [answer_first]\n")
    host = Host("--profile", profile).at_minute(40)
    screen = host.batch(BATCHES[0], 0, False)
    assert screen == ""
    profile.write_text("policies: [answer_frist]\n")
    screen += "".join(host.batch(BATCHES[n], n, n == 3) for n in (1, 2, 3))
    assert screen == LONG_DRAFT
    assert host.tool("Edit") == {}
    for told in (host.stop(), host.prompt()):
        assert list(told) == ["systemMessage"]
        assert told["systemMessage"].count("profile.yaml:1:12: no shipped pack") == 1
    assert host.status_line().endswith("stays in force.\n40 min\n")


def test_held_batches_are_shown_when_the_last_call_never_comes(monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", 0)
    host = Host().at_minute(40)
    assert host.batch(LONG_DRAFT, 0, False) == ""
    assert host.prompt()["systemMessage"].endswith(f"was not shown:\n\n{LONG_DRAFT}")
    assert "systemMessage" not in host.prompt()


def test_a_batch_that_dies_just_after_its_answer_is_not_lost(warm_home, monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", 0)
    host = Host().at_minute(40)
    assert host.batch(LONG_DRAFT, 0, False) == ""
    file = warm_home / "claude-code" / host.session_id / "m.held"
    file.rename(file.with_suffix(".next"))
    assert host.batch("The end.", 1) == LONG_DRAFT + "The end."
    assert host.stop()["systemMessage"].endswith("did not finish")


def test_an_interrupted_message_is_not_shown_twice(monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", 0)
    host = Host().at_minute(0)
    draft = f"Sure! It is the cache.\n\n{LONG_DRAFT}"
    assert host.batch(draft, 0, False).endswith(LONG_DRAFT.rstrip())
    assert "systemMessage" not in host.prompt()


def test_an_interrupted_message_in_a_break_waits_for_more(monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", 0)
    host = Host(*BREAKS).at_minute(65)
    host.batch(LONG_DRAFT, 0, False)
    assert "systemMessage" not in host.prompt()
    assert "request.locale" in host.work(6).prompt("more")["reason"]


def test_a_held_message_in_format_1_still_ends(warm_home):
    host = Host()
    folder = warm_home / "claude-code" / host.session_id
    folder.mkdir(parents=True)
    shutil.copy(FIXTURES / "formats/held-1.json", folder / "m.held")
    assert host.batch("", 1).strip() == "The port is 8080."
    assert (host.errors, list(folder.iterdir())) == ("", [])


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--porfile", "x"], "Did you mean '--profile'?"),
        (["--profile"], "--profile needs a value"),
        (["--profile", "nothing"], "neither a file nor a shipped profile"),
        (["--set", "x"], "--set needs pack.param=value"),
        (["--store", "ftp://x"], "not a ftp:// URL"),
        (["extra"], "pacekeeper hook claude-code"),
    ],
)
def test_bad_flags_are_named_and_block_nothing(flags, named):
    host = Host(*flags)
    told = host.prompt()
    assert list(told) == ["systemMessage"]
    assert named in told["systemMessage"]
    assert host.message(LONG_DRAFT) == LONG_DRAFT


def test_a_command_that_names_no_host_blocks_nothing():
    host = Host()
    host.arguments.remove("claude-code")
    assert "pacekeeper hook claude-code" in host.prompt()["systemMessage"]


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff{", b"[]", b"{}", b"[" * 9999, b'{"session_id": "s", "hook_event_name": 1}'],
    ids=range(6),
)
def test_bad_input_is_named_and_blocks_nothing(content):
    host = Host()
    assert host.run(content) == ""
    assert host.errors.startswith("pacekeeper: the hook's input")


def test_odd_ids_stay_inside_the_state_folder_and_unknown_events_pass(warm_home):
    host = Host(session_id="../../a b").at_minute(40)
    assert host.batch("Held.\n", 0, False, "../../../m") == ""
    (file,) = warm_home.glob("claude-code/_*/_*.held")
    assert {path.stat().st_mode & 0o077 for path in (file, file.parent)} == {0}
    assert host.call("SomethingNew") == {}


def test_the_log_has_each_decision_and_its_failure_spoils_nothing(tmp_path):
    host = Host(*EXCERPTS, "--log", tmp_path / "log").at_minute(40, "intent: SECRET")
    host.message(*BATCHES)
    host.status_line()
    log = (tmp_path / "log").read_text()
    assert [json.loads(line)["event"] for line in log.splitlines()] == ["prompt", "prompt", "reply"]
    assert "SECRET" not in log
    host = Host(*EXCERPTS, "--log", tmp_path).at_minute(40)
    assert host.message(LONG_DRAFT) == whole(40).text
    assert "the decision log cannot be written" in host.stop()["systemMessage"]


def test_a_call_that_is_tried_again_counts_once_and_gets_the_same_answer(stopped_clock):
    host, once = (Host(*BREAKS, "--policy", "answer_first").at_minute(55).work(10) for _ in "ab")
    calls = [("UserPromptSubmit", {"prompt": "Why?"}), ("PreToolUse", {"tool_name": "Edit"})]
    calls += [("MessageDisplay", host.fields(d, n, n == 3)) for n, d in enumerate(BATCHES)]
    calls += [("SessionStart", {"source": "compact"}), ("Stop", {})]
    for number, (event, fields) in enumerate(calls):
        lost = host.answer(host.payload(event, **fields), str(number))
        host.status_line()
        output, errors, moves = host.answer(host.payload(event, **fields), str(number))
        client.move_files(moves)
        assert (
            (output, errors) == lost[:2] == (once.run(once.payload(event, **fields)).encode(), b"")
        )
    assert host.state == once.state
    assert "request.locale" in host.state["hidden"]


def test_a_message_over_the_cap_is_paged_rather_than_shown_with_its_secret(tmp_path):
    scrub = "{phrases: keys, how: replace, with: '[key]', in: all}"
    rules = f"rules: {{reply: [{{id: redact, then: [scrub: {scrub}]}}]}}"
    pack = tmp_path / "keys.yaml"
    pack.write_text(f"version: 1\npack: keys\npatterns: {{keys: ['sk-\\w+']}}\n{rules}\n")
    host = Host("--policy", pack)
    host.prompt()
    shown = host.message("The key is sk-abcd.\n\n" + "It is one line of many.\n" * 600)
    assert shown.startswith("The key is [key].")
    assert len(shown) <= 10_000
