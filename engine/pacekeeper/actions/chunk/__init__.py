"""`chunk`: an answer line and a few bullets, with the whole draft folded away or hidden.

A draft that already keeps the limits is left alone, and so is one with no prose or with a tool
call. That is also why shaping twice equals shaping once. A draft that cannot be cut safely stays
whole, and the trace says why.
"""

from typing import TypedDict

from pacekeeper.actions import line, line_text
from pacekeeper.actions.chunk.opening import Limits, announce_writing, show_opening
from pacekeeper.actions.chunk.written import ask_for_short_form
from pacekeeper.actions.excerpt.gaps import find_continuations, write_own_line
from pacekeeper.actions.line import Line
from pacekeeper.actions.work import Work
from pacekeeper.draft import fold
from pacekeeper.draft.alarms import find_alarms
from pacekeeper.draft.doubts import find_doubt
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice
from pacekeeper.draft.measure import count_words
from pacekeeper.draft.needs import Needs
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.draft.unit import Unit
from pacekeeper.text.phrases import Phrases


class Args(TypedDict):
    lead: float
    bullets: float
    words: float
    text: str
    prefer: Phrases
    lists_first: bool
    fold: bool
    offer: bool
    deliverables: bool
    revise: bool
    excerpt: bool
    leave_alone: float
    forbid: Phrases
    cues: Reading
    steps: Steps


def apply(work: Work, args: Args) -> None:
    limits = Limits(
        max(int(args["lead"]), 2), max(int(args["bullets"]), 0), max(int(args["words"]), 1)
    )
    draft, reading = work.draft, args["cues"]
    work.note(fitted=True)
    if not _has_prose(draft):
        return
    reader = _make_reader(draft, work, args)
    if args["deliverables"] and reader.is_writing:
        return
    given = line_text.write_given(args["text"], limits.chars, reading)
    folds = fold.find_folds(draft, reading.fold_title)
    well_folded = not folds or (args["fold"] and len(folds) == 1 and fold.ends_closed(draft))
    holds = well_folded and (limits.hold(reader, *folds[:1]) or _has_yielded(reader, folds))
    if holds and _has_line(work, reader, limits, given, None if folds else args["prefer"]):
        return
    work.note(fitted=False)
    if args["leave_alone"] and reader.words(draft.root) <= args["leave_alone"]:
        _keep_whole(work, given, "it is short enough to leave alone")
        return
    kept = "" if given or args["prefer"].items else line.find_opening_line(reader, limits.chars)
    draft = fold.unfold(draft, reading.fold_title) if folds else draft
    directives = [leaf for leaf in draft.leaves if leaf.what == "directive"]
    lines = [*map(draft.slice, directives), work.directives.lstrip("\r\n")]
    draft = draft.apply(removed=directives)
    whole = reader if draft is reader.draft else _make_reader(draft, work, args)
    draft, removed = line_text.drop_interjections(whole)
    if draft is not reader.draft:
        reader = _make_reader(draft, work, args)
        holds = limits.hold(reader)
    if not _has_prose(draft):
        work.draft = draft
    elif holds:
        _give_line(work, reader, limits, given, args["prefer"])
    elif why := _shorten(work, reader, limits, given, kept, args):
        _keep_whole(work, given, why)
        return
    if removed:
        work.edit("removed", before=removed)
    if directives:  # They go last, where the host app looks for them, and are never repeated.
        work.directives = draft.newline.join(filter(None, lines))


def settled(work: Work, args: Args) -> str:
    if args["text"].strip() or args["prefer"].items:
        return ""
    return line.find_opening_line(_make_reader(work.draft, work, args), max(int(args["lead"]), 2))


def _keep_whole(work: Work, given: str, why: str) -> None:
    work.note(whole=why)
    if given and not " ".join(work.text.split()).startswith(" ".join(given.split())):
        work.text = given + work.draft.newline * 2 + work.text


def _has_yielded(reader: Needs, folds: list[int]) -> bool:
    """Say whether the draft is an excerpt already, over its limits for what must be seen."""
    draft, alarms = reader.draft, find_alarms(reader) if folds else []
    seen = (units[0] for _, units in alarms if units[0].end < folds[0])
    return any(draft.source.find(draft.slice(unit), folds[0]) > 0 for unit in seen)


def _has_prose(draft: Draft) -> bool:
    if draft.is_data or "call" in [leaf.what for leaf in draft.leaves]:
        return False
    return any(map(str.strip, draft.slice_prose()))


