"""Why a tool call is kept from running, in a host that redacts its arguments on their way."""

from pacekeeper.policy.validation import packaged
from pacekeeper.turn.drivers import OneText
from pacekeeper.turn.machine import Turn

_WORDS: dict[str, str] = packaged("hosts", "denials.yaml")
DENIED_EARLIER = _WORDS["denied"].format(tool=_WORDS["unnamed_tool"])


def judge(turn: Turn, screen: OneText, name: str, arguments: object, *, is_redacted: bool) -> str:
    """Apply a call. Give the words that stand in its place, or "" if it may run."""
    screen.take(turn.tool(name, arguments))
    if screen.denied:
        return screen.denied.notice or _WORDS["denied"].format(tool=name)
    call = turn.outcomes[-1].decision.event.tool if turn.outcomes else None
    is_harmless = call and call.kind not in ("edit", "run")
    return _WORDS["redacted"].format(tool=name) if is_redacted and not is_harmless else ""
