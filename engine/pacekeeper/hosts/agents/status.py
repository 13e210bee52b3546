"""The status line: what the packs say on `status`, and the tip for the task under way.

It is polled all the time, so it writes to the store only when a tick changes something.
"""

import time

from pacekeeper.hosts import switch
from pacekeeper.hosts.agents.call import TIP_INPUTS, Call
from pacekeeper.hosts.stores import LOCAL_PERSON, Record
from pacekeeper.text.cells import wrap

_MARGIN = 4  # The host indents the line.


def show_status(call: Call) -> None:
    def poll(record: Record) -> tuple[str, str]:
        call.outcomes = []
        return call.setup.read_clock(record), _find_tip(call, record)

    line, tip = call.setup.store.update(call.key, poll, person=LOCAL_PERSON)
    call.setup.log(call.session_id, call.outcomes)
    columns = call.environ.get("COLUMNS", "")
    width = max(30, int(columns) - _MARGIN) if columns.isdecimal() else 76
    call.answer.notices += filter(None, [line, *wrap(tip, width)])


def _find_tip(call: Call, record: Record) -> str:
    setup, data = call.setup, record.data
    tip: str = data.get("tip", "")
    since = (began := data.get("task")) or (tip and data.get("ended"))
    if not since or not setup.hears("tick"):
        return tip
    if time.time() - since > setup.table["longest_task_minutes"] * 60:
        return ""
    # Someone on a break does not see a status line, so it leaves the break's end to the desk.
    inputs = TIP_INPUTS | switch.read_inputs() | setup.keep_known(reaches_away=False)
    outcome = call.send(record, "tick", **inputs)
    clears = "clear" in outcome.requests
    rings = "notify" in outcome.requests  # What it says then is for a notification.
    tip = outcome.text if (outcome.text and not rings) or clears else tip
    if outcome.fired if began else clears:  # After the task, ticks only keep a line true.
        data["tip"] = tip
        call.note_alert(record)
    else:
        record.discard()
        call.outcomes = []
    return tip
