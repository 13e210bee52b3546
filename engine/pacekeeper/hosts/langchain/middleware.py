"""An agent's run as the events of a stored session: a prompt, then its replies and tool calls.

The run's config names the conversation. What the prompt's rules gave is kept in the agent's own
state, so a model call that is retried, or a run that is resumed, counts no second turn.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, takewhile
from typing import Annotated, Any, NotRequired, TypedDict, cast

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import PrivateStateAttr, hook_config
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
from langgraph.config import get_config
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command

from pacekeeper.errors import InputError, suggest
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts import denials
from pacekeeper.hosts.langchain import content
from pacekeeper.hosts.langchain.model import ShapedModel
from pacekeeper.hosts.langchain.order import CallOrder
from pacekeeper.hosts.langchain.reply import SKIPPED, Reply
from pacekeeper.hosts.stores import Record, Store, StoredSession, StoreError, replies
from pacekeeper.person import Params
from pacekeeper.session import Session
from pacekeeper.text.data import mapping
from pacekeeper.turn.drivers import ABILITIES, OneText, log_failure
from pacekeeper.turn.effects import Instruct
from pacekeeper.turn.fields import Change
from pacekeeper.turn.machine import Turn, TurnState
from pacekeeper.turn.placement import Placement, digest, name_places

Request = ModelRequest[Any]
Answer = ModelResponse[Any] | AIMessage
ToolResult = ToolMessage | Command[Any]

# The conversation whose tool is running. It is emptied afterwards, for tasks that outlive the tool.
_CALLER: ContextVar[Sequence[str]] = ContextVar("caller", default=())


class Prompted(TypedDict, total=False):
    instructions: list[str]
    lasting: list[str]  # Those of them that have to stay.
    said: str  # What the prompt's rules said to the user.
    answered: bool  # That is the whole answer, and the model is not called.
    after: str | None  # The id of the last message that came with the prompt.


class State(AgentState[Any]):
    pacekeeper: NotRequired[Annotated[Prompted, PrivateStateAttr]]


@dataclass
class _Settings:
    """What a run may give under `configurable.pacekeeper`."""

    person: str | None = None
    params: Params = None
    inputs: dict[str, Any] = field(default_factory=dict)


class PacekeeperMiddleware(AgentMiddleware[State, Any]):
    """Put it last in the list, so that other middleware sees the real model.

    Each run needs `{"configurable": {"thread_id": ...}}`, which is the session's key in the store.
    `"pacekeeper": {"person": ..., "params": ..., "inputs": ...}` may stand beside it.
    """

    state_schema = State

    def __init__(self, evaluator: Evaluator, store: Store) -> None:
        self._evaluator, self._store = evaluator, store
        self._order = CallOrder()

    @hook_config(can_jump_to=["end"])
    def before_agent(self, state: State, runtime: object) -> dict[str, Any]:
        messages: Sequence[BaseMessage] = state["messages"]
        if not (asked := self._find_new_prompt(messages)):
            # An earlier agent of the graph may have given the policy's own answer.
            is_answered = "skip_model" in _list_noted(messages[-1:], "requests")
            return {"jump_to": "end"} if is_answered else {}
        self._follow_last_reply(messages[: messages.index(asked)], replies.go_back_to)
        stored, screen = self._open_session(), OneText(log_failure)
        session = stored.detach() if _is_subagent() else stored  # Its prompt is no turn.
        turn = _open_turn(session, messages)
        answer = screen.take(turn.prompt(text := content.read_prompt(asked)))
        prompted = Prompted(
            instructions=screen.instructions,
            lasting=screen.lasting,
            said=screen.release(answer),
            answered=not screen.call,
            after=messages[-1].id,
        )
        # Other middleware reads the state, and may send it to a model of its own.
        changed = []
        if mask := _make_masker(session):
            given = (one for one in messages if one is not asked and one.type != "ai")
            changed = [new for old in given if (new := content.guard(old, mask)) != old]
        if (masked := turn.outcomes[0].prompt) != text:
            changed.append(content.replace_text(asked, masked))
        return {"pacekeeper": prompted} | ({"messages": changed} if changed else {})

    @hook_config(can_jump_to=["end"])
    async def abefore_agent(self, state: State, runtime: object) -> dict[str, Any]:
        return await asyncio.to_thread(self.before_agent, state, runtime)

    def after_agent(self, state: State, runtime: object) -> None:
        self._follow_last_reply(state["messages"], replies.keep_hidden)

    async def aafter_agent(self, state: State, runtime: object) -> None:
        await asyncio.to_thread(self.after_agent, state, runtime)

    def wrap_model_call(
        self, request: Request, handler: Callable[[Request], ModelResponse[Any]]
    ) -> Answer:
        ours = self._prepare(request)
        return ours if isinstance(ours, AIMessage) else handler(ours)

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[ModelResponse[Any]]]
    ) -> Answer:
        ours = await asyncio.to_thread(self._prepare, request)
        return ours if isinstance(ours, AIMessage) else await handler(ours)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], ToolResult]
    ) -> ToolResult:
        denial, verdict, guard = self._judge(request)
        with _running_tool(request, guard):
            result = denial or handler(request)
        return _finish_result(verdict, guard, result)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[ToolResult]]
    ) -> ToolResult:
        denial, verdict, guard = await asyncio.to_thread(self._judge, request)
        with _running_tool(request, guard):
            result = denial or await handler(request)
        return await asyncio.to_thread(_finish_result, verdict, guard, result)

    def _find_new_prompt(self, messages: Sequence[BaseMessage]) -> BaseMessage | None:
        """Give the last prompt, unless the messages after it go on with a turn that has begun."""
        said = [one for one in messages if not isinstance(one, SystemMessage)]
        prompts = [one for one in said if content.is_prompt(one)]
        with suppress(StoreError):
            if prompts and said[-1] is not prompts[-1] and not _is_subagent():
                state = self._store.read(_read_config()[0]).state
                if state and state["all_turns"] >= len(prompts):
                    return None
        return prompts[-1] if prompts else None

    def _follow_last_reply(
        self, messages: Sequence[BaseMessage], change: Callable[[Record, str, Session], None]
    ) -> None:
        """Make a change that needs the digest of the last reply among these messages."""
        last = next((one for one in reversed(messages) if one.type == "ai"), None)
        if last is None or _is_subagent():
            return
        (key, given), reply = _read_config(), digest(last.text.strip())

        def apply(record: Record) -> None:
            if record.state:
                change(record, reply, record.session(self._evaluator))

        with suppress(StoreError):  # The turn's own events report that.
            self._store.update(key, apply, person=given.person, params=given.params)

    def _open_session(self) -> StoredSession:
        key, given = _read_config()
        return self._store.session(self._evaluator, key, person=given.person, params=given.params)

    def _prepare(self, request: Request) -> Request | AIMessage:
        """Give the request as the model is to get it, or the policy's own answer."""
        prompted = cast(State, request.state).get("pacekeeper", Prompted())
        after, latest = prompted.get("after", ""), request.messages[::-1]
        since = [*takewhile(lambda m: not content.is_prompt(m) and m.id != after, latest)]
        results = [*takewhile(lambda message: isinstance(message, ToolMessage), since)]
        said = _list_noted(results[::-1], "notices") if since else [prompted.get("said", "")]
        answered = prompted.get("answered") and not since
        is_data = request.response_format is not None or _is_subagent()  # No person reads it.
        rewrite = partial(self._rewrite, request, None if answered or is_data else prompted)
        key, given = _read_config()
        try:
            request, redact = self._store.update(
                key, rewrite, person=given.person, params=given.params
            )
        except StoreError as error:
            log_failure(error)
            unsaved = Record()
            unsaved.params = given.params
            request, redact = rewrite(unsaved)
        if is_data and (answered or not redact):
            noted = {"pacekeeper": SKIPPED.copy()}
            return AIMessage(said[0], response_metadata=noted) if answered else request
        continues = any(isinstance(m, AIMessage) and m.text.strip() for m in since)
        saved = TurnState(phase="done" if answered else "prompted", continues=continues)
        if is_data:  # A turn that has given up shaping still runs the guards.
            said, saved["failed"] = [], True
        prefill = "".join(m.text for m in request.messages[-1:] if redact and m.type == "ai")
        model = ShapedModel(
            model=request.model,
            bound=None if answered else request.model,
            open_reply=lambda: Reply(
                _open_turn(self._open_session(), request.messages, saved), said, redact, prefill
            ),
            profile=request.model.profile,
            disable_streaming=bool(prefill) or request.model.disable_streaming,
            cache=False,
        )
        return request.override(model=model)

    def _rewrite(
        self, request: Request, prompted: Prompted | None, record: Record
    ) -> tuple[Request, Change | None]:
        """Mask the messages, and put each turn's instructions where they first stood.

        Also gives the guards for the answer, if there are any.
        """
        (key, given), messages = _read_config(), list(request.messages)
        record.continue_turn()
        session = record.session(self._evaluator).detach()
        prompts = [index for index, one in enumerate(messages) if content.is_prompt(one)]
        had_all = 0 < len(prompts) <= session.snapshot["all_turns"] and not _is_subagent()
        if not had_all:
            texts = [content.read_prompt(messages[at]) for at in prompts]
            session.recall_masks(texts or [""], **given.inputs)
        system, tools = request.system_message, request.tools
        if mask := session.make_masker(key):
            messages = [content.guard(message, mask) for message in messages]
            tools = [content.mask_tool(tool, mask) for tool in tools]
            system = system and content.guard(system, mask)
        places = name_places(("user" if content.is_prompt(m) else m.type, m.text) for m in messages)
        placement = Placement(record.data.setdefault("placed", {}), places)
        if prompted and prompts:  # A later agent of the graph finds the instructions in place.
            lasting = prompted.get("lasting", [])
            wanted = [text for text in prompted.get("instructions", ()) if text not in lasting]
            place, is_first = places[prompts[-1]], len(prompts) == 1
            placement.add(place, Instruct(wanted, lasting), may_use_system=is_first)
        for index in filter(placement.after, prompts):
            messages[index] = content.extend(messages[index], placement.after(index))
        if placement.system:
            system = content.extend(system or SystemMessage(""), placement.system)
        redact = session.make_redactor(**given.inputs) if session.guards.redacts else None
        return request.override(messages=messages, tools=tools, system_message=system), redact

    def _judge(self, request: ToolCallRequest) -> tuple[ToolMessage | None, OneText, Change | None]:
        """Apply a tool call. Give any result that stands in for it, the verdict and the guard."""
        verdict, call, session = OneText(log_failure), request.tool_call, self._open_session()
        turn, messages = _open_turn(session, []), request.state["messages"]
        is_redacted = call["id"] in _list_noted(messages, "redacted_calls")
        with self._order.take_turn(messages, call["id"]):
            words = denials.judge(
                turn, verdict, call["name"], call["args"], is_redacted=is_redacted
            )
        guard: Change | None
        if _is_for_user(request):
            guard = session.detach().make_redactor(**_read_config()[1].inputs)
            words, verdict.instructions = words and "\n\n".join(verdict.notices or [words]), []
        else:
            guard = _make_masker(session)
        denial = ToolMessage(words, tool_call_id=call["id"], name=call["name"], status="error")
        return denial if words else None, verdict, guard


