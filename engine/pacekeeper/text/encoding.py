"""Reading text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark."""

import json


def decode(data: bytes) -> str:
    """Give the text of a whole file. Raises UnicodeDecodeError where it is not text."""
    return data.decode(json.detect_encoding(data))
