"""What a profile's `override` and `disable` ask for, as a list of edits for each pack."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pacekeeper.errors import suggest
from pacekeeper.policy import validation
from pacekeeper.policy.layers import Layer, list_change
from pacekeeper.policy.profile import Profile
from pacekeeper.policy.sharing import passes_over
from pacekeeper.policy.source import Path, Source
from pacekeeper.text.data import mapping

DISABLE, ENABLE = "disable", "enable"
CONDITIONS = ("enabled", "protects")  # The keys of a pack that hold one condition.

# Sections of a pack that are changed in another way.
_ELSEWHERE = {
    "params": "Set these under the profile's own 'params'.",
    "inputs": "Set these under the profile's own 'inputs'.",
    "machine": "Put a transition under 'rules', by its id.",
    "transitions": "Put a transition under 'rules', by its id.",
}


@dataclass(frozen=True)
class Edit:
    pack: str
    section: str  # Of the pack; or DISABLE or ENABLE.
    name: str  # Empty for the whole pack.
    source: Source
    path: Path

    @property
    def pack_path(self) -> Path:
        """Where the profile names the pack."""
        return self.path[:2] if self.path[0] == "override" else self.path


def read_edits(profile: Profile, known: Collection[str], *, strict: bool) -> dict[str, list[Edit]]:
    """The edits by pack, weakest first.

    Args:
        known: Every pack that is shipped or loaded.
        strict: Whether to name any other pack is a fault.
    """
    edits: dict[str, list[Edit]] = {}
    for layer in profile.layers:
        found: list[Edit] = []
        for key, read in (("override", _overrides), ("disable", _switches)):
            packs = _packs_named(layer.written.get(key))
            if not (packs and passes_over(layer.source, key, packs, known)):
                found += read(layer)
        for edit in found:
            edits.setdefault(edit.pack, []).append(edit)
            if strict and edit.pack not in known and layer in profile.choosing:
                message, hint = f"no pack is named '{edit.pack}'", suggest(edit.pack, known)
                if edit.path[0] == "disable" and not edit.name and "Did you" not in hint:
                    hint = f"Write a rule with its pack, as PACK.{edit.pack}."
                layer.source.report("unknown-name", edit.pack_path, message, hint, key=True)
    return edits


def _packs_named(written: object) -> list[str]:
    """What stands where a pack's name may, in whatever shape the section has."""
    if isinstance(written, dict):
        return [*map(str, written), *_packs_named([*written.values()])]
    if isinstance(written, list):
        return [name for item in written for name in _packs_named(item)]
    return [] if written is None else [str(written).partition(".")[0]]


def _overrides(layer: Layer) -> Iterator[Edit]:
    source, given = layer.source, {"override": layer.written.get("override")}
    checked = validation.check_part(source, (), given, "profile")
    for pack, written in mapping(checked.get("override")).items():
        path, sections = ("override", pack), dict(mapping(written))
        for section in sections.keys() & _ELSEWHERE:
            message = f"an override has no '{section}'"
            source.report("unknown-key", (*path, section), message, _ELSEWHERE[section], key=True)
            del sections[section]
        for section, named in validation.check_part(source, path, sections, "override").items():
            if section in CONDITIONS:
                yield Edit(pack, section, "", source, (*path, section))
            for name in mapping(named):
                yield Edit(pack, section, name, source, (*path, section, name))


def _switches(layer: Layer) -> Iterator[Edit]:
    """A plain list adds here, so that disabling one more rule never brings another back."""
    if layer.written.get("disable") is None:
        return
    change = list_change(layer.source, ("disable",))
    for section, paths in ((ENABLE, change.remove), (DISABLE, change.add)):
        for path in paths:
            pack, _, name = layer.source.node(path).raw.partition(".")
            if pack:
                yield Edit(pack, section, name, layer.source, path)
            else:
                layer.source.report("wrong-type", path, "this must name a rule, as pack.id")
