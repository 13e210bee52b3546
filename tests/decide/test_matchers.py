"""Both matchers, and Python's own reading of each condition, agree on random policies."""

import os
import random
import re
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from pacekeeper import Evaluator, InputError
from pacekeeper.decide import matching
from support import at, load

try:
    from pacekeeper.decide.durable import make_matcher
except ImportError:
    make_matcher = None

needs_durable = pytest.mark.skipif(not make_matcher, reason="durable-rules does not import")

NUMBERS = [-1e12, -3, -0.5, 0, 1e-05, 0.1, 0.30000000000000004, 0.3, 1, 7, 60, 2**40]
TEXTS = ["", "costarring", "liquid", 'say "hi"', "9", "ü\\", "x" * 300]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
INPUTS = {"a": 0, "b": 0, "s": "", "t": "", "x": False, "y": False}
PATTERNS = ["^cost.*g$", "qu[a-z]{2}", r"\d", "ü"]
COUNTED = ["count(s, 'liquid')", "number_in(t)", "repeats(5, 0.5)"]
WRITTEN = ["prose(s)", "'2026-03-02'", "session.tool", "session.tool_input"]
# What the functions give on these texts, on a Monday, after a prompt that was asked twice.
MODEL = {
    "p": PATTERNS,
    "contains": lambda text, patterns: any(re.search(pattern, text) for pattern in patterns),
    "equals": lambda text, patterns: any(re.fullmatch(pattern, text) for pattern in patterns),
    "count": lambda text, word: text.split().count(word),
    "number_in": lambda text: int(text) if text.isdigit() else 0,
    "repeats": lambda minutes, likeness: 1,
    "prose": str,
    "date": lambda zone: "2026-03-02",
    "weekday": lambda zone: "monday",
}

number = st.sampled_from(["a", "b", "a + b", "a * 2", "7 / 2", *COUNTED, *map(repr, NUMBERS)])
text = st.sampled_from(["s", "t", *WRITTEN, *map(repr, TEXTS[:-1])])
tests = st.one_of(
    st.sampled_from(["x", "y", "x == y", "True", "False", "s in ['9', 'liquid']", "0 < a <= b"]),
    st.sampled_from(["weekday('') == 'monday'", "weekday('UTC') in ['saturday', 'sunday']"]),
    st.sampled_from(["date('') == '2026-03-02'", "date('') != s", "date('') == '2026-03-03'"]),
    st.sampled_from(["session.tool_kind == 'run'", "session.tool_kind in ['read', 'edit']"]),
    st.tuples(st.sampled_from(["contains", "equals"]), text).map(lambda p: "{}({}, p)".format(*p)),
    st.tuples(number, st.sampled_from(COMPARISONS), number).map(" ".join),
    st.tuples(text, st.sampled_from(COMPARISONS[:2]), text).map(" ".join),
)
conditions = st.recursive(
    tests,
    lambda inner: st.one_of(
        inner.map("not ({})".format),
        st.tuples(inner, st.sampled_from([") and (", ") or ("]), inner)
        .map("".join)
        .map("({})".format),
    ),
    max_leaves=6,
)
situations = st.fixed_dictionaries(
    dict.fromkeys("ab", st.sampled_from(NUMBERS))
    | dict.fromkeys("st", st.sampled_from(TEXTS))
    | dict.fromkeys("xy", st.booleans())
)


@settings(max_examples=60)
@given(st.lists(conditions, min_size=1, max_size=12), st.lists(situations, min_size=5, max_size=10))
def test_matchers_agree_with_python_on_random_policies(tmp_path_factory, whens, cases):
    rules = [{"id": f"r{i}", "when": when, "then": []} for i, when in enumerate(whens)]
    body = yaml.safe_dump({"inputs": INPUTS, "patterns": {"p": PATTERNS}, "rules": {"tool": rules}})
    for name in ["builtin", "durable"] if make_matcher else ["builtin"]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PACEKEEPER_MATCHER", name)
            evaluator = load(tmp_path_factory.getbasetemp(), body)
        for case in cases:
            call = SimpleNamespace(tool="Bash", tool_kind="run", tool_input=case["t"])
            names = MODEL | case | {"session": call}
            expected = [f"p.r{i}" for i, when in enumerate(whens) if eval(when, {}, names)]
            session = evaluator.session()
            for _ in range(2):
                session.prompt("why?", at=at(0))
            outcome = session.event("tool", "Bash", tool_input=case["t"], at=at(0), **case)
            assert outcome.fired == expected
            assert outcome.trace["matcher"].startswith(name)


@needs_durable
@pytest.mark.parametrize(
    ("rows", "operands", "widest"), [(600, 1, 2), (300, 400, 48), (130, 6, 48), (70, 3, 0)]
)
def test_durable_rules_stays_right_past_its_own_limits(rows, operands, widest):
    chance = random.Random(rows)

    def row():
        # Mostly true tests, so that many long rows hold at once.
        kinds = [(">=", 2), ("!=", 13), ("<", 12), (chance.choice(COMPARISONS), 8)]
        picked = chance.choices(kinds, [9, 9, 9, 1], k=chance.randint(0, widest))
        return tuple(dict.fromkeys((chance.randrange(operands), *test) for test in picked))

    table = tuple(row() for _ in range(rows))
    durable, builtin = make_matcher(table), partial(matching.match_rows, table)
    held = 0
    for _ in range(40):
        values = tuple(chance.choices(range(1, 12), k=operands))
        assert durable(values) == builtin(values)
        held += len(builtin(values))
    assert held > 65


def test_durable_rules_is_chosen_wherever_it_imports(monkeypatch):
    monkeypatch.delenv("PACEKEEPER_MATCHER", raising=False)
    assert matching.choose()[0] == ("durable-rules" if make_matcher else "builtin")


def test_the_builtin_matcher_takes_over_when_the_import_fails():
    code = (
        "import sys; sys.modules['durable_rules_engine'] = None;"
        "from pacekeeper.cli.main import main; main(['--version'])"
    )
    env = {key: value for key, value in os.environ.items() if key != "PACEKEEPER_MATCHER"}
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
    assert "(matcher: builtin)" in result.stdout


def test_an_unknown_matcher_is_refused(monkeypatch):
    monkeypatch.setenv("PACEKEEPER_MATCHER", "rete")
    with pytest.raises(InputError, match="must be 'durable' or 'builtin'"):
        Evaluator.load("conventional")
