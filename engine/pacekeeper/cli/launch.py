"""The start of `pacekeeper run` on a system that has pseudo-terminals.

The user's command waits for all that happens here, and importing the engine takes several times as
long as starting Python. So the options are only told apart from the command. They are parsed, and
the policy is loaded, in the worker's process once the command is under way.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pacekeeper.terminal import relay

if TYPE_CHECKING:
    from argparse import Namespace

_OPTIONS = ("--profile", "--policy", "--set")


def at_once(argv: list[str]) -> int | None:
    """Run the command and give its status; or None, if argparse has to check the arguments."""
    end = argv.index("--") if "--" in argv else 1
    names, values, command = argv[:end:2], argv[1:end:2], argv[end + 1 :]
    plain = set(names) <= set(_OPTIONS) and not any(value.startswith("-") for value in values)
    if end % 2 or not plain or not command:
        return None

    def parse() -> "Namespace":
        from pacekeeper.cli.options import parse_policy_options

        return parse_policy_options(argv[:end])

    return start(command, parse)


def start(command: list[str], options: Callable[[], "Namespace"]) -> int:
    def serve(task: str, began: float) -> None:
        from pacekeeper.cli.options import choice
        from pacekeeper.terminal import cues

        cues.serve(lambda: cues.evaluator_for(**choice(options())), task, began)

    return relay.run(command, serve)
