"""A dry run does what a host would: with tools, prompts, revisions and one person's clock."""

import json
import random

import pytest

from support import LONG_DRAFT, ROOT, at
from support.replaying import GATEKEEPER, json_lines, write_turns

PACK = ("--policy", GATEKEEPER)
PUSH = {"command": "git push --force"}
CODE = "Run this:\n\n```sh\nmake test\n```"
ANNOUNCEMENTS = {f"touch_grass.{rule}" for rule in ("friendly", "firm", "protective", "remind")}


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def ours(minute, prompt, reply, *calls, took=1, **more):
    asked, answered = at(minute).isoformat(), at(minute + took).isoformat()
    calls = [{"name": name, "arguments": arguments} for name, arguments in calls]
    return [
        {"role": "user", "content": prompt, "timestamp": asked, **more},
        *[{"role": "assistant", "tool_calls": calls}] * bool(calls),
        {"role": "assistant", "content": reply, "timestamp": answered},
    ]


@pytest.fixture
def log(tmp_path):
    return write(
        tmp_path / "log.jsonl",
        ours(0, "When is payroll?", "On Friday.", ("Bash", PUSH))
        + ours(2, "Cut the release with sk-abcdef123456", "URGENT: it is out.")
        + ours(4, "Push it", "Pushed.", ("Read", {}), ("Bash", PUSH), ("Bash", PUSH)),
    )


@pytest.fixture
def nothing(tmp_path):
    (tmp_path / "nothing.yaml").write_text("version: 1\npack: nothing\n")
    return tmp_path / "nothing.yaml"


def test_json_says_what_the_host_would_do(run, log):
    skipped, masked, denied = json_lines(run("replay", log, *PACK, "--json")[1])
    assert (skipped["text"], skipped["skipped_model"]) == ("Ask the finance team about that.", True)
    assert "gatekeeper.force" not in skipped["fired"]
    assert masked["text"] == "The release checklist is in the wiki.\n\nURGENT: it is out."
    assert masked["rewritten_prompt"] == "Cut the release with [key]"
    assert masked["revision_asked"]
    assert denied["denied_tools"] == [{"tool": "Bash", "input": PUSH}] * 2


def test_the_summary_counts_changes_apart_from_firings(run, log):
    totals = json.loads(run("replay", log, *PACK, "--json", "--summary")[1])
    assert (totals["rules"]["gatekeeper.keys"], totals["changed_by"]["gatekeeper.keys"]) == (3, 1)
    keys = ("denied_tools", "skipped_models", "rewritten_prompts", "revisions_asked")
    assert [totals[key] for key in keys] == [2, 1, 1, 1]


def test_a_draft_that_fitted_is_no_change_by_its_rule(run, tmp_path):
    turns = ("Hi", "Hello."), ("Up?", "It is up."), ("Why?", LONG_DRAFT)
    file = write_turns(tmp_path / "t.jsonl", *turns)
    totals = json.loads(run("replay", file, "--json", "--summary", "--pace", "35m")[1])
    rule = "answer_first.tier_b"
    assert (totals["rules"][rule], totals["changed_by"][rule]) == (2, 1)


@pytest.mark.parametrize("as_page", [False, True])
@pytest.mark.parametrize("kind", ["replay", "diff"])
def test_the_listing_and_the_page_show_it_too(run, log, nothing, tmp_path, kind, as_page):
    argv = ["replay", log, *PACK] if kind == "replay" else ["diff", nothing, GATEKEEPER, log]
    out = run(*argv, *["--html", tmp_path / "r.html"] * as_page)[1]
    out = (tmp_path / "r.html").read_text() if as_page else out
    for told in (
        *("skips the model", "Ask the finance team", "denies Bash", "2 tool calls"),
        *("sends the prompt as “Cut the release with [key]”", "asks the model for a revision"),
    ):
        assert told in out


