"""The quotations in a line of prose, found in one pass.

A single quote is also an apostrophe, so it opens a quotation only where no letter comes before it,
and closes one only where no letter follows.
"""

from collections.abc import Iterator

_CLOSERS = {"'": "'", "‘": "’", '"': '"', "“": "”", "«": "»", "「": "」", "`": "`"}
_APOSTROPHES = "'’"


def quotations(text: str) -> Iterator[tuple[str, str]]:
    """Give each quotation, as (the text since the last one, the quoted text)."""
    closer, start, end = "", 0, 0
    for index, char in enumerate(text):
        if not closer:
            if char in _CLOSERS and not (
                char in _APOSTROPHES and text[index - 1 : index].isalnum()
            ):
                closer, start = _CLOSERS[char], index + 1
        elif char == closer and not (
            char in _APOSTROPHES and text[index + 1 : index + 2].isalnum()
        ):
            yield text[end : start - 1], text[start:index]
            closer, end = "", index + 1
