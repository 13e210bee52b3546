import json
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper import Evaluator, InputError
from pacekeeper.pipeline import Chain, gather_context

PARAMS = Evaluator.load("default").params["smart_output"]
LOG = [f"{n:02}" for n in range(20)]


def from_profile(tmp_path, switch):
    path = tmp_path / "profile.yaml"
    path.write_text(f"smart_output: {{{switch}}}")
    return Evaluator.load(str(path)).params["smart_output"]


def test_a_stage_hands_on_a_summary():
    chain = Chain(PARAMS | {"summary_points": 2})
    chain.add("notes", "It slipped. It failed.")
    assert json.loads(chain.context())["points"] == ["It slipped.", "It failed."]
    chain.add("actions", "Here you are:\n\n- **Fix** it\n  - today\n- Test it\n- Ship it")
    assert json.loads(chain.context()) == {
        "stage": "actions",
        "earlier": ["notes"],
        "points": ["Fix it / today", "Test it"],
        "omitted": 1,
    }


def test_a_fourth_stage_needs_a_review():
    chain = Chain(PARAMS)
    for stage in "abc":
        assert not chain.needs_review
        chain.add(stage, "Done.")
    with pytest.raises(InputError, match="3 stages have run without a review"):
        chain.add("d", "Done.")
    chain.reviewed()
    chain.add("d", "Done.", points=["mine"])
    assert json.loads(chain.context())["points"] == ["mine"]


def test_with_chain_off_the_raw_output_goes_on(tmp_path):
    chain = Chain(from_profile(tmp_path, "chain: false"))
    for stage in "abcd":
        chain.add(stage, "- raw")
    assert chain.context() == "- raw"


@pytest.mark.parametrize(
    ("switch", "split"),
    [
        ("context_ratio: 3", (6, 2)),
        ("context_ratio: 7", (7, 1)),
        ("asymmetric_context: false", (4, 4)),
    ],
)
def test_the_budget_is_split_nearest_first(tmp_path, switch, split):
    context = gather_context(from_profile(tmp_path, switch), 16, before=LOG, after=LOG)
    assert (context.before, context.after) == (LOG[-split[0] :], LOG[: split[1]])


def test_enclosing_context_comes_first_and_unused_room_is_passed_on():
    context = gather_context(PARAMS, 16, before=["00"], after=LOG, enclosing=["thread", "x" * 99])
    assert context == (["thread"], ["00"], LOG[:4])
    assert gather_context(PARAMS, 16, before=LOG).before == LOG[-8:]


@given(st.integers(0, 60), *[st.lists(st.text(max_size=12), max_size=8)] * 3)
def test_the_budget_is_never_passed(budget, before, after, enclosing):
    context = gather_context(PARAMS, budget, before=before, after=after, enclosing=enclosing)
    assert sum(len(entry) for part in context for entry in part) <= budget


@pytest.mark.parametrize("name", ["chain", "compaction", "context"])
def test_the_examples_run(name, capsys, snapshot):
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / f"{name}.py"))
    assert capsys.readouterr().out == snapshot


def test_a_warning_beside_a_list_is_kept_and_other_prose_is_counted():
    chain = Chain(PARAMS | {"summary_points": 1})
    chain.add("check", "I read both.\n\n- api.py\n- models.py\n\nWarning: there is no backup.")
    summary = json.loads(chain.context())
    assert (summary["points"], summary["omitted"]) == (
        ["api.py", "Warning: there is no backup."],
        2,
    )
