"""`pacekeeper hook AGENT`: its help, and how other commands come by what a hook works with.

A call does not come through here: `main` hands it to the resident's client.
"""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pacekeeper.cli import options
from pacekeeper.cli.terminal import note
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents.call import ACTIVE_CONVERSATION_KEY, make_key
from pacekeeper.hosts.agents.dialect import AGENTS
from pacekeeper.hosts.agents.options import FLAGS, anchor, parse
from pacekeeper.hosts.agents.setup import Setup
from pacekeeper.hosts.resident import client


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = f"pacekeeper hook {'|'.join(AGENTS)} [options]"
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    """Tell a bare `pacekeeper hook` what is missing."""
    return client.main([])


def add_options(parser: argparse.ArgumentParser) -> None:
    add_store_option(parser)
    parser.add_argument("--log", metavar="FILE", help="append each decision, without any text")
    options.add_policy_options(parser, strict=False)


def add_conversation_options(parser: argparse.ArgumentParser) -> None:
    text = "the agent's id of a conversation (default: the one with the latest prompt)"
    parser.add_argument("--session", metavar="ID", help=text)
    add_store_option(parser)
    options.add_policy_options(parser, strict=False)


def add_store_option(parser: argparse.ArgumentParser) -> None:
    text = "a SQLite file or a redis:// URL (default: a file in your state folder)"
    parser.add_argument("--store", metavar="FILE|URL", help=text)


def list_flags(args: argparse.Namespace) -> list[str]:
    """Give the hook's arguments for these options, with paths that hold in any folder."""
    words = []
    for flag in FLAGS:
        given = getattr(args, flag[2:], None) or []
        for value in [given] if isinstance(given, str) else given:
            words += [flag, anchor(flag, value, os.getcwd())]
    return words


def open_setup(args: argparse.Namespace) -> Setup:
    """Give what a hook with these options would work with."""
    return Setup(parse([AGENTS[0], *list_flags(args)], os.getcwd(), os.environ))


@contextmanager
def open_conversation(args: argparse.Namespace) -> Iterator[tuple[Setup, str]]:
    """Give the setup with the policy that the hook last used, and the conversation's key."""
    setup = open_setup(args)
    try:
        active = setup.store.read(ACTIVE_CONVERSATION_KEY).data
        if not any(setup.options.choice.values()):
            # A new setup, since opening the store has loaded the default policy.
            setup = replace(setup, options=replace(setup.options, choice=active.get("choice", {})))
        key = make_key(active.get("agent", AGENTS[0]), active.get("latest", ""))
        if named := getattr(args, "session", None):
            keys = (make_key(agent, named) for agent in AGENTS)
            if not (key := next((key for key in keys if setup.store.read(key).state), "")):
                raise InputError(f"there is no conversation '{named}' in {setup.store.name}")
        yield setup, key
    finally:
        setup.stores.close()
        for problem in setup.problems:
            note(problem)
