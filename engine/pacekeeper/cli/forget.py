"""`pacekeeper forget`: erase what the hooks have stored, or what a store has of one person."""

import argparse
import os

from pacekeeper.cli import hook
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents import spool
from pacekeeper.hosts.agents.call import ACTIVE_CONVERSATION_KEY
from pacekeeper.hosts.agents.dialect import KEY_PREFIXES
from pacekeeper.hosts.stores import LOCAL_PERSON, open_store
from pacekeeper.workbench.wording import count


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "person",
        nargs="?",
        help="a name that an app gave the store (default: you, in every agent and the MCP server)",
    )
    hook.add_store_option(parser)


def run(args: argparse.Namespace) -> int:
    is_file = args.store and "://" not in args.store and args.store != ":memory:"
    if is_file and not os.path.exists(os.path.expanduser(args.store)):
        raise InputError(f"there is no store {args.store}, so nothing was erased")
    with open_store(args.store) as store:
        if args.person not in (None, LOCAL_PERSON):
            print(f"Erased {count(store.erase(args.person), 'record')} from {store.name}.")
            return 0
        removed = spool.erase_files()  # First, since the store may be down.
        # A record from an earlier version names nobody, and is known by its key.
        prefixes = (*KEY_PREFIXES, ACTIVE_CONVERSATION_KEY, "mcp:")
        erased = store.erase(LOCAL_PERSON, prefixes=prefixes)
        print(f"Erased {count(erased, 'record')} from {store.name}, and {count(removed, 'file')}.")
    print("Your settings stay. So do your agents' own transcripts, and any decision log.")
    return 0
