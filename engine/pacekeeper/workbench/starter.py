"""The files that `init` writes, as text by their path from the profile's folder."""

import json
import os
import textwrap
from collections.abc import Mapping

from pacekeeper import paths
from pacekeeper.model.policy import Declared, Pack
from pacekeeper.policy import validation
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.trees import names_in, trees_of
from pacekeeper.workbench import editor_schema, packs
from pacekeeper.workbench.profile_file import spell

SCHEMAS = ".schemas"
STATES_FILE = "my_states.yaml"


def schemas() -> dict[str, str]:
    return {
        os.path.join(SCHEMAS, f"{kind}.json"): json.dumps(schema, indent=2) + "\n"
        for kind, schema in editor_schema.schemas().items()
    }


def profile(copied: list[str], settings: Mapping[str, Mapping[str, str]]) -> str:
    """Write a profile like the default one, which loads the `copied` packs from beside it.

    A pack with `settings` is loaded too, with those params switched on.
    """
    on = validation.profile_layout()["default_policies"]
    policies, params = [], []
    for pack in packs.shipped():
        name = pack["name"]
        if name != SESSION or name in copied:
            item = f"- ./{name}.yaml" if name in copied else f"- {name}"
            item = item if name in (*on, *copied, *settings) else f"#{item}"
            policies.append(f"  {item:<23} # {pack['doc']}")
        given, declared = settings.get(name, {}), pack["params"].items()
        lines = [
            line for own, param in declared for line in _write_param(own, param, given.get(own))
        ]
        params.append("\n".join([f"  {name}:", *lines]))
    template = validation.packaged("workbench", "starter.yaml")["profile"]
    text = template.format(policies="\n".join(policies), params="\n\n".join(params))
    return _write_header("profile") + str(text)


def states() -> tuple[str, dict[str, dict[str, str]]]:
    """Give a small states file, and the settings by which a profile beside it uses it."""
    starter = validation.packaged("workbench", "starter.yaml")
    return str(starter["states"]), {
        pack: {key: value.format(file=STATES_FILE) for key, value in given.items()}
        for pack, given in starter["states_settings"].items()
    }


def copy(pack: Pack) -> dict[str, str]:
    """Give a shipped pack, then the tables that it names, then those that its actions bring."""
    found = {}
    named = (table["path"] for table in pack["tables"].values() if table["path"])
    brought = (key[1:] for key in names_in(*trees_of(pack)) if key.startswith("/"))  # By path.
    for file in (pack["file"], *named, *brought):
        with open(file, encoding="utf-8") as stream:
            header = _write_header("pack") if file == pack["file"] else ""
            found[os.path.relpath(file, paths.shipped("policies"))] = header + stream.read()
    return found


def _write_header(kind: str) -> str:
    return f"# yaml-language-server: $schema={SCHEMAS}/{kind}.json\n"


def _write_param(name: str, param: Declared, value: str | None) -> list[str]:
    notes = [param.get("doc", "")]
    if choices := [str(choice) for choice in param.get("one_of", ()) if choice != ""]:
        notes.append(f"One of: {', '.join(choices)}.")
    if "clamp" in param:
        notes.append("From {} to {}.".format(*param["clamp"]))
    setting = f"    {name}: {spell(value)}" if value else f"    #{name}: {spell(param['default'])}"
    note = " ".join(filter(None, notes))
    if not note:
        return [setting]
    column = max(36, len(setting) + 1)
    first, *rest = textwrap.wrap(note, max(40, 98 - column), break_on_hyphens=False)
    return [f"{setting:<{column}}# {first}", *(f"{'':<{column}}# {line}" for line in rest)]
