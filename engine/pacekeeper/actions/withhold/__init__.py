"""`withhold`: hide what can be run or followed as it stands, and let concepts pass.

- What is withheld goes to `hidden` as whole blocks, with the words that introduce it.
- Data, tool calls, warnings, bad news, questions and help in an emergency are never withheld.
- It holds a stream, since a later line can show that the whole reply is help in an emergency.
"""

from collections.abc import Iterator
from typing import TypedDict

from pacekeeper.actions.withhold.judge import Judge
from pacekeeper.actions.withhold.runnable import Runnable
from pacekeeper.actions.work import Work
from pacekeeper.draft.alarms import find_alarms, parts_with
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.unit import Unit, with_ancestors


class Args(TypedDict):
    kinds: list[str]
    cues: Runnable
    reading: Reading
    only_work: bool
    more: bool
    heading: str
    notice: str


def apply(work: Work, args: Args) -> None:
    draft, cues = work.draft, args["cues"]
    work.heading = args["heading"]
    if draft.is_data or cues.safety.emergencies.occur_in(work.prompt):
        return
    kinds, calls = frozenset(args["kinds"]), set(parts_with(draft, work.numbers_to_call))
    if args["only_work"] and "steps" in kinds and not cues.is_about_work(draft, work.prompt):
        kinds -= {"steps"}
    spared = calls | _find_news(Reader(draft, args["reading"], cues.steps))
    spared.update(_find_failed_output(draft, args))
    kinds -= {"steps"} if calls else set()
    judge = Judge(draft, kinds, cues, spared, args["reading"].amounts["bare_words"])
    withheld = judge.choose()
    if not (withheld or judge.gaps) or cues.safety.gives_help(draft):
        return
    hidden = _write_hidden(draft, withheld.union(judge.gaps))
    shown = draft.without(withheld, judge.gaps).source.rstrip()
    work.text = "\n\n".join(filter(None, (shown, args["notice"])))
    work.hidden.append(hidden)
    if not args["more"]:
        work.sealed.append(hidden)
    work.edit("withheld", hidden)


def _find_news(reader: Reader) -> set[Unit]:
    """Give the sentences and rows that must be seen, but for those that say what to do."""
    return {
        part
        for role, units in find_alarms(reader)
        for unit in units
        for part in reader.parts(unit)
        if role != "action" and part.kind in ("sentence", "row")
        if role != "awaits" or reader.is_question(part)
        if role == "failure" or not (reader.announced(part) and reader.is_bare(part))
    }


def _find_failed_output(draft: Draft, args: Args) -> Iterator[Unit]:
    for block in draft.code_blocks:
        code = draft.code(block)
        has_failure = "failure" in args["reading"].may_have(code)
        if has_failure and args["cues"].is_output(block.info or "", code):
            yield block


def _write_hidden(draft: Draft, withheld: set[Unit]) -> str:
    """Give each block that lost anything, whole and under its title, to be read by itself."""
    touched = with_ancestors(withheld)
    unwanted: set[Unit] = set()
    title = None
    for block in draft.blocks:
        if block not in touched:
            unwanted.add(block)
            title = block if block.level else title
            continue
        if title and not block.level:
            unwanted.discard(title)
        title = None
        if block.kind == "list" and block.number is None:
            unwanted.update(item for item in block.children if item not in touched)
    return draft.apply(removed=unwanted).source.strip("\r\n")
