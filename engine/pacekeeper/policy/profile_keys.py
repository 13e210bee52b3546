"""Reporting what a profile says to nothing: keys, packs, params and inputs that nobody has."""

from collections.abc import Collection, Mapping

from pacekeeper.errors import nearest, suggest
from pacekeeper.policy import validation
from pacekeeper.policy.layers import Layer
from pacekeeper.policy.profile import Profile
from pacekeeper.policy.source import Path
from pacekeeper.text.data import mapping

Outlines = Mapping[str, Mapping[str, object]]  # Packs by name, as they are written.


def list_names(packs: Outlines, section: str) -> set[str]:
    return {name for outline in packs.values() for name in mapping(outline.get(section))}


def list_bound_keys(packs: Outlines) -> dict[str, set[str]]:
    """Give the keys that the packs bind their params and tables to, by the profile's section."""
    read: dict[str, set[str]] = {}
    for written in (one for outline in packs.values() for one in _list_settings(outline).values()):
        if isinstance(binding := mapping(written).get("profile"), str):
            section, _, rest = binding.partition(".")
            read.setdefault(section, set()).update([rest.partition(".")[0]] if rest else [])
    return read


def check(profile: Profile, packs: Outlines, loaded: Collection[str], *, strict: bool) -> None:
    """Check every layer. `strict` is off if the caller has swapped the profile's packs."""
    for layer in (*profile.layers, profile.caller):
        is_strict = strict and layer in profile.choosing
        for pack, given in mapping(layer.data.get("params")).items():
            for name in mapping(given):
                if pack in packs:
                    _check_param(layer, pack, name, mapping(packs[pack].get("params")))
                elif is_strict or layer is profile.caller:
                    message, hint = f"no pack is named '{pack}'", suggest(pack, packs)
                    layer.source.report("unknown-name", ("params", pack), message, hint, key=True)
                if layer is profile.caller and pack in packs and pack not in loaded:
                    message = f"{pack}.{name} has no effect, since the pack '{pack}' is not loaded"
                    layer.source.report("not-loaded", (), message, warning=True)
        _check_keys(layer, packs)
        known = list_names(packs, "inputs")
        for name in mapping(layer.data.get("inputs")).keys() - known if is_strict else ():
            message, hint = f"no pack has an input '{name}'", suggest(name, known)
            layer.source.report("unknown-name", ("inputs", name), message, hint, key=True)


def _list_settings(outline: Mapping[str, object]) -> dict[str, object]:
    """Give a pack's params, and those of its tables whose rows are in the profile."""
    tables = mapping(outline.get("tables")).items()
    return mapping(outline.get("params")) | {n: t for n, t in tables if "profile" in mapping(t)}


def _check_param(layer: Layer, pack: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        message, hint = f"the pack '{pack}' has no param '{name}'", suggest(name, known)
        layer.source.report("unknown-name", ("params", pack, name), message, hint, key=True)


def _check_keys(layer: Layer, packs: Outlines) -> None:
    """Warn of keys that nothing reads, unless they may well be for another tool."""
    layout = validation.profile_layout()
    read, shared = list_bound_keys(packs), layout["shared_sections"]
    sections = {*validation.language()["profile"], *layout["other_sections"], *read, *shared}
    for section, content in layer.written.items():
        if section not in sections:
            _warn(layer, (section,), _find_home(section, read, packs) or suggest(section, sections))
        elif read.get(section) and not isinstance(content, dict | None):
            _warn(layer, (section,), f"It takes the keys {', '.join(sorted(read[section]))}.")
        for key in mapping(content).keys() - read[section] if read.get(section) else ():
            if section not in shared or nearest(key, read[section], 0.8):
                _warn(layer, (section, key), suggest(key, read[section]))
            elif owners := [pack for pack in packs if key in _list_settings(packs[pack])]:
                hint = f"Write it as params: {{{owners[0]}: {{{key}: ...}}}}."
                _warn(layer, (section, key), hint)


def _find_home(key: str, read: dict[str, set[str]], packs: Outlines) -> str:
    """Say where a key at the top of a profile belongs, if that is known."""
    if homes := [section for section in read if key in read[section]]:
        return f"Did you mean it under '{homes[0]}'?"
    if meant := validation.profile_layout()["mistaken_keys"].get(key):
        return f"Did you mean '{meant}'?"
    if key in packs:
        return f"Put a pack's settings under 'params', as params: {{{key}: ...}}."
    if key in validation.language()["override"]:
        return f"To change a pack's, write override: {{PACK: {{{key}: ...}}}}."
    return ""


def _warn(layer: Layer, path: Path, hint: str) -> None:
    message = f"nothing reads '{'.'.join(map(str, path))}'"
    # A key of ours in other letter case is surely meant for us, so it must not be skipped.
    ours = f"Did you mean '{str(path[-1]).lower()}'?" == hint
    layer.source.report("unread-key", path, message, hint, key=True, warning=not ours)
