"""What every format is read into: messages, and the turns that they add up to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from typing import Literal

from pacekeeper.transcripts.times import move


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str  # The file's name, with `#N` where the format holds many conversations.
    file: str
    format: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: dict[str, object] | str = ""  # Text, where the log has no JSON object.
    at: datetime | None = None
    said: str = ""  # The assistant's message just before it.


@dataclass(slots=True)
class Turn:
    """One prompt, the tools that the assistant called for it, and the reply."""

    conversation: Conversation
    number: int  # From 1 in each conversation.
    prompt: str
    at: datetime | None
    line: int
    reply: str | None = None
    replied_at: datetime | None = None
    tools: list[ToolCall] = field(default_factory=list)
    unattended: bool = False  # The log says that a script or a schedule sent the prompt.
    used_tools: bool = False  # The log shows a tool in this turn, or is a coding agent's.
    person: str = ""  # Where the log tells its users apart.
    inputs: Mapping[str, object] = field(default_factory=dict)  # What came with the prompt.
    reply_inputs: Mapping[str, object] = field(default_factory=dict)

    def move_to(self, zone: tzinfo) -> None:
        """Give the same moments in that zone's time."""
        self.at = self.at and move(self.at, zone)
        self.replied_at = self.replied_at and move(self.replied_at, zone)
        self.tools = [replace(call, at=call.at and move(call.at, zone)) for call in self.tools]


@dataclass(frozen=True, slots=True)
class Message:
    """One step of a conversation.

    - start: begins another of the file's conversations. The text is its title.
    - prompt: opens a turn. A blank one, such as a picture alone, counts only if it has a reply.
    - text: adds to the reply.
    - tool: the assistant used a tool, so what it said before was not the reply.
    - nudge: the app prompted the assistant; any text that follows replaces the reply.
    - close: whatever follows answers something other than this turn's prompt.

    A message's `call` joins the turn's tool calls, whatever its kind.
    """

    kind: Literal["start", "prompt", "text", "tool", "nudge", "close"]
    text: str = ""
    at: datetime | None = None
    line: int = 0
    call: ToolCall | None = None
    unattended: bool = False
    person: str = ""
    inputs: Mapping[str, object] | None = None


TOOL, NUDGE, CLOSE = Message("tool"), Message("nudge"), Message("close")


def assemble(messages: Iterable[Message], file: str, format: str) -> Iterator[Turn]:
    """Yield each turn, once a later message has closed it."""
    conversation = Conversation(file, file, format)
    conversations = number = 0
    turn: Turn | None = None
    parts: list[str] = []
    nudged = False
    for message in messages:
        if turn and message.kind in ("start", "prompt", "close"):
            turn.reply = "\n\n".join(parts) or None
            if turn.prompt or turn.reply:
                number += 1
                yield turn
            turn, parts = None, []
        if turn and (call := message.call) and call.name:
            ends_message = parts and message.kind == "tool"
            turn.tools.append(replace(call, said="\n\n".join(parts)) if ends_message else call)
        if message.kind == "start":
            conversations, number = (conversations or bool(number)) + 1, 0
            conversation = Conversation(f"{file}#{conversations}", file, format, message.text)
        elif message.kind == "prompt":
            turn = Turn(conversation, number + 1, message.text.strip(), message.at, message.line)
            turn.unattended, turn.person = message.unattended, message.person
            turn.inputs = message.inputs or {}
        elif message.kind == "nudge":
            nudged = True
        elif turn and message.kind == "tool":
            parts, turn.replied_at, turn.used_tools = [], None, True
        elif turn and message.text.strip():
            if nudged:
                parts, nudged = [], False
            parts.append(message.text)
            turn.replied_at = message.at or turn.replied_at
            turn.reply_inputs = message.inputs or {}
