"""Where each agent keeps its settings, and what it needs of a hook's entry there."""

import os
import re
import shutil
import string
import subprocess
from dataclasses import dataclass, field
from typing import Literal

from pacekeeper.errors import InputError
from pacekeeper.policy import validation


@dataclass(frozen=True)
class Place:
    agent: str
    title: str
    program: str  # Its name on the PATH.
    folders: list[str]  # Its own folder is the first of these whose variable is set.
    file: str
    takes_plugin: bool = False  # The file is a script of ours, and no list of hooks.
    mod: str = ""  # The folder for our mod, if it takes one. It then has a status line too.
    entry: dict[str, object] = field(default_factory=dict)  # Beside each hook's command.
    entry_of: dict[str, dict[str, object]] = field(default_factory=dict)  # Where an event differs.
    comments: bool = False  # Its JSON may have them.
    expands_variables: bool = False  # In a hook's line, even between single quotes.
    windows_shell: Literal["sh", "powershell", "either"] = "sh"
    turned_off_by: dict[str, bool] = field(default_factory=dict)  # With these it runs no hook.
    versions: list[list[int]] | None = None  # The first that is served, and the first that is not.
    unguarded: dict[str, str] = field(default_factory=dict)  # By event: what stands for a guard.
    offers: dict[str, str] = field(default_factory=dict)  # By pack, for a profile that lacks it.
    next_step: str = ""

    def locate(self, name: str) -> str:
        """Give a path in the user's own folder for this agent."""
        variables = {name: value for name, value in os.environ.items() if value}
        templates = map(string.Template, self.folders)
        chosen = next(one for one in templates if set(one.get_identifiers()) <= variables.keys())
        return os.path.join(os.path.expanduser(chosen.substitute(variables)), name)

    def is_on_this_machine(self) -> bool:
        return bool(shutil.which(self.program)) or os.path.isdir(self.locate(""))

    def check_version(self) -> None:
        """Refuse a version of the agent that the hook cannot serve."""
        if not (self.versions and (program := shutil.which(self.program))):
            return
        try:
            said = subprocess.run([program, "--version"], capture_output=True, timeout=20).stdout
        except (OSError, subprocess.TimeoutExpired):
            return
        first, beyond = self.versions
        found = re.search(rb"(\d+)\.(\d+)\.\d+", said)
        if found and not first <= [*map(int, found.groups())] < beyond:
            raise InputError(
                f"this is {self.title} {found[0].decode()}, and the hook serves versions from "
                f"{first[0]}.{first[1]} and below {beyond[0]}.{beyond[1]}"
            )


PLACES = {
    agent: Place(agent, **keys)
    for agent, keys in validation.packaged("hosts", "agents", "installing", "places.yaml").items()
}
