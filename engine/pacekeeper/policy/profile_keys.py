"""Warning of a profile's keys that nothing reads, unless they may well be for another tool."""

from collections.abc import Mapping

from pacekeeper.errors import nearest, suggest
from pacekeeper.policy import validation
from pacekeeper.policy.layers import Layer
from pacekeeper.policy.source import Path
from pacekeeper.text.data import mapping

Params = Mapping[str, Mapping[str, object]]  # Each pack's params, as it writes them.


def bound_keys(params: Params) -> dict[str, set[str]]:
    """The keys that the packs bind their params to, by the profile's section."""
    read: dict[str, set[str]] = {}
    for written in (one for declared in params.values() for one in declared.values()):
        if isinstance(binding := mapping(written).get("profile"), str):
            section, _, rest = binding.partition(".")
            read.setdefault(section, set()).update([rest.partition(".")[0]] if rest else [])
    return read


def check_keys(layer: Layer, params: Params) -> None:
    layout = validation.profile_layout()
    read, shared = bound_keys(params), layout["shared_sections"]
    owners = {name: pack for pack in reversed(list(params)) for name in params[pack]}
    sections = {*validation.language()["profile"], *layout["other_sections"], *read, *shared}
    for section, content in layer.written.items():
        if section not in sections:
            homes = [f"Did you mean it under '{s}'?" for s in read if section in read[s]]
            if meant := layout["mistaken_keys"].get(section):
                homes.append(f"Did you mean '{meant}'?")
            if section in params:
                homes.append(
                    f"Put a pack's settings under 'params', as params: {{{section}: ...}}."
                )
            if section in validation.language()["override"]:
                homes.append(f"To change a pack's, write override: {{PACK: {{{section}: ...}}}}.")
            _unread(layer, (section,), homes[0] if homes else suggest(section, sections))
        elif read.get(section) and content is not None and not isinstance(content, dict):
            _unread(layer, (section,), f"It takes the keys {', '.join(sorted(read[section]))}.")
        elif read.get(section):
            for key in mapping(content):
                if key in read[section]:
                    continue
                if section not in shared or nearest(key, read[section], 0.8):
                    _unread(layer, (section, key), suggest(key, read[section]))
                elif key in owners:
                    hint = f"Write it as params: {{{owners[key]}: {{{key}: ...}}}}."
                    _unread(layer, (section, key), hint)


def _unread(layer: Layer, path: Path, hint: str) -> None:
    message = f"nothing reads '{'.'.join(map(str, path))}'"
    # A key of ours in other letter case is surely meant for us, so it must not be skipped.
    ours = f"Did you mean '{str(path[-1]).lower()}'?" == hint
    layer.source.report("unread-key", path, message, hint, key=True, warning=not ours)
