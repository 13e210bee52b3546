"""`pacekeeper playground`: a local page on which a policy is edited and tried."""

import argparse
import contextlib
import importlib.util
from functools import partial

from pacekeeper import paths, transcripts
from pacekeeper.cli import arguments
from pacekeeper.errors import missing_extra
from pacekeeper.workbench.playground.model import Setup
from pacekeeper.workbench.playground.workspace import Workspace

_OPEN = "Open this address in your browser, and press Ctrl-C here to stop:"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    told = "transcripts to try an edit on (default: your agents' logs)"
    add("path", nargs="?", default="", metavar="PATH", help=told)
    add("--profile", metavar="NAME|FILE", help="the profile to edit (default: your own)")
    add("--port", type=int, default=0, help="on 127.0.0.1 (default: any free one)")
    arguments.add_shared(add, "--layout")


def run(args: argparse.Namespace) -> int:
    if not importlib.util.find_spec("nicegui"):
        raise missing_extra("the playground", "playground")
    if not args.profile:
        arguments.note_idle_profile()
    profile = args.profile or paths.default_profile()
    # What cannot be opened is refused before the server starts.
    setup = Setup(
        profile, Workspace(profile).path, args.path, transcripts.load_layouts(args.layout)
    )
    from pacekeeper.workbench.playground.server import serve

    with contextlib.suppress(KeyboardInterrupt):
        serve(setup, args.port, announce=partial(print, _OPEN, sep="\n", flush=True))
    return 0
