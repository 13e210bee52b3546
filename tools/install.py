"""Installs the project, with any extras named, into the Python that runs this. `make` uses it.

durable-rules comes only as C source. Where it cannot be built, everything else is installed.
If the variable UV names the program uv, it takes the place of pip.
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

PROJECT = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
UV = [os.environ.get("UV", ""), "pip", "install", "--quiet", "--python", sys.executable]


def requirements(extras: list[str]) -> Iterator[str]:
    for extra in extras:
        for wanted in PROJECT["optional-dependencies"][extra]:
            name, _, own = wanted.partition("[")
            is_own = name == PROJECT["name"]
            yield from requirements(own.rstrip("]").split(",")) if is_own else [wanted]


def main(extras: list[str]) -> int:
    install = UV if UV[0] else PIP
    wanted = [*PROJECT["dependencies"], *requirements(extras)]
    durable = [item for item in wanted if item.startswith("durable-rules")]
    if subprocess.run([*install, *durable], capture_output=True).returncode:
        print(
            "durable-rules could not be built. It needs a C compiler and Python's headers.\n"
            "Going on with the built-in matcher, which decides the same."
        )
    others = [item for item in wanted if item not in durable]
    failed = subprocess.call([*install, *others])
    return failed or subprocess.call([*install, "--no-deps", "-e", "."])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
