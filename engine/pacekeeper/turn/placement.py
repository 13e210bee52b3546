"""Where a turn's instructions stand in a conversation that the host sends whole each time.

A request may only grow: a model's signed reasoning and a prompt cache both depend on all that came
before. So instructions go in once, when they change, and come back in the same place ever after.
"""

import hashlib
from collections.abc import Iterable
from typing import TypedDict

from pacekeeper import limits
from pacekeeper.policy.validation import shipped_table
from pacekeeper.turn.effects import Instruct


class Placed(TypedDict):
    text: str
    in_system: bool  # It stands in the system message, and not after its own.
    # Digests of what the model has been told, once it has read this.
    standing: list[str]
    lasting: list[str]


def name_places(messages: Iterable[tuple[str, str]], start: str = "") -> list[str]:
    """Name each prompt and tool result by the prompts up to it. Other messages get ""."""
    chain, results, places = start, 0, []
    for role, text in messages:
        if role == "user":
            chain, results = digest(chain + text), 0
        results += role == "tool"
        places.append(f"{chain}.{results}" if role in ("user", "tool") else "")
    return places


def is_prompt(place: str) -> bool:
    return place.endswith(".0")


class Placement:
    """The instructions of one request's messages.

    Args:
        kept: By place, as JSON data that the host stores with the conversation. It is changed.
        places: Those of the request's messages.
        is_partial: The model's side holds the earlier messages, so the request has only new ones.
    """

    def __init__(
        self, kept: dict[str, Placed], places: list[str], *, is_partial: bool = False
    ) -> None:
        self._kept, self._places, self._is_partial = kept, places, is_partial

    def add(self, place: str, wanted: Instruct, *, may_use_system: bool) -> None:
        """Tell the model at this place whatever it has not been told before it."""
        self._kept.pop(place, None)
        known = self._kept if self._is_partial else self._places[: self._places.index(place)]
        earlier = [self._kept[one] for one in known if one in self._kept]
        told, has = (earlier[-1]["standing"], earlier[-1]["lasting"]) if earlier else ([], [])
        standing, lasting = [*map(digest, wanted.standing)], [*map(digest, wanted.lasting)]
        texts = [text for text in wanted.lasting if digest(text) not in has]
        if set(told) <= set(standing):
            texts += [text for text in wanted.standing if digest(text) not in told]
        else:
            lines = shipped_table("agents")
            texts += [*wanted.standing, lines["standing_line" if standing else "lapsed_line"]]
        if texts:
            in_system = may_use_system and not earlier
            self._kept[place] = Placed(
                text="\n\n".join(texts), in_system=in_system, standing=standing, lasting=lasting
            )
        if len(self._kept) > limits.KEPT_PLACEMENTS:
            in_use = {*self._places, *(one for one in self._kept if self._kept[one]["in_system"])}
            for gone in [one for one in self._kept if one not in in_use][: -limits.KEPT_PLACEMENTS]:
                del self._kept[gone]

    @property
    def system(self) -> str:
        """What goes after the system message."""
        known = (self._kept.get(one) for one in (self._kept if self._is_partial else self._places))
        return next((placed["text"] for placed in known if placed and placed["in_system"]), "")

    def after(self, index: int) -> str:
        """Give what goes after the request's message at this index."""
        placed = self._kept.get(self._places[index])
        return placed["text"] if placed and not placed["in_system"] else ""


def digest(text: str) -> str:
    """Name a text without giving it away."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
