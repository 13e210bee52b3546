"""The text of a LangChain message, which is a string or a list of blocks. The rest is kept."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from pacekeeper.turn.fields import Change, Guarded, change_data, change_texts

Message = TypeVar("Message", bound=BaseMessage)
Answer = TypeVar("Answer", bound=AIMessage)
Block = str | dict[str, Any]
_TEXT_FIELDS = (
    *("content", "additional_kwargs", "response_metadata"),
    *("tool_calls", "invalid_tool_calls", "tool_call_chunks"),
)


def is_text(block: Block) -> bool:
    return isinstance(block, str) or block.get("type") == "text"


def is_prompt(message: BaseMessage) -> bool:
    """Say whether the user wrote a message, which may be a `ChatMessage` with that role."""
    return isinstance(message, HumanMessage) or getattr(message, "role", "") in ("user", "human")


def read_prompt(message: BaseMessage) -> str:
    """Give a message's texts, each on a line of its own, so that no two words run together."""
    blocks = [message.content] if isinstance(message.content, str) else message.content
    texts = (
        one if isinstance(one, str) else one.get("text", "") for one in filter(is_text, blocks)
    )
    return "\n".join(texts)


def split_passages(message: Message) -> list[Message]:
    """Split a message where text follows a block that interrupts it, as a web search does."""
    passages: list[list[Block]] = [[]]
    for block in message.content if isinstance(message.content, list) else ():
        last = passages[-1]
        if is_text(block) and last and not is_text(last[-1]) and any(map(is_text, last)):
            passages.append([])
        passages[-1].append(block)
    copies = [message.model_copy(update={"content": blocks}) for blocks in passages]
    return copies if len(copies) > 1 else [message]


def change_text(message: Message, change: Callable[[str], str]) -> Message:
    """Give a copy with each of its texts changed, in order."""

    def change_block(block: Block) -> Block:
        if isinstance(block, str):
            return change(block)
        return block | {"text": change(block.get("text", ""))} if is_text(block) else block

    old = message.content
    new = change(old) if isinstance(old, str) else [change_block(block) for block in old]
    return message.model_copy(update={"content": new})


def replace_text(message: Message, text: str) -> Message:
    """Give a copy whose first text block holds `text`, and which has no other."""
    old = message.content
    if text == message.text:
        return message
    if isinstance(old, str):
        return message.model_copy(update={"content": text})
    first = next((index for index, block in enumerate(old) if is_text(block)), 0)
    block = old[first] if old and is_text(old[first]) else {"type": "text"}
    new = [other for other in old if not is_text(other)]
    if text:
        new.insert(first, text if isinstance(block, str) else block | {"text": text})
    return message.model_copy(update={"content": new})


def guard(message: Message, change: Change, *, spares_text: bool = False) -> Message:
    """Give a copy with every text changed: in its content, its tool calls and the rest."""
    shown = change_text(message, Guarded) if spares_text else message
    fields = {name: value for name in _TEXT_FIELDS if (value := getattr(shown, name, None))}
    name = change(message.name) if message.name and is_prompt(message) else message.name
    changed = message.model_copy(update=change_texts(fields, change) | {"name": name})
    return change_text(changed, str.__str__)


def guard_error(error: Exception, change: Change) -> None:
    """Change an error's texts in place. Raise another if its message still holds a match."""
    with suppress(AttributeError):
        error.args = tuple(change_data(list(error.args), change))
    if change(str(error)) == str(error):
        return
    for name in ("strerror", "filename", "filename2", *vars(error)):
        with suppress(AttributeError):
            if isinstance(value := getattr(error, name), str | list | dict):
                setattr(error, name, change_data(value, change))
    if (message := change(str(error))) != str(error):  # It may quote an error that it wraps.
        with suppress(AttributeError):
            error.args = (message,)
    if change(str(error)) != str(error):
        raise RuntimeError(f"{type(error).__name__}: {message}") from None


def mask_tool(tool: BaseTool | dict[str, Any], mask: Change) -> BaseTool | dict[str, Any]:
    """Give a tool as it is, or as its masked description if that differs."""
    described = {"tools": [tool if isinstance(tool, dict) else convert_to_openai_tool(tool)]}
    masked = change_texts(described, mask)
    return tool if masked == described else dict(masked["tools"][0])


def extend(message: Message, text: str) -> Message:
    """Give a copy with a further paragraph. Earlier blocks keep their cache marks."""
    old = message.content
    if isinstance(old, str):
        return message.model_copy(update={"content": f"{old}\n\n{text}" if old else text})
    return message.model_copy(update={"content": [*old, {"type": "text", "text": text}]})