def _make_reader(draft: Draft, work: Work, args: Args) -> Needs:
    reader = Needs(draft, args["cues"], args["steps"], work.prompt, work.numbers_to_call)
    reader.counts_code = args["fold"] and not (
        args["deliverables"] and reader.asks("compose", "program")
    )
    return reader


def _has_line(
    work: Work, reader: Needs, limits: Limits, given: str, prefer: Phrases | None
) -> bool:
    draft, first = reader.draft, reader.draft.blocks[0]
    if first.kind not in ("paragraph", "title"):
        return False
    if prefer and not given and line.buries(reader, limits.chars, prefer):
        return False
    text = draft.text(first)
    if len(text.partition("\n")[0]) > limits.chars:
        return False
    if given and given.split() != draft.slice(first).split():
        return False
    if len(text) > limits.chars:
        work.note(fitted=False, line="wrapped")
    return True


def _give_line(work: Work, reader: Needs, limits: Limits, given: str, prefer: Phrases) -> None:
    """Put a line over a draft that is short enough, if there is room. Nothing is folded."""
    draft, first, how = reader.draft, reader.draft.blocks[0], "given"
    work.draft = rest = draft
    if _has_line(work, reader, limits, given, prefer):
        return
    if reader.is_writing and first.kind == "paragraph" and not given:
        # A soft line break does not part a paragraph of the text that was asked for.
        text = line_text.wrap(draft.slice(first), limits.chars, reader.reading)
        work.draft = draft.apply([Splice(first.start, first.end, text or draft.slice(first))])
        work.note(line="wrapped")
        return
    if not given:
        chosen = line.choose(reader, limits.chars, prefer)
        movable = chosen.parts and not chosen.parts[0].within("item")
        is_later = movable and chosen.parts[0].start > first.start
        if is_later and (chosen.how == "correction" or reader.announced(chosen.parts[-1])):
            return
        text = line_text.write_on_one_line(reader, chosen.parts) if movable else ""
        given, how = line_text.wrap(text, limits.chars, reader.reading) or "", chosen.how
        if given:
            rest = draft.without(set(chosen.parts))
        elif first.kind in ("code", "table") or (first.kind == "list" and _is_series(first)):
            given, how = write_own_line(reader), "label"
    has_room = reader.words(draft.root) + count_words(given) <= limits.words
    if given and (has_room or rest is not draft or how == "given"):
        work.note(line="wrapped" if "\n" in given else how)
        body = fold.strip_blank_lines(rest.source)
        work.text = f"{given}\n\n".replace("\n", draft.newline) + body if body.strip() else given


def _is_series(block: Unit) -> bool:
    """Say whether a list has several items. One alone may be a date, as "24. Dezember" is."""
    return len(block.children) > 1 or any(find_continuations(block))


def _shorten(work: Work, reader: Needs, limits: Limits, given: str, kept: str, args: Args) -> str:
    """Put a short form or an excerpt in the draft's place, or else say why it stays whole."""
    draft = reader.draft
    offer = reader.wording.say("more") if args["offer"] and not args["fold"] else ""
    limits = limits._replace(words=max(limits.words - count_words(offer), 1))
    view, top = None, Line(how="written")
    if args["revise"] or work.writer is not None:
        view = ask_for_short_form(work, reader, limits, given, kept, args["forbid"])
        work.is_written = view is not None
    if view is None:
        if not args["excerpt"]:
            return "only a model may shorten it"
        if not reader.has_cues:
            return "there are no cues for its language"
        if not reader.is_writing and (why := find_doubt(reader)):
            return why
        top = Line(how="given", text=given)
        if not given:
            top = line.choose(reader, limits.chars, args["prefer"])
        if kept:
            first = draft.parts(draft.blocks[0])
            marked = top.parts if top.how != "opening" else []
            top = Line(first, text=kept, conclusion=marked)
        if not reader.is_writing:
            view = show_opening(reader, limits, top, lists_first=args["lists_first"])
        elif not args["fold"] or any(role == "call" for role, _ in find_alarms(reader)):
            return "it is a text that was asked for"
        else:
            view = announce_writing(reader, limits, top)
    if view is None:
        return "too much of it must be seen"
    work.note(line=top.how)
    ending = offer
    if args["fold"]:
        ending = fold.write_fold(draft, reader.reading.fold_title)
    else:
        work.unshaped = fold.strip_blank_lines(draft.source)
        work.hidden.append(work.unshaped)
    view = view.replace("\r\n", "\n").replace("\n", draft.newline)
    work.text = view + (draft.newline * 2 + ending if ending else "")
    return ""