@contextmanager
def _running_tool(request: ToolCallRequest, guard: Change | None) -> Iterator[None]:
    """Mark what runs as a tool's work. Guard an error, which other middleware makes a result."""
    token = _CALLER.set(caller := [] if _is_for_user(request) else [_read_config()[0]])
    try:
        yield
    except Exception as error:
        if guard and not isinstance(error, GraphBubbleUp):
            content.guard_error(error, guard)
        raise
    finally:
        caller.clear()
        _CALLER.reset(token)


def _is_for_user(request: ToolCallRequest) -> bool:
    """Say whether the user reads this tool's result, as they would a reply."""
    return bool(request.tool and request.tool.return_direct)


def _is_subagent() -> bool:
    """Say whether a tool of this same conversation started the run."""
    return _read_config()[0] in _CALLER.get()


def _open_turn(
    session: Session | StoredSession,
    messages: Sequence[BaseMessage],
    saved: TurnState | None = None,
) -> Turn:
    used = {"used_tools": True} if any(isinstance(m, ToolMessage) for m in messages) else {}
    return Turn(session, ABILITIES, _read_config()[1].inputs | used, saved)


def _make_masker(session: Session | StoredSession) -> Change | None:
    return session.detach().make_masker(_read_config()[0])


def _read_config() -> tuple[str, _Settings]:
    config = get_config().get("configurable", {})
    if config.get("thread_id") is None:
        raise InputError('name the conversation, with config={"configurable": {"thread_id": ...}}')
    given, known = config.get("pacekeeper") or {}, _Settings.__annotations__
    if not (isinstance(given, dict) and isinstance(given.get("inputs", {}), dict)):
        raise InputError("configurable.pacekeeper and its 'inputs' must each be a dict")
    for key in given.keys() - known:
        raise InputError(f"configurable.pacekeeper has no key {key!r}. {suggest(key, known)}")
    return str(config["thread_id"]), _Settings(**given)


def _finish_result(verdict: OneText, mask: Change | None, result: ToolResult) -> ToolResult:
    """Mask a call's result, put its rules' instructions under it, and keep their notice there."""
    if isinstance(result, Command) and (messages := mapping(result.update).get("messages")):
        listed = messages if isinstance(messages, list) else [messages]
        noted = [_finish_result(verdict, mask, message) for message in listed]
        return replace(result, update=mapping(result.update) | {"messages": noted})
    if not isinstance(result, ToolMessage):
        return result
    result = content.guard(result, mask) if mask else result
    if verdict.notices:
        result.response_metadata["pacekeeper"] = {"notices": verdict.notices}
    if verdict.instructions:
        return content.extend(result, "\n\n".join(verdict.instructions))
    return result


def _list_noted(messages: Sequence[BaseMessage], name: str) -> list[str]:
    """Give all that this middleware has noted on the messages under a name, once each."""
    noted = (message.response_metadata.get("pacekeeper", {}).get(name, ()) for message in messages)
    return [*dict.fromkeys(chain.from_iterable(noted))]
