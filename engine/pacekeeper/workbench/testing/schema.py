"""Checking each mapping in a file of policy tests against its part of schema.yaml."""

from pacekeeper.policy import validation, values
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.validation import Checked


def schemas() -> dict[str, validation.Schema]:
    return dict(validation.packaged("workbench", "testing", "schema.yaml"))


def check_part(source: Source, path: Path, written: object, kind: str) -> Checked:
    """Give the keys of one mapping that are fit to use, and report the rest.

    Where a key takes text or a list, `42` is the text "42", and one text is a list of one.
    """
    schema = schemas()[kind]
    if not isinstance(written, dict):
        message = f"a {kind} must be keys and values, not {values.describe(written)}"
        source.report("wrong-type", path, message, f"Its keys are {', '.join(schema)}.")
        return {}
    if cut := [k for k in written if k not in schema and source.is_cut_by_comma((*path, k))]:
        message = "the comma before this ends the text"
        source.report("unknown-key", (*path, cut[0]), message, key=True)
    written = {key: value for key, value in written.items() if key not in cut}
    types = {key: rules["type"] for key, rules in schema.items() if isinstance(rules["type"], list)}
    for key in types.keys() & written.keys():
        is_flag = isinstance(written[key], bool) and "boolean" in types[key]
        if isinstance(written[key], int | float) and not is_flag:
            written[key] = source.node((*path, key)).raw
    data, faulty = validation.check(source, path, written, schema, f"the {kind}")
    return {
        key: [value] if isinstance(value, str) and "list" in types.get(key, ()) else value
        for key, value in data.items()
        if key not in {place[0] for place in faulty}
    }
