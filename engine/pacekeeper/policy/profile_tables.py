"""A table whose rows are written in the profile, under a key that the pack names.

The rows are a mapping, or a list, whose keys are then "1", "2" and so on. The key may be shared
with another tool, so a row or value that does not suit is left out with a warning.
"""

from typing import cast

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Constraints, Table
from pacekeeper.policy import validation, values
from pacekeeper.policy.profile import Given
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping


def read(pack: Source, path: Path, written: object, given: list[Given]) -> Table:
    """Read the table declared at `path`. Of several profiles' rows, the last's are used."""
    declared = validation.check_part(pack, path, written, "profile_table")
    columns = {
        name: validation.check_part(pack, (*path, "columns", name), one, "column")
        for name, one in mapping(declared.get("columns")).items()
    }
    if not given:
        return {}
    (rows, _, _, source, place), names = given[-1], declared.get("rows", ())
    if not isinstance(rows, dict if names else dict | list):
        _warn(source, place, f"must be {'keys and values' if names else 'a list'}")
        return {}
    table = {}
    for step, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
        key = str(step + 1) if isinstance(step, int) else step
        try:
            key = values.accept({"type": "text", "one_of": names}, key) if names else key
        except ValueError:
            _warn(source, (*place, step), "is no known row", suggest(key, names), key=True)
            continue
        if (cells := _read_row(source, (*place, step), row, columns)) is not None:
            table[str(key)] = cells
    return table


def _read_row(source: Source, path: Path, row: object, columns: dict[str, Checked]) -> Table | None:
    if not isinstance(row, dict):
        _warn(source, path, "must be keys and values", f"Its keys are {', '.join(columns)}.")
        return None
    cells = {}
    for name, value in row.items():
        if name not in columns:
            _warn(source, (*path, name), "is no known key", suggest(name, columns), key=True)
            continue
        try:
            cells[name] = values.accept(cast(Constraints, {"type": "text"} | columns[name]), value)
        except ValueError as error:
            _warn(source, (*path, name), str(error))
    missing = [name for name, one in columns.items() if one.get("required") and name not in cells]
    if missing and missing[0] not in row:
        _warn(source, path, f"has no '{missing[0]}'")
    return None if missing else cells


def _warn(source: Source, path: Path, problem: str, hint: str = "", *, key: bool = False) -> None:
    subject = f"item {path[-1] + 1}" if isinstance(path[-1], int) else f"'{path[-1]}'"
    message = f"{subject} {problem}, so it is left out"
    source.report("bad-value", path, message, hint, key=key, warning=True)