def test_a_diff_finds_a_denial_where_the_text_is_the_same(run, log, nothing):
    status, out, _ = run("diff", nothing, GATEKEEPER, log, "--json")
    skipped, _, denied = json_lines(out)
    assert (status, skipped["old"]["text"]) == (1, "On Friday.")
    assert skipped["new"]["text"] == "Ask the finance team about that."
    assert denied["old"]["text"] == denied["new"]["text"]
    assert denied["causes"] == [{"rule": "gatekeeper.force", "fired_in": "new"}]


def test_an_input_reaches_the_side_that_declares_it(run, log, nothing):
    last = json_lines(run("replay", log, *PACK, "--json", "--input", "team=ops")[1])[-1]
    assert last["text"] == "Pushed.\n\nFor the ops team."
    found = json_lines(run("diff", nothing, GATEKEEPER, log, "--json", "--input", "team=ops")[1])
    assert found[-1]["new"]["text"] == last["text"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [("teem=a", "Did you mean 'team'"), ("team", "name=value"), ("at=1", "'at'")],
)
def test_a_bad_input_is_refused_before_any_turn(run, log, given, cause):
    status, out, err = run("replay", log, *PACK, "--input", given)
    assert (status, out, cause in err) == (2, "", True)


def test_a_tool_call_without_a_time_never_reads_the_wall_clock(run, tmp_path):
    rows = [row | {"timestamp": None} for row in ours(0, "Push", "Done.", ("Bash", PUSH)) * 3]
    out = run("replay", write(tmp_path / "t.jsonl", rows), *PACK)[1]
    assert "~10 min" in out


def claude_code(minute):
    def row(kind, content, after):
        when = at(minute + after).isoformat()
        return {"type": kind, "sessionId": "s", "timestamp": when, "message": {"content": content}}

    return [row("user", "and then?", 0), row("assistant", [{"type": "text", "text": CODE}], 1)]


def codex(minute):
    def row(role, after, text):
        payload = {"type": "message", "role": role, "content": [{"type": "text", "text": text}]}
        when = at(minute + after).isoformat()
        return {"timestamp": when, "type": "response_item", "payload": payload}

    return [row("user", 0, "and then?"), row("assistant", 1, CODE)]


def gemini(minute):
    return [
        {"id": f"{kind}{minute}", "type": kind, "content": text, "timestamp": when.isoformat()}
        for kind, text, when in (
            ("user", "and then?", at(minute)),
            ("gemini", CODE, at(minute + 1)),
        )
    ]


@pytest.fixture
def windows(tmp_path):
    """Six hours of work, with each turn in one of three agents."""
    rows = {claude_code: [], codex: [], gemini: [{"sessionId": "s", "projectHash": "p"}]}
    draw, folder = random.Random(1), tmp_path / "windows"
    for minute in range(0, 361, 3):
        agent = draw.choice(list(rows))
        rows[agent] += agent(minute)
    folder.mkdir()
    for agent, own in rows.items():
        write(folder / f"{agent.__name__}.jsonl", own)
    return folder


def breaks(lines):
    return sorted(line["at"] for line in lines if ANNOUNCEMENTS.intersection(line["fired"]))


def test_three_windows_give_the_same_reminders_as_one(run, windows, tmp_path):
    rows = (row for minute in range(0, 361, 3) for row in ours(minute, "and then?", CODE))
    alone = write(tmp_path / "alone.jsonl", rows)
    one, three = (
        json_lines(run("replay", path, "--profile", "daily", "--json")[1])
        for path in (alone, windows)
    )
    assert len(breaks(one)) == 21  # At one hour, and each 15 minutes while it is ignored.
    assert breaks(three) == breaks(one)
    places = [(line["conversation"], line["turn"]) for line in three]
    assert (places, len({file for file, _ in places})) == (sorted(places), 3)
    totals = json.loads(run("replay", windows, "--profile", "daily", "--json", "--summary")[1])
    assert (totals["conversations"], totals["prompts"], totals["breaks"]) == (3, 121, 21)


