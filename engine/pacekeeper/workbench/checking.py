"""Checking files: each is told apart by its content, loaded, and analysed.

A folder may hold other files, so there one that is not ours is passed over. Named by itself, it is
unusable input. One file's faults never stop the others from being checked.
"""

import contextlib
import functools
import os
from dataclasses import dataclass, field

from pacekeeper import paths
from pacekeeper.errors import Diagnostic, PolicyError, nearest, suggest
from pacekeeper.model.policy import Policy
from pacekeeper.policy import tables, validation
from pacekeeper.policy.loader import compile_policy, read_shipped_packs
from pacekeeper.policy.profile_keys import list_bound_keys
from pacekeeper.policy.source import Reader
from pacekeeper.workbench import files, packs
from pacekeeper.workbench.analysis import conflicts, firing, inert, misreadings, names, unloaded
from pacekeeper.workbench.analysis.findings import Findings
from pacekeeper.workbench.testing import suite

_TRANSCRIPTS = (".jsonl", ".ndjson", ".zip", ".gz")
_KIND_HINT = "A pack has a line 'pack: NAME'. Check a table through the pack that names it."
_NOT_OURS = "is not a pack, profile, table or policy test"


@dataclass
class Report:
    kinds: dict[str, str] = field(default_factory=dict)  # Of each file that was checked.
    passed_over: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    unusable: bool = False

    def count(self, severity: str) -> int:
        return sum(diagnostic.severity == severity for diagnostic in self.diagnostics)


def check(references: list[str]) -> Report:
    """Check files, folders, and shipped packs and profiles by name."""
    checker = _Checker()
    for reference in references:
        checker.check_reference(reference)
    return checker.finish()


def kind_of(file: str, data: dict[str, object]) -> str:
    """Tell whether a file is a pack, a profile, tests or some table. Give "" if it is not ours."""
    if "pack" in data:
        return "pack"
    if file.lower().endswith(suite.ENDINGS) or isinstance(data.get("tests"), list):
        return "tests"
    if claimed := tables.format_of(data):
        return claimed
    base = str(data.get("extends"))
    if nearest(base, paths.shipped_files("profiles")) or base.lower().endswith((".yaml", ".yml")):
        return "profile"
    # The file may be broken, so it is whatever most of its keys, or near misses of them, belong to.
    keys = data.keys() - {"version"}
    known = {"profile": set(_list_profile_keys()), "pack": set(validation.language()["pack"])}
    if "extends" in data:  # Many tools have this key, and its value is not one of ours.
        known["profile"].remove("extends")
    if isinstance(data.get("messages"), list):  # A transcript's. A pack's messages have names.
        known["pack"].remove("messages")
    for name in tables.formats():
        known[name] = set(validation.table_schema(name))
    votes = {kind: sum(bool(nearest(k, own, 0.8)) for k in keys) for kind, own in known.items()}
    best = max(votes, key=votes.__getitem__)
    return best if 2 * votes[best] >= len(keys) else ""


@functools.cache
def _list_profile_keys() -> frozenset[str]:
    layout = validation.profile_layout()
    keys = {*validation.language()["profile"], *layout["mistaken_keys"]}
    keys |= {*layout["other_sections"], *layout["shared_sections"]}
    return frozenset(keys.union(list_bound_keys(read_shipped_packs(Reader()))))


