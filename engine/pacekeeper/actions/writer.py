"""Asking a model. Its answers are never trusted, and its failures never cost the user a reply.

With a writer, an action has its answer at once. Without one, it leaves a request for the host and
goes on without. When the host brings the answer, the reply is run again and the same action asks.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from pacekeeper import limits
from pacekeeper.actions.work import Request, Work, Writer
from pacekeeper.draft import envelope

T = TypeVar("T")

_SLOT = re.compile(r"\{(\w+)\}")
_REASON_CHARS = 200
_answers = ContextVar[dict[str, object] | None]("answers", default=None)


class RefusedError(Exception):
    """An answer failed a check. The message says which, and quotes only after a colon."""


@contextmanager
def remember_answers() -> Iterator[None]:
    """Send each request only once, in a change that a store may have to make again."""
    token = _answers.set({})
    try:
        yield
    finally:
        _answers.reset(token)


def ask(work: Work, request: str, accept: Callable[[str], T]) -> T | None:
    """What `accept` makes of the writer's answer, or None if the action has to do without.

    `accept` gets the answer without its reasoning, and raises RefusedError to turn it down.
    """
    if work.writer is None:
        return None
    result, status = _answer(work.writer, work.masked(request), accept)
    work.note(writer=status)
    return result


def revised(work: Work, request: Request, accept: Callable[[str], T]) -> T | None:
    """As `ask`, but with no writer it is the host's model that is asked, once in a turn."""
    revision = work.revision
    if revision.spent:
        return None
    if len(request.whole) > limits.REQUEST_CHARS:
        result, status = None, "fell back: the draft is too long to send"
    elif model := revision.answer or work.writer:
        result, status = _answer(model, request.whole, accept)
    else:
        revision.request, result, status = request, None, "asked"
    revision.spent = True
    work.note(revision=status)
    if work.writer:
        work.note(writer=status)
    return result


def request(template: str, work: Work, draft: str, slots: Mapping[str, object]) -> Request:
    """A template filled in. A line whose slot is empty is left out."""
    context = {"prompt": work.prompt[: limits.REQUEST_PROMPT_CHARS], "draft": work.masked(draft)}
    values = {name: str(value) for name, value in {**slots, **context}.items()}
    lines = [
        line
        for line in template.splitlines()
        if all(slots.get(name) != "" for name in _SLOT.findall(line))
    ]
    parts = "\n".join(lines).split("\n\n")
    own = [part for part in parts if context.keys().isdisjoint(_SLOT.findall(part))]
    whole, brief = (
        _SLOT.sub(lambda slot: values.get(slot[1], slot[0]), "\n\n".join(chosen))
        for chosen in (parts, own or parts)
    )
    return Request(whole, brief)


def _ask_once(model: Writer, request: str) -> object:
    if (known := _answers.get()) is None:
        return model(request)
    if request not in known:
        try:
            known[request] = model(request)
        except Exception as error:
            known[request] = error
    if isinstance(answer := known[request], Exception):
        raise answer
    return answer


def _answer(model: Writer, request: str, accept: Callable[[str], T]) -> tuple[T | None, str]:
    try:
        answer = _ask_once(model, request)
        body = envelope.opened(answer).body.strip() if isinstance(answer, str) else ""
        if not body:
            raise RefusedError("the answer holds no text")
        if len(body) > limits.REQUEST_CHARS:
            raise RefusedError("the answer is too long")
        return accept(body), "used"
    except RefusedError as refusal:
        reason = str(refusal)
    except Exception as error:  # The writer is the host's code, and may raise anything.
        reason = f"{type(error).__name__}: {error}".removesuffix(": ")
    return None, f"fell back: {' '.join(reason.split())[:_REASON_CHARS]}"
