"""A replayed turn, told for a person: the clock, which rules fired and why, and what changed.

Everything comes from the outcomes, so a user's own pack is told as well as a shipped one. An
account is plain data, which a worker can send back.
"""

import json
import os
from itertools import groupby, pairwise
from typing import NamedTuple

from pacekeeper.draft.measure import count_words, words_in_view
from pacekeeper.outcome import Outcome
from pacekeeper.workbench import fates, reasons
from pacekeeper.workbench.recorded import Handling
from pacekeeper.workbench.replay import Replayed
from pacekeeper.workbench.why import Why, tell_why
from pacekeeper.workbench.wording import quote, span, tell_date, tell_edits, tell_words

_GAP_MINUTES = 15  # A shorter pause is not worth showing.
_WRITING = ("say", "pick", "reveal")  # These actions add text, and record no edit.
_FORMATS = {
    "chatgpt": "ChatGPT export",
    "claude-ai": "Claude.ai export",
    "claude-code": "Claude Code",
    "codex": "Codex",
    "gemini-cli": "Gemini CLI",
    "openai-messages": "OpenAI messages",
    "sharegpt": "ShareGPT",
}


class Firing(NamedTuple):
    id: str
    doc: str
    condition: str  # Its place and its tests, with the values that settled them.
    why: Why
    notable: bool  # It set the band, moved a machine or did something to the reply.
    changed: bool  # It changed the text, or what the host does.


class Band(NamedTuple):
    """The member that fired of an exclusive group of reply rules, such as a tier."""

    id: str
    doc: str
    rank: int  # 0 for the group's last rule, which is the one that applies by default.

    @property
    def name(self) -> str:
        """The start of a doc such as "Tier B: the answer...", else the rule's own id."""
        name, colon, _ = self.doc.partition(":")
        return name if colon and len(name) <= 20 else self.id.partition(".")[2].replace("_", " ")


class Clock:
    """When a turn ended, and the gaps before and inside it that are worth showing."""

    def __init__(self, replayed: Replayed) -> None:
        turn, previous, first = replayed.turn, replayed.timed.previous, replayed.outcomes[0]
        facts, ended = replayed.main_outcomes[-1].decision.facts, turn.replied_at or turn.at
        self.began, self.minutes = turn.at, int(facts["session.minutes"])
        self.on_break = bool(facts["session.on_break"])
        self.length = f"{'' if facts['session.clock_verified'] else '~'}{self.minutes} min"
        self.date, self.time = (tell_date(ended), f"{ended:%H:%M}") if ended else ("", "")

        gap = int(turn.at.timestamp() - previous.timestamp()) // 60 if turn.at and previous else 0
        self.pause = ""
        if previous and first.decision.new_session:
            self.pause = "A long gap, so a new session begins"
        elif gap >= _GAP_MINUTES:
            was_away = gap - int(first.decision.facts["session.idle_minutes"]) <= 1
            self.pause = f"{span(gap)} {'away' if was_away else 'with no turn here'}"
        self.pause_minutes = max(0, gap) if self.pause else 0
        new_date = self.date if previous and tell_date(previous) != self.date else ""
        self.passed = " · ".join(filter(None, [new_date, self.pause]))  # Since the last turn.

        silence = int(max(b - a for a, b in pairwise(replayed.timed.ranks))) // 60
        self.wait_minutes = silence if silence >= _GAP_MINUTES else 0
        self.wait = f"{span(silence)} of silence inside the turn" if self.wait_minutes else ""


