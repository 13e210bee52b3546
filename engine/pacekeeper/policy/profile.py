"""A profile: which packs to load, and the values that it and the caller give their params.

Whatever a layer says wins over all that the layers under it say.
"""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Whose, WriterSettings
from pacekeeper.policy import validation
from pacekeeper.policy.layers import Layer, Reference, is_pack, locate, read_change, read_layers
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.strict_yaml import Node, YamlFault, from_data
from pacekeeper.text.data import mapping, nested


class Given(NamedTuple):
    """A value that a profile or the caller gives to a param, an input or a table."""

    value: object
    text: str  # As it was written.
    origin: str  # Where it comes from, in words.
    source: Source
    path: Path


Values = dict[Path, list[Given]]  # By the path in a pack, weakest first.


class Profile:
    def __init__(self, reader: Reader, profile: Reference, params: Mapping[str, object]) -> None:
        self.layers, self.is_whole = read_layers(reader, profile)
        self.file = self.layers[-1].source.file if self.layers else ""
        self.caller = _read_params(reader, params)
        defaults = from_data(validation.profile_layout()["default_policies"])
        self.policies = Source("", "", defaults, reader).items(())  # Each a name, or a whole pack.
        # The layers that chose the packs. Those under them may speak of packs that have gone.
        self.choosing = self.layers
        self.clock: Whose = "conversation"
        self.writer: WriterSettings | None = None
        for index, (source, written, data) in enumerate(self.layers):
            if "policies" in data and self._list_packs(source):
                self.choosing = self.layers[index:]
            self.clock = data.get("clock") or self.clock
            if "writer" in written:  # Whole, so that no layer's key is sent to another's URL.
                self.writer = data.get("writer")
                _check_url(source, mapping(self.writer).get("url"))

    def find_values(self, pack: str, outline: Mapping[str, object]) -> Values:
        """Gather the values given for a pack's params, inputs and tables."""
        found: Values = {}
        for section in ("params", "inputs", "tables"):
            for name, declared in mapping(outline.get(section)).items():
                bound = mapping(declared).get("profile")
                places = [tuple(str(bound).split("."))] if bound else []
                if bound and section == "params" and places[0][0] != pack:
                    places.append(("params", *places[0]))  # It may name another pack's param.
                if section != "tables":
                    places.append((section, pack, name) if section == "params" else (section, name))
                layers = (*self.layers, self.caller)
                given = (self._find_value(layer, place) for layer in layers for place in places)
                found[section, name] = list(filter(None, given))
        return found

    def _find_value(self, layer: Layer, path: tuple[str, ...]) -> Given | None:
        parent, source = mapping(nested(layer.written, *path[:-1])), layer.source
        # An empty key says nothing. Under `params` it is a value, and will be refused.
        if path[-1] not in parent or (parent[path[-1]] is None and path[0] != "params"):
            return None
        origin = "set by the caller" if layer is self.caller else f"profile, {source.place(path)}"
        return Given(parent[path[-1]], source.node(path).raw, origin, source, path)

    def _list_packs(self, source: Source) -> bool:
        """Apply one layer's `policies`, and say whether that may have dropped a pack."""
        add, remove = read_change(source.part(("policies",)))
        replaces = isinstance(source.data["policies"], list)
        kept = [] if replaces else self.policies
        for gone in remove:
            left = [one for one in kept if _identify(one) != _identify(gone)]
            if len(left) == len(kept) and self.is_whole:
                hint = suggest(gone.root.raw, map(_read_name, kept))
                gone.report("unknown-name", (), f"'{gone.root.raw}' is not in the list", hint)
            kept = left
        for item in add:
            if item.root.raw or is_pack(item.data):
                kept.append(item)
            else:
                item.report("wrong-type", (), "this must be the name or the path of a pack")
        inherited = set(map(_identify, self.policies)) if "extends" in source.data else set()
        if replaces and kept and inherited and inherited.isdisjoint(map(_identify, kept)):
            lost = ", ".join(map(_read_name, self.policies))
            message = f"this list replaces all of the inherited packs: {lost}"
            hint = "To keep those, write policies: {add: [...]}. To drop them, add remove: [...]."
            source.report("conflict", ("policies",), message, hint, key=True, warning=True)
        self.policies = kept
        return replaces or bool(remove)


def _read_name(listed: Source) -> str:
    return listed.root.raw or str(listed.data.get("pack"))


def _identify(listed: Source) -> str:
    return locate(_read_name(listed), listed.folder, "policies") or _read_name(listed)


def _read_params(reader: Reader, params: Mapping[str, object]) -> Layer:
    """Make a layer of `params=` or `--set`. "params" stands for its file in diagnostics."""
    source = Source("params", "", Node({}, 0, 0), reader)
    packs: dict[str, dict[str, object]] = {}
    for key, given in params.items():
        pack, dot, name = str(key).partition(".")
        by_name = {name: given} if dot else given
        if not isinstance(by_name, Mapping):
            hint = 'Write {"pack": {"param": value}}, or pack.param=value on the command line.'
            source.report("wrong-type", (), f"'{key}' does not name its pack", hint)
            continue
        for param, value in by_name.items():
            try:
                packs.setdefault(pack, {})[str(param)] = from_data(value).plain()
            except YamlFault as fault:
                source.report("bad-value", (), f"{pack}.{param}: {fault}")
    return Layer(source, {"params": packs}, {"params": packs})


def _check_url(source: Source, url: object) -> None:
    """Refuse a writer's address that could not be reached as it is written."""
    try:
        parts = urlsplit(url if isinstance(url, str) else "")
        if parts.port == 0 or parts.username is not None:
            raise ValueError("it has a login, or the port 0")
    except ValueError as error:
        hint = "Write it as http://127.0.0.1:8080/v1, and name a key's variable in 'key_env'."
        source.report("bad-value", ("writer", "url"), f"this URL cannot be used: {error}", hint)