class _Checker:
    def __init__(self) -> None:
        self.report = Report()
        self.findings = Findings()
        self.analysed: set[str] = set()
        self.read: set[str] = set()  # Every file that a checked pack or profile has read.
        self.together: dict[str, str] = {}  # Sound packs that were named one by one.
        # Files of no known kind, with the keys of each that was named.
        self.strangers: dict[str, list[str] | None] = {}

    def check_reference(self, reference: str) -> None:
        shipped = paths.shipped_files("policies") | paths.shipped_files("profiles")
        if os.path.isdir(reference):
            found = list(files.walk(reference, (".yaml", ".yml", ".json")))
            for file in found:
                self.check_file(file, named=False)
            if not self.report.kinds.keys() & found:
                self.refuse(reference, "holds no pack, profile, table or policy test")
        elif os.path.exists(reference) and reference.lower().endswith(_TRANSCRIPTS):
            self.refuse(reference, _NOT_OURS, "To try a policy on a transcript, use replay.")
        elif os.path.exists(reference):
            self.check_file(os.path.normpath(reference), named=True)
        elif reference.lower() in shipped:
            self.check_file(files.short(shipped[reference.lower()]), named=True)
        elif "." in reference or os.sep in reference:
            self.refuse(reference, "no such file or folder")
        else:
            message = "is not a file, a folder, or a shipped pack or profile"
            self.refuse(reference, message, suggest(reference, shipped))

    def refuse(self, file: str, message: str, hint: str = "") -> None:
        self.report.diagnostics.append(Diagnostic("unreadable", message, file, hint=hint))
        self.report.unusable = True

    def check_file(self, file: str, *, named: bool) -> None:
        reader = Reader()
        source = reader.open(file)
        # In a folder, a list or any JSON may well be another tool's.
        is_broken = any(fault.code != "wrong-type" for fault in reader.diagnostics)
        if source is None and (named or (is_broken and not file.lower().endswith(".json"))):
            self.report.kinds[file] = "unknown"
            self.report.diagnostics += reader.diagnostics
            self.report.unusable |= reader.diagnostics[0].code == "unreadable"
        elif source and (kind := kind_of(file, source.data)):
            self.check_as(file, kind, named=named)
        elif source and named:
            self.strangers[file] = [key for key in source.data if key != "version"]
        else:
            self.strangers.setdefault(file, None)

    def check_as(self, file: str, kind: str, *, named: bool) -> None:
        self.report.kinds[file] = kind
        try:
            if kind == "tests":
                self.report.diagnostics += suite.read(file).warnings
            elif kind == "profile":
                unloaded.check(self.analyse(file, None), self.findings)
            elif kind == "pack":
                policy = self.analyse("default", [os.path.abspath(file)])
                if named:
                    self.together.setdefault(policy["packs"][-1]["name"], os.path.abspath(file))
            else:
                tables.load(reader := Reader(), file, kind)
                self.report.diagnostics += reader.diagnostics
        except PolicyError as error:
            self.report.diagnostics += error.diagnostics

    def analyse(self, profile: str, policies: list[str] | None) -> Policy:
        policy = compile_policy(profile, policies)
        self.report.diagnostics += [Diagnostic(**warning) for warning in policy["warnings"]]
        self.read.update(map(os.path.realpath, policy["files"]))
        self.findings.follow(policy)
        for pack in policy["packs"]:
            inert.check(policy, pack, self.findings)
            is_own = pack["changes"] or not packs.is_shipped(pack)
            key = repr((os.path.realpath(pack["file"]), pack["name"], pack["changes"]))
            if (is_own or pack["file"] in (policies or ())) and key not in self.analysed:
                self.analysed.add(key)
                firing.check(policy, pack, self.findings)
                names.check(pack, self.findings)
                misreadings.check(pack, self.findings)
        conflicts.check(policy, self.findings)
        return policy

    def finish(self) -> Report:
        report = self.report
        for file, keys in self.strangers.items():
            # It was named, and no pack reads it, so one key that is nearly ours is enough.
            is_near = any(nearest(key, _list_profile_keys()) for key in keys or ())
            if is_near and os.path.realpath(file) not in self.read:
                self.check_as(file, "profile", named=True)
        if len(self.together) > 1:
            with contextlib.suppress(PolicyError):  # Each has been checked by itself.
                policy = compile_policy("default", self.together.values())
                self.findings.follow(policy)
                conflicts.check(policy, self.findings)
        for file, keys in self.strangers.items():
            if file in report.kinds or os.path.realpath(file) in self.read:
                report.kinds.setdefault(file, "table")
            elif keys is None:
                report.passed_over.append(file)
            else:
                listed = ", ".join(f"'{key}'" for key in keys[:8])
                self.refuse(file, f"{_NOT_OURS}: none of them has the keys {listed}", _KIND_HINT)
        report.diagnostics = files.in_order(report.diagnostics + self.findings.diagnostics)
        return report
