"""A hook's command line and the process that it runs in, which need not be the one that answers."""

import getopt
import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from pacekeeper import paths
from pacekeeper.errors import InputError, suggest
from pacekeeper.hosts.agents.dialect import AGENTS
from pacekeeper.hosts.choosing import Choice, read_params

FLAGS = ("--profile", "--policy", "--set", "--store", "--log")


@dataclass(frozen=True)
class Options:
    agent: str
    arguments: list[str]
    folder: str
    environ: Mapping[str, str]
    choice: Choice = field(default_factory=Choice)
    store: str | None = None
    log: str | None = None
    fault: str = ""  # Why the arguments could not be read.


def parse(arguments: list[str], folder: str, environ: Mapping[str, str]) -> Options:
    """Read the options, with paths that hold in any folder."""
    agent, *rest = arguments or [""]
    try:  # argparse would exit with 2, which an agent takes as an order to block the user.
        pairs, words = getopt.getopt(rest, "", [f"{flag[2:]}=" for flag in FLAGS])
    except getopt.GetoptError as error:
        if (flag := f"--{error.opt}") in FLAGS:
            raise InputError(f"{flag} needs a value") from None
        raise InputError(f"the hook has no option {flag}. {suggest(flag, FLAGS)}") from None
    if words or agent not in AGENTS:
        raise InputError(f"the hook is run as: pacekeeper hook {'|'.join(AGENTS)}")
    pairs = [(flag, anchor(flag, value, folder)) for flag, value in pairs]
    last = dict(pairs)
    choice = Choice(
        profile=last.get("--profile"),
        policies=[value for flag, value in pairs if flag == "--policy"] or None,
        params=read_params([value for flag, value in pairs if flag == "--set"]),
    )
    store = last.get("--store")
    if not store and (store := environ.get("PACEKEEPER_STORE")):
        store = anchor("--store", store, folder)
    return Options(agent, arguments, folder, environ, choice, store, last.get("--log"))


def anchor(flag: str, value: str, folder: str) -> str:
    """Give an option's value, as a full path if it names a file."""
    if not value:
        raise InputError(f"{flag} needs a value")
    if flag == "--set":
        key, _, file = value.partition("=")
        path = _join(folder, file)
        return f"{key}={path}" if "." in file and os.path.isfile(path) else value
    if flag == "--store" and ("://" in value or value == ":memory:"):
        return value
    kind = {"--profile": "profiles", "--policy": "policies"}.get(flag)
    if kind and "." not in value:  # A misspelt name stays, for the compiler to explain.
        is_file = os.path.isfile(_join(folder, value))
        if not is_file or value.lower() in paths.shipped_files(kind):
            return value
    return _join(folder, value)


def _join(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, os.path.expanduser(path)))
