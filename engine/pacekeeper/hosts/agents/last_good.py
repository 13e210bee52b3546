"""The last policy that loaded, which stays in force while the user's own cannot be used.

It is kept compiled, in the state folder, so that a new process has it too. It is a copy of the
user's files, so another version of Pacekeeper makes its own and does not read this one.
"""

import contextlib
import glob
import io
import os
import pickle
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from pacekeeper import __version__, files, paths
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents.dialect import AGENTS
from pacekeeper.hosts.agents.held import digest
from pacekeeper.hosts.agents.loading import Loaded, load
from pacekeeper.hosts.agents.options import Options
from pacekeeper.hosts.choosing import Choice, describe_lost_guards
from pacekeeper.model.policy import Policy
from pacekeeper.text.patterns import Pattern

_IN_MEMORY: dict[str, Loaded] = {}  # By path, for when the disk cannot be written.


def load_usable(options: Options) -> tuple[Loaded, Exception | None]:
    """Give the user's policy; or else the last good one, and why theirs is not used."""
    if options.fault:
        return _find_latest(options.agent) or load(options), None
    chosen = repr((options.choice, options.environ.get("PACEKEEPER_PROFILE")))
    path = os.path.join(_find_folder(), f"{options.agent}.{(name := digest(chosen)[:16])}.policy")
    shared = _name_copies("*", name)  # Any agent's copy.
    try:
        loaded = load(options)
    except Exception as error:
        own = _read(path) or _IN_MEMORY.get(path) or _find_latest(options.agent)
        if not (earlier := _read_newest(shared) or own):
            raise
        with contextlib.suppress(Exception):  # The agent's table may be broken too.
            own = own or load(replace(options, choice=Choice(profile="default")))
        return _with_table(earlier, own or earlier), error
    if _IN_MEMORY.get(path) is loaded:
        return loaded, None
    earlier = _read_newest(shared) or _IN_MEMORY.get(path)
    if earlier and (slip := describe_lost_guards(earlier.policy, loaded.policy)):
        refusal = InputError(f"{slip}; to do so, save a profile without them")
        return _with_table(earlier, loaded), refusal
    _IN_MEMORY[path] = loaded
    try:
        if _read(path) != loaded:
            files.write_atomically(path, pickle.dumps((__version__, loaded.policy, loaded.table)))
        os.utime(path)
    except OSError:
        files.remove(path)  # An older one must not come back.
    return loaded, None


def list_guarded() -> list[Loaded]:
    """List each agent's latest policy, if it has guards."""
    return [*filter(None, map(_find_latest, AGENTS))]


def check_guards_stay(path: str, policy: Policy) -> None:
    """Refuse to write a profile where it would make an accident look like the user's choice."""
    kept = (one.policy for one in _read_all(_name_copies("*")))
    earlier = next((one for one in kept if one["profile"] == path), None)
    if slip := earlier and describe_lost_guards(earlier, policy):
        raise InputError(
            f"{slip}. Nothing was changed. Save the profile that you want, "
            "or start afresh after: pacekeeper setup --undo"
        )


def discard_orphans() -> None:
    """Remove the copies whose profile is gone. A project's hook may need the others."""
    for path in glob.glob(_name_copies("*")):
        if not ((kept := _read(path)) and (files.read(kept.policy["profile"]) or b"").strip()):
            files.remove(path)


def _find_folder() -> str:
    return os.path.join(paths.user_folder("state"), "last-good")


def _name_copies(agent: str, name: str = "*") -> str:
    return os.path.join(glob.escape(_find_folder()), f"{agent}.{name}.policy")


def _with_table(earlier: Loaded, own: Loaded) -> Loaded:
    """Give a policy that may be another agent's copy, with this agent's table."""
    return earlier if earlier.table == own.table else Loaded(earlier.policy, own.table)


def _find_latest(agent: str) -> Loaded | None:
    """Find the agent's latest policy, if it has guards. The command line may be what broke."""
    latest = _read_newest(_name_copies(agent))
    return latest if latest and latest.guards.ids else None


def _read_newest(pattern: str) -> Loaded | None:
    return next(_read_all(pattern), None)


def _read_all(pattern: str) -> Iterator[Loaded]:
    stamps = files.stamps(glob.glob(pattern)).items()
    found = sorted(((stamp.mtime_ns, path) for path, stamp in stamps if stamp), reverse=True)
    return filter(None, (_read(path) for _, path in found))


def _read(path: str) -> Loaded | None:
    return _unpickle(files.read(path) or b"")


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        if (module, name) != (Pattern.__module__, Pattern.__name__):
            raise pickle.UnpicklingError(f"{module}.{name} is no part of a policy")
        return Pattern


@lru_cache(maxsize=8)
def _unpickle(content: bytes) -> Loaded | None:
    with contextlib.suppress(Exception):  # A damaged pickle can raise anything.
        version, policy, table = _DataOnly(io.BytesIO(content)).load()
        return Loaded(policy, table) if version == __version__ else None
    return None
