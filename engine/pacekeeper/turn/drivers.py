"""Running a whole turn around a model that is a function, for `ask` and its like."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Protocol, assert_never

from pacekeeper.decide.event import At
from pacekeeper.errors import InputError
from pacekeeper.outcome import Outcome
from pacekeeper.turn import effects as fx
from pacekeeper.turn.machine import Conversation, Turn

Model = Callable[[str, list[str]], str | Iterable[str]]
ABILITIES, UNSTREAMED = fx.Abilities(), fx.Abilities(streams=False)


class OneText:
    """A turn's effects, for a host that gives the user one text. A notice goes ahead of a reply.

    Attributes:
        call: The prompt and the instructions that the model is to be sent next.
        asked: The turn's request for a revision.
    """

    def __init__(self, warn: Callable[[Exception], object], waiting: Iterable[str] = ()) -> None:
        self.call: tuple[str, list[str]] | None = None
        self.asked: fx.AskRevision | None = None
        self.denied: fx.DenyTool | None = None
        self.instructions: list[str] = []
        self.lasting: list[str] = []  # Those of the instructions that have to stay.
        self.notices = list(waiting)  # All of them, whether or not they are out.
        self._warn, self._waiting = warn, list(waiting)

    def take(self, effects: Iterable[fx.Effect]) -> str:
        """Note these effects, and give the text that can be shown now."""
        shown = ""
        for effect in effects:
            match effect:
                case fx.Show(text):
                    shown += self.release(text)
                case fx.Notify(text):
                    self._notify(text)
                case fx.DenyTool(notice, instructions):
                    self.denied = effect
                    self._notify(notice)
                    self.instructions += instructions
                case fx.Instruct():
                    self.instructions += effect.texts
                    self.lasting += effect.lasting
                case fx.CallModel(prompt):
                    self.call = prompt, list(self.instructions)
                case fx.AskRevision():
                    self.asked = effect
                case fx.Warn(error):
                    self._warn(error)
                case fx.AllowTool():
                    pass
                case _:
                    assert_never(effect)
        return shown

    def release(self, text: str = "") -> str:
        """Give the notices that have waited, and then this text."""
        waiting, self._waiting = self._waiting, []
        return "\n\n".join(filter(None, [*waiting, text]))

    def sum_up(self, outcomes: list[Outcome], text: str) -> Outcome:
        """Make one outcome of a whole turn, in which the user saw `text`."""
        first, last = outcomes[0], outcomes[-1]
        is_split = len(last.messages) > 1 and text.endswith(last.text)
        return replace(
            last,
            text=text,
            messages=[*self.notices, *last.messages] if is_split else [text],
            prompt=first.prompt,
            instructions=[*dict.fromkeys(t for one in outcomes for t in one.instructions)],
            fired=[*dict.fromkeys(rule for one in outcomes for rule in one.fired)],
            requests=[*dict.fromkeys(name for one in outcomes for name in one.requests)],
            edits=first.edits + last.edits if first is not last else last.edits,
        )

    def _notify(self, text: str) -> None:
        self.notices += [text] if text else []
        self._waiting.append(text)


def log_failure(error: Exception) -> None:
    logging.getLogger("pacekeeper").warning("a turn went on without its policy: %s", error)


def refuse(error: Exception) -> None:
    """Raise a failure, for a host that has an error message where others have a reply."""
    raise error


class Asking:
    """A turn around a model that is a function. Each step gives the text to show.

    While there is a `call`, a driver gives it to the model, passes each chunk to `feed`, and then
    calls `end`. That is all that differs between the plain driver and the one for asyncio.
    """

    def __init__(
        self, turn: Turn, at: At, warn: Callable[[Exception], object] = log_failure
    ) -> None:
        self.call: tuple[str, list[str]] | None = None
        self.error: Exception | None = None  # The model's own, for the driver to raise.
        self._turn, self._screen, turn.at = turn, OneText(warn), at
        self._shown: list[str] = []
        self._answer: list[str] = []  # To a request for a revision.

    def prompt(self, text: str, inputs: Mapping[str, object]) -> str:
        shown = self._take(self._turn.prompt(text, **inputs))
        self.call = self._screen.call
        return shown

    def feed(self, chunk: str) -> str:
        if self._turn.phase != "revising":
            return self._take(self._turn.text(chunk))
        self._answer.append(chunk)
        return ""

    def end(self, error: Exception | None = None) -> str:
        """End the model's text. If the model has failed, what was held back still shows."""
        turn, self.call = self._turn, None
        if turn.phase == "revising":
            answer = "".join(self._answer) if self._answer and not error else None
            return self._take(turn.revision(answer, type(error).__name__ if error else ""))
        self.error = error
        if error and not turn.draft.strip():
            return ""
        shown = self._take(turn.end_message(last=True, finished=not error))
        self.call = (self._screen.asked.request, []) if self._screen.asked else None
        return shown

    def close(self) -> tuple[str, Outcome]:
        """Give the last text to show, and the outcome of the whole turn."""
        if self.error:
            raise self.error
        last = self._screen.release()
        return last, self._screen.sum_up(self._turn.outcomes, "".join([*self._shown, last]))

    def _take(self, effects: list[fx.Effect]) -> str:
        self._shown.append(self._screen.take(effects))
        return self._shown[-1]


