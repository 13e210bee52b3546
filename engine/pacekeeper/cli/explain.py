"""`pacekeeper explain`: one turn's reasons, the params in effect, or a machine as Mermaid."""

import argparse
import json
import os
from collections.abc import Iterable, Iterator

from pacekeeper.cli import arguments, options
from pacekeeper.cli.explanation import Explanation
from pacekeeper.cli.terminal import eprint, say
from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.model.policy import Machine
from pacekeeper.outcome import Outcome
from pacekeeper.transcripts import Turn
from pacekeeper.workbench import mermaid, packs
from pacekeeper.workbench.replay import Replayer, replay
from pacekeeper.workbench.schedule import split_conversations
from pacekeeper.workbench.script import Script, Step, add_seconds
from pacekeeper.workbench.wording import count

_RECORDED = ("turn", "conversation", "pace", "layout")
_MADE_UP = ("minutes", "prompt", "reply", "event", "tool", "tool_input", "channel", "at")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the traces, or params, as JSON")
    arguments.add_shared(parser.add_argument, "--intent", "--input")
    add = parser.add_argument_group("a turn of a transcript").add_argument
    add("transcript", nargs="?", metavar="TRANSCRIPT", help="a file, or - for standard input")
    add("--turn", type=int, metavar="N", help="its number, as replay shows it (default: the last)")
    add("--conversation", type=int, metavar="N", help="which one, in a file of several")
    arguments.add_shared(add, "--pace", "--layout")
    add = parser.add_argument_group("or a made-up turn").add_argument
    arguments.add_shared(add, "--minutes", "--at", "--prompt", "--channel")
    add("--reply", metavar="TEXT", help="the model's draft")
    add("--event", metavar="NAME", help="explain this event, such as tool, after that turn")
    add("--tool", metavar="NAME", help="explain a call of this tool, after that turn")
    add("--tool-input", metavar="TEXT", help="its command, or its arguments as JSON")
    add = parser.add_argument_group("what to show").add_mutually_exclusive_group().add_argument
    add("--rule", metavar="NAME", help="one rule in full, down to each value that it reads")
    add("--params", action="store_true", help="each param's value, and where it came from")
    add("--machine", metavar="PACK", help="a pack's state machine, as Mermaid")
    options.add_policy_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.json and (args.machine or args.rule):
        raise InputError(f"--json does not go with --{'machine' if args.machine else 'rule'}")
    if not (args.profile or args.policy or args.machine):
        arguments.note_idle_profile()
    evaluator = options.load(args)
    policy, faults = evaluator.policy, list(evaluator.warnings)
    if args.machine:
        say(mermaid.draw(_find_machine(evaluator, args.machine)))
    elif args.params and args.json:
        params = {
            f"{pack['name']}.{name}": {"value": param["value"], "origin": param["origin"]}
            for pack in policy["packs"]
            for name, param in pack["params"].items()
        }
        print(json.dumps(params))
    elif args.params:
        Explanation(policy).show_params()
    else:
        _explain_turn(args, evaluator, faults)
    return options.status(args, faults)


def _explain_turn(args: argparse.Namespace, evaluator: Evaluator, faults: list[Diagnostic]) -> None:
    ids = packs.rule_ids(evaluator.policy)
    rule = args.rule and packs.resolve(args.rule, ids, "rule")
    named = args.transcript
    if named in (*ids, *(i.partition(".")[2] for i in ids)) and not os.path.exists(named):
        raise InputError(f"{named}: no such file. For the rule, write --rule {named}")
    for name in _MADE_UP if named else _RECORDED:
        if getattr(args, name) not in (None, []):
            use = "a made-up turn, not a transcript" if named else "a transcript; name one"
            raise InputError(f"--{name.replace('_', '-')} is for {use}")
    place, outcomes = _replay(args, evaluator, faults) if named else _make_up(args, evaluator)
    if args.json:
        print(json.dumps([outcome.trace for outcome in outcomes]))
        return
    explanation = Explanation(evaluator.policy)
    explanation.show_heading(place, outcomes[0])
    if rule:
        explanation.show_rule(outcomes, rule)
    else:
        explanation.show_turn(outcomes)


def _make_up(args: argparse.Namespace, evaluator: Evaluator) -> tuple[str, list[Outcome]]:
    if args.tool_input is not None and not args.tool:
        raise InputError("--tool-input needs --tool NAME")
    minutes, inputs = args.minutes or 0, arguments.read_inputs(args, evaluator)
    start = add_seconds(arguments.read_at(args, evaluator, inputs), -60 * minutes)
    script = Script(evaluator, start)
    turn = script.play(Step(args.prompt or "", args.reply or "", inputs=inputs, minutes=minutes))
    if args.tool:
        call = Step(event="tool", text=args.tool, tool_input=args.tool_input or {}, inputs=inputs)
        return f"A made-up call of {args.tool}", script.play(call).outcomes
    if args.event:
        turn = script.play(Step(event=args.event, inputs=inputs))
    return f"A made-up {args.event or 'turn'}", turn.outcomes


def _replay(
    args: argparse.Namespace, evaluator: Evaluator, faults: list[Diagnostic]
) -> tuple[str, list[Outcome]]:
    """Replay the chosen conversation up to its turn, beside any others that share its clock."""

    def report(fault: Diagnostic) -> None:
        if fault.severity == "error":
            raise InputError(str(fault))
        faults.append(fault)
        eprint(fault)

    replayer = Replayer(evaluator, arguments.read_inputs(args, evaluator), args.pace)
    turns: Iterable[Turn] = arguments.open_archive(args, [args.transcript]).read_all(report)
    turns = list(turns) if replayer.shares_clock else turns
    own = _choose_conversation(args, split_conversations(turns))
    if not (wanted := [turn for turn in own if args.turn in (None, turn.number)]):
        has = count(own[-1].number, "turn")
        raise InputError(f"{args.transcript}: there is no turn {args.turn}; it has {has}")
    replayed = replay(replayer, turns if replayer.shares_clock else own, report)
    conversation, number = wanted[-1].conversation, wanted[-1].number
    found = (r for r in replayed if (r.turn.conversation, r.turn.number) == (conversation, number))
    return f"Turn {number}", next(found).main_outcomes


def _choose_conversation(args: argparse.Namespace, found: Iterator[Iterator[Turn]]) -> list[Turn]:
    """Give the one that replay marks as #N, or else the Nth."""
    for position, turns in enumerate(map(list, found), 1):
        if args.conversation is None and next(found, None):
            raise InputError(f"{args.transcript} holds several conversations; add --conversation N")
        mark = turns[0].conversation.id.rpartition("#")[2]
        if args.conversation in (None, int(mark) if mark.isdecimal() else position):
            return turns
    wanted = f"conversation {args.conversation}" if args.conversation is not None else "turn"
    raise InputError(f"{args.transcript}: there is no {wanted} to explain")


def _find_machine(evaluator: Evaluator, name: str) -> Machine:
    """Take that of the loaded pack of that name, else of a shipped pack or a file."""
    loaded = {pack["name"]: pack for pack in evaluator.policy["packs"]}
    pack = loaded.get(name) or Evaluator.load(policies=[name]).policy["packs"][-1]
    if not pack["machine"]:
        raise InputError(f"the pack '{pack['name']}' has no machine")
    return pack["machine"]
