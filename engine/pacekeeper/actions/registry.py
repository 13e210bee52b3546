"""How each action is carried out.

`set` has no handler, since only the ledger changes a session's vars.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pacekeeper.actions import (
    chunk,
    fit,
    frame,
    inject,
    instruct,
    lead,
    pick,
    replace,
    request,
    reveal,
    revise,
    say,
    scrub,
    select,
    withhold,
)
from pacekeeper.actions.scrub.language import Language
from pacekeeper.actions.withhold.runnable import Runnable
from pacekeeper.actions.work import Scope, Work
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.model.policy import Table

Args = TypeVar("Args")


@dataclass(frozen=True)
class Handler(Generic[Args]):
    """How an action is carried out. `Args` is a TypedDict with the keys of its signature.

    Attributes:
        apply: Does the action's work.
        settled: For streams. `work.text` is then only the opening of a draft, and the result is
            what `apply` is certain to start with however the draft goes on. Without it, a stream
            holds everything back until the draft is whole.
        scope: For streams. It takes a block, not the first, that has gone out unchanged.
        line_only: For streams. It can settle a draft's first line, and nothing after that.
        intrudes: It shortens, withholds or interrupts, and so gives way in a protected turn.
        tables: By argument, what to build from a table. That is done once, not on each turn.
    """

    apply: Callable[[Work, Args], None]
    settled: Callable[[Work, Args], str] | None = None
    scope: Callable[[Args, str], Scope] = lambda args, block: "reply"
    line_only: bool = False
    intrudes: bool = False
    tables: Mapping[str, Callable[[Table], object]] = field(default_factory=dict)


_CUES: Mapping[str, Callable[[Table], object]] = {"cues": Reading, "steps": Steps}
ACTIONS: dict[str, Handler[Any]] = {
    "append": Handler(frame.apply),
    "chunk": Handler(chunk.apply, chunk.settled, line_only=True, intrudes=True, tables=_CUES),
    "fit": Handler(fit.apply, fit.settled, tables={"cues": Steps, "reading": Reading}),
    "inject": Handler(inject.apply),
    "instruct": Handler(instruct.apply),
    "lead": Handler(lead.apply, lead.settled, lead.scope, tables=_CUES),
    "pick": Handler(pick.apply),
    "prepend": Handler(frame.apply),
    "replace": Handler(replace.apply, intrudes=True),
    "request": Handler(request.apply),
    "reveal": Handler(reveal.apply),
    "revise": Handler(revise.apply, intrudes=True, tables={"cues": Reading}),
    "say": Handler(say.apply, intrudes=True),
    "scrub": Handler(scrub.apply, scrub.settled, scrub.scope, tables={"rewrites": Language}),
    "select": Handler(
        select.apply, intrudes=True, tables={"cues": select.Order, "reading": Reading}
    ),
    "withhold": Handler(
        withhold.apply, intrudes=True, tables={"cues": Runnable, "reading": Reading}
    ),
}
