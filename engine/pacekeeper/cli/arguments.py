"""Reading and checking the arguments that several commands take, before any work is done."""

import argparse
import os
from collections.abc import Callable
from datetime import datetime

from pacekeeper import paths
from pacekeeper.cli.terminal import note
from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.transcripts import load_layouts
from pacekeeper.transcripts.times import parse_zone
from pacekeeper.workbench import files
from pacekeeper.workbench.archive import Archive
from pacekeeper.workbench.recorded import Inputs, read_input
from pacekeeper.workbench.script import read_moment, read_seconds

PROFILE_FILE = "profile.yaml"
_MOST_PACE = 86_400
_MOST_MINUTES = 1_000_000
_SHARED = {  # Each option's placeholder and help.
    "--minutes": ("N", "how long the session has run (default: 0)"),
    "--at": ("TIME", "when it happens, such as 22:30 (default: now)"),
    "--prompt": ("TEXT", "what the user asked"),
    "--intent": ("TEXT", "what the user said the session is for"),
    "--channel": ("NAME", "where the reply will be shown, such as terminal or whatsapp"),
    "--pace": ("5m", "how long a turn takes, with no times"),
    "--input": ("NAME=VALUE", "an input from the host, such as channel=sms; repeat for more"),
    "--layout": ("FILE", "a YAML file that describes your own transcripts"),
}


def add_shared(add: Callable[..., object], *options: str) -> None:
    """Add these options, with the `add_argument` of a parser or a group."""
    types = {"--minutes": _read_minutes, "--pace": _read_pace}
    for option in options:
        how = {"action": "append", "default": []} if option in ("--input", "--layout") else {}
        placeholder, told = _SHARED[option]
        add(option, type=types.get(option), metavar=placeholder, help=told, **how)


def _read_pace(written: str) -> float:
    length = _read_length(written)
    if not 0 < length <= _MOST_PACE:
        raise argparse.ArgumentTypeError(f"{written!r} must be more than zero and at most a day")
    return length


def _read_minutes(written: str) -> float:
    try:
        number = float(written)
    except ValueError:
        number = _read_length(written) / 60
    if not 0 <= number <= _MOST_MINUTES:
        raise argparse.ArgumentTypeError(f"must be from 0 to {_MOST_MINUTES:,}, not {number:g}")
    return number


def _read_length(written: str) -> float:
    try:
        return read_seconds(written)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def read_inputs(
    args: argparse.Namespace, policy: Evaluator, *others: Evaluator
) -> dict[str, object]:
    """Read `--intent`, `--channel` and `--input`, less those that only the other policies take."""
    given = {k: v for k, v in vars(args).items() if k in ("intent", "channel") and v is not None}
    for assignment in args.input:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--input needs name=value, not '{assignment}'")
        if policy.inputs.has(name) or not any(other.inputs.has(name) for other in others):
            given[name] = read_input(policy, name, value)
    return given


def read_at(args: argparse.Namespace, policy: Evaluator, inputs: Inputs) -> datetime:
    """Give the time of `--at`, or else now. It is in the zone of the input `timezone`, if any."""
    zone = inputs.get("timezone") or policy.inputs.defaults.get("session.timezone", "")
    try:
        return read_moment(args.at or "", str(zone))
    except ValueError as error:
        raise InputError(str(error)) from None


def open_archive(args: argparse.Namespace, named: list[str], mine_days: int = 0) -> Archive:
    """Take these transcripts by `--layout`, in the zone of `--input timezone`."""
    name = dict(assignment.partition("=")[::2] for assignment in args.input).get("timezone")
    try:
        zone = parse_zone(name) if name else None
    except ValueError as error:
        raise InputError(f"the input 'timezone' {error}") from None
    return Archive(named, load_layouts(args.layout), mine_days, zone)


def check_output(option: str, path: str, endings: tuple[str, ...], opening: bytes) -> None:
    """Refuse to replace a file of another kind, as `--html *.jsonl` or `--junit *.yaml` would."""
    if os.path.isdir(path):
        raise InputError(f"{option} needs a file name, but {path} is a folder")
    if os.path.isfile(path) and os.path.getsize(path) and not path.lower().endswith(endings):
        with open(path, "rb") as file:
            if file.read(len(opening)).lower() != opening:
                raise InputError(f"{option} would overwrite {path}, which is no {endings[0]} file")


def note_idle_profile() -> None:
    """Say so if the profile in this folder is passed over. For a command that was given none."""
    if os.path.isfile(PROFILE_FILE) and not files.same(PROFILE_FILE, paths.default_profile()):
        note(f"{PROFILE_FILE} in this folder is not in use. Add --profile {PROFILE_FILE} for it.")
