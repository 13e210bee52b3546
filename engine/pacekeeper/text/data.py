"""Telling data from prose, and reading data whose shape is not certain."""

import json
from typing import Any

from pacekeeper.errors import InputError


def is_json(text: str) -> bool:
    """Say whether the text is one JSON object or array."""
    text = text.strip()
    if text[:1] + text[-1:] not in ("{}", "[]"):
        return False
    try:
        json.loads(text)
    except RecursionError:
        return True
    except ValueError:
        return False
    return True


def require_object(content: bytes | str, name: str) -> dict[str, Any]:
    """Give the JSON object in the content, or raise InputError, which calls it by this name."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not JSON: {error}") from None
    if not isinstance(data, dict):
        raise InputError(f"{name} must be a JSON object")
    return data


def parse_object(content: bytes | str) -> dict[str, Any] | None:
    """Give the JSON object in the content, or None if it is anything else."""
    try:
        return require_object(content, "it")
    except InputError:
        return None


def mapping(value: object) -> dict[str, Any]:
    """Give the value if it is a mapping, or else an empty one."""
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[dict[str, Any]]:
    """Give the mappings in what should be a list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def nested(value: object, *keys: str) -> object:
    """Give what lies under these keys, one inside the other, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
