"""What the coverage-guided fuzzers share."""

from importlib.util import find_spec
from pathlib import Path

import atheris


def instrument(*parts, others=()):
    """Let only these packages of the engine guide the search, in a `with` around their import.

    The rest still runs, and can still fail. Instrumenting it would take most of the start.
    """
    [root] = map(Path, find_spec("pacekeeper").submodule_search_locations)
    paths = [file.relative_to(root).with_suffix("").parts for file in root.rglob("*.py")]
    rest = [".".join(("pacekeeper", *path)) for path in paths if path[0] not in parts]
    exclude = [name.removesuffix(".__init__") for name in rest]
    return atheris.instrument_imports(include=["pacekeeper", *others], exclude=exclude)


def list_places(value):
    """Yield (container, key) for everything in a tree of JSON."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from list_places(value[key])
