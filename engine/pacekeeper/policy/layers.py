"""The files of a profile: the one that was named, and the chain of those that it extends."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pacekeeper import limits, paths
from pacekeeper.errors import nearest, suggest
from pacekeeper.policy import validation
from pacekeeper.policy.sharing import passes_over
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping

Reference = str | os.PathLike[str] | Mapping[str, object]


@dataclass(frozen=True)
class Layer:
    source: Source
    written: dict[str, object]  # With the keys that packs bind, and those of other tools.
    data: Checked  # The language's own keys that are fit to use.


class ListChange(NamedTuple):
    """What a profile does to a list, as the paths of the items that it names."""

    replaces: bool
    add: list[Path]
    remove: list[Path]


def read_layers(reader: Reader, profile: Reference) -> tuple[list[Layer], bool]:
    """The layers, weakest first, and whether all of them could be read."""
    layers: list[Layer] = []
    source = _open_named(reader, profile)
    while source:
        layers.insert(0, _layer(source))
        if "extends" not in layers[0].written:
            return layers, True
        source = _open_extended(reader, layers) if "extends" in layers[0].data else None
    return layers, False


def list_change(source: Source, path: Path) -> ListChange:
    """A plain list replaces. Anything else has to be {add: [...], remove: [...]}."""
    written = source.node(path).plain()
    if isinstance(written, list):
        return ListChange(True, [(*path, index) for index in range(len(written))], [])
    if not isinstance(written, dict):
        hint = "Write [one, two], or {add: [...], remove: [...]} to change the list that is there."
        source.report("wrong-type", path, f"'{path[-1]}' must be a list", hint)
        return ListChange(False, [], [])
    change = validation.check_part(source, path, written, "change")
    add, remove = (
        [(*path, k, i) for i in range(len(change.get(k, ())))] for k in ("add", "remove")
    )
    return ListChange(False, add, remove)


def is_pack(written: object) -> bool:
    """Whether an item under `policies` is a pack itself, and not the name of one."""
    return isinstance(written, Mapping) and not {"pack", "version", "rules"}.isdisjoint(written)


def locate(reference: str, folder: str, kind: str) -> str:
    """The file of a shipped pack or profile, or a path from `folder`. Empty if it is neither."""
    file = os.path.normpath(os.path.join(folder, os.path.expanduser(reference.replace("\0", "?"))))
    if shipped := paths.shipped_files(kind).get(reference.lower()):
        return shipped
    looks_like_path = "." in reference or os.sep in reference
    return file if looks_like_path or os.path.isfile(file) else ""


def suggest_file(reference: str, folder: str, kind: str) -> str:
    """A hint for a name that `locate` does not know."""
    for ending in (".yaml", ".yml"):
        if os.path.isfile(os.path.join(folder, reference + ending)):
            return f"Did you mean '{reference}{ending}'?"
    return suggest(reference, paths.shipped_files(kind))


def find(reader: Reader, source: Source, path: Path, kind: str) -> str:
    """The file that a profile names at `path`. Empty once it is reported that there is none."""
    reference = source.node(path).raw
    file = locate(reference, source.folder, kind)
    if os.path.isfile(file):
        return file
    if file:
        reader.missing.append(os.path.abspath(file))
        message, hint = f"there is no file {file}", "A path starts from this file's folder."
    else:
        noun = {"policies": "pack", "profiles": "profile"}.get(kind, "language")
        message = f"no shipped {noun} is '{reference}'"
        hint = suggest_file(reference, source.folder, kind)
        if kind == "profiles" and reference in paths.shipped_files("policies"):
            hint = "That is a pack. List it under 'policies'."
    source.report("unknown-name", path, message, hint)
    return ""


def _open_named(reader: Reader, profile: Reference) -> Source | None:
    if isinstance(profile, Mapping):
        return reader.adopt("<profile>", profile)
    name = os.fspath(profile)
    if file := locate(name, "", "profiles"):
        return reader.open(name if os.path.isfile(name) else file)  # The user's own file wins.
    hint = suggest_file(name, "", "profiles")
    reader.fail("unknown-name", name, "is neither a file nor a shipped profile", hint)
    return None


def _open_extended(reader: Reader, layers: list[Layer]) -> Source | None:
    source, path = layers[0].source, ("extends",)
    if len(layers) >= limits.PROFILE_CHAIN:
        message = f"more than {limits.PROFILE_CHAIN} profiles extend one another"
        source.report("too-deep", path, message)
        return None
    if isinstance(layers[0].data["extends"], dict):
        return source.part(path)
    if not (file := find(reader, source, path, "profiles")):
        return None
    chain = [layer.source.file for layer in reversed(layers)]
    real = [os.path.realpath(name) for name in chain]
    if os.path.realpath(file) in real:
        circle = " extends ".join([*chain[real.index(os.path.realpath(file)) :], file])
        message = f"a profile cannot extend itself: {circle}"
        source.report("cycle", path, message, "Remove one 'extends' to break the cycle.")
        return None
    return reader.open(file)


def _layer(source: Source) -> Layer:
    written = source.root.plain()
    if isinstance(written.get("pack"), str):
        hint = "Name it with --policy, or under 'policies' in a profile."
        source.report("wrong-file", ("pack",), "this is a pack, not a profile", hint, key=True)
        written = {}
    if written.get("policies", ()) is None:
        loaded = "inherited" if "extends" in written else "default"
        message = f"'policies' lists nothing, so the {loaded} packs are loaded"
        hint = "For no packs at all, write policies: []."
        source.report("empty", ("policies",), message, hint, key=True, warning=True)
    if "extends" in written and _extends_elsewhere(source, written["extends"]):
        del written["extends"]
    # These are checked once it is known that no pack binds them.
    schema = validation.language()["profile"].keys() - {"override", "disable", "clock"}
    ours = {key: value for key, value in written.items() if key in schema}
    listed = ours.get("policies")
    if isinstance(listed, list):
        ours["policies"] = ["pack" if is_pack(item) else item for item in listed]
    elif any(nearest(key, validation.language()["change"]) for key in mapping(listed)):
        ours["policies"] = []  # Checked as a change to the list, when that is read.
    return Layer(source, written, validation.check_part(source, (), ours, "profile"))


def _extends_elsewhere(source: Source, base: object) -> bool:
    if isinstance(base, str) and os.path.isfile(locate(base, source.folder, "profiles")):
        return False
    shipped = paths.shipped_files("profiles")
    return not isinstance(base, dict) and passes_over(source, "extends", [base], shipped)
