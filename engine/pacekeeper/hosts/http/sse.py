"""Server-sent events. The events that are read do not depend on where the network cuts them."""

import re

from pacekeeper.hosts.http import wire

DONE = b"[DONE]"
_DATA = re.compile(rb"^data(?:: ?(.*))?$", re.MULTILINE)


class Reader:
    """Gives each event as it came, in LF lines. `rest` is the start of one that has not ended."""

    def __init__(self) -> None:
        self.rest = bytearray()
        self._after_cr = False

    def feed(self, data: bytes) -> list[bytes]:
        """Give the events that end within these bytes."""
        new, start = data.removeprefix(b"\n") if self._after_cr else data, len(self.rest)
        self._after_cr = data.endswith(b"\r") if data else self._after_cr
        self.rest += new.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if self.rest.find(b"\n\n", max(0, start - 1)) < 0:
            return []
        *blocks, self.rest[:] = bytes(self.rest).removeprefix(b"\xef\xbb\xbf").split(b"\n\n")
        return [block.lstrip(b"\n") + b"\n\n" for block in blocks if block]


def read_data(event: bytes) -> bytes:
    """Give an event's data lines, joined."""
    return b"\n".join(_DATA.findall(event))


def write(data: wire.Json | bytes) -> bytes:
    return b"data: %s\n\n" % (data if isinstance(data, bytes) else wire.dump(data))


def write_named(*events: wire.Json) -> bytes:
    """Write events that are named by their `type`."""
    return b"".join(b"event: %s\n%s" % (wire.dump(e.get("type"))[1:-1], write(e)) for e in events)
