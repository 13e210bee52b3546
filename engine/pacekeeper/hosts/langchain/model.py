"""A chat model that stands in for the agent's own, so that its listeners get the shaped tokens.

LangChain streams whatever a model's callbacks hear. So the real model runs without the run's
callbacks, for the draft and for its revision alike, and this one reports the result.
"""

from asyncio import to_thread
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from typing import Any, Self

from langchain_core.language_models import BaseChatModel, LangSmithParams, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatResult
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda

from pacekeeper.hosts.langchain.reply import Chunk, Reply

_UNHEARD: RunnableConfig = {"callbacks": []}


class ShapedModel(BaseChatModel):
    model: BaseChatModel
    # The model with the agent's tools, or None if the policy has the whole answer.
    bound: Runnable[LanguageModelInput, AIMessage] | None
    open_reply: Callable[[], Reply]

    @property
    def model_name(self) -> str:
        """An agent chooses how to ask for structured output by this."""
        names = (getattr(self.model, key, None) for key in ("model_name", "model", "model_id"))
        return str(next(filter(None, names), self._llm_type))

    @property
    def _llm_type(self) -> str:
        return self.model._llm_type

    def _get_ls_params(self, *args: Any, **options: Any) -> LangSmithParams:
        return self.model._get_ls_params(*args, **options)

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> Self:
        bound = self.bound and self.model.bind_tools(tools, **options)
        return self.model_copy(update={"bound": bound})

    def _bind(self, options: dict[str, Any]) -> Runnable[LanguageModelInput, AIMessage]:
        """Give what writes the draft. Without callbacks of its own, a binding takes the run's."""
        if self.bound is None:
            return RunnableLambda(lambda _: AIMessage(""))
        options.pop("run_manager", None)
        if not options.get("stop"):  # None would take the place of one bound with the tools.
            options.pop("stop", None)
        return self.bound.bind(**options).with_config(_UNHEARD)

    def _generate(self, messages: list[BaseMessage], *_: Any, **options: Any) -> ChatResult:
        reply = self.open_reply()
        reply.take(self._bind(options).invoke(messages, _UNHEARD))
        self._revise(reply)
        return reply.make_result()

    async def _agenerate(self, messages: list[BaseMessage], *_: Any, **options: Any) -> ChatResult:
        reply = self.open_reply()
        await to_thread(reply.take, await self._bind(options).ainvoke(messages, _UNHEARD))
        await self._arevise(reply)
        return reply.make_result()

    def _stream(self, messages: list[BaseMessage], *_: Any, **options: Any) -> Iterator[Chunk]:
        reply = self.open_reply()
        try:
            for chunk in self._bind(options).stream(messages, _UNHEARD):
                yield from reply.feed(chunk)
        except Exception:
            yield from reply.close(has_failed=True)
            raise
        yield from reply.close()
        self._revise(reply)
        yield reply.make_last_chunk()

    async def _astream(
        self, messages: list[BaseMessage], *_: Any, **options: Any
    ) -> AsyncIterator[Chunk]:
        reply = self.open_reply()
        try:
            async for chunk in self._bind(options).astream(messages, _UNHEARD):
                for shown in await to_thread(reply.feed, chunk):
                    yield shown
        except Exception:
            for shown in await to_thread(reply.close, has_failed=True):
                yield shown
            raise
        for shown in await to_thread(reply.close):
            yield shown
        await self._arevise(reply)
        yield reply.make_last_chunk()

    def _revise(self, reply: Reply) -> None:
        for answer in self.model.batch(reply.requests, _UNHEARD, return_exceptions=True):
            reply.revise(answer)

    async def _arevise(self, reply: Reply) -> None:
        for answer in await self.model.abatch(reply.requests, _UNHEARD, return_exceptions=True):
            await to_thread(reply.revise, answer)
