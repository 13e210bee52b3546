"""All that adding the hook to one agent would change, or taking it out.

`path` is a settings file other than the user's own. That gets no mod.
"""

from dataclasses import dataclass, field

from pacekeeper.hosts.agents.installing import copies, line
from pacekeeper.hosts.agents.installing.change import Change, File
from pacekeeper.hosts.agents.installing.entries import Entries
from pacekeeper.hosts.agents.installing.places import Place


@dataclass
class Plan:
    place: Place
    settings: Change
    mod: list[Change]
    notes: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)  # Of the hook that it adds.

    @property
    def changes(self) -> list[Change]:
        return [change for change in (self.settings, *self.mod) if change.is_needed]


def read_options(place: Place) -> list[str]:
    """Give the options of the hook that the user's own settings have."""
    file = File(place.locate(place.file))
    words = copies.read_loader(file) if place.takes_plugin else Entries(place, file).read_command()
    return words[words.index(place.agent) + 1 :] if place.agent in words else []


def plan_adding(place: Place, options: list[str], path: str = "", *, wraps: bool) -> Plan:
    """Plan to add it. `wraps` puts the clock under a status line of the user's own."""
    place.check_version()
    file = File(path or place.locate(place.file))
    command = line.make_command([place.agent, *options])
    if place.takes_plugin:
        return Plan(place, copies.plan_loader(file, command), [], options=options)
    entries = Entries(place, file)
    entries.add_hooks(command)
    if place.mod:
        entries.add_status_line(command, wraps=wraps, has_mod=not path)
    if (change := entries.make_change()).is_needed and place.next_step:
        entries.notes.append(place.next_step)
    return Plan(place, change, _plan_mod(place, path, command), entries.notes, options)


def plan_removing(place: Place, path: str = "") -> Plan:
    file = File(path or place.locate(place.file))
    if place.takes_plugin:
        change = copies.plan_loader(file, None)
    elif b"pacekeeper" in (file.content or b""):
        change = Entries(place, file).remove_all()
    else:  # Then it need not even be JSON.
        change = Change(file, file.content)
    return Plan(place, change, _plan_mod(place, path, None))


def _plan_mod(place: Place, path: str, command: list[str] | None) -> list[Change]:
    return copies.plan_mod(place.locate(place.mod), command) if place.mod and not path else []
