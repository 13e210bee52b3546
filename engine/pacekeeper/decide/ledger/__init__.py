"""Every change to a session's state is made in this package.

A state is never changed once a session holds it. A ledger opens on a shallow copy and replaces
whole values, so a call that raises leaves the old state as it was. For one event, the decider calls
`timekeeping.advance` and then `assign` for the transitions; the executor calls the rest, once the
actions have said what they did. `sharing` keeps a conversation and its person in step.
"""

from collections.abc import Iterable, Mapping
from typing import cast

from pacekeeper import limits
from pacekeeper.decide import repeats
from pacekeeper.decide.declarations import ON_BREAK, Declarations, keep_valid
from pacekeeper.decide.event import Event
from pacekeeper.decide.state import SHARED, fresh
from pacekeeper.model.policy import Table, Value
from pacekeeper.model.state import Awaiting, Mask, Memory, State
from pacekeeper.model.trace import Revisions

# What a new session keeps: the turn under way, and whatever the user has yet to see.
_CARRIED = ("policy", "prompted", "replied", "prompt", "framed", "hidden")
_ABOUT_HISTORY = ("scrub", "repeats")  # The conversation's history outlasts the session.


class Ledger:
    def __init__(self, state: State, declared: Declarations) -> None:
        self.state = state.copy()
        self.declared = declared
        self.away = 0.0  # Seconds with no sign of the person, up to the event.

    def adopt(self) -> None:
        """Make the state suit this policy. It keeps every value that still makes sense."""
        state, declared = self.state, self.declared
        # What a pack that is not loaded left behind is kept, in case it comes back.
        unknown = state["vars"].keys() - declared.vars.keys()
        foreign = {
            k: state["vars"][k] for k in sorted(unknown) if not k.startswith(declared.prefixes)
        }
        kept = keep_valid(state["vars"], declared.vars)
        if state["policy"] != declared.hash and kept.get(ON_BREAK):
            kept[ON_BREAK] = declared.can_end_break(kept)
        late = {key: state["now"] for key in declared.times if key not in kept}
        state["policy"] = declared.hash
        state["vars"] = foreign | declared.initial | late | kept
        state["inputs"] = keep_valid(state["inputs"], declared.inputs.declared)
        state["remembered"] = keep_valid(state["remembered"], declared.inputs.declared)

    def assign(self, values: Mapping[str, Value]) -> None:
        bounded = {
            key: value[: limits.INPUT_CHARS] if isinstance(value, str) else value
            for key, value in values.items()
        }
        self.state["vars"] = self.state["vars"] | bounded

    def queue_frames(self, frames: list[list[str]]) -> None:
        """Keep frames for the next reply, in place of any that their rules queued before."""
        self.drop_frames({frame[0] for frame in frames})
        self.state["pending"] = self.state["pending"] + frames

    def drop_frames(self, rules: set[str]) -> None:
        self.state["pending"] = [old for old in self.state["pending"] if old[0] not in rules]

    def settle_frames(self, shown: Iterable[str], pending: list[list[str]]) -> None:
        """Record the rules whose frames a reply showed, and the frames that go on waiting."""
        self.state["framed"] = self.state["framed"] + sorted(shown)
        self.state["pending"] = pending

    def remember(self, memory: Memory) -> None:
        self.state["memory"] = memory

    def keep_prompt(self, text: str) -> None:
        half = limits.KEPT_PROMPT_CHARS // 2
        self.state["prompt"] = text if len(text) <= 2 * half else f"{text[:half]}\n{text[-half:]}"

    def mask_prompt(self, text: str, masks: list[Mask]) -> None:
        """Keep the prompt only as the model gets it, and the scrubs that hold for history."""
        self.keep_prompt(text)
        self.state["memory"] = self.state["memory"] | {"scrub": masks}

    def record_prompt(self, text: str, keywords: Table) -> None:
        """Add to what `repeats()` reads, at a time that runs on from one session to the next."""
        memory, at = self.state["memory"], self.state["began"] + self.state["now"]
        asked = repeats.record(memory.get("repeats", ()), at, text, keywords)
        self.state["memory"] = memory | {"repeats": asked}

    def count_draft(self, *, fitted: bool) -> None:
        fit, seen = self.state["memory"].get("session.drafts", (0, 0))
        self.state["memory"] = self.state["memory"] | {"session.drafts": (fit + fitted, seen + 1)}

    def count_revision(self, status: str) -> None:
        if status in ("", "fitted"):
            return
        counts = get_revisions(self.state).copy()
        counts["asked"] += status == "asked"
        counts["used"] += status == "used"
        if status.startswith("fell back: "):
            cause, causes = status.split(": ")[1], counts["fell_back"]  # The rest may quote text.
            if cause in causes or len(causes) < limits.KEPT_CAUSES:
                counts["fell_back"] = causes | {cause: causes.get(cause, 0) + 1}
        self.remember(self.state["memory"] | {"session.revisions": counts})

    def await_revision(self, before: State, reply: Event, fired: list[str] | None) -> None:
        """Keep what it takes to run a reply again, from the state that it met."""
        kept = Awaiting(
            before=before | {"memory": _without_awaiting(before["memory"])},
            draft=reply.text,
            epoch=reply.epoch,
            offset=reply.offset,
            inputs=reply.inputs,
        )
        if fired is not None:
            kept["fired"] = fired
        self.remember(self.state["memory"] | {"session.awaiting": kept})

    def close_revision(self, *, new_turn: bool) -> None:
        """Stop waiting for a revision. A new turn may have another."""
        memory = self.state["memory"] = _without_awaiting(self.state["memory"])
        if new_turn:
            memory.pop("session.revised", None)

    def revise(self, plain: State, revised: State) -> None:
        """Take over what a reply left otherwise with its revision than without."""
        self.take_changes(plain, revised)
        self.remember(_without_awaiting(self.state["memory"]) | {"session.revised": True})

    def take_changes(self, old: State, new: State) -> None:
        """Make the changes that a reply's rules made to another state."""
        self.take(new, [key for key in ("hidden", "pending", "framed") if old[key] != new[key]])
        self.assign({k: v for k, v in new["vars"].items() if old["vars"].get(k) != v})
        changed = {k: v for k, v in new["memory"].items() if old["memory"].get(k) != v}
        self.remember(cast(Memory, {**self.state["memory"], **changed}))

    def hide(self, earlier: str, texts: list[str]) -> None:
        """Make `earlier` and then `texts` what a prompt of "more" brings."""
        if texts:
            earlier = "\n\n".join(filter(None, [earlier, *texts]))[-limits.REPLY_BYTES :]
        self.state["hidden"] = earlier

    def hide_for_reply(
        self, earlier: str, texts: list[str], *, on_break: bool, continues: bool
    ) -> None:
        """Hidden text gives way to the next turn's, once the user has had a chance to ask for it.

        In a break they cannot, and the prompt that ends one is seldom that request. While nothing
        takes its place, it outlasts as many turns as the session's `more_follow_ups` says.
        What a break withheld was promised to the user, and has `withheld_follow_ups` more.
        """
        was_on_break = self.state["memory"].get("session.on_break", False)
        if on_break != was_on_break:
            self.state["memory"] = self.state["memory"] | {"session.on_break": on_break}
        memory = self.state["memory"].copy()
        outlasted = memory.pop("session.follow_ups", 0)
        constants = cast(dict[str, float], self.declared.constants)
        if was_on_break and earlier and not on_break:
            memory["session.follow_ups"] = -int(constants["session.withheld_follow_ups"])
        elif not on_break:
            outlasted += not continues
            is_replaced = texts and (outlasted > 0 or not continues)
            if is_replaced or outlasted > constants["session.more_follow_ups"]:
                earlier = ""
            elif outlasted and earlier:
                memory["session.follow_ups"] = outlasted
        self.remember(memory)
        self.hide(earlier, texts)

    def forget_session(self) -> None:
        """Drop all that lasts only for a session. The clock is left as it is."""
        old, declared = self.state.copy(), self.declared
        self.state.update(fresh())
        self.remember(cast(Memory, {k: v for k, v in old["memory"].items() if k in _ABOUT_HISTORY}))
        self.take(old, (*SHARED, *_CARRIED))
        self.state["inputs"] = {} if old["replied"] else old["remembered"] | old["inputs"]
        self.state["vars"] = {key: old["vars"][key] for key in declared.vars}
        self.state["remembered"] = old["remembered"]
        self.forget({*declared.vars, *declared.remembered} - declared.lasts.keys())

    def forget(self, keys: set[str]) -> None:
        """Give these vars and inputs their defaults again."""
        state, declared = self.state, self.declared
        self.assign({key: declared.initial[key] for key in keys if key in declared.vars})
        self.assign({key: state["now"] for key in declared.times if key in keys})
        state["remembered"] = {k: v for k, v in state["remembered"].items() if k not in keys}

    def shift_times(self, seconds: float) -> None:
        then = cast(dict[str, float], self.state["vars"])
        self.assign({key: round(then[key] + seconds, 3) for key in self.declared.times})

    def take(self, source: Mapping[str, object], keys: Iterable[str]) -> None:
        self.state.update(cast(State, {key: source[key] for key in keys}))


def get_revisions(state: State) -> Revisions:
    return state["memory"].get("session.revisions", Revisions(asked=0, used=0, fell_back={}))


def _without_awaiting(memory: Memory) -> Memory:
    memory = memory.copy()
    memory.pop("session.awaiting", None)
    return memory
