"""The calendar, the functions of text, `repeats`, and tables written in a profile."""

import json

import pytest
import yaml

from pacekeeper import Evaluator, InputError, PolicyError, limits
from support import FIXTURES, at, load, shipped


def pack(folder, expression):
    return load(folder, yaml.safe_dump({"facts": {"f": expression}}))


def value(session, prompt="", **given):
    return session.prompt(prompt, **given).trace["facts"]["p.f"]


@pytest.mark.parametrize(
    ("expression", "cases"),
    [
        ("count(prompt, ['very', 'very good'])", {"Very good, very. Every": 2, "": 0}),
        ("number_in(prompt)", {"snooze 10.": 10, "2.5h or 3": 2.5, "$1,200": 1200, "none": 0}),
        ("number_in(prompt)", {"at -3": -3, "PR-12": 12, "1,2": 1, "9" * 400: limits.NUMBER}),
        (
            "number_in(prompt)",
            {"1.500,00": 1500, "1 500,5": 1500.5, "2.000.000": 2e6, "1.500": 1.5},
        ),
        (
            "number_in(prompt)",
            {"1.500 €": 1500, "12,50 €": 12.5, "1'500": 1500, "1,50,000": 150000},
        ),
        ("largest_in(prompt)", {"2 000 each": 2000, "2 500 EUR": 2500, "0,500": 0.5, "2 500": 500}),
        ("largest_in(prompt)", {"5\n1,500\n20": 1500, "none": 0}),
        ("says_only(prompt, ['go', 'ok'], 'ok', 'now')", {"OK, go now": True, "ok": True}),
        ("says_only(prompt, 'go', 'ok')", {"ok go on": False, "ok": False}),
        ("prose(prompt)", {"Run `a`.\n\n```\nb\n```\n\n- c `d`": "Run .\n\n\n\n- c "}),
        ("prose(prompt)", {">" * 200 + " a": ">" * 200 + " a"}),
    ],
)
def test_functions_of_text(tmp_path, expression, cases):
    session = pack(tmp_path, expression).session()
    assert {text: value(session, text) for text in cases} == cases


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("weekday('')", "monday"),
        ("weekday('Asia/Tokyo')", "tuesday"),
        ("date('')", "2026-05-11"),
        ("date('UTC')", "2026-05-12"),
    ],
)
def test_the_calendar_is_local_and_empty_without_a_time(tmp_path, expression, expected):
    evaluator = pack(tmp_path, expression)
    assert value(evaluator.session(), at="2026-05-11T23:30:00-07:00") == expected
    assert value(evaluator.session(), untimed=True) == ""


def test_minutes_until_finds_the_nearest_reading_of_a_time(tmp_path):
    evaluator, now = pack(tmp_path, "minutes_until(prompt, '')"), "2026-05-11T14:45:00+02:00"
    cases = {"3pm": 15, "by 3": 15, "3.20": 35, "15h30": 45, "3 a.m.": 735, "03:00": 735, "no": 0}
    assert {text: value(evaluator.session(), text, at=now) for text in cases} == cases
    assert value(evaluator.session(), "3pm", untimed=True) == 0


@pytest.mark.parametrize(
    ("expression", "problem"),
    [
        ("weekday('') == 'Saturday'", "Did you mean 'saturday'"),
        ("date('Mars/Olympus')", "is not a time zone"),
        ("repeats(90, 60)", "'60' must be at most 1"),
        ("weekday == 'monday'", "It is a function"),
    ],
)
def test_a_mistake_is_named_at_load(tmp_path, expression, problem):
    with pytest.raises(PolicyError, match=problem):
        pack(tmp_path, expression)


def test_repeats_counts_like_prompts_in_the_window(tmp_path):
    session = pack(tmp_path, "repeats(30, 0.6)").session()
    prompts = [
        (0, "Did I delete the backups?", 0),
        (5, "What is for lunch?", 0),
        (10, "are you SURE I didn't delete a backup", 1),
        (35, "Were the backups deleted?", 1),
        (36, "この移行は安全ですか", 0),
        (37, "この移行は本当に安全ですか", 1),
        (38, "", 0),
        (39, "", 0),
    ]
    assert [value(session, text, at=at(m)) for m, text, _ in prompts] == [n for *_, n in prompts]
    assert "backup" not in json.dumps(session.state)


def test_repeats_keeps_little_and_only_when_it_is_used(tmp_path):
    session, plain = pack(tmp_path, "repeats(30, 0.6)").session(), shipped().session()
    long = " ".join(f"w{number}" for number in range(60))
    counts = [value(session, long, at=at(0)) for _ in range(limits.KEPT_PROMPTS + 2)]
    plain.prompt(long)
    assert counts[-1] == limits.KEPT_PROMPTS - 1
    assert len(json.dumps(session.state["memory"])) < 30_000
    assert "repeats" not in plain.state["memory"]
    with pytest.raises(InputError, match="damaged"):
        shipped().session(session.state | {"memory": {"repeats": [["x", 1]]}})


def test_repeats_and_masks_both_outlast_the_session():
    scrub = {"scrub": {"phrases": "key", "how": "replace", "with": "[key]"}}
    keys = {
        "version": 1,
        "pack": "keys",
        "phrases": {"key": ["hunter"]},
        "facts": {"asked": "repeats(600, 0.6)"},
        "rules": {"prompt": [{"id": "mask", "then": [scrub]}]},
    }
    session = Evaluator.load(policies=[keys]).session()
    session.prompt("Is the migration safe?", at=at(0))
    trace = session.prompt("Is the migration safe?", at=at(120)).trace
    assert trace["new_session"] and trace["facts"]["keys.asked"] == 1
    assert session.masked("hunter") == "[key]"


def test_stored_hashes_still_match_their_prompt():
    saved = (FIXTURES / "formats/repeats-1.json").read_text(encoding="utf-8")
    outcome = shipped("guardrails").session(saved).prompt("Is the migration safe?", at=at(9))
    assert outcome.trace["facts"]["guardrails.times_asked"] == 2


def test_a_packs_own_names_win(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "{version: 1, pack: own, params: {date: 2}, facts: {count: date + 1, repeats: count,"
        " both: 'count + count(prompt, \"a\")'}}"
    )
    (profile := tmp_path / "me.yaml").write_text("{policies: [own.yaml], params: {own: {date: 4}}}")
    session = Evaluator.load(profile).session()
    assert session.prompt("a a").trace["facts"]["own.both"] == 7
    assert "repeats" not in session.state["memory"]


def test_rows_that_do_not_suit_are_left_out_with_a_warning(tmp_path):
    (profile := tmp_path / "me.yaml").write_text(
        """\
chronometric:
  weekday_overrides:
    sundy: {hyperfocus_break_minutes: 100}
    Monday: {hyperfocus_break_minutes: 45, end_of_day_local: "25:00", lunch: 1}
  protected_windows:
    - {start: "12:00"}
    - {start: noon, end: "13:00"}
    - lunch
  protected_window: []
"""
    )
    evaluator = Evaluator.load(profile)
    assert [warning.line for warning in evaluator.warnings] == [3, 4, 4, 6, 7, 8, 9]
    assert "Did you mean 'sunday'?" in str(evaluator.warnings[0])
    facts = evaluator.session().prompt("", at=at(190)).trace["facts"]
    assert (facts["answer_first.threshold"], facts["answer_first.protected"]) == (45, "")
