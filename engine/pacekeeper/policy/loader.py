"""From a profile and its packs to a compiled `Policy`, which is plain data."""

import hashlib
import os
from collections.abc import Iterable, Mapping

from pacekeeper import paths
from pacekeeper.errors import InputError, PolicyError
from pacekeeper.model.policy import Pack, Policy, Table, Value
from pacekeeper.policy import languages, profile_keys
from pacekeeper.policy.engine_tables import LANGUAGES
from pacekeeper.policy.layers import Reference, find, is_pack, locate, suggest_file
from pacekeeper.policy.overrides import compile_edited, read_edits
from pacekeeper.policy.pack import compile_pack
from pacekeeper.policy.profile import Profile
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.source import Reader, Source, by_place
from pacekeeper.policy.validation import Checked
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
    reader, apart = Reader(unsaved), Reader()  # A fault in a pack that is not loaded stops nobody.
    chosen, shipped = Profile(reader, profile, params or {}), read_shipped_packs(apart)
    events = {"prompt", "reply"}.union(*(one.get("events") or () for one in shipped.values()))
    sources, all_opened = _open_packs(reader, chosen, references, extra)
    known = shipped | {_read_name(source): source.data for source in sources}
    is_whole = all_opened and chosen.is_whole
    choosing = chosen.choosing if is_whole and policies is None else []
    edits = [e for one in chosen.layers for e in read_edits(one, known, strict=one in choosing)]
    files = languages.load(reader, chosen.layers)
    constants: dict[str, Value | Table] = {LANGUAGES: languages.describe(files)}
    # All that a pack depends on, besides its own text, its tables and the values that it is given.
    shared = repr((apart.digests, [reader.digests[os.path.abspath(file)] for file in files]))

    def build(source: Source) -> Pack:
        name = _read_name(source)
        translations = languages.Translations(reader, files, name, shipped.get(name, {}))

        def compile_source(own: Source) -> Pack:
            given = chosen.find_values(name, own.data)
            values = repr({path: [one[:3] for one in listed] for path, listed in given.items()})
            key = (own.root, own.file, os.path.abspath(own.file), values, shared)
            pack, new = reader.remember(key, lambda: compile_pack(own, given, events, translations))
            constants.update(new | constants)  # Of two keyword tables, the first pack's counts.
            return pack

        if own_edits := [edit for edit in edits if edit.pack == name]:
            return compile_edited(source, own_edits, translations, compile_source)
        return compile_source(source)

    packs = list(map(build, sources))
    _check_session(sources[0], shipped[SESSION])
    languages.extend_tables(files, constants)
    if is_whole:
        profile_keys.check(chosen, known, list(map(_read_name, sources)), strict=policies is None)

    diagnostics = by_place(reader.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise PolicyError(diagnostics, [*reader.digests, *reader.missing])
    values = [[param["value"] for param in pack["params"].values()] for pack in packs]
    described = repr((list(reader.digests.values()), values, *reader.adopted))
    return {
        "profile": chosen.file,
        "clock": chosen.clock,
        "packs": packs,
        "constants": constants,
        "files": apart.digests | reader.digests,
        "hash": hashlib.sha256(described.encode()).hexdigest()[:16],
        "idle_inputs": sorted(profile_keys.list_names(shipped, "inputs")),
        "idle_events": sorted(events),
        "writer": chosen.writer,
        "warnings": [diagnostic.as_dict() for diagnostic in diagnostics],
    }


def read_shipped_packs(reader: Reader) -> dict[str, Checked]:
    """Give every shipped pack by name, as it is written."""
    opened = {name: reader.open(file) for name, file in paths.shipped_files("policies").items()}
    return {name: source.data for name, source in opened.items() if source}


def _check_arguments(profile: object, policies: object, params: object) -> list[Reference] | None:
    """Give the packs as a list, once every argument is known to be of the right kind."""
    _check_reference(profile)
    if not isinstance(params, Mapping | None):
        raise InputError(f"params must be a dict by pack, not {describe(params)}")
    if isinstance(policies, Iterable) and not isinstance(policies, str) and not is_pack(policies):
        return list(map(_check_reference, policies))
    return None if policies is None else [_check_reference(policies)]


def _check_reference(given: object) -> Reference:
    if not isinstance(given, str | os.PathLike | Mapping):
        raise InputError(f"a profile or pack is a name, a path or a mapping, not {describe(given)}")
    return given


def _open_packs(
    reader: Reader, profile: Profile, policies: list[Reference] | None, extra: Iterable[str]
) -> tuple[list[Source], bool]:
    """Give the packs, the session pack first, and whether each of them could be read."""
    if policies is None:
        opened = list(map(_open_listed, profile.policies))
    else:
        opened = [_open_given(reader, given, index) for index, given in enumerate(policies)]
    sources: dict[str, Source] = {}
    for source in filter(None, opened):
        first = sources.setdefault(_read_name(source) or source.file, source)
        if _identify(first) != _identify(source):
            message = f"a pack named '{_read_name(source)}' is already loaded, from {first.file}"
            source.report("bad-name", ("pack",), message, "Load only one, or rename this one.")
    for name in (SESSION, *extra):
        if name not in sources and (added := _open_given(reader, name, 0)):
            sources[name] = added
    return sorted(sources.values(), key=lambda source: _read_name(source) != SESSION), all(opened)


def _open_listed(listed: Source) -> Source | None:
    if is_pack(listed.data):
        return listed
    return listed.reader.open(file) if (file := find(listed, "policies")) else None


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


def _identify(source: Source) -> tuple[object, ...]:
    return os.path.abspath(source.file), source.root.line, source.root.column, source.root.where


def _read_name(source: Source) -> str:
    return source.node(("pack",)).raw if "pack" in source.data else ""


def _check_session(source: Source, shipped: Checked) -> None:
    """Check that a copy of the session pack keeps the names and types that the clock reads."""

    def kind(written: object) -> str:
        return type_of(written.get("default") if isinstance(written, dict) else written)

    if "protects" not in source.data:
        message = "the session pack needs 'protects', as it is shipped: safety is always on"
        source.report("missing-key", ("pack",), message, key=True)
    for section in ("params", "inputs", "vars", "tables"):
        own = mapping(source.data.get(section))
        for name, written in shipped[section].items():
            if name not in own or (section != "tables" and kind(own[name]) != kind(written)):
                message = f"the session pack needs '{name}' under '{section}', as it is shipped"
                source.report("missing-key", (section,), message, key=True)
