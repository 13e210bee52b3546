"""A profile: which packs to load, and the values that it and the caller give their params.

Whatever a layer says wins over all that the layers under it say.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pacekeeper.errors import Diagnostic, suggest
from pacekeeper.model.policy import WriterSettings
from pacekeeper.policy import validation
from pacekeeper.policy.layers import Layer, Reference, is_pack, list_change, locate, read_layers
from pacekeeper.policy.sharing import passes_over
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.strict_yaml import Node, YamlFault, from_data
from pacekeeper.text.data import mapping, nested

_CALLER = "params"  # Stands for a file in diagnostics about `params=` and `--set`.


class Override(NamedTuple):
    """A value that a profile or the caller gives to a param, an input or a table."""

    value: object
    text: str  # As it was written.
    origin: str  # Where it comes from, in words.
    source: Source
    path: Path


Overrides = dict[Path, list[Override]]  # By the path in a pack, weakest first.


@dataclass(frozen=True)
class Listed:
    """A pack under `policies`. One of the default packs has no source."""

    name: str  # As it is written, or the pack's own name if the whole pack is written there.
    source: Source | None = None
    path: Path = ()

    @property
    def file(self) -> str:
        return locate(self.name, self.source.folder if self.source else "", "policies")


class Profile:
    def __init__(self, reader: Reader, profile: Reference, params: Mapping[str, object]) -> None:
        self.reader = reader
        self.layers, self.is_whole = read_layers(reader, profile)
        self.file = self.layers[-1].source.file if self.layers else ""
        self.policies = [Listed(name) for name in validation.profile_layout()["default_policies"]]
        # The layers that chose the packs. Those under them may speak of packs that have gone.
        self.choosing = self.layers
        for index, layer in enumerate(self.layers):
            if "policies" in layer.data and self._list_packs(layer.source):
                self.choosing = self.layers[index:]
        self._callers: dict[tuple[str, str], list[Override]] = {}
        self._add_callers(params)

    def read_clock(self) -> Literal["person", "conversation"]:
        stated: validation.Checked = {}
        choices = validation.language()["profile"]["clock"]["allowed"]
        for layer in self.layers:
            if "clock" in layer.written:
                given = {"clock": layer.written["clock"]}
                if not passes_over(layer.source, "clock", given.values(), choices):
                    stated |= validation.check_part(layer.source, (), given, "profile")
        return "person" if stated.get("clock") == "person" else "conversation"

    @property
    def writer(self) -> WriterSettings | None:
        """One layer's whole `writer`, so that no layer's key is sent to another's URL."""
        stated = [layer.data.get("writer") for layer in self.layers if "writer" in layer.written]
        return stated[-1] if stated else None

    def find_overrides(self, pack: str, outline: Mapping[str, object]) -> Overrides:
        """Gather the values given for a pack's params, inputs and tables."""
        found: Overrides = {}
        for section in ("params", "inputs", "tables"):
            for name, written in mapping(outline.get(section)).items():
                bound = mapping(written).get("profile")
                places = [tuple(str(bound).split("."))] if bound else []
                if section != "tables":
                    places.append((section, pack, name) if section == "params" else (section, name))
                given = [self.at(layer, place) for layer in self.layers for place in places]
                given += [self._callers.get((pack, name), [])] if section == "params" else []
                found[section, name] = [override for several in given for override in several]
        return found

    def at(self, layer: Layer, path: tuple[str, ...]) -> list[Override]:
        """Give the value that a layer has at a path, if it has one. A param's may be empty."""
        parent, source = mapping(nested(layer.written, *path[:-1])), layer.source
        if path[-1] not in parent or (parent[path[-1]] is None and path[0] != "params"):
            return []
        origin = f"profile, {source.place(path)}"
        return [Override(parent[path[-1]], source.node(path).raw, origin, source, path)]

    def check_params(self, packs: Mapping[str, Iterable[str]], *, strict: bool) -> None:
        """Report values for params that no pack has. `strict` is off if packs were swapped."""
        given = [
            (key, one, strict and layer in self.choosing)
            for layer in self.layers
            for key, one in self._params(layer)
        ]
        given += [(key, one, True) for key, several in self._callers.items() for one in several]
        for (pack, name), override, needs_pack in given:
            if pack in packs and name not in packs[pack]:
                message = f"the pack '{pack}' has no param '{name}'"
                hint = suggest(name, packs[pack])
                override.source.report("unknown-name", override.path, message, hint, key=True)
            elif pack not in packs and needs_pack:
                message, hint = f"no pack is named '{pack}'", suggest(pack, packs)
                override.source.report("unknown-name", override.path[:-1], message, hint, key=True)

    def check_loaded(self, loaded: Iterable[str], shipped: Iterable[str]) -> None:
        """Warn of a caller's value that has no effect, since its pack is not loaded."""
        idle = set(shipped).difference(loaded)
        for pack, name in self._callers:
            if pack in idle:
                message = f"{pack}.{name} has no effect, since the pack '{pack}' is not loaded"
                self.reader.diagnostics.append(
                    Diagnostic("not-loaded", message, _CALLER, severity="warning")
                )

    def check_inputs(self, known: set[str]) -> None:
        for layer in self.choosing:
            for name in mapping(layer.data.get("inputs")).keys() - known:
                message, hint = f"no pack has an input '{name}'", suggest(name, known)
                layer.source.report("unknown-name", ("inputs", name), message, hint, key=True)

    def _params(self, layer: Layer) -> list[tuple[tuple[str, str], Override]]:
        return [
            ((pack, name), self.at(layer, ("params", pack, name))[0])
            for pack, given in mapping(layer.data.get("params")).items()
            for name in mapping(given)
        ]

    def _list_packs(self, source: Source) -> bool:
        """Apply one layer's `policies`. True if that may have dropped a pack."""
        change = list_change(source, ("policies",))
        kept = [] if change.replaces else self.policies
        for path in change.remove:
            gone = Listed(source.node(path).raw, source)
            left = [one for one in kept if (one.file or one.name) != (gone.file or gone.name)]
            if len(left) == len(kept) and self.is_whole:
                hint = suggest(gone.name, (one.name for one in kept))
                source.report("unknown-name", path, f"'{gone.name}' is not in the list", hint)
            kept = left
        for path in change.add:
            node = source.node(path)
            if is_pack(node.plain()):
                kept.append(Listed(str(node.plain().get("pack")), source, path))
            elif node.raw:
                kept.append(Listed(node.raw, source, path))
            else:
                source.report("wrong-type", path, "this must be the name or the path of a pack")
        self.policies = kept
        return change.replaces or bool(change.remove)

    def _add_callers(self, params: Mapping[str, object]) -> None:
        source = Source(_CALLER, "", Node({}, 0, 0), self.reader)
        for key, given in params.items():
            pack, dot, name = str(key).partition(".")
            by_name = {name: given} if dot else given
            if not isinstance(by_name, Mapping):
                hint = 'Write {"pack": {"param": value}}, or pack.param=value on the command line.'
                self.reader.fail("wrong-type", _CALLER, f"'{key}' does not name its pack", hint)
                continue
            for param, value in by_name.items():
                try:
                    plain = from_data(value).plain()
                except YamlFault as fault:
                    source.report("bad-value", (), f"{pack}.{param}: {fault}")
                    continue
                override = Override(plain, "", "set by the caller", source, ())
                self._callers.setdefault((pack, str(param)), []).append(override)
