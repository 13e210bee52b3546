"""What the tests of replay, diff and the report share."""

import json

from pacekeeper.cli.main import main
from pacekeeper.cli.terminal import Progress
from support import ROOT

AFTERNOON = "fixtures/transcripts/afternoon.jsonl"
NO_WARNINGS = "fixtures/transcripts/no_warnings.yaml"
MIGRATION = "fixtures/transcripts/migration.jsonl"
HOUSE_STYLE = "fixtures/transcripts/house_style.yaml"
GATEKEEPER = "fixtures/transcripts/gatekeeper.yaml"


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def write_turns(path, *turns):
    """Our own format, from (prompt, reply) pairs, with no times."""
    roles = ("user", "assistant")
    rows = [{"role": r, "content": c} for turn in turns for r, c in zip(roles, turn, strict=False)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def command(capsys, monkeypatch):
    """A function that runs `pacekeeper` from the project's root: (status, output, errors)."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "90")
    monkeypatch.setattr(Progress, "update", lambda *_: None)  # A busy machine would bring it on.

    def run(*argv):
        try:
            status = main([str(argument) for argument in argv])
        except SystemExit as refusal:
            status = refusal.code
        return (status, *capsys.readouterr())

    return run
