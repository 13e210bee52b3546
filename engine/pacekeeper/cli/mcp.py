"""`pacekeeper mcp`: tools for a model, over standard input and output.

Standard output carries the protocol, so every message of ours goes to standard error.
"""

import argparse
import asyncio
import sys

from pacekeeper.cli import options
from pacekeeper.cli.terminal import eprint
from pacekeeper.errors import missing_extra
from pacekeeper.hosts.stores import open_store
from pacekeeper.hosts.tools import Toolbox


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--session",
        default="default",
        metavar="NAME",
        help="servers with the same name and store share one clock (default: default)",
    )
    parser.add_argument(
        "--store",
        metavar="FILE|URL",
        help="a SQLite file, a redis:// URL, or :memory: for a clock that ends with the server "
        "(default: a file in your state folder)",
    )
    options.add_policy_options(parser)


def run(args: argparse.Namespace) -> int:
    try:
        from pacekeeper.hosts.mcp import serve
    except ImportError:
        raise missing_extra("the MCP server", "mcp") from None
    with open_store(args.store, warn=eprint) as store:
        toolbox = Toolbox(options.choice(args), store, f"mcp:{args.session}")
        eprint(*toolbox.evaluator.warnings)
        if options.status(args, toolbox.evaluator.warnings):
            return 1
        if guards := toolbox.guards.ids:
            eprint(
                f"MCP cannot enforce {', '.join(guards)}: the model reads each prompt as it was "
                "typed, and chooses whether to call these tools. Use the hooks or the proxy."
            )
        if sys.stdin.isatty():
            eprint("Waiting for an MCP client on standard input. Press Ctrl-D to stop.")
        asyncio.run(serve(toolbox))
    return 0
