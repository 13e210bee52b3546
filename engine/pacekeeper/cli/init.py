"""`pacekeeper init`: a profile of one's own, copies of shipped packs, and schemas for editors.

A file that the user may have changed is replaced only with --force, and then kept as a backup.
If one is in the way, nothing is written.
"""

import argparse
import itertools
import os
import shlex

from pacekeeper import paths
from pacekeeper.cli.arguments import PROFILE_FILE
from pacekeeper.cli.terminal import say
from pacekeeper.errors import InputError, suggest
from pacekeeper.workbench import files, packs, starter


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "path",
        nargs="?",
        metavar="FOLDER|FILE",
        help="where to write the profile (default: where every command looks for yours)",
    )
    add(
        "--copy",
        action="append",
        default=[],
        metavar="PACK",
        help="also copy a shipped pack and its tables, to change; repeat for more",
    )
    add("--state", action="store_true", help="also write a small focus state, to change")
    add("--force", action="store_true", help="replace files that are there, keeping backups")
    add("--schemas", action="store_true", help="write only the JSON Schemas for editors")


def run(args: argparse.Namespace) -> int:
    path = os.path.expanduser(args.path or paths.user_folder("config"))
    is_file = path.lower().endswith((".yaml", ".yml")) and not os.path.isdir(path)
    profile = os.path.normpath(path if is_file else os.path.join(path, PROFILE_FILE))
    folder = os.path.dirname(profile)
    if os.path.isfile(folder):
        raise InputError(f"{folder} is a file. Name a folder, or a file that ends in .yaml.")
    # With --copy or --state, a profile that is there is not what the user asks to replace.
    keeps_profile = bool(args.copy or args.state) and os.path.exists(profile)
    wanted = {} if args.schemas else _list_files(profile, args, keeps_profile=keeps_profile)
    if not args.force:  # Packs share tables, so one that an earlier copy brought is not in the way.
        tables = [file for file in wanted if os.path.dirname(file) != folder]
        wanted = {f: text for f, text in wanted.items() if not (f in tables and os.path.exists(f))}
    changed = [file for file, text in wanted.items() if not _holds(file, text)]
    in_the_way = [file for file in changed if os.path.lexists(file)]
    if in_the_way and not args.force:
        raise InputError(
            f"{in_the_way[0]} is already there, so nothing was written. "
            "Name another folder, or add --force to replace it and keep a backup."
        )
    for file in wanted:
        kept = f" (the old one is now {_back_up(file)})" if file in in_the_way else ""
        if file in changed:
            _write(file, wanted[file])
        say(f"Wrote {file}{kept}" if file in changed else f"{file} is there, unchanged")
    for name, text in starter.schemas().items():
        _write(os.path.join(folder, name), text)
    say(f"Wrote {os.path.join(folder, starter.SCHEMAS, '')} for completion in editors")
    if not args.schemas:
        say(_tell_additions(profile, args) if keeps_profile else _tell_next_step(profile))
    return 0


def _list_files(profile: str, args: argparse.Namespace, *, keeps_profile: bool) -> dict[str, str]:
    shipped = {pack["name"]: pack for pack in packs.shipped()}
    states, settings = starter.states() if args.state else ("", {})
    wanted = {} if keeps_profile else {profile: starter.profile(args.copy, settings)}
    if states:
        if os.path.basename(profile) == starter.STATES_FILE:
            raise InputError(f"the state goes in {profile}; give the profile another name")
        wanted[os.path.join(os.path.dirname(profile), starter.STATES_FILE)] = states
    for name in args.copy:
        if name not in shipped:
            raise InputError(f"no shipped pack is '{name}'. {suggest(name, shipped)}")
        for file, text in starter.copy(shipped[name]).items():
            if os.path.basename(profile) == file:
                raise InputError(f"the copy of {name} is {file}; give the profile another name")
            wanted[os.path.join(os.path.dirname(profile), file)] = text
    return wanted


def _tell_additions(profile: str, args: argparse.Namespace) -> str:
    steps = [f"{profile} is left as it was."]
    if entries := ", ".join(f"./{name}.yaml" for name in args.copy):
        steps.append(
            f"To use your copy, list {entries} under 'policies' there, "
            "in place of the shipped pack."
        )
    for pack, given in starter.states()[1].items() if args.state else ():
        params = ", ".join(f"{key}: {value}" for key, value in given.items())
        steps.append(
            f"To use the state, add {pack} to 'policies' there, and this under 'params':\n"
            f"  {pack}: {{{params}}}"
        )
    return " ".join(steps)


def _tell_next_step(profile: str) -> str:
    if files.same(profile, paths.default_profile()):
        return "Every command now uses this profile. Edit it, then run: pacekeeper check"
    quoted = shlex.quote(profile)
    return f"Edit it, then run: pacekeeper check {quoted}\nTo use it, add: --profile {quoted}"


def _holds(file: str, text: str) -> bool:
    if not os.path.isfile(file):
        return False
    with open(file, encoding="utf-8", errors="replace") as stream:
        return stream.read() == text


def _back_up(file: str) -> str:
    names = (f"{file}.bak{number or ''}" for number in itertools.count())
    backup = next(name for name in names if not os.path.lexists(name))
    os.rename(file, backup)
    return backup


def _write(file: str, text: str) -> None:
    os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
    with open(file, "w", encoding="utf-8") as stream:
        stream.write(text)
