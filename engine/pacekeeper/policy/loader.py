"""From a profile and its packs to a compiled `Policy`, which is plain data."""

import hashlib
import os
from collections.abc import Iterable, Mapping

from pacekeeper import paths
from pacekeeper.errors import InputError, PolicyError
from pacekeeper.model.policy import Pack, Policy, Table, Value
from pacekeeper.policy import engine_tables
from pacekeeper.policy.edits import read_edits
from pacekeeper.policy.languages import LanguageFiles, Translations
from pacekeeper.policy.layers import Reference, find, is_pack, locate, suggest_file
from pacekeeper.policy.overriding import compile_changed
from pacekeeper.policy.pack import compile_pack
from pacekeeper.policy.profile import Listed, Profile
from pacekeeper.policy.profile_keys import check_keys
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.source import Reader, Source, by_place
from pacekeeper.policy.values import describe, type_of
from pacekeeper.text.data import mapping


def compile_policy(
    profile: Reference = "default",
    policies: Iterable[Reference] | Reference | None = None,
    params: Mapping[str, object] | None = None,
    extra: Iterable[str] = (),
    unsaved: Mapping[str, bytes] | None = None,
) -> Policy:
    """Compile a profile and its packs, or raise a PolicyError with every fault in them.

    `extra` names shipped packs to add, unless a pack of that name is loaded. `unsaved` holds text
    to read in place of files, by their real paths.
    """
    references = _check_arguments(profile, policies, params)
    reader = Reader(unsaved)
    chosen = Profile(reader, profile, params or {})
    shipped = _Shipped()
    sources, all_opened = _open_packs(reader, chosen, references, extra)
    constants: dict[str, Value | Table] = {}
    outlines = shipped.outlines | {_name(source): source.data for source in sources}
    declared = {name: mapping(outline.get("params")) for name, outline in outlines.items()}
    bound = {name: declared[name] | _bound(outline) for name, outline in outlines.items()}
    is_whole = all_opened and chosen.is_whole
    edits = read_edits(chosen, outlines, strict=is_whole and policies is None)
    clock = chosen.read_clock()

    languages = LanguageFiles(reader, _find_languages(reader, chosen))
    constants[engine_tables.LANGUAGES] = languages.describe()

    # All that a pack depends on, besides its own text, its tables and the values that it is given.
    shared = repr((shipped.digests, [reader.digests[os.path.abspath(f)] for f in languages.files]))

    def build(source: Source) -> Pack:
        name = _name(source)
        translations = Translations(languages, name, shipped.outlines.get(name, {}))

        def compile_source(own: Source) -> Pack:
            given = chosen.find_overrides(name, own.data)
            values = repr({path: [one[:3] for one in listed] for path, listed in given.items()})
            pack, added = reader.remember(
                (own.root, own.file, os.path.abspath(own.file), values, shared),
                lambda: compile_pack(own, given, shipped.events, translations),
            )
            constants.update(added)
            return pack

        pack = compile_changed(source, edits.get(name, []), translations, compile_source)
        translations.check_names(pack)
        return pack

    packs = list(map(build, sources))
    _check_session(sources, shipped)
    engine_tables.add(packs, constants, reader)
    languages.extend_tables(constants)

    if is_whole:
        chosen.check_params(declared, strict=policies is None)
        chosen.check_loaded(map(_name, sources), shipped.outlines)
        for layer in chosen.layers:
            check_keys(layer, bound)
        if policies is None:
            chosen.check_inputs(_inputs(outlines))

    diagnostics = by_place(reader.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise PolicyError(diagnostics, [*reader.digests, *reader.missing])
    return {
        "profile": chosen.file,
        "clock": clock,
        "packs": packs,
        "constants": constants,
        "files": shipped.digests | reader.digests,
        "hash": _hash(reader, packs),
        "idle_inputs": sorted(_inputs(shipped.outlines)),
        "idle_events": sorted(shipped.events),
        "writer": chosen.writer,
        "warnings": [diagnostic.as_dict() for diagnostic in diagnostics],
    }


def _check_arguments(profile: object, policies: object, params: object) -> list[Reference] | None:
    """The packs as a list, once every argument is known to be of the right kind."""
    _reference(profile)
    references: list[Reference] | None = None
    if isinstance(policies, Iterable) and not isinstance(policies, str) and not is_pack(policies):
        references = [_reference(policy) for policy in policies]
    elif policies is not None:
        references = [_reference(policies)]
    if params is not None and not isinstance(params, Mapping):
        raise InputError(f"params must be a dict by pack, not {describe(params)}")
    return references


def _reference(given: object) -> Reference:
    if not isinstance(given, str | os.PathLike | Mapping):
        raise InputError(f"a profile or pack is a name, a path or a mapping, not {describe(given)}")
    return given


class _Shipped:
    """The outlines of all shipped packs, loaded or not."""

    def __init__(self) -> None:
        own = Reader()  # A fault in a pack that is not loaded stops nobody.
        opened = {name: own.open(file) for name, file in paths.shipped_files("policies").items()}
        self.outlines = {name: source.data for name, source in opened.items() if source}
        self.digests = own.digests
        declared = (outline.get("events") or () for outline in self.outlines.values())
        self.events = {"prompt", "reply"}.union(*declared)


def _find_languages(reader: Reader, profile: Profile) -> list[str]:
    """List the language files that the profile, and those that it extends, name."""
    named = [
        find(reader, layer.source, ("languages", index), os.path.join("policies", "languages"))
        for layer in profile.layers
        for index in range(len(layer.data.get("languages", ())))
    ]
    return list(filter(None, named))


def _open_packs(
    reader: Reader, profile: Profile, policies: list[Reference] | None, extra: Iterable[str]
) -> tuple[list[Source], bool]:
    """The packs, the session pack first, and whether each of them could be read."""
    if policies is None:
        opened = [_open_listed(reader, listed) for listed in profile.policies]
    else:
        opened = [_open_given(reader, given, index) for index, given in enumerate(policies)]
    sources: dict[str, Source] = {}
    for source in filter(None, opened):
        first = sources.setdefault(_name(source) or source.file, source)
        if _identity(first) != _identity(source):
            message = f"a pack named '{_name(source)}' is already loaded, from {first.file}"
            source.report("bad-name", ("pack",), message, "Load only one, or rename this one.")
    for name in (SESSION, *extra):
        if name not in sources and (added := _open_given(reader, name, 0)):
            sources[name] = added
    return sorted(sources.values(), key=lambda source: _name(source) != SESSION), all(opened)


def _open_listed(reader: Reader, listed: Listed) -> Source | None:
    if listed.source is None:
        return reader.open(listed.file)
    if isinstance(listed.source.node(listed.path).value, dict):
        return listed.source.part(listed.path)
    file = find(reader, listed.source, listed.path, "policies")
    return reader.open(file) if file else None


def _open_given(reader: Reader, given: Reference, index: int) -> Source | None:
    if isinstance(given, Mapping):
        return reader.adopt(f"<policies[{index}]>", given)
    name = os.fspath(given)
    file = locate(name, "", "policies")
    if os.path.isfile(file):
        return reader.open(file)
    if file:
        reader.fail("unreadable", name, "no such file")
    else:
        hint = suggest_file(name, "", "policies")
        reader.fail("unreadable", name, f"no shipped pack is '{name}'", hint)
    return None


def _identity(source: Source) -> tuple[object, ...]:
    return os.path.abspath(source.file), source.root.line, source.root.column, source.root.where


def _name(source: Source) -> str:
    node = source.root.value.get("pack")
    return str(node.raw) if node else ""


def _check_session(sources: list[Source], shipped: _Shipped) -> None:
    """The clock reads the session pack, so a user's copy must keep its names and their types."""

    def kind(written: object) -> str:
        return type_of(written.get("default") if isinstance(written, dict) else written)

    outline = sources[0].root.plain()
    if "protects" not in outline:
        message = "the session pack needs 'protects', as it is shipped: safety is always on"
        sources[0].report("missing-key", ("pack",), message, key=True)
    for section in ("params", "inputs", "vars", "tables"):
        for name, written in shipped.outlines[SESSION][section].items():
            own = mapping(outline.get(section))
            if name not in own or (section != "tables" and kind(own[name]) != kind(written)):
                message = f"the session pack needs '{name}' under '{section}', as it is shipped"
                sources[0].report("missing-key", (section,), message, key=True)


def _bound(outline: Mapping[str, object]) -> dict[str, object]:
    """The tables whose rows are in the profile."""
    listed = mapping(outline.get("tables"))
    return {name: table for name, table in listed.items() if "profile" in mapping(table)}


def _inputs(outlines: Mapping[str, Mapping[str, object]]) -> set[str]:
    return {name for outline in outlines.values() for name in mapping(outline.get("inputs"))}


def _hash(reader: Reader, packs: list[Pack]) -> str:
    values = [[param["value"] for param in pack["params"].values()] for pack in packs]
    described = repr((list(reader.digests.values()), values, *reader.adopted))
    return hashlib.sha256(described.encode()).hexdigest()[:16]
