"""One message of the model's, whole or in chunks, as a `reply` event. It calls no model."""

from typing import Any

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.messages.ai import UsageMetadata, add_usage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult

from pacekeeper.hosts.langchain import content
from pacekeeper.hosts.writer import is_cut_short
from pacekeeper.turn.drivers import OneText, log_failure
from pacekeeper.turn.fields import Change
from pacekeeper.turn.guards import redact_after
from pacekeeper.turn.machine import Turn

Chunk = ChatGenerationChunk
SKIPPED = {"requests": ["skip_model"]}  # What is noted on the policy's own answer.


class Reply:
    """Give it the message with `take`, or its chunks with `feed` and then `close`. Then give
    `revise` the model's answer to any of `requests`, and make the result or the last chunk.

    Args:
        notices: What rules have said to the user since the last message, to go ahead of this one.
        redact: The guards for all that is not the message's text, if there are any.
        prefill: The opening that the app has written. The message then has to come whole.
    """

    def __init__(self, turn: Turn, notices: list[str], redact: Change | None, prefill: str) -> None:
        self._prefill = prefill
        self._turn, self._screen, self._redact = turn, OneText(self._warn, notices), redact
        self._aside: AIMessageChunk | None = None  # Reasoning or calls, held until they are whole.
        # For the message's metadata.
        self._told: dict[str, Any] = SKIPPED.copy() if turn.phase == "done" else {}
        self._message = AIMessage("")  # If it came whole, its last passage.
        self._earlier: list[content.Block] = []  # The passages before that, as they are shown.
        self._usage: UsageMetadata | None = None  # Of the revision.
        self._rest = ""  # Not yet shown.
        self._calls = self._is_cut = self._streams = False
        self._is_parted = False  # A block such as a web search has come since the last text.
        self._id: str | None = None
        self._text_block: dict[str, Any] | None = None  # Where held text goes, if there are blocks.

    @property
    def requests(self) -> list[LanguageModelInput]:
        return [self._screen.asked.request] if self._screen.asked else []

    def take(self, message: AIMessage) -> None:
        self._calls = bool(message.tool_calls)
        self._is_cut, prefill = is_cut_short(message.response_metadata), self._prefill
        *earlier, self._message = content.split_passages(self._guard(message))
        for passage in (*earlier, self._message):
            text: str = passage.text
            if prefill and self._redact:
                text, prefill = redact_after(prefill, text, self._redact), ""
            self._end(text, goes_on=(goes_on := passage is not self._message))
            if goes_on:
                self._earlier += content.replace_text(passage, self._release()).content

    def feed(self, chunk: AIMessage) -> list[Chunk]:
        """Give the chunk to pass on, with the text that can be shown in place of its own."""
        if not isinstance(chunk, AIMessageChunk):  # From a model that does not stream.
            self.take(chunk)
            return []
        self._id, self._streams = chunk.id, True
        self._is_cut |= is_cut_short(chunk.response_metadata)
        passed = []
        if self._is_parted and chunk.text and self._turn.phase == "replying":
            self._end(goes_on=True)
            passed += [self._make_chunk(held)] if (held := self._release()) else []
        self._is_parted &= not chunk.text
        for block in chunk.content if isinstance(chunk.content, list) else ():
            if not content.is_text(block):
                self._is_parted = True
            elif isinstance(block, dict) and (block.get("text") or not self._is_parted):
                self._text_block = {key: block[key] for key in block.keys() & {"type", "index"}}
        shown = content.change_text(chunk, lambda t: t and self._screen.take(self._turn.text(t)))
        shown.chunk_position = None
        if chunk.tool_call_chunks:  # A call ends the text before it, which has to keep its place.
            self._calls = True
            self._end()
            if (held := self._release()) and chunk.text:
                shown = content.replace_text(shown, shown.text + held)
            elif held:
                passed.append(self._make_chunk(held))
        passed.append(shown)
        return [out for one in passed for out in self._hold(one, is_text=bool(chunk.text))]

    def close(self, *, has_failed: bool = False) -> list[Chunk]:
        """Give what was held for the guards, and if the model has failed, the held text too."""
        is_open, self._is_cut = self._turn.phase == "replying", self._is_cut or has_failed
        self._end()
        rest = [Chunk(message=self._make_chunk(self._release()))] if is_open and has_failed else []
        return self._release_aside() + rest

    def revise(self, answer: AIMessage | Exception) -> None:
        if isinstance(answer, Exception):
            text, failure = None, type(answer).__name__
        else:
            text = None if is_cut_short(answer.response_metadata) else answer.text
            failure, self._usage = "the model did not finish an answer", answer.usage_metadata
        self._rest += self._screen.take(self._turn.revision(text, failure))

    def make_result(self) -> ChatResult:
        message = content.replace_text(self._message, self._release())
        if self._earlier:
            message = message.model_copy(update={"content": [*self._earlier, *message.content]})
        return ChatResult(generations=[ChatGeneration(message=self._annotate(message))])

    def make_last_chunk(self) -> Chunk:
        if self._streams:
            chunk = self._annotate(self._make_chunk(self._release()))
        else:
            whole = self.make_result().generations[0].message
            chunk = AIMessageChunk(**whole.model_dump(exclude={"type"}))
        chunk.chunk_position = "last"
        return Chunk(message=chunk)

    def _annotate(self, message: content.Answer) -> content.Answer:
        """Add the revision's tokens, and what the rules did."""
        for outcome in self._turn.outcomes[-1:]:
            self._told |= {n: getattr(outcome, n) for n in ("fired", "requests", "revision_status")}
        if self._usage:
            message.usage_metadata = add_usage(message.usage_metadata, self._usage)
        if self._told:
            message.response_metadata = message.response_metadata | {"pacekeeper": self._told}
        return message

    def _hold(self, chunk: AIMessageChunk, *, is_text: bool) -> list[Chunk]:
        if not self._redact:
            return [Chunk(message=chunk)]
        chunk.response_metadata.pop("logprobs", None)  # Each has only a piece of a match.
        if (is_text or chunk.text) and not chunk.tool_call_chunks:
            return [*self._release_aside(), Chunk(message=self._guard(chunk))]
        self._aside = self._aside + chunk if self._aside else chunk
        return []

    def _release_aside(self) -> list[Chunk]:
        aside, self._aside = self._aside, None
        return [Chunk(message=self._guard(aside))] if aside else []

    def _guard(self, message: content.Answer) -> content.Answer:
        if not self._redact:
            return message
        guarded = content.guard(message, self._redact, spares_text=True)
        for call, changed in zip(message.tool_calls, guarded.tool_calls, strict=True):
            if call != changed:
                self._told.setdefault("redacted_calls", []).append(call["id"])
        return guarded

    def _make_chunk(self, text: str) -> AIMessageChunk:
        block = self._text_block if text else None
        return AIMessageChunk(content=[block | {"text": text}] if block else text, id=self._id)

    def _end(self, whole: str | None = None, *, goes_on: bool = False) -> None:
        """End a message that came whole, or else any text that is under way."""
        if whole is not None or self._turn.phase == "replying":
            # A message with no text is not a reply.
            last = not self._calls and bool((whole or self._turn.draft).strip())
            finished = not (self._is_cut or goes_on)
            effects = self._turn.end_message(whole or "", last=last, finished=finished)
            self._rest += self._screen.take(effects)

    def _warn(self, error: Exception) -> None:
        log_failure(error)
        self._told["error"] = str(error)

    def _release(self) -> str:
        text, self._rest = self._screen.release(self._rest), ""
        return text
