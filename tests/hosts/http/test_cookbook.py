"""Each recipe does through the proxy what its policy test says. test_docs.py runs those tests."""

import json
import re
import time

import pytest

from pacekeeper.policy.trees import rules_of
from pacekeeper.workbench.script import Script
from pacekeeper.workbench.testing import suite
from support import ROOT, cookbook
from support.dialects import APPS, Says
from support.serving import user


@pytest.fixture
def api():
    return APPS["completions"]


@pytest.fixture
def clock(monkeypatch):
    """The server's time, in UTC as a policy test's is."""
    now = [0.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(time, "localtime", time.gmtime)
    return now


@pytest.mark.parametrize("recipe", cookbook.RECIPES)
def test_a_recipe_works_live(recipe, api, model, serve, clock):
    (case,) = suite.read(str(cookbook.FOLDER / f"{recipe}.test.yaml")).cases
    pack = case.evaluator.policy["packs"][-1]
    assert {rule["id"] for rule in rules_of(pack)} == case.expected_to_fire

    clock[0], script = case.start.timestamp(), Script(case.evaluator, case.start)
    app = serve(load=lambda: case.evaluator)
    for number, (step, _) in enumerate(case.steps):
        turn, calls_before = script.play(step), model.count
        denied = any(outcome.denies_tool for outcome in turn.tools)
        calls = [(step.text, step.tool_input)] if step.event else []
        model.script = [Says(step.reply or "", calls), Says(step.revised or "")]
        clock[0] += step.wait
        headers = {"X-Pacekeeper-Inputs": json.dumps(step.inputs)}
        got = app.talk(step.prompt or f"Step {number}", headers=headers)

        assert got.calls == ([] if denied else calls)
        assert denied or got.text == (turn.text or "")
        assert (model.count == calls_before) == turn.skipped
        if turn.before and not turn.skipped:
            sent = json.loads(model.bodies[calls_before])["messages"]
            assert sent[-1] == user(turn.before.prompt)
            assert all(text in sent[0]["content"] for text in turn.before.instructions)
        if step.reply and not step.prompt:
            check_stream(case.evaluator, step.reply)


def check_stream(evaluator, draft):
    stream = evaluator.session().stream()
    shown = "".join(map(stream.feed, draft)) + stream.close()
    assert shown == evaluator.session().reply(draft).text


def test_the_page_shows_each_recipe_as_it_is_tested():
    page = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
    shown = dict(re.findall(r"^```yaml\n# (\S+)\.yaml\n(.*?)^```$", page, re.MULTILINE | re.DOTALL))
    files = {name: cookbook.FOLDER / f"{name}.yaml" for name in cookbook.RECIPES}
    assert shown == {name: file.read_text(encoding="utf-8") for name, file in files.items()}
