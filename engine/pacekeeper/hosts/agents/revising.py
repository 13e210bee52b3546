"""Asking the agent's own model for a revision when its turn stops, and showing the result.

A message is not known to be its turn's last until `stop`. So one that asks for a revision is held
back, and its excerpt waits in the spool. Whichever call takes the excerpt from there shows it, so
it appears once, even if the store has failed. A revision that passes appears in its place.

The record has `request`, for the message that is held; `asked`, from when that is sent until its
answer comes; `closed`, once this turn may ask no more; `requested`, the request last sent; and
`sent`, the opening of the held message, which is on screen already.
"""

from dataclasses import replace

from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.stores import Record
from pacekeeper.turn.effects import AskRevision


def note_request(record: Record, asked: AskRevision | None, sent: str) -> None:
    """Keep a message's request, to be sent if the turn stops here."""
    record.data.pop("request", None)
    record.data.pop("sent", None)
    if asked:
        record.data.update(request=asked.brief, sent=sent)


def ask(call: Call, record: Record) -> str:
    """Give what to send the model back with, or "" if the turn ends."""
    data = record.data
    request: str = data.pop("request", "")
    closed, data["closed"] = data.get("closed"), True
    # With no excerpt left the message has been shown, and one summary is enough.
    if closed or not (request and call.spool.read_excerpt()):
        return ""
    if call.field("stop_hook_active", bool, False):
        return ""
    # The user sees the request, so one that is much like the last gives only what is new.
    lines, known = request.splitlines(), data.get("requested", "").splitlines()
    new = [line for line in lines if line not in known]
    data["requested"] = request
    if 2 * len(new) < len(lines):
        request = "\n".join([call.setup.table["again_line"], *new])
    data["asked"] = request
    return request


def take_answer(call: Call, record: Record, answer: str | None, failure: str = "") -> str:
    """Give what is left to show of the reply, if an answer was awaited."""
    if not record.data.pop("asked", ""):
        return ""
    sent = record.data.pop("sent", "")
    turn = call.open_turn(record, {"phase": "revising", "sent": sent, "instead": ""})
    shown = call.sort_effects(turn.revision(answer, failure)).shown
    # The draft's outcome has made the requests.
    call.outcomes += [replace(outcome, requests=[]) for outcome in turn.outcomes]
    return shown.lstrip("\n")


def give_up(call: Call, record: Record, why: str = "") -> None:
    """Stop waiting for an answer. The spool has the text that shows in its place."""
    take_answer(call, record, None, why)
