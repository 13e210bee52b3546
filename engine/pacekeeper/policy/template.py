"""Messages: text with `{expression}` slots. `{{` and `}}` stand for the braces themselves.

A slot's value is put in as it is and never read again, so a user's text stays text.
"""

import re
from collections.abc import Mapping

from pacekeeper.model.policy import Tree
from pacekeeper.policy import expression
from pacekeeper.policy.terms import ExpressionFault, Parsed, Term

_PIECE = re.compile(r"(?P<text>[^{}]+)|(?P<brace>\{\{|\}\})|\{(?P<slot>[^{}]*+)\}|[{}]")
_BRACE_HINT = "Put a name between the braces, or double a brace to show it: {{ and }}."


class Slots:
    """Parses each slot of a pack's messages once, however many languages repeat it."""

    def __init__(self, names: Mapping[str, Term]) -> None:
        self._names = names
        self._sound: dict[tuple[str, str], Parsed] = {}
        self.depth = 0  # Of the deepest so far.

    def parse(self, text: str, wanted: str = "any") -> Parsed:
        parsed = self._sound.get((text, wanted)) or expression.parse(text, self._names, wanted)
        if not parsed.faults:
            self._sound[text, wanted] = parsed
        self.depth = max(self.depth, parsed.term.depth)
        return parsed


def parse(text: str, slots: Slots) -> Parsed:
    pieces: list[Tree] = []
    faults: list[ExpressionFault] = []
    for match in _PIECE.finditer(text):
        if match["text"] or match["brace"]:
            pieces.append(("const", match["text"] or match["brace"][0]))
        elif match["slot"] and match["slot"].strip():
            slot = slots.parse(match["slot"])
            pieces.append(slot.term.tree)
            faults += slot.faults
            if slot.term.type in ("table", "time"):
                message = f"'{match['slot']}' is a {slot.term.type}, which a message cannot show"
                hint = "Use lookup() for a table, and minutes_since() for a time."
                faults.append(ExpressionFault("wrong-type", message, match["slot"], hint))
        else:
            message = f"'{match[0]}' is not a slot"
            faults.append(ExpressionFault("syntax", message, match[0], _BRACE_HINT))
    return Parsed(Term(("join", *pieces), "text"), faults, [])
