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


def parse(text: str, names: Mapping[str, Term]) -> Parsed:
    """Compile a text. Its depth is that of its deepest slot."""
    pieces: list[Tree] = []
    faults: list[ExpressionFault] = []
    depth = 0
    for match in _PIECE.finditer(text):
        if match["text"] or match["brace"]:
            pieces.append(("const", match["text"] or match["brace"][0]))
        elif match["slot"] and match["slot"].strip():
            slot = expression.parse(match["slot"], names)
            pieces.append(slot.term.tree)
            faults += slot.faults
            depth = max(depth, slot.term.depth)
            if slot.term.type in ("table", "time"):
                message = f"'{match['slot']}' is a {slot.term.type}, which a message cannot show"
                hint = "Use lookup() for a table, and minutes_since() for a time."
                faults.append(ExpressionFault("wrong-type", message, match["slot"], hint))
        else:
            message = f"'{match[0]}' is not a slot"
            faults.append(ExpressionFault("syntax", message, match[0], _BRACE_HINT))
    return Parsed(Term(("join", *pieces), "text", depth=depth), faults, [])
