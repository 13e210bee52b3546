"""A stand-in for Claude Code: it calls the hook, and keeps what a screen would show."""

import contextlib
import json
import os
import subprocess
import sysconfig
import threading
import uuid

from pacekeeper.hosts.agents.hooks import Hooks
from pacekeeper.hosts.agents.installing.line import make_command
from pacekeeper.hosts.resident import client
from pacekeeper.hosts.stores import open_store
from support import FIXTURES

INSTALLED = make_command([])
BY_NAME = [os.path.join(sysconfig.get_path("scripts"), "pacekeeper"), "hook"]
EXCERPTS = ("--profile", FIXTURES / "excerpts.yaml")  # So that a long reply is held and cut.

_by_home, _opening = {}, threading.Lock()


def _open_hooks():
    """As in a resident, the default store of the present home stays open between calls."""
    with _opening:
        if (home := os.environ.get("PACEKEEPER_HOME") or os.environ["HOME"]) not in _by_home:
            while _by_home:
                _by_home.popitem()[1].__exit__()
            _by_home[home] = Hooks()
        return _by_home[home]


class Host:
    """Its calls are answered in this process, unless `program` is a command for them to run."""

    def __init__(self, *flags, session_id=None, program=None, cwd=None, env=None):
        self.arguments = ["claude-code", *map(str, flags)]
        self.program, self.cwd, self.env = program, cwd, env or {}
        self.process_options = {}
        self.session_id = session_id or str(uuid.uuid4())
        self.turn_id = str(uuid.uuid4())
        self.store = flags[flags.index("--store") + 1] if "--store" in flags else None
        self.errors = ""

    def payload(self, event, **fields):
        common = {"session_id": self.session_id, "transcript_path": "t.jsonl", "cwd": os.getcwd()}
        return json.dumps(common | ({"hook_event_name": event} if event else {}) | fields).encode()

    def answer(self, content, call_id=None):
        """What a resident would send, with nothing yet done about it."""
        caller = str(self.cwd or os.getcwd()), os.environ | self.env
        with Hooks() if self.store else contextlib.nullcontext(_open_hooks()) as hooks:
            return hooks.answer(call_id or str(uuid.uuid4()), self.arguments, *caller, content)

    def run(self, content):
        if self.program:
            done = subprocess.run(
                [*self.program, *self.arguments],
                input=content,
                capture_output=True,
                timeout=120,
                cwd=self.cwd,
                env=os.environ | self.env,
                **self.process_options,
            )
            assert done.returncode == 0, done.stderr
            output, errors = done.stdout, done.stderr
        else:
            output, errors, moves = self.answer(content)
            client.move_files(moves)
        assert b"Traceback" not in errors
        self.errors += errors.decode()
        return output.decode()

    def call(self, event, **fields):
        """The answer, with the keys of `hookSpecificOutput` at the top."""
        answer = json.loads(self.run(self.payload(event, **fields)) or "{}")
        if specific := answer.pop("hookSpecificOutput", {}):
            assert specific.pop("hookEventName") == event
        answer |= specific
        assert all(
            len(str(value).encode("utf-16-le", "replace")) <= 20_000 for value in answer.values()
        )
        return answer

    def prompt(self, text="Why is the page in English?", **fields):
        self.turn_id = str(uuid.uuid4())
        return self.call("UserPromptSubmit", prompt=text, **fields)

    def fields(self, delta, index=0, final=True, message_id="m"):
        ids = {"turn_id": self.turn_id, "message_id": message_id}
        return ids | {"index": index, "final": final, "delta": delta}

    def batch(self, delta, index=0, final=True, message_id="m", **fields):
        answer = self.call(
            "MessageDisplay", **self.fields(delta, index, final, message_id), **fields
        )
        return answer.get("displayContent", delta)

    def message(self, *deltas, **fields):
        name, last = str(uuid.uuid4()), len(deltas) - 1
        return "".join(self.batch(d, i, i == last, name, **fields) for i, d in enumerate(deltas))

    def tool(self, name, arguments=None, **fields):
        return self.call("PreToolUse", tool_name=name, tool_input=arguments or {}, **fields)

    def stop(self, last="Done.", active=False, **fields):
        return self.call("Stop", last_assistant_message=last, stop_hook_active=active, **fields)

    def status_line(self, **fields):
        return self.run(self.payload(None, model={"id": "m"}, **fields))

    @property
    def state(self):
        with open_store(self.store) as store:
            return store.read(f"claude-code:{self.session_id}").state

    def work(self, minutes):
        """Move the stored clock on, as if the user had been busy for so long."""

        def change(record):
            for key in ("now", "measured"):
                record.state[key] += minutes * 60

        with open_store(self.store) as store:
            store.update(f"claude-code:{self.session_id}", change)
        return self

    def at_minute(self, minutes, first="Why is the page in English?"):
        """In a turn that began so many minutes into its session."""
        self.prompt(first)
        self.work(minutes).prompt()
        return self


def in_batches(text, count):
    """Whole lines in `count` batches, and the empty final batch of a text that ends its line."""
    lines = text.splitlines(keepends=True)
    size = -(-len(lines) // count)
    return ["".join(lines[at : at + size]) for at in range(0, len(lines), size)] + [""]
