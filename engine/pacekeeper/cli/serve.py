"""`pacekeeper serve`: the proxy and the JSON API. Secrets come from the environment, not flags."""

import argparse
import contextlib
import functools
import importlib.util
import logging
import math
import os
import secrets

from pacekeeper.cli import options
from pacekeeper.errors import InputError, missing_extra
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.decisions import DecisionLog
from pacekeeper.hosts.http.options import Options
from pacekeeper.hosts.reloading import LivePolicy
from pacekeeper.hosts.stores import open_store
from pacekeeper.text.cells import safe
from pacekeeper.turn.guards import list_guards

_log = logging.getLogger("pacekeeper")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--upstream",
        metavar="URL",
        help="the model server's base URL, such as http://localhost:11434/v1 "
        "(without it, only the JSON API is served)",
    )
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, default=8750, help="0 takes a free one (default: %(default)s)")
    add("--store", metavar="FILE|URL", help="a SQLite file or a redis:// URL, for the sessions")
    add(
        "--keep-days",
        type=float,
        metavar="N",
        default=30,
        help="erase a conversation this long after its last change (default: %(default)s)",
    )
    add("--log", metavar="FILE", help="append each decision, without users' text, as JSON Lines")
    add("--shadow", action="store_true", help="decide, log and count, but change nothing")
    add(
        "--instructions-in",
        choices=("system", "user"),
        default=Options.instructions_in,
        help="the message that takes the instructions (default: %(default)s)",
    )
    add(
        "--revision-seconds",
        type=float,
        metavar="N",
        default=Options.revision_seconds,
        help="how long to wait for a revision (default: %(default)s)",
    )
    add(
        "--errand",
        action="append",
        default=[],
        metavar="TEXT",
        help="how one of the app's own prompts opens, such as its call for a title; repeatable",
    )
    options.add_policy_options(parser)
    parser.epilog = (
        "PACEKEEPER_TOKEN holds the tokens that callers must send, with commas between them; "
        "a --host other than loopback needs one. PACEKEEPER_UPSTREAM_KEY is sent to the upstream "
        "in place of each caller's own key; with no token, one is then made and printed."
    )


def run(args: argparse.Namespace) -> int:
    if not all(map(importlib.util.find_spec, ("aiohttp", "prometheus_client"))):
        raise missing_extra("the server", "serve")
    # These need the extra.
    from pacekeeper.hosts.http.access import Access, is_loopback
    from pacekeeper.hosts.http.app import make_app
    from pacekeeper.hosts.http.listening import serve
    from pacekeeper.hosts.http.service import Service
    from pacekeeper.hosts.http.upstream import Upstream

    tokens = os.environ.get("PACEKEEPER_TOKEN", "").replace(",", " ").split()
    if not tokens and not is_loopback(args.host):
        raise InputError(
            f"--host {args.host} lets other machines call, so set PACEKEEPER_TOKEN to a long "
            "random secret, which callers then send as their API key"
        )
    if not 0 <= args.port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {args.port}")
    if not 0 < args.revision_seconds < math.inf:
        raise InputError(f"--revision-seconds must be above 0, not {args.revision_seconds:g}")
    key = os.environ.get("PACEKEEPER_UPSTREAM_KEY", "").strip()
    upstream = None if args.upstream is None else Upstream(args.upstream, key)
    _log_to_terminal()
    policy = LivePolicy(functools.partial(_load, args))
    warnings = policy.current().warnings
    for warning in warnings:
        _log.warning("%s", warning)
    if status := options.status(args, warnings):
        return status
    if args.shadow and (guards := list_guards(policy.current().policy).ids):
        _log.warning("in shadow, nothing is masked, redacted or denied by %s", ", ".join(guards))
    if upstream and key and not tokens:  # Else any program on this machine could spend the key.
        tokens = [secrets.token_urlsafe(24)]
        _log.info("apps must send this token as their API key: %s", *tokens)
        _log.info("set PACEKEEPER_TOKEN to it, to keep it and its sessions over a restart")
    chosen = Options(args.shadow, args.instructions_in, args.revision_seconds, args.errand)
    log = DecisionLog(args.log) if args.log else None
    store = open_store(":memory:" if args.shadow else args.store, keep_days=args.keep_days)
    service = Service(policy, store, log, chosen)
    role = f"before {upstream.name}" if upstream else "with no upstream, so only the JSON API"
    role += ", in shadow, with sessions only in memory" if args.shadow else ""
    with contextlib.closing(service):
        # If the store fails, that is logged now, and replies pass unshaped.
        if service.check_store() and service.try_store(lambda: service.store.shorten("http:")):
            service.try_store(service.store.sweep)
        serve(make_app(service, Access(tokens), upstream), args.host, args.port, role)
    return 0


def _load(args: argparse.Namespace) -> Evaluator:
    evaluator = Evaluator.load(**options.choice(args))
    return Evaluator(evaluator.policy | {"writer": None}) if args.shadow else evaluator


class _SafeFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return safe(f"pacekeeper: {record.getMessage()}")


def _log_to_terminal() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_SafeFormatter())
    _log.addHandler(handler)
    _log.setLevel(logging.INFO)
