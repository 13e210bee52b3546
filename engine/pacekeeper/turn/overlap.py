"""What a stream does about the events that come while it is open. It is saved only at its end.

A person is to see some notices once, although several of their replies stream at the same time.
Such a notice comes from a rule that frames the reply and sets a var of the person's, so a stream
claims those vars as the notice is about to show. A stream that finds them changed by another is
decided again, on what the person has now.
"""

from dataclasses import dataclass, replace
from typing import Self

from pacekeeper.actions.executor import Executor
from pacekeeper.decide.decider import Decision
from pacekeeper.decide.event import Event
from pacekeeper.decide.ledger import Ledger, sharing, timekeeping
from pacekeeper.model.policy import Value
from pacekeeper.model.state import PersonState, State
from pacekeeper.outcome import Outcome
from pacekeeper.turn.evaluation import evaluate


@dataclass
class Progress:
    """How far a stream has come.

    Its changes take a ledger on the session as that is now, and the person's state if there is one.
    A store may run them more than once.
    """

    executor: Executor
    opened_on: State
    event: Event
    sent: str = ""
    claimed: tuple[str, ...] = ()  # The person's vars that have been saved already.

    def claim(self, ledger: Ledger, person: PersonState | None) -> Self:
        """Set the vars that keep the reply's opening notices from showing again."""
        decide, opened_on = self.executor.decider.decide, self._refresh_state(person)
        decision = decide(opened_on, self.event)
        values = find_marks(self.executor, decision, "prepend") if person else {}
        if not values or decision.new_session or ledger.state["began"] != opened_on["began"]:
            return replace(self, opened_on=opened_on)
        after = decide(opened_on | {"vars": opened_on["vars"] | values}, self.event)
        if after.fired == decision.fired:  # They only count, which is done when the stream closes.
            return replace(self, opened_on=opened_on)
        # No var may hold a time that is yet to come.
        timekeeping.advance(ledger, replace(self.event, name="tick"))
        ledger.assign(values)
        return replace(self, opened_on=opened_on, claimed=tuple(values))

    def merge(self, outcome: Outcome, ledger: Ledger, person: PersonState | None) -> Outcome:
        """Save the whole reply, whose `outcome` is from `opened_on`. Give the outcome to show."""
        opened_on, state = self.opened_on, ledger.state
        if (latest := self._refresh_state(person)) is not opened_on:
            again = evaluate(self.executor, latest, self.event)
            if again.text.startswith(self.sent):
                opened_on, outcome = latest, again
        left = outcome.decision.ledger.state
        if state["events"] == opened_on["events"]:
            ledger.state = left
            return outcome
        again = evaluate(self.executor, state, self.event)
        is_same_turn = (state["began"], state["turn"]) == (opened_on["began"], opened_on["turn"])
        # A tool call in the middle of the reply counts, if the text already sent allows.
        may_change = is_same_turn and not state["replied"] and again.text.startswith(self.sent)
        if not self.claimed and (may_change or again.fired == outcome.fired):
            ledger.state = again.decision.ledger.state
            return again if may_change else outcome
        # Other rules would fire now. Their notices were not shown, so they must not count as such.
        claimed = {key: value for key, value in state["vars"].items() if key in self.claimed}
        timekeeping.advance(ledger, self.event)
        if ledger.state["began"] == opened_on["began"]:
            ledger.take_changes(opened_on, left)
            ledger.assign(claimed)
        else:
            ledger.hide(left["hidden"], [])
        return outcome

    def _refresh_state(self, person: PersonState | None) -> State:
        """Give `opened_on`, with the person's latest values if another reply has had its notice."""
        decider, old = self.executor.decider, self.opened_on
        if not person or person["events"] == old["events"] or person["began"] != old["began"]:
            return old
        keys = find_marks(self.executor, decider.decide(old, self.event), "prepend", "append")
        if all(person["vars"].get(key, old["vars"][key]) == old["vars"][key] for key in keys):
            return old
        ledger = Ledger(old, decider.declared)
        sharing.join(ledger, person)
        return ledger.state | {"events": old["events"]}  # So that its close sees others' events.


def find_marks(executor: Executor, decision: Decision, *sides: str) -> dict[str, Value]:
    """Find the person's vars that are set by the rules which frame this reply on those sides."""
    decider, plan = executor.decider, executor.plan(decision)
    framing = {step.rule["id"] for step in plan.frames if step.action["name"] in sides}
    values: dict[str, Value] = {}
    for rule in decision.fired if framing else ():
        # A rule's notice may tell of a transition that has none of its own.
        if rule["move"] or rule["id"] in framing:
            values |= decider.sets(rule, decision.facts_of(rule))
        if move := rule["move"]:
            values[f"{rule['pack']}.state"] = move["target"]
    return {key: value for key, value in values.items() if key in decider.declared.personal}