class Answer(Iterator[str]):
    """The text to show, piece by piece. Once it has ended, `outcome` is that of the whole turn."""

    def __init__(self, asking: Asking, first: str, model: Model) -> None:
        self.outcome: Outcome | None = None
        self._pieces = filter(None, self._run(asking, first, model))

    def __next__(self) -> str:
        return next(self._pieces)

    def whole(self) -> Outcome:
        list(self)
        assert self.outcome
        return self.outcome

    def _run(self, asking: Asking, first: str, model: Model) -> Iterator[str]:
        yield first
        while asking.call:
            try:
                yield from map(asking.feed, read_chunks(model(*asking.call)))
            except Exception as error:
                yield asking.end(error)
            else:
                yield asking.end()
        last, self.outcome = asking.close()
        yield last


class BaseSession(Conversation, Protocol):
    """The calls that are the same for a `Session` and for one in a store."""

    def ask(self, prompt: str, model: Model, *, at: At = None, **inputs: object) -> Outcome:
        """Run a whole turn, and give its outcome. Its `text` is all that the user should see.

        `model(prompt, instructions)` gives text, or an iterable of chunks. It is not called if the
        policy answers by itself, and is called again if a rule asks for a revision.
        """
        asking = Asking(Turn(self, UNSTREAMED), at)
        return Answer(asking, asking.prompt(prompt, inputs), model).whole()

    def ask_stream(self, prompt: str, model: Model, *, at: At = None, **inputs: object) -> Answer:
        """Run a whole turn as `ask` does, and give its text piece by piece."""
        asking = Asking(Turn(self, ABILITIES), at)
        return Answer(asking, asking.prompt(prompt, inputs), model)

    def prompt(self, text: str, *, at: At = None, **inputs: object) -> Outcome:
        """Take what the user has written. Give the outcome's `instructions` to the model."""
        return self.event("prompt", text, at=at, **inputs)

    def reply(self, text: str, *, at: At = None, **inputs: object) -> Outcome:
        """Take the model's draft. Show the user the outcome's `text`."""
        return self.event("reply", text, at=at, **inputs)


def read_chunks(given: object) -> Iterator[str]:
    """Give a model's text as chunks, whether it came whole or in pieces."""
    is_whole = isinstance(given, str | Mapping)  # A message's keys are no text.
    for chunk in given if isinstance(given, Iterable) and not is_whole else [given]:
        if chunk is None and given is not None:
            continue  # As the last of an OpenAI stream's is.
        if not isinstance(chunk, str):
            raise InputError(
                f"the model must give text or chunks of text, not {type(chunk).__name__}"
            )
        yield chunk
