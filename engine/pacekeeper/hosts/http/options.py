"""How the proxy is set up, apart from its policy."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacekeeper.policy.validation import packaged
from pacekeeper.turn.effects import Abilities

_ERRANDS = packaged("hosts", "http", "proxy.yaml")["errands"]


@dataclass(frozen=True)
class Options:
    """Each field is the flag of `pacekeeper serve` with that name."""

    shadow: bool = False
    instructions_in: str = "system"
    revision_seconds: float = 30
    errands: Sequence[str] = ()

    @property
    def abilities(self) -> Abilities:
        if self.shadow:
            return Abilities(stops_prompts=False, streams=False, revises=False, denies_tools=False)
        return Abilities()

    def is_errand(self, text: str, *, only_given: bool = False) -> bool:
        """Say whether a text opens as an app's own call does. `only_given` asks of `errands`."""
        openings = [*self.errands, *([] if only_given else _ERRANDS)]
        reach = 4 * max(map(len, [*self.errands, *_ERRANDS]))  # With room for indentation.
        return _normalise(text[:reach]).startswith(tuple(filter(None, map(_normalise, openings))))


def _normalise(text: str) -> str:
    return " ".join(text.casefold().split())
