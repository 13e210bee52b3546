"""One entry of a `channels` table: how text is written and counted there."""

import re

from pacekeeper.actions.fit.literal import cut_before_folds, unfold
from pacekeeper.actions.fit.markup import convert, escape, make_inert
from pacekeeper.errors import InputError, suggest
from pacekeeper.model.policy import Table

_PLACEHOLDER = "\ufffc"
# One character outside GSM-7 makes each segment of an SMS hold 67 characters instead of 153.
_GSM7 = str.maketrans("‘’“”–—•·\u00a0", "''\"\"---- ") | {ord("…"): "...", ord("→"): "->"}
_BEYOND_LATIN = re.compile("[^\x00-\xff…]")
_EMOJI = re.compile("[\u2300-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]* ?")


class Channel:
    def __init__(self, table: Table, name: str) -> None:
        entry = table["channels"].get(name)
        if entry is None:
            raise InputError(f"There is no channel '{name}'. {suggest(name, table['channels'])}")
        self.limit: int = entry["limit"]
        self.ideal: int = entry["ideal"] or self.limit
        self.hard_limit: int = entry["hard_limit"] or self.limit
        self.chat: bool = entry["chat"]
        self._gsm7, self._folds = entry["gsm7"], entry["folds"]
        self._utf16 = entry["counting"] == "utf16"
        self._style = table["markups"].get(entry["markup"])

    def length(self, text: str) -> int:
        if self._utf16 and not text.isascii():
            return len(text.encode("utf-16-le", "surrogatepass")) // 2
        return len(text)

    def write(self, markdown: str) -> str:
        """Give the text in this channel's markup."""
        if self._style is None:
            return markdown if self._folds else unfold(markdown)
        # An earlier action may have added an ellipsis. It is plain if nothing else needs Unicode.
        is_latin = self._gsm7 and not _BEYOND_LATIN.search(markdown)
        return convert(markdown, self._style, "..." if is_latin else "…")

    def certain(self, opening: str) -> str:
        """Give what `write` is sure to start with, given only the opening of a reply."""
        if self._style is not None or self.limit:
            return ""
        return opening if self._folds else cut_before_folds(opening)

    def literal(self, text: str) -> str:
        """Give plain text, made safe to send as it is."""
        if self._style is None:
            return text
        return make_inert(escape(text, self._style), self._style)

    def notice(self, markdown: str) -> str:
        """Give a pack's message in this channel's markup. What it quotes stays word for word."""
        start, end = markdown.find('"'), markdown.rfind('"')
        if start == end or "\n" in markdown[start:end] or _PLACEHOLDER in markdown:
            return self._write_own(markdown) or self.literal(markdown)
        written = self._write_own(markdown[: start + 1] + _PLACEHOLDER + markdown[end:])
        return written.replace(_PLACEHOLDER, self.literal(markdown[start + 1 : end]))

    def _write_own(self, markdown: str) -> str:
        written = self.write(markdown)
        return _EMOJI.sub("", written.translate(_GSM7)).strip() if self._gsm7 else written
