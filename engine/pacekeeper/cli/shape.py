"""`pacekeeper shape`: one reply, from standard input to standard output."""

import argparse
import json
import sys

from pacekeeper import limits
from pacekeeper.cli import arguments, options
from pacekeeper.cli.terminal import eprint, note
from pacekeeper.errors import InputError, LimitError
from pacekeeper.text.cells import safe
from pacekeeper.text.encoding import decode
from pacekeeper.turn.drivers import OneText, refuse
from pacekeeper.turn.effects import Abilities
from pacekeeper.turn.machine import Turn

ABILITIES = Abilities(streams=False, revises=False, denies_tools=False)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    arguments.add_shared(add, "--minutes", "--at", "--prompt", "--intent", "--channel", "--input")
    add("--used-tools", action="store_true", help="the reply may report an agent's work")
    add("--json", action="store_true", help="print the whole outcome, with its trace")
    options.add_policy_options(parser)


def run(args: argparse.Namespace) -> int:
    evaluator = options.load(args)
    turn, screen = Turn(evaluator.session(), ABILITIES), OneText(refuse)
    inputs: dict[str, object] = {"session_length": f"PT{round((args.minutes or 0) * 60)}S"}
    inputs |= {"used_tools": args.used_tools or None} | arguments.read_inputs(args, evaluator)
    turn.at = arguments.read_at(args, evaluator, inputs)
    shown = screen.take(turn.prompt(args.prompt or "", **inputs))
    draft = _read_draft()
    shown += screen.take(turn.end_message(draft, last=True)) + screen.release()
    outcome = screen.sum_up(turn.outcomes, shown)
    if args.json:
        print(json.dumps(outcome.as_dict()))
    elif sys.stdout.isatty():
        print(safe(outcome.text).rstrip("\n"))
    else:
        ending = "\n" if draft.endswith("\n") and not outcome.text.endswith("\n") else ""
        sys.stdout.buffer.write((outcome.text + ending).encode(errors="replace"))
        sys.stdout.flush()
    if outcome.hidden and not args.json:
        note(f"{len(outcome.hidden):,} characters are hidden; --json has them under 'hidden'")
    return options.status(args, evaluator.warnings)


def _read_draft() -> str:
    if sys.stdin is None:
        raise InputError("standard input is closed, so there is no reply to shape")
    if sys.stdin.isatty():
        eprint("Paste a reply, then press Ctrl-D.")
    most = limits.REPLY_BYTES
    data = sys.stdin.buffer.read(2 * most + 3)  # UTF-16 can take twice the room.
    if len(data) > 2 * most + 2:
        raise LimitError(f"the reply is larger than the limit of {most:,} bytes")
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"standard input, line {line}: not UTF-8 or UTF-16 text") from None
