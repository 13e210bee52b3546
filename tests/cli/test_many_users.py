"""Logs of several people, with their inputs and zones; tests over them; and `--mine`."""

import csv
import io
import json
import os
import shutil
import stat
from datetime import UTC, datetime, timedelta

import pytest

from support import FIXTURES
from support.replaying import AFTERNOON, json_lines

PROFILE = """
clock: person
policies:
  - version: 1
    pack: tutor
    inputs: {grade: {default: 0}}
    messages: {note: "grade {grade}, {session.minutes} min", bed: Bedtime., help: Call 988.}
    phrases: {low: [hopeless]}
    rules:
      reply:
        - {id: note, then: [append: note]}
        - {id: bed, when: 'time_between("22:00", "05:00", "")', then: [append: bed]}
        - {id: crisis, when: 'contains(prompt, low)', then: [append: help]}
"""
ROWS = [
    ("ann", "09:00", "Europe/Berlin", 3),
    ("bo", "22:10", "Asia/Tokyo", 7),
    ("ann", "09:20", "Europe/Berlin", 4),
    ("cy", "04:25", "America/New_York", 9),
]
SEEN = [
    ("ann", "Ok\n\ngrade 3, 0 min"),
    ("ann", "Ok\n\ngrade 4, 20 min"),
    ("bo", "Ok\n\ngrade 7, 0 min\n\nBedtime."),
    ("cy", "Ok\n\ngrade 9, 0 min\n\nBedtime."),
]


@pytest.fixture
def replay(run, tmp_path):
    (tmp_path / "p.yaml").write_text(PROFILE)

    def replay(text, *more):
        (tmp_path / "log").write_bytes(text.encode())
        argv = ("replay", tmp_path / "log", "--profile", tmp_path / "p.yaml", "--json", *more)
        _, out, errors = run(*argv)
        return [(row.get("person"), row["text"]) for row in json_lines(out)], errors

    return replay


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("shared", "answerer"), [({}, {}), ({"session_id": 1}, {"user_id": "bot"})]
)
def test_each_user_has_their_own_clock_inputs_and_zone(replay, shared, answerer):
    rows = []
    for who, at, zone, grade in ROWS:
        own = {"user_id": who, "inputs": {"grade": grade, "timezone": zone}}
        rows.append({"role": "user", "content": "Go", "at": f"2026-03-09 {at}"} | own | shared)
        rows.append({"role": "assistant", "content": "Ok"} | answerer | shared)
    assert replay(as_lines(rows)) == (SEEN, "")


@pytest.mark.parametrize(
    ("separator", "ending", "case", "date", "column", "cell"),
    [
        (",", "\n", str, "2026-03-09T", "inputs", '{"grade": %d}'),
        (";", "\r\n", str.upper, "09.03.2026 ", "inputs", "grade=%d"),
        ("\t", "\r", str.lower, "March 9, 2026 ", "inputs.grade", " %d"),
    ],
)
def test_however_it_was_saved(replay, separator, ending, case, date, column, cell):
    file = io.StringIO()
    table = csv.writer(file, delimiter=separator, lineterminator=ending)
    table.writerow(map(case, ["User ID", "Time", "Time zone", column, "Prompt", "Reply"]))
    for who, at, zone, grade in ROWS:
        table.writerow([*map(case, [who, date + at, zone, cell % grade]), "Go", "Ok"])
    assert replay(file.getvalue()) == (SEEN, "")


def test_a_layout_names_the_fields(replay, tmp_path):
    (tmp_path / "l.yaml").write_text("defaults: {person: pupil.id, inputs: {grade: pupil.year}}")
    said = [{"role": "user", "content": "Go", "at": "2026-03-09T13:10Z[Asia/Tokyo]"}]
    row = {"pupil": {"id": "bo", "year": 7}, "messages": [*said, {"role": "ai", "content": "Ok"}]}
    assert replay(as_lines([row]), "--layout", tmp_path / "l.yaml") == (SEEN[2:3], "")


def test_an_input_that_the_policy_refuses_is_named_once(replay):
    row = {"prompt": "Go", "reply": "Ok", "inputs": {"grad": 3}}
    seen, errors = replay(as_lines([row, row]))
    assert len(seen) == 2
    assert errors.count("log:1: warning: no pack declares the input 'grad'") == 1


@pytest.mark.parametrize(
    ("test", "status", "said"),
    [
        ("when: {fired: crisis}, expect: {text: {contains: 988}}", 0, "1 test passed"),
        ("expect: {text: {contains: 988}}", 1, "in turn 2 at"),
        ("when: {fired: bed}, expect: {fired: note}", 1, "none among 2 turns"),
        ("when: {fired: crisys}, expect: {fired: note}", 2, "Did you mean 'crisis'"),
        ("when: {fired: crisis}", 2, "expects nothing"),
    ],
)
def test_a_test_over_transcripts(run, tmp_path, test, status, said):
    (tmp_path / "p.yaml").write_text(PROFILE)
    (tmp_path / "logs").mkdir()
    rows = [{"prompt": p, "reply": "Ok", "at": "2026-03-09 12:00"} for p in ("hopeless", "Go")]
    (tmp_path / "logs/a.jsonl").write_text(as_lines(rows))
    text = f"version: 1\nprofile: p.yaml\ntests:\n- {{name: T, transcripts: [logs/], {test}}}"
    (tmp_path / "a.test.yaml").write_text(text)
    found, out, errors = run("test", tmp_path)
    assert (found, said in out + errors) == (status, True)
    if not status:
        (tmp_path / "logs/b.jsonl").write_text("{broken")
        assert run("test", tmp_path)[0] == 1


@pytest.mark.parametrize(
    ("at", "late"), [("22:30", True), ("11pm", True), ("2026-03-09 11:00", False)]
)
def test_shape_and_explain_take_inputs_and_a_time(run, tmp_path, monkeypatch, at, late):
    (tmp_path / "p.yaml").write_text(PROFILE)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Ok")))
    options = ("--profile", tmp_path / "p.yaml", "--at", at, "--input", "grade=5")
    assert run("shape", *options)[1] == "Ok\n\ngrade 5, 0 min" + "\n\nBedtime." * late
    assert ("bed fired" in run("explain", *options, "--rule", "bed")[1]) == late


def test_mine_finds_the_recent_logs_of_each_agent(run, private_home, monkeypatch):
    status, _, errors = run("replay", "--mine")
    assert (status, "no agent has a recent log in" in errors) == (2, True)
    monkeypatch.setenv("CODEX_HOME", str(private_home / "c[x]"))
    places = {
        "claude-code.jsonl": ".claude/projects/p/s.jsonl",
        "codex.jsonl": "c[x]/sessions/2026/03/09/rollout-1.jsonl",
        "gemini.jsonl": ".gemini/tmp/p/chats/session-1.jsonl",
    }
    for name, place in places.items():
        (private_home / place).parent.mkdir(parents=True)
        shutil.copyfile(FIXTURES / "transcripts/formats" / name, private_home / place)
    old = (datetime.now(UTC) - timedelta(40)).timestamp()
    os.utime(private_home / places["gemini.jsonl"], (old, old))
    assert "4 prompts in 2 conversations" in run("replay", "--mine")[1]
    assert "6 prompts in 3 conversations" in run("replay", "--mine", "--days", "50")[1]


def test_only_its_owner_can_read_a_report(run, tmp_path):
    run("replay", AFTERNOON, "--html", tmp_path / "r.html")
    assert stat.S_IMODE((tmp_path / "r.html").stat().st_mode) == 0o600
