"""What the model is told, and what it is told again when its context is lost.

Where an agent keeps added context, instructions are sent when they change. The record has:

- `told`: the instructions that stand, and the lasting texts that the model has;
- `unanswered`: the last prompt carried some, and no answer has come. An agent may take such a
  prompt back, with what was added to it;
- `instructions`: those of the turn under way, for after compaction;
- `unsent`: the pages of lasting text that did not fit the agent's cap, for the next calls.
"""

import contextlib

from pacekeeper.hosts.agents import pages
from pacekeeper.hosts.agents.call import Call, Wanted
from pacekeeper.hosts.agents.dialect import KEY_PREFIXES
from pacekeeper.hosts.stores import LOCAL_PERSON, Record

_TITLE_CHARS = 60


def instruct_prompt(call: Call, record: Record, wanted: Wanted) -> None:
    """Add to a prompt what the model may not have yet."""
    data, lasting = record.data, _paginate(call, wanted.lasting)
    standing = [text for text in wanted.instructions if text not in wanted.lasting]
    data["instructions"] = standing
    if not call.dialect.keeps_context:
        instruct(call, lasting + standing)
        return
    told = data.get("told") or {"standing": [], "lasting": []}
    unsure = data.pop("unanswered", False)
    new = [text for text in lasting if unsure or text not in told["lasting"]]
    if standing and (unsure or standing != told["standing"]):
        new += [*standing, call.setup.table["standing_line"]]
    elif not standing and told["standing"]:
        new.append(call.setup.table["lapsed_line"])
    data["told"] = {"standing": standing, "lasting": lasting}
    if new:
        data["unanswered"] = True
    _instruct_in_parts(call, record, new, whole=wanted.lasting)


def instruct_tool_call(call: Call, record: Record, instructions: list[str]) -> None:
    """Send a tool call's instructions, with what fits of those that had no room earlier."""
    if unsent := record.data.get("unsent"):
        record.data["told"]["lasting"] += unsent
        _instruct_in_parts(call, record, unsent + instructions, whole=[])
    else:
        instruct(call, instructions)


def instruct(call: Call, instructions: list[str]) -> None:
    instructions = [*dict.fromkeys(instructions)]
    if not _fit(call, instructions):
        instructions.sort(key=len)  # So that only the longest is cut.
    call.answer.context = call.fit_to_cap("\n\n".join(instructions))


def note_answer(record: Record) -> None:
    record.data.pop("unanswered", None)


def start(call: Call) -> None:
    source = call.given.get("source")
    if source == "compact":
        call.update(lambda record: _reseed(call, record))
        return
    call.setup.evaluator  # noqa: B018  Finds a broken policy early.
    call.setup.store.shorten(*KEY_PREFIXES, people=[LOCAL_PERSON])
    if source == "resume":
        call.setup.store.update(call.key, _distrust, person=LOCAL_PERSON)


def _fit(call: Call, texts: list[str]) -> bool:
    return pages.fits("\n\n".join(texts), call.dialect.cap)


def _paginate(call: Call, texts: list[str]) -> list[str]:
    """Give the texts, with any that would fill a call in pages that leave room for other notes."""
    found, line, cap = [], call.setup.table["continued_line"], call.dialect.cap
    for text in texts:
        room = cap if pages.fits(text, cap * 3 // 4) else cap // 3
        rest, title, number = text, text.partition("\n")[0][:_TITLE_CHARS], 1
        while rest:
            page, rest = pages.split(rest, room)
            heading = line.replace("{number}", str(number)).replace("{title}", title)
            found.append(page if number == 1 else f"{heading}\n{page}")
            number += 1
    return found


def _instruct_in_parts(call: Call, record: Record, texts: list[str], *, whole: list[str]) -> None:
    """Send the texts. If all would pass the cap, the last lasting ones wait as `unsent`.

    Meanwhile the model can read `whole` in a file.
    """
    texts, told, table = [*dict.fromkeys(texts)], record.data["told"], call.setup.table
    record.data.pop("unsent", None)
    lasting = [text for text in texts if text in told["lasting"]]
    if len(lasting) > 1 and not _fit(call, texts):
        texts.append(table["unsent_line"])
        with contextlib.suppress(OSError):
            if whole:
                texts[-1] += f" {table['file_line']} " + call.spool.keep("\n\n".join(whole))
        unsent = record.data["unsent"] = list[str]()
        while len(lasting) > 1 and not _fit(call, texts):
            unsent.insert(0, lasting.pop())
            texts.remove(unsent[0])
        told["lasting"] = [text for text in told["lasting"] if text not in unsent]
    instruct(call, texts)


def _distrust(record: Record) -> None:
    """Note that the model may or may not still have what it was told."""
    record.data.pop("requested", None)
    if "told" in record.data:
        record.data["unanswered"] = True


def _reseed(call: Call, record: Record) -> None:
    whole, seeds = list[str](), list[str]()
    if call.setup.hears("compact"):
        outcome = call.send(record, "compact")
        whole, seeds = outcome.lasting, outcome.instructions
    lasting, again = _paginate(call, whole), record.data.get("instructions", [])
    record.data.pop("requested", None)
    record.data.pop("unanswered", None)
    record.data["told"] = {"standing": again, "lasting": lasting}
    closing = [call.setup.table["standing_line"]] if again else []
    _instruct_in_parts(call, record, lasting + again + seeds + closing, whole=whole)
