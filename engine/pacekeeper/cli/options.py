"""The options that choose a policy, which most commands share."""

import argparse
from typing import TypedDict

from pacekeeper import paths
from pacekeeper.cli.terminal import eprint
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.choosing import read_params


class Choice(TypedDict):
    profile: str
    policies: list[str] | None
    params: dict[str, str]


def add_policy_options(parser: argparse.ArgumentParser, *, strict: bool = True) -> None:
    add = parser.add_argument_group("choosing a policy").add_argument
    shipped = ", ".join(paths.shipped_files("profiles"))
    told = f"a file, or one of: {shipped} (default: your own profile if you have one)"
    add("--profile", metavar="NAME|FILE", help=told)
    told = "a pack to load in place of the profile's list; repeat for more"
    add("--policy", action="append", metavar="NAME|FILE", help=told)
    told = "change a param; repeat for more"
    add("--set", action="append", default=[], metavar="PACK.PARAM=VALUE", help=told)
    if strict:
        add("--strict", action="store_true", help="exit with 1 on a warning")


def parse_policy_options(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    add_policy_options(parser, strict=False)
    return parser.parse_args(argv)


def choice(args: argparse.Namespace) -> Choice:
    """Give the arguments for `Evaluator.load` or `compile_policy` that these options ask for."""
    profile = args.profile or paths.default_profile()
    return {"profile": profile, "policies": args.policy, "params": read_params(args.set)}


def load(args: argparse.Namespace) -> Evaluator:
    """Load the evaluator that these options ask for. Its warnings go to standard error."""
    evaluator = Evaluator.load(**choice(args))
    eprint(*evaluator.warnings)
    return evaluator


def status(args: argparse.Namespace, warned: object) -> int:
    """Give the exit status of a command that did its work."""
    return 1 if args.strict and warned else 0
