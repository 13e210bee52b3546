import io
import json
import subprocess
import sys

import pytest

from support import FIXTURES, LONG_DRAFT


@pytest.fixture
def feed(run, monkeypatch):
    def run_with(stdin, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return run(*arguments)

    return run_with


def test_an_untouched_reply_comes_back_byte_for_byte():
    draft = "Oui, ça marche.\r\n\r\n  trailing  ".encode()
    command = [sys.executable, "-m", "pacekeeper", "shape"]
    assert subprocess.run(command, input=draft, capture_output=True).stdout == draft


def test_options_reach_the_policy(feed):
    options = ["--minutes", 20, "--intent", "ship", "--set", "answer_first.break_minutes=20"]
    result = feed(LONG_DRAFT.encode(), "shape", *options, "--channel", "terminal", "--json")
    outcome = json.loads(result[1])
    assert outcome["text"].startswith("Session length: 20 minutes. You set the threshold at 20.")
    assert outcome["hidden"]
    assert outcome["instructions"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["shap"], b"", "Did you mean 'shape'?"),
        (["shape", "--minutes", "nan"], b"", "--minutes: must be from 0"),
        (["shape", "--set", "max_bullets=3"], b"", "--set needs pack.param=value"),
        (
            ["shape", "--policy", FIXTURES / "broken/syntax.yaml"],
            b"",
            "syntax.yaml:4:27: not valid",
        ),
        (["shape"], b"ok\n\xe9t\xe9", "line 2: not UTF-8"),
    ],
)
def test_unusable_input_exits_with_2_and_a_cause(feed, arguments, stdin, message):
    status, out, err = feed(stdin, *arguments)
    assert (status, out) == (2, "")
    assert message in err
