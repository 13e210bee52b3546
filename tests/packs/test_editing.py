"""Behaviour lives in YAML: a copy of a shipped pack, edited, behaves differently."""

from pacekeeper import Evaluator
from support import LONG_DRAFT, ROOT, turn, work_until


def edited(folder, pack, old, new):
    text = (ROOT / "policies" / f"{pack}.yaml").read_text(encoding="utf-8")
    assert text.count(old) == 1
    (folder / "copy.yaml").write_text(text.replace(old, new), encoding="utf-8")
    return Evaluator.load(policies=[folder / "copy.yaml"]).session()


def test_a_threshold(tmp_path):
    session = edited(tmp_path, "answer_first", "{default: 30,", "{default: 10,")
    folded = ["<details>" in one.text for one in work_until(session, 10, draft=LONG_DRAFT)]
    assert folded == [False, True]


def test_a_persona(tmp_path):
    session = edited(tmp_path, "touch_grass", "Hey—quick reset might help.", "Tea time.")
    assert work_until(session, 70)[-1].text.startswith("Tea time. Let’s take 5.")


def test_a_transition(tmp_path):
    session = edited(tmp_path, "touch_grass", "says_only(prompt, confirm, courtesy)", "false")
    work_until(session, 70)
    turn(session, 71, "keep going")
    assert "remaining" in turn(session, 72, "yes").text


def test_a_forbidden_phrase(tmp_path):
    session = edited(tmp_path, "answer_first", "- time flies", "- burning the midnight oil")
    outcome = turn(session, 0, draft="It works. Burning the midnight oil!", session_length="PT1H")
    assert outcome.text == "It works."