class Account:
    def __init__(self, replayed: Replayed) -> None:
        outcomes, after, draft = replayed.main_outcomes, replayed.after, replayed.draft or ""
        self.turn, self.text, self.hidden = replayed.turn, replayed.text, outcomes[-1].hidden
        self.clock, self.setting = Clock(replayed), _tell_setting(replayed)
        self.handling, self.handled = replayed.handling, tell_handling(replayed.handling)
        self.instructions, self.breaks = replayed.instructions, replayed.breaks
        self.pages, self.revision_words = replayed.pages, count_words(replayed.revision)

        self.edits = after.edits if after else []
        self.said = outcomes[0].text  # The part of the text that the prompt's rules gave.
        self.changed = (self.text or "").split() != draft.split()  # White space is no change.
        self.words_before, self.words_after = words_in_view(draft), words_in_view(self.text or "")
        self.fates = fates.trace(draft, after, self.turn.prompt) if after else fates.Fates()
        steps = [step for outcome in outcomes for step in outcome.steps]
        fits = [step["fitted"] for step in (after or outcomes[0]).steps if "fitted" in step]
        self.fitted = all(fits) if fits else None  # None where no rule set a shape for the draft.
        opening = _read_opening(fates.remove_frames(after)) if after and not all(fits) else ""
        self.opening = opening if opening != _read_opening(draft) else ""

        lost = (step for step in steps if step.get("lost_to", "").startswith("protects"))
        self.restrained = [f"{step['action']} of {step['rule']}" for step in lost]

        self.band = _find_band(after) if after else None
        changers = {rule for outcome in outcomes for rule in _find_changers(outcome)}
        notable = changers | {edit["rule"] for edit in self.edits}
        notable |= {step["rule"] for step in steps if step.get("fitted") is False}
        notable |= {self.band.id} if self.band else set()
        fired = {r.id: r for outcome in outcomes for r in reasons.list_reasons(outcome) if r.fired}
        firings = (_tell_firing(reason, notable, changers) for reason in fired.values())
        self.firings = sorted(firings, key=lambda firing: not firing.notable)
        # The rule behind each thing that was added or said.
        edits = [edit for outcome in replayed.earlier for edit in outcome.edits] + self.edits
        self.notices = [edit["rule"] for edit in edits if edit["kind"] == "frame"]
        self.notices += [s["rule"] for s in steps if s["action"] == "say" and s["rule"] in changers]

    @property
    def verdict(self) -> str:
        """What became of the reply, in a few words."""
        if "skipped_model" in self.handling:
            return "the policy answers"
        if self.turn.reply is None:
            return "no reply came"
        if not self.changed:
            return "already fitted" if self.fitted else "unchanged"
        return tell_words(self.words_before, self.words_after)

    @property
    def changes(self) -> list[str]:
        """One line for each thing that was done to the reply."""
        told = [f"opens with “{self.opening}”"] if self.opening else []
        told += [f"said {quote(self.said, 240)}"] if self.said else []
        told += [f"no {one}, since the turn is protected" for one in self.restrained]
        return told + tell_edits(self.edits)


def tell_handling(handling: Handling) -> list[str]:
    """Give one line for each thing that the host would have done."""
    told = ["skips the model"] * ("skipped_model" in handling)
    if "rewritten_prompt" in handling:
        told.append(f"sends the prompt as {quote(handling['rewritten_prompt'], 240) or '“”'}")
    for call in handling.get("denied_tools", ()):
        given = call["input"] or ""
        if isinstance(given, dict) and len(given) == 1:  # Such as a shell's command.
            (given,) = given.values()
        given = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        told.append(f"denies {call['tool']} {quote(given, 120)}".strip())
    told += [f"says at a tool call {quote(text, 240)}" for text in handling.get("tool_notices", ())]
    for message in handling.get("changed_messages", ()):
        added = message["text"].replace(message["original"].strip(), " … ", 1)
        told.append(f"shows a message before a tool call as {quote(added, 240)}")
    if "revision_asked" in handling:
        told.append("asks the model for a revision; without one, the result is as shown")
    return told


def _tell_setting(replayed: Replayed) -> str:
    """Say where the conversation comes from and how its clock runs, given its first turn."""
    turn, clock = replayed.turn, ""
    if turn.at:
        clock = f"{turn.at.day} {turn.at:%b %Y, %H:%M %Z}"
    elif replayed.timed.length:
        clock = "no times, so the clock runs at the pace you gave"
    elif not replayed.outcomes[-1].decision.facts["session.clock_verified"]:
        clock = "no times, so the clock is an estimate (see --pace)"
    return " · ".join(filter(None, [_FORMATS.get(turn.conversation.format), turn.person, clock]))


def _find_changers(outcome: Outcome) -> set[str]:
    """Find the rules that changed the text, or what the host does."""
    event, rules = outcome.decision.event, set()
    acts = {"prompt": "skip_model", "tool": "deny_tool"}.get(event.name, "")
    is_new = outcome.text.split() != (event.text if event.name == "reply" else "").split()
    if is_new or event.name == "prompt":
        rules |= {edit["rule"] for edit in outcome.edits if edit["kind"] != "flagged"}
    for step in (step for step in outcome.steps if not step.keys() & {"lost_to", "waits"}):
        writes = step["action"] in _WRITING or step.get("fitted") is False
        if (is_new and writes) or step.get("name") == acts or step.get("revision") == "asked":
            rules.add(step["rule"])
    return rules


def _find_band(reply: Outcome) -> Band | None:
    grouped = (reason for reason in reasons.list_reasons(reply) if reason.group)
    groups = [list(members) for _, members in groupby(grouped, lambda reason: reason.group)]
    # A group that ends in a rule without a condition covers every turn, so it makes the best band.
    for members in sorted(groups, key=lambda members: bool(members[-1].own_tests)):
        for rank, reason in enumerate(reversed(members)):
            if reason.fired:
                return Band(reason.id, reason.rule["doc"], rank)
    return None


def _tell_firing(reason: reasons.Reason, notable: set[str], changers: set[str]) -> Firing:
    rule = reason.rule
    condition = f"{os.path.basename(rule['file'])}:{rule['line']}: {reason.tell()}"
    is_notable, has_changed = reason.id in notable or bool(rule["move"]), reason.id in changers
    return Firing(reason.id, rule["doc"], condition, tell_why(reason), is_notable, has_changed)


def _read_opening(text: str) -> str:
    return text.lstrip().partition("\n")[0].strip()[:240]
