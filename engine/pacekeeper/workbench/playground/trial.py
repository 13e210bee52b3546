"""A conversation to try: running it on a policy, and keeping it as a policy test."""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime

import yaml

from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.agents.installing import change
from pacekeeper.policy.validation import packaged
from pacekeeper.workbench.recorded import RecordedTurn, read_input
from pacekeeper.workbench.script import Script, Step, read_moment


@dataclass
class Said:
    minutes: float | None  # How long the session has run.
    prompt: str = ""
    reply: str = ""
    away: float | None = 0  # The minutes just before it, in which the user was not there.


def _load_example() -> list[Said]:
    return [Said(**turn) for turn in packaged("workbench", "playground", "example.yaml")["turns"]]


@dataclass
class Trial:
    turns: list[Said] = field(default_factory=_load_example)
    start: str = "09:00"
    inputs: dict[str, object] = field(default_factory=dict)


@dataclass
class Run:
    start: datetime | None = None
    turns: list[tuple[Step, RecordedTurn]] = field(default_factory=list)
    fault: str = ""  # Why the next turn could not be run.


def run(trial: Trial, evaluator: Evaluator) -> Run:
    done, given = Run(), {k: v for k, v in trial.inputs.items() if v not in (None, "")}
    try:
        done.start = read_moment(trial.start or "", str(given.get("timezone", "")))
        inputs = {k: read_input(evaluator, k, given[k]) for k in given if evaluator.inputs.has(k)}
        script = Script(evaluator, done.start)
        for said in trial.turns:
            step = Step(said.prompt, said.reply or None, inputs=inputs, minutes=said.minutes)
            step.wait = max(0, said.away or 0) * 60
            done.turns.append((step, script.play(step)))
    except (ValueError, OverflowError) as error:
        done.fault = str(error)
    return done


def keep(name: str, done: Run, profile: str) -> str:
    """Write a test that expects what was shown, beside the profile. Give its path."""
    if done.fault or not (done.start and done.turns):
        raise InputError("the conversation has to run to its end first")
    if not (stem := re.sub(r"\W+", "_", name.lower()).strip("_")[:60]):
        raise InputError("the test needs a name")
    file = change.File(os.path.join(os.path.dirname(profile), f"{stem}.test.yaml"))
    if file.content is not None:
        raise InputError(f"there is a {stem}.test.yaml already. Choose another name")
    steps = [_write_step(step, turn) for step, turn in done.turns]
    test = {"name": name, "start": done.start.isoformat(timespec="seconds"), "steps": steps}
    data = {"version": 1, "profile": f"./{os.path.basename(profile)}", "tests": [test]}
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)
    change.make([change.Change(file, text.encode(errors="replace"))])
    return file.path


def _write_step(step: Step, turn: RecordedTurn) -> dict[str, object]:
    written = {
        "minutes": step.minutes,
        "wait": f"{step.wait:.0f}s" if step.wait else None,
        "inputs": dict(step.inputs) or None,
        "prompt": step.prompt or "",
        "reply": step.reply,
        "expect": {"fired": turn.fired, "text": turn.text or ""},
    }
    return {key: value for key, value in written.items() if value is not None}


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Write several lines as a block, and quote any other text that is not one name."""
        is_block = "\n" in text and text.replace("\n", "").isprintable() and not text[0].isspace()
        style = "|" if is_block else None if text.replace(".", "").isidentifier() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)