def test_one_clock_can_be_compared_and_is_the_same_with_jobs(run, windows, tmp_path):
    (apart := tmp_path / "apart.yaml").write_text("extends: daily\nclock: conversation\n")
    argv = ("diff", apart, "daily", windows, "--json")
    found = run(*argv)
    assert len(breaks([line | line["new"] for line in json_lines(found[1])])) >= 5
    assert run(*argv, "--jobs", "2") == found


def test_explain_keeps_the_clock_that_conversations_share(run, tmp_path):
    rows = (
        {"chat_id": minute // 40, "prompt": "Go", "reply": "Ok.", "at": at(minute).isoformat()}
        for minute in range(0, 50, 5)
    )
    file = write(tmp_path / "t.jsonl", rows)
    out = run("explain", file, "--profile", "daily", "--conversation", 2, "--turn", 1)[1]
    assert out.startswith("Turn 1, at 40 min")


def test_a_long_turn_meets_the_break_that_another_window_began(run, tmp_path):
    slow = write(tmp_path / "a.jsonl", ours(55, "Build it", CODE, took=8))
    rows = (row for minute in (*range(0, 60, 10), 61) for row in ours(minute, "And?", "So."))
    busy = write(tmp_path / "b.jsonl", rows)
    untimed = write_turns(tmp_path / "c.jsonl", ("How?", CODE))
    (profile := tmp_path / "p.yaml").write_text("policies: [touch_grass]\nclock: person\n")
    lines = json_lines(run("replay", slow, busy, untimed, "--profile", profile, "--json")[1])
    assert "make test" not in lines[0]["text"]
    assert lines[-1]["text"] == CODE


@pytest.mark.parametrize(("unattended", "count"), [(False, 1), (True, 0)])
def test_scheduled_prompts_bring_no_break(run, tmp_path, unattended, count):
    turns = (ours(minute, "Check", "Fine.", unattended=unattended) for minute in range(0, 90, 5))
    file = write(tmp_path / "t.jsonl", (row for turn in turns for row in turn))
    assert len(breaks(json_lines(run("replay", file, "--profile", "daily", "--json")[1]))) == count


@pytest.mark.parametrize(
    ("step", "status", "told"),
    [
        ("prompt: payroll, reply: Soon., expect: {text: Ask the finance team about that.}", 0, ""),
        ("prompt: payroll, reply: URGENT, expect: {fired: calm}", 1, "skipped the model"),
        ("prompt: release, reply: Out., expect: {text: {starts_with: The release}}", 0, ""),
        ("prompt: release, reply: Out., expect: {text: Out., unchanged: true}", 0, ""),
        ('prompt: "intent: ship", expect: {facts: {session.intent: ship}}', 0, ""),
        (
            "reply: URGENT, revised: Soon., expect: {revision: true, text: Soon., fired: calm}",
            0,
            "",
        ),
        ("reply: URGENT, expect: {revision: {contains: without alarm}, text: URGENT}", 0, ""),
        ("reply: URGENT, expect: {revision: false}", 1, "no request for a revision"),
        ("reply: Calm., revised: Soon., expect: {text: Soon.}", 1, "no rule asked for a revision"),
        ("prompt: release, expect: {fired: [], facts: {}}", 2, "expects nothing"),
        ("prompt: Hi, revised: Soon., expect: {text: Soon.}", 2, "no reply for 'revised'"),
    ],
)
def test_a_policy_test_runs_the_same_turn(run, tmp_path, step, status, told):
    top = f"version: 1\npolicies: [{json.dumps(str(ROOT / GATEKEEPER))}]\n"
    (file := tmp_path / "a.test.yaml").write_text(f"{top}tests: [{{name: A, steps: [{{{step}}}]}}]")
    got, out, err = run("test", file)
    assert (got, told in " ".join((out + err).split())) == (status, True), out + err
