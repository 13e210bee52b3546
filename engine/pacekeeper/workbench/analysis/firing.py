"""Rules and transitions that can never fire, and states that are never entered or never left.

Each finding holds whatever values a profile gives the params.
"""

from pacekeeper.model.policy import Machine, Pack, Policy, Rule
from pacekeeper.policy.source import Source
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings
from pacekeeper.workbench.analysis.knowledge import describe, solver_for
from pacekeeper.workbench.analysis.solver import Formula, Solver, negated

Fault = tuple[str, str, str]  # The code, what is said of the rule, and the hint.


def check(policy: Policy, pack: Pack, findings: Findings) -> None:
    for event, rules in pack["rules"].items():
        _check_rules(policy, [event], rules, findings)
    if machine := pack["machine"]:
        live = _check_rules(policy, machine["events"], machine["transitions"], findings)
        _check_states(pack, machine, live, findings)


def _check_rules(
    policy: Policy, events: list[str], rules: list[Rule], findings: Findings
) -> list[Rule]:
    """Warn of each rule or transition that can fire on none of these events. Give the others."""
    by_event, live = [_find_faults(policy, event, rules) for event in events], []
    for rule in rules:
        faults = [found[rule["id"]] for found in by_event if rule["id"] in found]
        if len(faults) < len(events):
            live.append(rule)
        elif faults:
            # If it could match on any event, what stops it there is the thing to say.
            code, problem, hint = max(faults, key=lambda fault: fault[0] == "shadowed")
            name = packs.own_id(rule)
            message = f"the {'transition' if rule['move'] else 'rule'} '{name}' {problem}"
            findings.warn(code, rule["file"], rule["line"], name, message, hint)
    return live


def _find_faults(policy: Policy, event: str, rules: list[Rule]) -> dict[str, Fault]:
    moving = any(rule["move"] for rule in rules)
    solver = solver_for(policy, event, any_params=True, moving=moving)
    as_set = solver_for(policy, event, any_params=False, moving=moving)
    formulas = {rule["id"]: solver.condition(rule["parts"]) for rule in rules}
    groups: dict[int, list[Rule]] = {}
    faults = {}
    for rule in rules:
        own = formulas[rule["id"]]
        earlier = [] if rule["group"] is None else groups.setdefault(rule["group"], [])
        if not solver.can_hold(own):
            faults[rule["id"]] = _explain_never(solver, rule, event)
        elif solver.can_hold(own, *(negated(formulas[e["id"]]) for e in earlier)):
            earlier.append(rule)
        else:
            winners = _find_winners(solver, rule, earlier, formulas)
            faults[rule["id"]] = _explain_shadowed(as_set, rule, winners)
    return faults


def _find_winners(
    solver: Solver, rule: Rule, earlier: list[Rule], formulas: dict[str, Formula]
) -> list[Rule]:
    """List the earlier rules that between them take every case of this one, with none to spare."""

    def take_all(rules: list[Rule]) -> bool:
        others = (negated(formulas[other["id"]]) for other in rules)
        return not solver.can_hold(formulas[rule["id"]], *others)

    if alone := next(([other] for other in earlier if take_all([other])), None):
        return alone
    winners = earlier
    for spare in reversed(earlier):
        rest = [other for other in winners if other is not spare]
        winners = rest if take_all(rest) else winners
    return winners


def _explain_never(solver: Solver, rule: Rule, event: str) -> Fault:
    parts = list(rule["parts"])
    for spare in rule["parts"]:  # Leave only the parts that are at odds.
        rest = [part for part in parts if part is not spare]
        if not solver.can_hold(solver.condition(rest)):
            parts = rest
    quoted = " and ".join(f"'{text}'" for text, _ in parts)
    if len(parts) > 1:
        hint = "Change one of them, or join them with 'or'."
        return "never-fires", f"can never fire: {quoted} are never true together", hint
    hint = "Change the condition, or remove the rule."
    if event != "reply" and "reply" in quoted:
        hint = "'reply' is empty until there is one. Move the rule under 'reply:'."
    return "never-fires", f"can never fire: {quoted} is never true", hint


def _explain_shadowed(as_set: Solver, rule: Rule, winners: list[Rule]) -> Fault:
    names = " or ".join(f"'{packs.own_id(winner)}' (line {winner['line']})" for winner in winners)
    hint = f"Move it above '{packs.own_id(winners[0])}'."
    if example := as_set.solve(as_set.condition(rule["parts"] + winners[0]["parts"])):
        hint = f"Both match when {describe(example, rule['pack'])}. {hint}"
    return "shadowed", f"can never fire: whenever it matches, {names} comes first", hint


def _check_states(pack: Pack, machine: Machine, live: list[Rule], findings: Findings) -> None:
    moves = [move for _, move in packs.moves(live)]
    exits = {s: {m["target"] for m in moves if s in m["origins"]} for s in machine["states"]}
    reached = [machine["initial"]]
    for state in reached:
        reached += exits[state].difference(reached)
    for state in machine["states"]:
        if state not in reached:
            code, problem = "unreachable-state", f"is never reached from '{machine['initial']}'"
            hint = f"Add a transition with 'to: {state}', or remove the state."
        elif exits[state] <= {state}:
            code, problem = "dead-end-state", "is never left once it is entered"
            hint = "Add a transition from it. "
            hint += f"If it is final, end this line with '# allow: {code}'."
        else:
            continue
        line = _find_line(state, machine, findings.source(pack["file"]))
        findings.warn(code, pack["file"], line, state, f"the state '{state}' {problem}", hint)


def _find_line(state: str, machine: Machine, source: Source | None) -> int:
    """Say where the machine first names a state."""
    if source is None or "machine" not in source.node(()).keys:  # The pack is inside a profile.
        moves = packs.moves(machine["transitions"])
        lines = (rule["line"] for rule, m in moves if state in (m["target"], *m["origins"]))
        return next(lines, machine["line"])
    if "states" in source.node(("machine",)).keys:
        return source.line(("machine", "states", machine["states"].index(state)))
    for index, (_, move) in enumerate(packs.moves(machine["transitions"])):
        if state == move["target"] or state in move["origins"]:
            key = "to" if state == move["target"] else "from"
            return source.line(("machine", "transitions", index, key))
    return source.line(("machine", "initial"))
