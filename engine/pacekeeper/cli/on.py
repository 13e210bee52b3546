"""`pacekeeper on`: undoes `pacekeeper off`, and "pacekeeper off for today" in a chat."""

import argparse

from pacekeeper.cli.terminal import say
from pacekeeper.hosts import switch

_ALREADY = 'Pacekeeper is on already. In a conversation where it is off, say "pacekeeper on".'


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> int:
    was_off = switch.read_end() is not None
    switch.turn_on()
    say("Pacekeeper is on again." if was_off else _ALREADY)
    return 0
