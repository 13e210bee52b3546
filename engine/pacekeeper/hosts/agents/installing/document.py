"""A settings file in JSON. Only the top-level members that change are written again."""

import json
import re
from typing import Any, NamedTuple

from pacekeeper.errors import InputError
from pacekeeper.text.encoding import decode

Data = dict[str, Any]

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?\*/)", re.DOTALL)
_KEY = re.compile(rf"[\s{{,]*({_STRING})\s*:\s*")


class _Member(NamedTuple):
    key: str
    start: int
    value_start: int
    end: int


class Document:
    def __init__(self, path: str, content: bytes | None, *, comments: bool = False) -> None:
        self._path, self._comments = path, comments
        try:
            self._text = decode(content or b"")
            if not self._blank_comments(self._text).strip():
                self._text += "{}\n" if self._text[-1:] in ("", "\n") else "\n{}\n"
            self.data: Data = json.loads(self._blank_comments(self._text))
        except json.JSONDecodeError as error:
            place = f"{path}:{error.lineno}:{error.colno}"
            is_comment = error.doc.startswith(("//", "/*"), error.pos)
            cause = "this agent takes no comments" if is_comment else error.msg
            raise InputError(f"{place}: not JSON: {cause}") from None
        except (ValueError, RecursionError):
            raise InputError(f"{path}: not JSON text") from None
        if not isinstance(self.data, dict):
            raise InputError(f"{path}: the settings must be a JSON object")

    @property
    def comments(self) -> list[str]:
        return [*filter(None, _STRING_OR_COMMENT.findall(self._text))]

    def render(self, data: Data) -> bytes:
        """Give the file with this data, in its own indent and line ends."""
        text = self._text
        for key in [key for key in self.data if key not in data]:
            text = self._remove(text, key)
        for key, value in data.items():
            if key not in self.data or self.data[key] != value:
                text = self._set(text, key, value)
        return text.encode(errors="backslashreplace")

    def _set(self, text: str, key: str, value: object) -> str:
        bare, members = self._blank_comments(text), self._list_members(text)
        line_end = "\r\n" if "\r\n" in text else "\n"
        indented = re.search(r'^([ \t]+)"', bare, re.MULTILINE)
        indent = indented[1] if indented else "  "
        written = json.dumps(value, indent=indent, ensure_ascii=False)
        written = written.replace("\n", line_end + indent)
        if found := self._find(text, key):
            return text[: found.value_start] + written + text[found.end :]
        close = bare.rindex("}")
        last = members[-1].end if members else bare.index("{") + 1
        trailing = text[last:close].rstrip()  # Comments, which stay with what they follow.
        member = f"{line_end}{indent}{json.dumps(key)}: {written}{line_end}"
        return text[:last] + ("," if members else "") + trailing + member + text[close:]

    def _remove(self, text: str, key: str) -> str:
        while found := self._find(text, key):
            bare, first = self._blank_comments(text), found == self._list_members(text)[0]
            before, after = text[: found.start], text[found.end :]
            if not first:
                comma = bare.rindex(",", 0, found.start)
                before = before[:comma] + before[comma + 1 :]
            elif (comma := bare.find(",", found.end) - found.end) >= 0:
                after = after[:comma] + after[comma + 1 :]
            text = (before.rstrip() if after[:1] in "\r\n" else before) + after
        return text

    def _find(self, text: str, key: str) -> _Member | None:
        """Find the member to write again: of two with one key, the last counts."""
        found = {member.key: member for member in self._list_members(text)}.get(key)
        if (
            found
            and self._blank_comments(text)[found.start : found.end] != text[found.start : found.end]
        ):
            line = text.count("\n", 0, found.start) + 1
            raise InputError(
                f"{self._path}:{line}: a comment inside '{key}' would be lost; "
                f"move it above '{key}', and try again"
            )
        return found

    def _list_members(self, text: str) -> list[_Member]:
        bare, members, end = self._blank_comments(text), [], 0
        while key := _KEY.match(bare, end):
            end = json.JSONDecoder().raw_decode(bare, key.end())[1]
            members.append(_Member(json.loads(key[1]), key.start(1), key.end(), end))
        return members

    def _blank_comments(self, text: str) -> str:
        """Put spaces in place of comments, so that every offset holds."""
        if not self._comments:
            return text
        return _STRING_OR_COMMENT.sub(
            lambda found: re.sub(r"\S", " ", found[0]) if found[1] else found[0], text
        )
