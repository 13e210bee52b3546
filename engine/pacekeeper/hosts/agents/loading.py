"""A hook's policy and its agent's table, kept for as long as a new load would give the same.

That is while no file that was read has changed, and none has appeared or gone where the compiler
would look first.
"""

import contextlib
import hashlib
import os
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypedDict, cast

from pacekeeper import files, paths
from pacekeeper.errors import PolicyError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.agents import joining
from pacekeeper.hosts.agents.options import Options, anchor
from pacekeeper.hosts.writer import Endpoint
from pacekeeper.model.policy import Policy
from pacekeeper.policy import tables
from pacekeeper.policy.loader import compile_policy
from pacekeeper.policy.source import Reader
from pacekeeper.turn.guards import Guards, list_guards

_MOST_ENTRIES = 32
_COARSEST_TICK = 2.0  # Seconds, of any file system's times.


class Table(TypedDict):
    """policies/tables/agents.yaml, under the agent's table there, under the user's own two."""

    automatic_prompts: list[str]
    control_packs: list[str]
    longest_task_minutes: float
    more_line: str
    unshown_line: str
    file_line: str
    standing_line: str
    lapsed_line: str
    unsent_line: str
    continued_line: str
    again_line: str
    masked_line: str
    denied_line: str
    skipped_line: str
    last_good_line: str
    shown_secret_line: str
    keep_days: float
    notice_terminals: list[str]
    journal: bool
    window_hours: float
    question_tools: list[str]
    watch_minutes: float
    look_seconds: float
    break_gap: str
    break_reminds: list[str]
    break_by_silence: list[str]
    pause_minutes: float
    longest_break_minutes: float
    break_length: str
    break_begun: list[str]
    break_taken: list[str]
    break_skipped: list[str]
    break_put_off: list[str]


@dataclass
class Loaded:
    policy: Policy
    table: Table
    _by_writers_key: dict[str, Evaluator] = field(default_factory=dict, compare=False)
    _by_twins_hash: dict[str, "Loaded"] = field(default_factory=dict, compare=False)

    @cached_property
    def guards(self) -> Guards:
        return list_guards(self.policy)

    def add_guards(self, twin: "Loaded") -> "Loaded":
        """Give this policy with the masks and redactions of another."""
        if (key := twin.policy["hash"]) not in self._by_twins_hash:
            policy = joining.add_guards(self.policy, twin.policy)
            self._by_twins_hash[key] = Loaded(policy, self.table)
        return self._by_twins_hash[key]

    def find_evaluator(self, environ: Mapping[str, str]) -> Evaluator:
        settings = self.policy["writer"]
        variable = settings.get("key_env", "") if settings else ""
        if (key := environ.get(variable, "")) not in self._by_writers_key:
            writer = Endpoint(**settings, environ={variable: key}) if settings else None
            self._by_writers_key[key] = Evaluator(self.policy, writer)
        return self._by_writers_key[key]


class _Entry(NamedTuple):
    loaded: Loaded
    stamps: dict[str, files.Stamp | None]
    # The digests of files that were new when they were read, so that an edit may leave no stamp.
    # One that was not read has none: it may have come just after the compiler looked for it.
    recent: dict[str, str | None]

    def is_current(self) -> bool:
        return files.stamps(self.stamps) == self.stamps and all(
            hashlib.sha256(files.read(path) or b"").hexdigest() == digest
            for path, digest in self.recent.items()
        )


_ENTRIES: dict[str, _Entry] = {}
_COMPILING = threading.Lock()  # It holds up no thread whose policy is ready.


def load(options: Options, *, own_tables: bool = True) -> Loaded:
    named = options.choice.get("profile") or options.environ.get("PACEKEEPER_PROFILE")
    profile = anchor("--profile", named or paths.default_profile(), options.folder)
    policies, params = options.choice.get("policies"), options.choice.get("params")
    place = paths.user_folder("config") if own_tables else paths.shipped("policies")
    own_table = os.path.join(place, f"{options.agent.replace('-', '_')}.yaml")
    folder = options.folder if params else ""
    key = repr(arguments := (profile, policies, params, own_table, folder))
    if (entry := _ENTRIES.get(key)) and entry.is_current():
        return entry.loaded
    with _COMPILING:
        if not ((entry := _ENTRIES.get(key)) and entry.is_current()):
            entry = _ENTRIES[key] = _compile(*arguments)
        if len(_ENTRIES) > _MOST_ENTRIES:
            del _ENTRIES[next(iter(_ENTRIES))]
        return entry.loaded


def _compile(
    profile: str,
    policies: list[str] | None,
    params: dict[str, str] | None,
    own_table: str,
    folder: str,
) -> _Entry:
    settled_ns = (time.time() - _COARSEST_TICK) * 1e9
    # A hook runs in any project, where a file may happen to have a shipped profile's name.
    profile = paths.shipped_files("profiles").get(profile.lower(), profile)
    # Only the compiler can tell which params are paths. The other threads use full paths.
    with contextlib.chdir(folder) if folder else contextlib.nullcontext():
        policy = compile_policy(profile, policies, params)
    shipped, reader = paths.shipped("policies") + os.sep, Reader()
    layers = [
        os.path.join(place, name)
        for place in (f"{shipped}tables", os.path.dirname(own_table))
        for name in ("agents.yaml", os.path.basename(own_table))
    ]
    table: dict[str, object] = {}
    for layer in filter(os.path.exists, layers):
        if (keys := tables.load(reader, layer, "claude_code")) is None:
            raise PolicyError(reader.diagnostics)
        table |= keys
    # A shipped table is read only if there is none of that name beside the file that names it.
    names = [path.removeprefix(shipped) for path in policy["files"] if path.startswith(shipped)]
    folders = {os.path.dirname(path) for path in policy["files"] if not path.startswith(shipped)}
    rivals = [
        os.path.join(place, name)
        for place in filter(None, {*folders, folder})
        for name in names
        if os.sep in name
    ]
    digests = policy["files"] | reader.digests
    stamps = files.stamps([*digests, *layers, *rivals])
    recent = {
        path: digests.get(path)
        for path, stamp in stamps.items()
        if (max(stamp.mtime_ns, stamp.ctime_ns) > settled_ns if stamp else path in digests)
    }
    return _Entry(Loaded(policy, cast(Table, table)), stamps, recent)
