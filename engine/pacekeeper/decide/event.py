"""Something that happened in a conversation: a host's call, with its time and inputs checked."""

import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, cast

from pacekeeper.decide.declarations import Declarations
from pacekeeper.decide.tools import ToolCall, read_call
from pacekeeper.errors import InputError
from pacekeeper.model.policy import Table, Value
from pacekeeper.model.state import State
from pacekeeper.policy import intent, times
from pacekeeper.policy.engine_tables import TOOL_KINDS

At = datetime | str | None
_UNTIMED = "session.untimed"
_OWN_PROMPT = "the turn's prompt"  # No pack's input can have this name.


class _Prompt(NamedTuple):
    text: str


@dataclass(slots=True)
class Event:
    name: str
    text: str
    epoch: float | None  # The host's clock, if it has one.
    offset: float = 0.0  # Of local time from UTC, in seconds.
    inputs: dict[str, Value] = field(default_factory=dict)  # By key, and checked.
    ignored: list[str] = field(default_factory=list)  # Inputs of packs that are not loaded.
    tool: ToolCall | None = None
    on_screen: bool = False  # A stream has shown the opening of this reply.
    prompt: str = ""  # Its own turn's, which need not be the conversation's latest.

    def in_own_turn(self, state: State) -> State:
        """Give a state to save, on which the event will meet its own prompt again."""
        return state | {"prompt": self.prompt} if self.prompt else state


def tie_to_prompt(state: State) -> dict[str, object]:
    """Give inputs that keep later events with this state's prompt, although another comes first."""
    return {_OWN_PROMPT: _Prompt(state["prompt"])}


def read_event(
    declared: Declarations, state: State, name: str, text: str, at: At, inputs: dict[str, object]
) -> Event:
    if name == "tool" and not text:
        raise InputError('a tool event needs the name of the tool, as in event("tool", "Bash")')
    if not isinstance(text, str):
        raise InputError(f"the {name} must be text, not {type(text).__name__}")
    text = str.__str__(text)  # The state is plain data, and a framework may give a subclass.
    inputs, tool = inputs.copy(), None
    own = inputs.pop(_OWN_PROMPT, None)
    prompt = own.text if isinstance(own, _Prompt) else ""
    if name == "prompt" and inputs.get("intent") is None:
        inputs["intent"] = find_intent(declared, text, first=not state["turn"]) or None
    if name == "tool":
        kinds = cast(Table, declared.constants[TOOL_KINDS])
        tool = read_call(text, inputs.pop("tool_input", None), kinds)
    given, ignored = declared.inputs.accept(inputs)
    held = state["inputs"] if name == "reply" else {}
    is_untimed = given.get(_UNTIMED, held.get(_UNTIMED, declared.inputs.defaults[_UNTIMED]))
    epoch, offset = (None, 0.0) if at is None and is_untimed else _read_time(at)
    return Event(name, text, epoch, offset, given, ignored, tool, prompt=prompt)


def find_intent(declared: Declarations, prompt: str, *, first: bool) -> str:
    return intent.stated(prompt, declared.texts("session.intent_prefixes"), first=first)


def _read_time(at: At) -> tuple[float, float]:
    if at is None:
        now = time.time()
        return now, time.localtime(now).tm_gmtoff
    try:
        return times.moment(at)
    except ValueError as error:
        raise InputError(f"at: {error}") from None
