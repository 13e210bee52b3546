"""What an app tells Pacekeeper in a request's headers."""

from collections.abc import Mapping
from urllib.parse import unquote

from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.http import wire
from pacekeeper.text.data import parse_object

INPUTS, ERRAND = "X-Pacekeeper-Inputs", "X-Pacekeeper-Errand"


class Sender:
    """Who sent a request, and for which conversation. `caller` stands for its credentials."""

    def __init__(self, caller: str, headers: Mapping[str, str]) -> None:
        self.caller, self.headers = caller, headers
        self.session = headers.get("X-Pacekeeper-Session") or headers.get("X-LiteLLM-Session-Id")
        name = headers.get("X-Pacekeeper-Person")
        self.person = self.name_person(name) if name else None
        self.intent = _decode(unquote(headers.get("X-Pacekeeper-Intent", "")))

    def name_person(self, name: str) -> str:
        """Give the person's name in the store, which no other caller can give."""
        return wire.make_key(self.caller, "person", name)

    def read_inputs(self, evaluator: Evaluator) -> wire.Json:
        """Give the inputs for the packs, or raise InputError."""
        try:
            given = parse_object(_decode(self.headers.get(INPUTS) or "{}"))
            if given is None:
                raise InputError('it must be a JSON object, such as {"channel": "slack"}')
            evaluator.inputs.accept(check_names(given))
        except InputError as error:
            raise InputError(f"{INPUTS}: {error}") from None
        return given


def check_names(inputs: wire.Json) -> wire.Json:
    """Refuse inputs that would be taken for the other arguments of `Session.event`."""
    for name in inputs.keys() & {"self", "name", "text", "at"}:
        raise InputError(f"no pack declares the input '{name}'")
    return inputs


def _decode(header: str) -> str:
    """Mend a header that was sent as Latin-1, and so arrives escaped."""
    return "".join(chr(ord(c) & 0xFF) if "\udc80" <= c <= "\udcff" else c for c in header)
