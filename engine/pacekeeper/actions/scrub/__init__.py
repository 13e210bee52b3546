"""`scrub`: drop, replace, delete or flag a policy's phrases in a reply or a prompt.

- Protected text, and the text in `keep`, is not prose. Only `in` reaches into it.
- Each sentence is decided by itself, which is what lets a stream flow sentence by sentence.
- Where no change is safe, or a reply would be left with no prose, the phrase is flagged instead.
- A reply that holds no phrase is never parsed.
- In text that cannot be parsed, a guard takes out each match.
"""

import re
from dataclasses import replace
from functools import lru_cache

from pacekeeper.actions.scrub import finished
from pacekeeper.actions.scrub.args import Args, Change, Scrub, read_args
from pacekeeper.actions.scrub.changes import change_prose
from pacekeeper.actions.scrub.redaction import find_open, may_match, redact, redact_plainly
from pacekeeper.actions.work import Scope, Work
from pacekeeper.draft.draft import Draft
from pacekeeper.errors import LimitError

_GAP = re.compile(r"(?P<line>[ \t\r]*)(?P<blank>\n[ \t]*\r?\n)?")


def apply(work: Work, args: Args) -> None:
    scrub = read_args(args, work.prompt)
    try:
        result, edits = _run(work.draft, scrub)
    except LimitError:
        if work.event == "reply":
            raise
        return  # A matter of wording must not keep a prompt from its masks.
    if edits and not result.source.strip() and work.event == "reply" and scrub.is_style:
        result, edits = _run(work.draft, replace(scrub, how="flag"))
    work.draft = result
    for edit in edits:
        work.edit(*edit)
    if not scrub.redacts or scrub.where != "anywhere":
        return

    def clean(text: str) -> str:
        return text and _run(Draft(text), scrub)[0].source

    work.redactions.append(clean)
    work.hidden, work.sealed = [*map(clean, work.hidden)], [*map(clean, work.sealed)]
    if "all" in scrub.reach:
        work.reasoning, work.directives = clean(work.reasoning), clean(work.directives)


def settled(work: Work, args: Args) -> str:
    if args["how"] == "flag":
        return work.text
    scrub, text = read_args(args, work.prompt), work.text
    if "all" in scrub.reach or (scrub.is_wide and scrub.redacts):
        # A match of several lines may run across blocks, so the lines from its opening wait.
        lines = text if isinstance(text, finished.Blocks) else text[: text.rfind("\n") + 1]
        if (start := find_open(lines, scrub)) < len(lines):
            text = text[: text.rfind("\n", 0, start) + 1]
    if "all" in scrub.reach and scrub.redacts and scrub.where == "anywhere":
        # The reasoning is whole once text follows.
        work.reasoning = _run_on_part(work.reasoning, scrub) if work.text.strip() else ""
    part, is_whole = finished.find_part(text, scrub)
    gap = _GAP.match(work.text, len(part))
    assert gap
    lines = part + gap["line"] * is_whole
    stays = scrub.where == "closing" or finished.is_clean(lines, scrub)  # A part is no closing.
    text = part if stays else _run_on_part(lines, scrub).rstrip()
    # A later action may wait for the blank line.
    return finished.Blocks(text + gap[0] * bool(gap["blank"])) if text and is_whole else text


def scope(args: Args, block: str) -> Scope:
    if args["how"] == "flag":
        return "over"
    if args["where"] == "opening":
        return "reply" if args["phrases"].occur_in(block) else "over"
    scrub = read_args(args)
    if scrub.how == "rewrite":  # Any earlier block may say whose words these are.
        return "reply"
    return "sentence" if scrub.goes_by_sentence else "block"


@lru_cache(maxsize=32)  # Most chunks finish nothing, and so ask for the same text again.
def _run_on_part(text: str, scrub: Scrub) -> str:
    return _run(finished.parsed(text), scrub)[0].source


def _run(draft: Draft, scrub: Scrub) -> tuple[Draft, list[Change]]:
    """Give the draft after the action, which may be empty, and what was done to it."""
    everywhere = "all" in scrub.reach
    try:
        if not may_match(draft.source, scrub) or (not everywhere and draft.is_data):
            return draft, []
        result, edits = draft, list[Change]()
        if scrub.where == "anywhere" and scrub.is_wide:
            result, edits = redact(draft, scrub)
            if everywhere and scrub.how in ("replace", "flag"):
                return result, edits
        result, made = change_prose(result, scrub)
        return result, edits + made
    except LimitError:
        if scrub.how == "flag" or (scrub.reach == {"prose"} and not scrub.redacts):
            raise
        return redact_plainly(draft.source, scrub)
