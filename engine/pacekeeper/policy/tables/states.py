"""The `states` format: focus states and personalities, checked and made ready for rules to read.

Every state comes out alike, whatever its type or version:

- `type`, `name`, `seed`, and the tiers `core` and `rich`. A single-tier state is all core.
- `recovery`: its `drift.recovery`, or its seed if it has none.
- `core_tokens`, `rich_tokens`: estimates, at four bytes a token.
- `unwanted`, `unwanted_openers`: the wording that its anti-patterns quote.
- `dials`: each parameter that is a number, by the ways to type its name, which `dial_names` lists.
  It has its `name`, and `low` and `high` if its range can be read.

A fault in a required field of a known type is an error. Any other departure is a warning, and the
field is kept: real files stray from the format, and a model reads them just as well.
"""

import copy
import json
from collections.abc import Mapping
from typing import Any

from pacekeeper.errors import nearest, suggest
from pacekeeper.model.policy import Table
from pacekeeper.policy import validation
from pacekeeper.policy.source import Report
from pacekeeper.policy.tables import states_faults
from pacekeeper.policy.validation import Checked, Schema
from pacekeeper.text import ranges
from pacekeeper.text.data import mapping
from pacekeeper.text.quotations import quotations

State = dict[str, Any]  # Free-form: fields that the format does not name are kept.

_HEAD = ("type", "name")
_TOP = ("format_version", "states")
_FIRST_EMOJI = "\u2600"


def matches(data: Mapping[str, object]) -> bool:
    if "pack" in data:
        return False
    states = mapping(data.get("states")).values()
    marked = any({"seed", "core", "type"} & set(mapping(state)) for state in states)
    return marked or ("format_version" in data and "states" in data)


def upgrade(data: Mapping[str, object], report: Report) -> dict[str, object]:
    """Settle the version. States migrate later, once checked against the lines they are on."""
    if "format_version" in data and _read_version(data) not in ("2", "3"):
        message = f"format_version is '{data['format_version']}', and only 2 and 3 can be read"
        report(("format_version",), message, 'Write format_version: "3.0.0".')
    for key in data:
        if key not in _TOP:
            hint = suggest(key, _TOP) if nearest(key, _TOP) else ""
            report((key,), f"'{key}' is not part of the format, and is ignored", hint, warning=True)
    return {key: data[key] for key in _TOP if key in data}


def prepare(data: Checked, report: Report) -> Table:
    old = _read_version(data) == "2"
    return {"states": {k: _state(k, state, old, report) for k, state in data["states"].items()}}


def _rules() -> Schema:
    return dict(validation.table_schema("states")["states"]["meta"])


def _read_version(data: Mapping[str, object]) -> str:
    return str(data["format_version"]).strip().lstrip("vV").partition(".")[0]


def _state(key: str, written: State, old: bool, report: Report) -> State:
    rules = _rules()
    kind = str(written.get("type") or "").strip().lower()
    migrates = old and kind in rules["version_2"]["types"] and "core" not in written
    schema = (rules["version_2"] if migrates else rules)["types"].get(kind)
    if schema:
        states_faults.check(key, written, schema, report)
    else:
        states_faults.check_unknown_type(key, written, rules["types"], report)

    fields = {name: value for name, value in written.items() if name not in _HEAD}
    tiered = isinstance(fields.get("core"), dict)
    if migrates:
        core, rich = _migrate(fields, rules["version_2"])
    elif tiered:
        core, rich = fields.pop("core"), mapping(fields.pop("rich", None))
        core = core | {name: value for name, value in fields.items() if name not in core}
    else:
        core, rich = fields, {}
    state: State = {
        "type": kind,
        "name": str(written.get("name") or key),
        "core": core,
        "rich": rich,
    }
    state["seed"] = str(core.get("seed") or "")
    state["recovery"] = mapping(core.get("drift")).get("recovery") or state["seed"]
    state |= _find_unwanted(core, rules["quotations"])
    state["dials"] = _read_dials(core)
    state["dial_names"] = list(state["dials"])

    for tier in ("core", "rich"):
        tokens = state[f"{tier}_tokens"] = _count_tokens(state[tier])
        most = rules["budgets"][tier if tiered or migrates else "single"]
        if tokens > most:
            what = f"the {tier} tier of '{key}'" if tiered or migrates else f"the state '{key}'"
            message = f"{what} takes about {tokens:,} tokens, over the target of {most:,}"
            report(("states", key, tier), message, "It loads in full.", warning=True)
    return state


def _migrate(fields: State, plan: Schema) -> tuple[State, State]:
    core: State = copy.deepcopy(fields)
    rich: State = {}
    for origin, target in plan["moves"].items():
        *above, name = origin.split(".")
        owner = core
        for step in above:
            owner = mapping(owner.get(step))
        value = owner.pop(name, None)
        if kept := {k: value.pop(k) for k in plan["stays"] if k in mapping(value)}:
            owner[name] = kept
        if value:
            section, _, inner = target.partition(".")
            rich[section] = {inner: value} if inner else value
    return core, rich


def _read_dials(core: State) -> State:
    dials: State = {}
    for name, about in mapping(core.get("parameters")).items():
        default = mapping(about).get("default")
        if type(default) in (int, float) and str(name).replace("_", "").isalnum():
            ends = ranges.ends(mapping(about).get("range"), default) or ()
            dial = {"name": name, **dict(zip(("low", "high"), ends, strict=False))}
            dials |= dict.fromkeys([name, str(name).replace("_", " ")], dial)
    return dials


def _count_tokens(tier: State) -> int:
    # JSON's punctuation takes about the room of the headings and bullets that replace it.
    size = len(json.dumps(tier, ensure_ascii=False).encode(errors="replace"))
    return size // 4 if tier else 0


def _find_unwanted(core: State, cues: dict[str, list[str]]) -> dict[str, list[str]]:
    patterns = mapping(core.get("voice")).get("anti_patterns")
    found: dict[str, list[str]] = {"unwanted": [], "unwanted_openers": []}
    for pattern in patterns if isinstance(patterns, list) else [patterns]:
        if not isinstance(pattern, str):
            continue
        about_openers = not set(cues["openers"]).isdisjoint(_split_words(pattern))
        for before, quoted in quotations(pattern):
            *_, earlier, last = ["", "", *_split_words(before)[-2:]]
            if last in cues["better"] and earlier not in cues["negations"]:
                continue
            if wording := _cut_wording(quoted, cues["placeholders"]):
                is_common = _split_words(wording)[0] in cues["common"]
                is_opener = " " not in wording and (about_openers or is_common)
                found["unwanted_openers" if is_opener else "unwanted"].append(wording)
    return found


def _split_words(text: str) -> list[str]:
    return [word.strip(".,:;!?()") for word in text.lower().replace("’", "'").split()]


def _cut_wording(quoted: str, placeholders: list[str]) -> str:
    """Give the words that a reply would really hold: up to the first ellipsis or placeholder."""
    pieces = (piece for piece in quoted.replace("…", "...").split("...") if piece.strip())
    words: list[str] = []
    for word in next(pieces, "").split():
        if word.rstrip(".,!?") not in placeholders and word[0] not in "[<{":
            words.append(word)
        elif words:
            break
    wording = " ".join(words).strip("*")
    # A lone word keeps its full stop: "Right." is an interjection, and "right" is any word.
    wording = wording if len(words) == 1 else wording.rstrip(".,!?")
    return wording if any(char.isalnum() or char >= _FIRST_EMOJI for char in wording) else ""
