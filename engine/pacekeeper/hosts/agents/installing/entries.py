"""Our entries in a JSON file that lists hooks by event, in groups, and may have a status line."""

import copy

from pacekeeper import files
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents.dialect import DIALECTS
from pacekeeper.hosts.agents.installing import line
from pacekeeper.hosts.agents.installing.change import Change, File
from pacekeeper.hosts.agents.installing.document import Data, Document
from pacekeeper.hosts.agents.installing.places import Place
from pacekeeper.hosts.agents.scripts import MOD_VARIABLE
from pacekeeper.text.data import mapping, nested

_REFRESH_SECONDS = 2  # Each refresh starts Python, in every open window.
_REFRESH_BESIDE_MOD = 15  # The line then only stands by, but each refresh still starts a shell.


class Entries:
    """One settings file, while it is being changed. `notes` are what the user should know."""

    def __init__(self, place: Place, file: File) -> None:
        self._place, self._file = place, file
        self._events = [n for n, step in DIALECTS[place.agent].events.items() if step != "status"]
        self._document = self._parse(file.content)
        self._data = copy.deepcopy(self._document.data)
        self.notes = [
            f"'{key}' is {str(off).lower()} in that file, so {place.title} will not run the hook."
            for key, off in place.turned_off_by.items()
            if nested(self._data, *key.split(".")) is off
        ]

    def read_command(self) -> list[str]:
        """Give the command of the hook that the file already has."""
        lists = self._data.get("hooks", {}).values()
        ours = (line.read(entry["command"]) for groups in lists for entry in self._find(groups))
        return next(ours, [])

    def add_hooks(self, command: list[str]) -> None:
        """Add them. Entries of ours that are there keep their place and the user's changes."""
        place, written = self._place, line.write_for(self._place, command)
        for event in self._events:
            groups = self._data.setdefault("hooks", {}).setdefault(event, [])
            if not self._find(groups):
                entry = {"type": "command", "command": written}
                groups.append({"hooks": [entry | place.entry | place.entry_of.get(event, {})]})
            for entry in self._find(groups):
                entry["command"] = written

    def add_status_line(self, command: list[str], *, wraps: bool, has_mod: bool) -> None:
        old, own = self._data.get("statusLine"), self._find_own_status_line()
        written = line.write_for_sh(command, own, unless=MOD_VARIABLE)
        seconds = _REFRESH_BESIDE_MOD if has_mod else _REFRESH_SECONDS
        can_wrap = own and f"pacekeeper hook {self._place.agent}" not in own
        if old and self._is_ours(old):
            # What an earlier release wrote is no choice of the user's.
            earlier = (1, 2) if f" hook {self._place.agent}" in old["command"] else (2,)
            if old.get("refreshInterval") in earlier and MOD_VARIABLE not in old["command"]:
                old["refreshInterval"] = seconds
        elif old and not (can_wrap and wraps):
            offer = " To show the clock under it, add --wrap-status-line." if can_wrap else ""
            self.notes.append(f"Your status line is kept.{offer}")
            return
        status = {"type": "command", "command": written, "refreshInterval": seconds}
        self._data["statusLine"] = status | mapping(old) | {"command": written}
        if own and self._data != self._document.data:
            self.notes.append("Your status line is kept, with the clock under it.")

    def make_change(self) -> Change:
        is_same = self._data == self._document.data
        return Change(
            self._file, self._file.content if is_same else self._document.render(self._data)
        )

    def remove_all(self) -> Change:
        """Take ours out. That gives a backup's very bytes, if nothing else has changed since."""
        self._remove_hooks()
        if self._is_ours(self._data.get("statusLine")):
            own, status = self._find_own_status_line(), self._data.pop("statusLine")
            if status.get("refreshInterval") in (_REFRESH_SECONDS, _REFRESH_BESIDE_MOD):
                del status["refreshInterval"]
            if own:
                self._data["statusLine"] = status | {"command": own}
        if not (change := self.make_change()).is_needed:
            return change
        for backup in map(files.read, self._file.list_backups()):
            if backup is not None and self._summarise(backup) == self._summarise(change.content):
                return Change(self._file, backup)
        return change if self._data or self._document.comments else Change(self._file, None)

    def _remove_hooks(self) -> None:
        hooks = self._data.get("hooks", {})
        for event, groups in list(hooks.items()):
            if not (ours := self._find(groups)):
                continue
            for group in [group for group in groups if self._find([group])]:
                group["hooks"] = [entry for entry in group["hooks"] if entry not in ours]
                if not group["hooks"]:
                    groups.remove(group)
            if not groups:
                del hooks[event]
            if not hooks:
                del self._data["hooks"]

    def _parse(self, content: bytes | None) -> Document:
        document = Document(self._file.path, content, comments=self._place.comments)
        hooks = document.data.get("hooks", {})
        if not isinstance(hooks, dict) or not all(
            isinstance(hooks.get(event, []), list) for event in self._events
        ):
            raise InputError(f"{self._file.path}: 'hooks' must hold a list for each event")
        return document

    def _summarise(self, content: bytes | None) -> tuple[Data, list[str]] | None:
        """Give a file's settings and comments, empty lists of hooks aside."""
        try:
            document = self._parse(content)
        except InputError:
            return None
        hooks = {event: kept for event, kept in document.data.get("hooks", {}).items() if kept}
        return document.data | {"hooks": hooks}, document.comments

    def _find(self, groups: object) -> list[Data]:
        """Find our entries among one event's groups."""
        lists = [nested(group, "hooks") for group in groups] if isinstance(groups, list) else []
        return [
            one for ones in lists if isinstance(ones, list) for one in ones if self._is_ours(one)
        ]

    def _is_ours(self, entry: object) -> bool:
        command = nested(entry, "command")
        return isinstance(command, str) and line.is_hook(command, self._place.agent)

    def _find_own_status_line(self) -> str:
        """Give the command of the user's own status line, whether or not ours wraps it."""
        entry = self._data.get("statusLine")
        if not isinstance(command := nested(entry, "command"), str):
            return ""
        return line.find_wrapped(command) if self._is_ours(entry) else command
