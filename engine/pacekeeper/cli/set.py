"""`pacekeeper set`: changes one setting in the user's profile, or lists the settings.

The changed profile is compiled before it is written, so a mistake leaves the file as it was.
"""

import argparse
import codecs
import json
import os
import stat

from pacekeeper import files, paths
from pacekeeper.cli.arguments import PROFILE_FILE
from pacekeeper.cli.terminal import Terminal, note, say
from pacekeeper.errors import InputError, PolicyError
from pacekeeper.hosts.agents import last_good
from pacekeeper.model.policy import Declared, Pack, Value
from pacekeeper.policy import validation, values
from pacekeeper.policy.loader import compile_policy
from pacekeeper.text.cells import clip
from pacekeeper.workbench import packs
from pacekeeper.workbench.profile_file import set_param, spell

_NEW_PROFILE = "# Your Pacekeeper profile.\nextends: {}\n"
_VALUE_CELLS = 22


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME", help="such as work_minutes, or touch_grass.work_minutes")
    add("value", nargs="*", metavar="VALUE", help="without one, the setting is shown")
    add("--profile", metavar="FILE", help="the profile to change (default: yours)")


def run(args: argparse.Namespace) -> int:
    profile = os.path.expanduser(args.profile or paths.default_profile())
    name, equals, given = (args.name or "").partition("=")
    words = [given, *args.value] if equals else args.value
    if words:
        _change(_find_file(profile, named=bool(args.profile)), name, " ".join(words))
        return 0
    params = _index(compile_policy(profile)["packs"])
    if name:
        key = packs.resolve(name, list(params), "setting", _find(name, params))
        say(f"{key}: {spell(params[key]['value'])}", params[key].get("doc", ""))
    else:
        _list(params)
    return 0


def _change(path: str, name: str, given: str) -> None:
    exists = os.path.exists(path)
    base = path if exists else _choose_base(name)
    if (content := files.read(path) if exists else _NEW_PROFILE.format(base).encode()) is None:
        raise InputError(f"{path} cannot be read")
    params = {}
    try:
        params = _index((before := compile_policy(base))["packs"])
        last_good.check_guards_stay(path, before)
    except PolicyError:
        if not _find(name, _index(packs.shipped())):  # Else this change may be what mends it.
            raise
    if not _find(name, params):
        params = _index(packs.shipped()) | params
    key = packs.resolve(name, list(params), "setting", _find(name, params))
    value = _read_value(key, params[key], given)
    encoding = _find_encoding(content)
    pack, _, own = key.partition(".")
    try:
        text = set_param(content.decode(encoding), pack, own, params[key], value)
        changed = text.encode(encoding)
    except (UnicodeError, InputError) as error:
        raise InputError(f"{path}: {error}") from None
    target = os.path.realpath(path)  # A link stays one, and the paths in it start beside it.
    policy = compile_policy(path, unsaved={target: changed})
    mode = stat.S_IMODE(os.stat(path).st_mode) if exists else 0o600
    if not mode & stat.S_IWUSR:
        raise InputError(f"{path} is read-only")
    files.write_atomically(target, changed, mode=mode, sync=True)
    say(f"{key} is now {spell(value)}, in {path}")
    if not exists and base != "default":
        say(f"That new profile extends {base}, under which your model is asked to shorten a long")
        say("reply. That costs a second request: 'pacekeeper set revise false' ends it.")
    for other in (one for one in params if one != key and one.endswith(f".{name}")):
        say(f"{other} is another setting, and is as it was. To change it, write its full name.")
    if key not in _index(policy["packs"]):
        note(f"it counts once the profile loads {pack}: add the line policies: {{add: [{pack}]}}")


def _choose_base(name: str) -> str:
    """Choose what a new profile extends: the first of these that loads the setting's pack."""
    keys, bases = _find(name, _index(packs.shipped())), ("default", "daily")
    fitting = (one for one in bases if _index(compile_policy(one)["packs"]).keys() & keys)
    return next(fitting, bases[0])


def _find_file(profile: str, *, named: bool) -> str:
    if profile == "default" and not (named or os.environ.get("PACEKEEPER_PROFILE")):
        return os.path.join(paths.user_folder("config"), PROFILE_FILE)
    if profile.lower() in paths.shipped_files("profiles"):
        raise InputError(
            f"'{profile}' is a shipped profile, which is never changed. "
            f"Use one of your own that says: extends: {profile}"
        )
    if not os.path.isfile(profile):
        raise InputError(f"there is no profile {profile}")
    return os.path.abspath(profile)


def _find_encoding(content: bytes) -> str:
    """Name an encoding that reads a byte order mark as text, so that it is written back."""
    found = json.detect_encoding(content)
    order = "be" if content.startswith(codecs.BOM_UTF16_BE) else "le"
    return {"utf-8-sig": "utf-8", "utf-16": f"utf-16-{order}"}.get(found, found)


def _index(loaded: list[Pack]) -> dict[str, Declared]:
    return {f"{p['name']}.{name}": one for p in loaded for name, one in p["params"].items()}


def _list_common() -> list[str]:
    return list(validation.packaged("cli", "setup.yaml")["common_settings"])


def _find(name: str, params: dict[str, Declared]) -> list[str]:
    """Give the settings of that name, or with a profile key of that name."""

    def names(key: str) -> set[str]:
        full = {key, params[key].get("profile", key)}
        return full | {one.rpartition(".")[2] for one in full}

    wanted = name.lower().replace("-", "_").removeprefix("params.")
    found = [key for key in params if {name, wanted} & names(key)]
    return [name] if name in params else [key for key in found if key in _list_common()] or found


def _read_value(key: str, param: Declared, given: str) -> Value:
    if param["type"] == "text" and os.path.isfile(given) and "." in given:
        given = os.path.abspath(given)  # In the profile, a path starts at the profile's folder.
    try:
        value = values.accept(param, values.listed(param, given))
    except ValueError as error:
        raise InputError(f"{key} {error}") from None
    if param["type"] == "number" and value != values.to_number(given):
        raise InputError("{} must be from {} to {}, not {}".format(key, *param["clamp"], given))
    return value


def _list(params: dict[str, Declared]) -> None:
    out, common = Terminal(), [key for key in _list_common() if key in params]
    width = max(map(len, params)) + 2
    room = out.width - width - _VALUE_CELLS - 2
    for group in filter(None, (common, [key for key in params if key not in common])):
        for key in group:
            value = clip(spell(params[key]["value"]), _VALUE_CELLS).ljust(_VALUE_CELLS + 2)
            doc = clip(params[key].get("doc", ""), room) if room > _VALUE_CELLS else ""
            out.line(f"{out.paint(key.ljust(width))}{value}{out.paint(doc, 'dim')}".rstrip())
        out.line()
    out.line("To change one: pacekeeper set NAME VALUE. To read about one: pacekeeper set NAME")
