"""Every text in a model's request or answer, whatever the API calls it.

Only the fields that are left alone are listed, so a field that an API gains is guarded at once.
"""

import base64
import json
import re
from collections.abc import Callable
from typing import Any

from pacekeeper.text.data import mappings, parse_object

_NAMES = {"id", "type", "role", "model", "object", "status", "finish_reason", "stop_reason"}
_NAMES |= {"media_type", "mime_type", "format", "namespace", "system_fingerprint", "obfuscation"}
_SEALED = {"signature", "thought_signature", "encrypted_content", "encrypted_index"}
_SEALED |= {"encrypted_stdout", "fingerprint", "fallback_credit_token"}
_CREDENTIALS = {"authorization", "authorization_token", "authentication", "headers"}
_FOR_TOOLS = {"tools", "mcp_servers", "data_sources"}  # Where an app gives the upstream those.
_BINARY = {"data", "file_data", "url", "image_url", "base64", "result", "partial_image_b64"}
_APPS_OWN = {"input", "args", "arguments", "output", "metadata", "variables", "json"}
_SIGNED = ("thinking", "reasoning.text")
_ENCODED = re.compile(r"(data:[\w.+/;=-]*;base64,|[A-Za-z0-9+/]{64})[A-Za-z0-9+/\r\n]*+=*\s*")
_TEXT_FILE = re.compile(
    r"(data:(?:text/|application/(?:json|xml|x-yaml|yaml))[\w.+;=-]*;base64,)"
    r"((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2,3})?)=*"
)

Change = Callable[[str], str]


class Guarded(str):
    """Text that the rules have had, or have written. It is not guarded again."""

    __slots__ = ()


def change_texts(value: Any, change: Change, field: str = "", *, for_tools: bool = False) -> Any:
    """Give a copy of JSON data with its texts changed. What cannot be changed is left out."""
    if isinstance(value, str):
        return value if isinstance(value, Guarded) or not value else _change_text(value, change)
    if field == "logprobs" and value and not _is_clean(value, change):
        return [] if isinstance(value, list) else None
    if isinstance(value, list):
        pairs = ((old, change_texts(old, change, for_tools=for_tools)) for old in value)
        return [new for old, new in pairs if not _is_signed(old) or new == old]
    if not isinstance(value, dict):
        return value
    if field in _APPS_OWN:
        return change_data(value, change)
    for_tools &= field != "properties"  # A schema only describes such fields.
    return {
        key: item
        if _is_left_alone(value, key) or (for_tools and key in _CREDENTIALS)
        else change_texts(item, change, key, for_tools=for_tools or key in _FOR_TOOLS)
        for key, item in value.items()
    } | _change_bare_file(value, change)


def change_data(value: Any, change: Change) -> Any:
    """Change data of the app's own, such as a tool's arguments. No name spares a value there."""
    if isinstance(value, dict):
        new = {change_data(k, change): change_data(item, change) for k, item in value.items()}
        # Some secrets are known only by their names, so what is left is also read as JSON.
        left = {k: item for k, item in new.items() if _is_line(item) and item == value.get(k)}
        written = json.dumps(left, ensure_ascii=False)
        changed = change(written) if left else written
        return new if changed == written else new | (parse_object(changed) or {})
    if isinstance(value, list):
        return [change_data(item, change) for item in value]
    if type(value) is int and (changed := change(str(value))) != str(value):  # A card's number.
        return changed
    return change(value) if isinstance(value, str) and not _is_data_url(value) else value


def join_pieces(whole: Any, piece: Any, field: str = "") -> Any:
    """Add a streamed piece to what came before it, so that no match is split between the two."""
    if isinstance(whole, dict) and isinstance(piece, dict):
        return whole | {key: join_pieces(whole.get(key), item, key) for key, item in piece.items()}
    if isinstance(whole, list) and isinstance(piece, list):
        if field == "bytes" or not (whole and piece and _continues(whole[-1], piece[0])):
            return whole + piece
        return [*whole[:-1], join_pieces(whole[-1], piece[0]), *piece[1:]]
    if isinstance(whole, str) and isinstance(piece, str):
        return piece or whole if field in _NAMES or field.endswith("_id") else whole + piece
    return whole if piece is None else piece


def _change_text(text: str, change: Change) -> str:
    """Change a text, or that of the text file which it holds as a data URL."""
    if not (attached := _TEXT_FILE.fullmatch(text)):
        return change(text)
    old = base64.b64decode(attached[2] + "==").decode(errors="surrogateescape")
    if (new := change(old)) == old:
        return text
    return attached[1] + base64.b64encode(new.encode(errors="surrogateescape")).decode()


def _change_bare_file(block: dict[str, Any], change: Change) -> dict[str, str]:
    """Change a text file whose base64 stands beside its type, as LangChain has it."""
    kind = block.get("mime_type") or block.get("media_type")
    if not kind or block.get("type") == "text":
        return {}
    head = f"data:{kind};base64,"
    files = {key: f"{head}{block[key]}" for key in ("base64", "data") if key in block}
    return {
        key: changed.removeprefix(head)
        for key, file in files.items()
        if _TEXT_FILE.fullmatch(file) and (changed := _change_text(file, change)) != file
    }


def _continues(last: object, first: object) -> bool:
    if not (isinstance(last, dict) and isinstance(first, dict)):
        return False
    is_text = last.get("type") in ("text", "thinking", "reasoning.text", "reasoning.summary")
    return is_text and all(last.get(key) == first.get(key) for key in ("type", "index"))


def _is_left_alone(holder: dict[str, Any], key: str) -> bool:
    value = holder[key]
    if not isinstance(value, str):
        return False
    if key in _BINARY and not _TEXT_FILE.fullmatch(value):
        is_sealed = holder.get("type") in ("base64", "redacted_thinking", "reasoning.encrypted")
        return is_sealed or (holder.get("type") != "text" and bool(_ENCODED.fullmatch(value)))
    if key == "name":  # A tool's has to match its calls. A speaker's is text.
        return "role" not in holder
    return key in _NAMES or key in _SEALED or str(key).endswith("_id")


def _is_line(value: object) -> bool:
    is_text = isinstance(value, str) and "\n" not in value and not _is_data_url(value)
    return is_text or type(value) is int


def _is_data_url(text: str) -> bool:
    return text.startswith("data:") and bool(_ENCODED.fullmatch(text))


def _is_signed(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") in _SIGNED and bool(block.get("signature"))


def _is_clean(logprobs: object, change: Change) -> bool:
    """Say whether log probabilities spell nothing that a guard takes out."""
    lists = logprobs.values() if isinstance(logprobs, dict) else [logprobs]
    tokens = [token for one in lists for token in mappings(one)]
    text = "".join(str(token.get("token", "")) for token in tokens)
    return bool(tokens) and change(text) == text
