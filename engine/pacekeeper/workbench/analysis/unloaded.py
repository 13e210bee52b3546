"""What a profile says to packs that it does not load, and what its packs need of it."""

from collections.abc import Iterator

from pacekeeper import paths
from pacekeeper.model.policy import Policy
from pacekeeper.policy.loader import read_shipped_packs
from pacekeeper.policy.overrides import read_edits
from pacekeeper.policy.profile import Profile
from pacekeeper.policy.source import Reader, Source
from pacekeeper.text.data import mapping
from pacekeeper.workbench.analysis.findings import Findings


def check(policy: Policy, findings: Findings) -> None:
    profile = Profile(Reader(), policy["profile"], {})
    loaded = {pack["name"] for pack in policy["packs"]}
    shipped = paths.shipped_files("policies")
    for part, pack, what in _find_mentions(policy, profile, loaded):
        if pack not in loaded:
            message = f"{what} nothing, since '{pack}' is not loaded"
            hint = f"Add {pack} under 'policies'."
            if not isinstance(profile.layers[-1].written.get("policies"), list):
                hint = f"To load it, write policies: {{add: [{pack}]}}."
            findings.warn("unused", part.file, part.label.line, part.label.raw, message, hint)
    for own in policy["packs"] if policy["clock"] != "person" else ():
        if own["scope"] == "person" and own["name"] not in shipped:
            message = f"each conversation starts '{own['name']}' afresh, in spite of its scope"
            hint = "To share it among a person's conversations, give the profile 'clock: person'."
            findings.warn_of_text("no-effect", own["file"], 1, "scope", message, hint)


def _find_mentions(
    policy: Policy, profile: Profile, loaded: set[str]
) -> Iterator[tuple[Source, str, str]]:
    """Give each part that speaks to a pack, the pack, and how a warning about it begins."""
    read = {p["profile"] for k in policy["packs"] for p in k["params"].values() if "profile" in p}
    read |= {f"inputs.{name}" for pack in policy["packs"] for name in pack["inputs"]}
    shipped = read_shipped_packs(Reader())
    for layer in profile.choosing:
        for name, params in mapping(layer.data.get("params")).items():
            if params:
                yield layer.source.part(("params", name)), name, "these params do"
        for name, outline in shipped.items():
            values = profile.find_values(name, outline | {"tables": {}}).values()
            given = (one for several in values for one in several if one.source is layer.source)
            # A switch that is off asks for nothing.
            bound = [g.path for g in given if g.path[0] != "params" and g.value is not False]
            keys = {".".join(map(str, path)): path for path in sorted(bound, key=layer.source.line)}
            if unread := [key for key in keys if key not in read]:
                named = ", ".join(f"'{key}'" for key in unread)
                what = f"{named} {'do' if unread[1:] else 'does'}"
                yield layer.source.part(keys[unread[0]]), name, what
        for edit in read_edits(layer, {*shipped, *loaded}, strict=False):
            yield edit.mention, edit.pack, "this does"
