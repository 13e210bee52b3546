"""What a profile says to packs that it does not load."""

from collections.abc import Iterator

from pacekeeper import paths
from pacekeeper.model.policy import Policy
from pacekeeper.policy.edits import read_edits
from pacekeeper.policy.profile import Profile
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.text.data import mapping
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings


def check(policy: Policy, findings: Findings) -> None:
    profile = Profile(Reader(), policy["profile"], {})
    loaded = {pack["name"] for pack in policy["packs"]}
    for source, path, pack, what in _addressed(policy, profile):
        if pack not in loaded:
            message = f"{what} nothing, since '{pack}' is not loaded"
            hint = f"Add {pack} under 'policies'."
            if not isinstance(profile.layers[-1].written.get("policies"), list):
                hint = f"To load it, write policies: {{add: [{pack}]}}."
            findings.warn("unused", source.file, source.line(path), str(path[-1]), message, hint)


def _addressed(policy: Policy, profile: Profile) -> Iterator[tuple[Source, Path, str, str]]:
    """Each place that speaks to a pack, the pack, and how a warning about that place begins."""
    read = {p["profile"] for k in policy["packs"] for p in k["params"].values() if "profile" in p}
    read |= {f"inputs.{name}" for pack in policy["packs"] for name in pack["inputs"]}
    bindings = packs.bindings()
    for layer in profile.choosing:
        for name, given in mapping(layer.data.get("params")).items():
            if given:
                yield layer.source, ("params", name), name, "these params do"
        for name, bound in bindings.items():
            keys = [key for key in bound if key not in read]
            found = [one for key in keys for one in profile.at(layer, tuple(key.split(".")))]
            # A switch that is off asks for nothing.
            if found := [one for one in found if one.value is not False]:
                found.sort(key=lambda one: layer.source.line(one.path))
                named = ", ".join(f"'{'.'.join(map(str, one.path))}'" for one in found)
                what = f"{named} {'do' if found[1:] else 'does'}"
                yield layer.source, found[0].path, name, what
    choosing = [layer.source for layer in profile.choosing]
    known = {*paths.shipped_files("policies"), *(pack["name"] for pack in policy["packs"])}
    for name, edits in read_edits(profile, known, strict=False).items():
        for edit in (edit for edit in edits if edit.source in choosing):
            yield edit.source, edit.pack_path, name, "this does"
