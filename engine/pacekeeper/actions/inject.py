"""`inject`: an entry of a table, as text for the model.

The text is given once. If it has to stay in the model's context, the action's step in the trace
holds it as `lasting`, for a host whose model keeps nothing between calls.
"""

from typing import TypedDict

from pacekeeper.actions.work import Work
from pacekeeper.errors import InputError, suggest
from pacekeeper.model.policy import Table
from pacekeeper.policy.values import describe, to_number
from pacekeeper.text import ranges
from pacekeeper.text.data import mapping, nested
from pacekeeper.text.outline import outline

_VALUE_CHARS = 200


class Args(TypedDict):
    table: Table
    section: str
    entry: str
    fields: list[str]
    labels: Table
    before: str
    after: str
    values: str
    lasting: bool
    afresh: bool


def apply(work: Work, args: Args) -> None:
    entry = nested(_look_up(args["table"], args["section"]), args["entry"])
    pack = work.step["rule"].partition(".")[0]
    if args["afresh"]:
        work.note(afresh=True)
        lasting = work.memory.get("lasting", {}).items()
        work.memory["lasting"] = {rule: t for rule, t in lasting if not rule.startswith(f"{pack}.")}
        _keep_values(work, pack, args["entry"], {})
    fields = args["fields"] or [""]
    data: object
    if args["values"]:
        data = _fill_values(work, pack, args, mapping(_look_up(entry, fields[0])))
    elif len(fields) == 1:
        data = _look_up(entry, fields[0])
    else:
        data = {field.rpartition(".")[2]: _look_up(entry, field) for field in fields}
    labels = args["labels"]["labels"] if args["labels"] else {}
    body = outline(data, labels, headings=not args["values"])
    work.note(entry=args["entry"], found=bool(body))
    if body:
        text = "\n\n".join(filter(None, [args["before"], body, args["after"]]))
        work.instructions.append(text)
        if args["lasting"]:
            work.note(lasting=text)
            work.memory["lasting"] = work.memory.get("lasting", {}) | {work.step["rule"]: text}


def _look_up(data: object, path: str) -> object:
    return nested(data, *path.split(".")) if path else data


def _fill_values(work: Work, pack: str, args: Args, items: Table) -> Table:
    """Give the items that this session has given a value, each with it in place of `default`."""
    kept = _keep_values(work, pack, args["entry"], {})
    values = _keep_values(work, pack, args["entry"], _read_values(args, items, kept))
    return {
        name: {"value": values[name]} | {k: v for k, v in mapping(item).items() if k != "default"}
        for name, item in items.items()
        if name in values
    }


def _keep_values(work: Work, pack: str, entry: str, new: dict[str, str]) -> dict[str, str]:
    """Add values, and give all so far. A pack keeps those of only one entry at a time."""
    memory = work.memory.get("inject", {})
    values: dict[str, str] = memory.get(pack, {}).get(entry, {}) | new
    work.memory["inject"] = memory | {pack: {entry: values}}
    return values


def _read_values(args: Args, items: Table, kept: dict[str, str]) -> dict[str, str]:
    names = {name.lower(): name for name in items}
    values = {}
    for pair in filter(str.strip, args["values"].replace("\n", ",").split(",")):
        given, _, value = (part.strip() for part in pair.partition("="))
        if not value or len(value) > _VALUE_CHARS:
            wanted = f"NAME=value, with a value of at most {_VALUE_CHARS} characters"
            raise InputError(f"{describe(pair.strip())} must be {wanted}")
        name = names.get(given.lower())
        if name is None:
            hint = suggest(given, items) or "It has none."
            raise InputError(f"'{args['entry']}' has no setting {describe(given)}. {hint}")
        if value != kept.get(name):  # One that is in use stays, even if its range has changed.
            _check(name, value, items[name])
        values[name] = value
    return values


def _check(name: str, value: str, item: object) -> None:
    default = _look_up(item, "default")
    if type(default) not in (int, float):
        return
    try:
        number = to_number(value)
    except ValueError as error:
        raise InputError(f"{name} {error}") from None
    if (ends := ranges.ends(_look_up(item, "range"), default)) and not ends[0] <= number <= ends[1]:
        raise InputError(f"{name} must be from {ends[0]:g} to {ends[1]:g}, not {value}")
