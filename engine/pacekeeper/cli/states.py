"""`pacekeeper states`: browse a file of focus states and personalities.

It goes through the pack that `states.yaml` names, so `show` prints exactly what a model is given.
"""

import argparse
import os

from pacekeeper.cli import options
from pacekeeper.cli.terminal import Terminal, note
from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.choosing import compile_with
from pacekeeper.model.policy import Table
from pacekeeper.policy import validation, values
from pacekeeper.text.cells import cells, clip, safe, wrap
from pacekeeper.text.data import mapping
from pacekeeper.workbench.wording import count

_FILE_HELP = "a JSON or YAML states file (default: your profile's, or else the shipped one)"


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", metavar="list|show", required=True)
    listing = commands.add_parser("list", help="list the states, each with its size and seed")
    showing = commands.add_parser("show", help="print a state as the model is given it")
    showing.add_argument("name", metavar="STATE", help="a name from the list")
    showing.add_argument(
        "--tier",
        choices=("full", "core", "rich"),
        default="full",
        help="which part of a personality (default: full)",
    )
    for command in (listing, showing):
        command.add_argument("file", nargs="?", metavar="FILE", help=_FILE_HELP)
        options.add_policy_options(command)


def run(args: argparse.Namespace) -> int:
    choice, names = options.choice(args), validation.packaged("cli", "states.yaml")
    if args.file:
        if not os.path.exists(args.file):
            raise InputError(f"{args.file}: no such file")
        # The profile's own state is not likely to be in another file.
        choice["params"] |= {
            names["file_param"]: os.path.abspath(args.file),
            names["state_param"]: "",
        }
    policy = compile_with(choice, [names["pack"]])
    evaluator, states = Evaluator(policy), mapping(policy["constants"][names["table"]])["states"]
    if args.command == "list":
        _list(states, Terminal())
    else:
        inputs = {
            names["state_input"]: _find_key(states, args.name, args.tier),
            names["tier_input"]: args.tier,
        }
        _show(evaluator.session().event(names["event"], **inputs).instructions, Terminal())
    if warnings := evaluator.warnings:
        found = count(len(warnings), "warning")
        note(f"{found}; for details run: pacekeeper check {warnings[0].file}")
    return options.status(args, warnings)


def _list(states: Table, terminal: Terminal) -> None:
    keys = {key: clip(key, 60) for key in states}
    width = max(map(cells, keys.values()))
    for key, state in states.items():
        size = f"about {state['core_tokens']:,} tokens"
        if state["rich_tokens"]:
            size += f", and {state['rich_tokens']:,} in the rich tier"
        gap = " " * (width - cells(keys[key]) + 2)
        about = f"{clip(state['type'], 40)}, {size}"
        terminal.line(terminal.paint(keys[key], "bold"), gap, terminal.paint(about, "dim"))
        for line in wrap(" ".join(state["seed"].split()), min(terminal.width, 100) - 2):
            terminal.line("  ", line)


def _find_key(states: Table, name: str, tier: str) -> str:
    try:
        key = str(values.accept({"type": "text", "one_of": tuple(states)}, name))
    except ValueError as error:
        raise InputError(f"the state {error}") from None
    if tier == "rich" and not states[key]["rich"]:
        raise InputError(f"the state '{key}' has no rich tier")
    return key


def _show(instructions: list[str], terminal: Terminal) -> None:
    text = "\n\n".join(instructions)
    for line in wrap(text, min(terminal.width, 100)) if terminal.live else safe(text).split("\n"):
        terminal.line(terminal.paint(line, "bold") if line.startswith("#") else line)
