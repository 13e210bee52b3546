"""`pacekeeper on`: undoes `pacekeeper off`, and "pacekeeper off for today" in a chat."""

import argparse

from pacekeeper.cli.terminal import say
from pacekeeper.hosts import switch


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> int:
    was_off = switch.read_end() is not None
    switch.turn_on()
    say("Pacekeeper is on again." if was_off else "Pacekeeper is on already.")
    return 0
