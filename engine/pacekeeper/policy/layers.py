"""The files of a profile: the one that was named, and the chain of those that it extends."""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from pacekeeper import limits, paths
from pacekeeper.errors import nearest, suggest
from pacekeeper.policy import validation
from pacekeeper.policy.source import Reader, Source
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping

Reference = str | os.PathLike[str] | Mapping[str, object]


class Layer(NamedTuple):
    source: Source
    written: dict[str, object]  # With the keys that packs bind, and those of other tools.
    data: Checked  # The language's own keys that are fit to use, but for `override` and `disable`.


def read_layers(reader: Reader, profile: Reference) -> tuple[list[Layer], bool]:
    """Give the layers, weakest first, and whether all of them could be read."""
    layers: list[Layer] = []
    source = _open_named(reader, profile)
    while source:
        layers.insert(0, _read_layer(source))
        if "extends" not in layers[0].written:
            return layers, True
        source = _open_extended(layers) if "extends" in layers[0].data else None
    return layers, False


def read_change(source: Source) -> tuple[list[Source], list[Source]]:
    """Give the items to add and to remove, of a plain list or of {add: [...], remove: [...]}."""
    written = source.root.plain()
    if isinstance(written, dict):
        change = validation.check_part(source, (), written, "change")
        add, remove = (source.items((k,)) if k in change else [] for k in ("add", "remove"))
        return add, remove
    if not isinstance(written, list):
        hint = "Write [one, two], or {add: [...], remove: [...]} to change the list that is there."
        source.report("wrong-type", (), f"'{source.label.raw}' must be a list", hint)
    return source.items(()), []


def is_pack(written: object) -> bool:
    """Tell an item under `policies` that is a pack itself from the name of one."""
    return isinstance(written, Mapping) and not {"pack", "version", "rules"}.isdisjoint(written)


def leave_to_other_tool(
    source: Source, key: str, named: Iterable[object], ours: Collection[str]
) -> bool:
    """Say whether a key is left to another tool that reads the profile too. If so, warn.

    It is if the file has sections of another tool, and nothing `named` is near a name of `ours`.
    """
    sections = {*validation.language()["profile"], *paths.shipped_files("policies")}
    sections.update(validation.profile_layout()["shared_sections"])
    words = (word for word in named if isinstance(word, str))
    if sections.issuperset(source.data) or any(nearest(word, ours) for word in words):
        return False
    message = f"'{key}' names nothing of Pacekeeper's, so it is left to another tool"
    source.report("unread-key", (key,), message, suggest("", ours), key=True, warning=True)
    return True


def locate(reference: str, folder: str, kind: str) -> str:
    """Give the file of a shipped pack or profile, or a path from `folder`, or else ""."""
    file = os.path.normpath(os.path.join(folder, os.path.expanduser(reference.replace("\0", "?"))))
    if shipped := paths.shipped_files(kind).get(reference.lower()):
        return shipped
    looks_like_path = "." in reference or os.sep in reference
    return file if looks_like_path or os.path.isfile(file) else ""


def suggest_file(reference: str, folder: str, kind: str) -> str:
    """Give a hint for a name that `locate` does not know."""
    for ending in (".yaml", ".yml"):
        if os.path.isfile(os.path.join(folder, reference + ending)):
            return f"Did you mean '{reference}{ending}'?"
    return suggest(reference, paths.shipped_files(kind))


def find(named: Source, kind: str) -> str:
    """Give the file that a part of a profile names, or "" once its absence has been reported."""
    reference = named.root.raw
    file = locate(reference, named.folder, kind)
    if os.path.isfile(file):
        return file
    if file:
        named.reader.missing.append(os.path.abspath(file))
        message, hint = f"there is no file {file}", "A path starts from this file's folder."
    else:
        noun = {"policies": "pack", "profiles": "profile"}.get(kind, "language")
        message = f"no shipped {noun} is '{reference}'"
        hint = suggest_file(reference, named.folder, kind)
        if kind == "profiles" and reference in paths.shipped_files("policies"):
            hint = "That is a pack. List it under 'policies'."
    named.report("unknown-name", (), message, hint)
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


def _open_extended(layers: list[Layer]) -> Source | None:
    base = layers[0].source.part(("extends",))
    if len(layers) >= limits.PROFILE_CHAIN:
        base.report("too-deep", (), f"more than {limits.PROFILE_CHAIN} profiles extend one another")
        return None
    if isinstance(base.root.value, dict):
        return base
    if not (file := find(base, "profiles")):
        return None
    chain = [layer.source.file for layer in reversed(layers)]
    real = [os.path.realpath(name) for name in chain]
    if os.path.realpath(file) in real:
        circle = " extends ".join([*chain[real.index(os.path.realpath(file)) :], file])
        message = f"a profile cannot extend itself: {circle}"
        base.report("cycle", (), message, "Remove one 'extends' to break the cycle.")
        return None
    return base.reader.open(file)


def _read_layer(source: Source) -> Layer:
    written, schema = source.root.plain(), validation.language()["profile"]
    if isinstance(written.get("pack"), str):
        hint = "Name it with --policy, or under 'policies' in a profile."
        source.report("wrong-file", ("pack",), "this is a pack, not a profile", hint, key=True)
        written = {}
    if written.get("policies", ()) is None:
        loaded = "inherited" if "extends" in written else "default"
        message = f"'policies' lists nothing, so the {loaded} packs are loaded"
        hint = "For no packs at all, write policies: []."
        source.report("empty", ("policies",), message, hint, key=True, warning=True)
    doubtful = {"clock": schema["clock"]["allowed"]}
    base = written.get("extends")
    if not (isinstance(base, dict) or os.path.isfile(locate(str(base), source.folder, "profiles"))):
        doubtful["extends"] = paths.shipped_files("profiles")
    for key, names in doubtful.items():
        if key in written and leave_to_other_tool(source, key, [written[key]], names):
            del written[key]
    ours = {k: v for k, v in written.items() if k in schema and k not in ("override", "disable")}
    listed = ours.get("policies")
    if isinstance(listed, list):
        ours["policies"] = ["pack" if is_pack(item) else item for item in listed]
    elif any(nearest(key, validation.language()["change"]) for key in mapping(listed)):
        ours["policies"] = []  # Checked as a change to the list, when that is read.
    return Layer(source, written, validation.check_part(source, (), ours, "profile"))
