"""A request for a reply: what it says of the conversation, and how it goes on to the model.

Each dialect has a subclass. `dialogue` is the same for all: a list of roles and texts, where the
role is "user" only for a prompt, and "tool" for a tool's result.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import ClassVar

from pacekeeper.errors import InputError
from pacekeeper.hosts.http import wire
from pacekeeper.hosts.http.content import change_runs, extend, split_reasoning, text_of
from pacekeeper.hosts.http.headers import Sender
from pacekeeper.policy import intent
from pacekeeper.session import Session
from pacekeeper.text.data import mappings
from pacekeeper.turn.fields import change_texts
from pacekeeper.turn.placement import Placement, name_places

SYSTEM_ROLES = ("system", "developer")
_REASONING = ("thinking", "redacted_thinking", "reasoning")
_CALLS = ("tool_call_id", "tool_use_id", "call_id")
_OPENS_JSON = re.compile(r'\s*(```json|[{\[]\s*($|["{\[]))')

Said = list[tuple[str, str]]  # Messages, each as its role and text.
DraftFinder = Callable[[str, str], str]  # From a prompt and what was shown, to the draft or "".


class Chat(ABC):
    """Raises InputError for a body with no messages. Other faults are the upstream's to name."""

    api: ClassVar[str]
    history_field: ClassVar[str] = "messages"
    system_field: ClassVar[str | None] = None
    text_type: ClassVar[str] = "text"
    not_in_revision: ClassVar[tuple[str, ...]]  # Fields that belong to the app's own request.

    # A dialect's `_read` sets those of these that its API has.
    wants_json = False
    is_upkeep = False  # It only warms a cache or compacts the history, and so gets no reply.
    follows = ""  # The id of the upstream's stored answer that this goes on from.
    kept_in = ""  # The id of the upstream's conversation that every answer is added to.
    is_partial = False  # The upstream holds the earlier messages.
    stored_ids: Sequence[str] = ()  # Of the answers and items that the upstream is asked to load.
    may_be_followed = False  # A later request may name the answer by its id.
    own_id = ""  # The id of the policy's own answer, for such a request.

    def __init__(self, content: bytes, sender: Sender) -> None:
        self.content, self.sender, self.session = content, sender, sender.session
        self.body = body = wire.parse_request(content)
        self.denied: list[str] = []  # The followed answer's calls that were kept from the app.
        self._settings: wire.Json = {}  # The body as the model got it, but for its history.
        self.messages = self._read_messages()
        said = self._read_dialogue()
        self.system = [text for role, text in said if role in SYSTEM_ROLES]
        if self.system_field and body.get(self.system_field):
            self.system.insert(0, text_of(body[self.system_field], "\n"))
        self.dialogue = [(role, text) for role, text in said if role not in SYSTEM_ROLES]
        self.prompts = [text for role, text in self.dialogue if role == "user"]
        self.prompt = self.prompts[-1] if self.prompts else ""
        asked = [index for index, (role, _) in enumerate(self.dialogue) if role == "user"]
        self.asked = self.dialogue[: asked[-1] + 1] if asked else []  # Up to the last prompt.
        self.user = [body.get("user"), body.get("safety_identifier")]
        self.user.append(sender.headers.get("X-OpenWebUI-User-Id"))
        self.streams = body.get("stream") is True
        self._read(body)

    @abstractmethod
    def _read(self, body: wire.Json) -> None: ...

    @abstractmethod
    def write_answer(self, text: str) -> bytes:
        """Write the policy's answer in the model's place, whole or streamed. It used no tokens."""

    @abstractmethod
    def read_finished(self, answer: wire.Json) -> str | None:
        """Give a whole answer's text, or None if the model stopped short or called a tool."""

    def share_key(self, is_known: Callable[[str], bool]) -> None:  # noqa: B027
        """Prepare for a key that all callers share, under which each id has to be the caller's."""

    @property
    def prefill(self) -> str:
        """The opening of the reply, if the app has written one."""
        return "".join(text for role, text in self.dialogue[-1:] if role == "assistant")

    @cached_property
    def is_for_program(self) -> bool:
        """Whether the app asks for JSON, or has written the opening of some."""
        return self.wants_json or bool(_OPENS_JSON.match(self.prefill))

    @cached_property
    def digest(self) -> str:
        """Equal for a request and its retry."""
        return wire.digest(self.asked, *filter(None, [self.follows]))

    @cached_property
    def step(self) -> str:
        """As `digest`, for a request that goes on with a turn."""
        return wire.digest(self.messages, self.follows)

    @property
    def last_reply(self) -> str:
        """What the user had been shown when they wrote the prompt, if the app sends it."""
        replies = [text for role, text in self.asked if role == "assistant"]
        return _drop_reasoning(replies[-1]) if replies else ""

    @cached_property
    def said(self) -> Said:
        """The prompts, and the replies that have text, each with its role and without reasoning."""
        return [
            (role, text if role == "user" else _drop_reasoning(text))
            for role, text in self.dialogue
            if role == "user" or (role == "assistant" and _drop_reasoning(text))
        ]

    @cached_property
    def places(self) -> list[str]:
        """For each message, where instructions may go after it."""
        return name_places(Chat._read_dialogue(self), self.follows if self.is_partial else "")

    @cached_property
    def call_ids(self) -> list[str]:
        """The ids of the tool calls whose results the history holds."""
        return [*dict.fromkeys(str(p[key]) for p in self._parts for key in _CALLS if key in p)]

    @property
    def has_reasoning(self) -> bool:
        """Whether the history holds reasoning, which is signed together with all before it."""
        return any(part.get("type") in _REASONING for part in self._parts)

    @cached_property
    def _parts(self) -> list[wire.Json]:
        return [part for m in self.messages for part in [m, *mappings(m.get("content"))]]

    @property
    def reply_digests(self) -> set[str]:
        return {wire.digest(text) for role, text in self.said if role == "assistant"}

    def continues(self, request: str) -> bool:
        """Say whether this goes on with the turn under way, whose request had that digest."""
        after = {role for role, _ in self.dialogue[len(self.asked) :]}
        if after == {"assistant"}:  # The opening of a reply, for the model to finish.
            return self.digest == request
        # Tool results. An app may also put its own after a new prompt, such as a search's.
        return bool(after) and not self.is_next_after(request)

    def is_next_after(self, request: str) -> bool:
        """Say whether the prompt before the last was that of the request with this digest."""
        earlier = [at for at, (role, _) in enumerate(self.asked[:-1], 1) if role == "user"]
        return bool(earlier) and wire.digest(self.asked[: earlier[-1]]) == request

    def find_intent(self, unread_prompts: int, session: Session) -> str | None:
        """Give the header's, or else the latest that one of the last `unread_prompts` states."""
        unread = [*enumerate(self.prompts, bool(self.follows))][-unread_prompts:]
        said = (session.find_intent(text, first=not n) for n, text in reversed(unread))
        return intent.one_line(self.sender.intent) or next(filter(None, said), None)

    def write_body(
        self, session: Session, find: DraftFinder | None = None, placement: Placement | None = None
    ) -> bytes:
        """Write the body with drafts in place of shaped replies, masked, and with instructions."""
        messages, prompt = [], ""

        def restore(text: str) -> str:
            reasoning, shown = split_reasoning(text)
            return reasoning + ((find and find(prompt, shown)) or shown)

        for message in self.messages:
            role, changed = self._read_role(message), dict(message)
            if role == "user":
                prompt = text_of(message.get("content"), "\n")
            elif role == "assistant" and "content" in message:
                changed["content"] = change_runs(message["content"], restore)
            messages.append(changed)
        body: wire.Json = self.body | {self.history_field: None}
        if mask := session.make_masker(self.sender.caller):
            body, messages = change_texts(body, mask), [change_texts(m, mask) for m in messages]
        self._settings, body[self.history_field] = dict(body), []
        for index, message in enumerate(messages):
            note = placement.after(index) if placement else ""
            body[self.history_field] += self._add_note(message, note) if note else [message]
        if placement and placement.system:
            self._instruct(body, placement.system)
        self._finish(body)
        return self.content if body == self.body else wire.dump(body)

    def write_revision(self, request: str, **more: object) -> bytes:
        """Write one user message for the same model, with the app's settings, answered whole."""
        dropped = (*self.not_in_revision, self.system_field, "stream", "tools", "tool_choice")
        kept = {field: value for field, value in self._settings.items() if field not in dropped}
        return wire.dump(kept | more | {self.history_field: [{"role": "user", "content": request}]})

    def _read_messages(self) -> list[wire.Json]:
        messages = mappings(given := self.body.get(self.history_field))
        if not messages or messages != given:
            raise InputError(f"'{self.history_field}' must be a list of one or more objects")
        return messages

    def _read_dialogue(self) -> Said:
        pairs = ((self._read_role(message), message.get("content")) for message in self.messages)
        return [(role, text_of(one, "" if role == "assistant" else "\n")) for role, one in pairs]

    def _read_role(self, message: wire.Json) -> str:
        return str(message.get("role"))

    def _add_note(self, message: wire.Json, text: str) -> list[wire.Json]:
        """Give the messages that say `text` after a prompt or a tool's result."""
        return [message | {"content": extend(message.get("content"), text, self.text_type)}]

    def _instruct(self, body: wire.Json, text: str) -> None:
        field = str(self.system_field)
        body[field] = extend(body.get(field), text)

    def _finish(self, body: wire.Json) -> None:  # noqa: B027
        """Take out what the proxy gave the app earlier, and the upstream would refuse."""


def _drop_reasoning(reply: str) -> str:
    return split_reasoning(reply)[1].strip()
