"""`pacekeeper status`: the clock of an agent's conversation, or each window. It changes nothing."""

import argparse
import os
import time

from pacekeeper.cli import hook, off
from pacekeeper.cli.terminal import Terminal, say
from pacekeeper.decide.declarations import INTENT
from pacekeeper.decide.functions import PURE
from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import windows
from pacekeeper.hosts.agents.call import ACTIVE_CONVERSATION_KEY, find_intent
from pacekeeper.hosts.agents.setup import Setup
from pacekeeper.hosts.stores import LOCAL_PERSON
from pacekeeper.text.cells import cells, clip, safe

_NAME_CELLS = 24
_COLOURS = {"waits": "yellow", "done": "green", "runs": "cyan", "silent": "dim"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--all",
        action="store_true",
        help="list each window: its project, its last request, and whether it runs or waits",
    )
    hook.add_conversation_options(parser)


def run(args: argparse.Namespace) -> int:
    with hook.open_conversation(args) as (setup, key):
        record = setup.store.read(key, person=LOCAL_PERSON)
        print(line := safe(setup.read_clock(record)))
        facts = record.session(setup.evaluator).event("status").decision.facts
        intent = " ".join(safe(str(facts[INTENT])).split())
        project = windows.find_project(os.getcwd())
        _, waiting = find_intent(setup.store.read(ACTIVE_CONVERSATION_KEY), project)
        if waiting:
            say(f"Intent, from your next prompt: {waiting}")
        elif facts["session.running"] and intent not in line:
            print(f"Intent: {intent}")  # The packs shortened it, or left it out.
        if until := switch.read_end():
            say(off.describe(until))
        if args.all:
            _list_windows(setup)
    return 0


def _list_windows(setup: Setup) -> None:
    out, found = Terminal(), windows.read(setup)
    out.line()
    if not found:
        why = "" if setup.table["journal"] else " Your agents.yaml has 'journal: false'."
        out.line(f"No window is recorded in the last {setup.table['window_hours']} hours.{why}")
        return
    found.sort(key=lambda window: window["doing"] != "waits")
    names = [clip(os.path.basename(w["project"]) or w["project"], _NAME_CELLS) for w in found]
    widest, longest = max(map(cells, names)), max(len(window["agent"]) for window in found)
    for name, window in zip(names, found, strict=True):
        doing, ago = window["doing"], PURE["duration"](max(0, time.time() - window["at"]) // 60)
        lead = f"{name}{' ' * (widest - cells(name))}  {window['agent']:<{longest}}  "
        when = "" if doing == "runs" else ago
        room = max(_NAME_CELLS, out.width - cells(lead) - 15)
        state = out.paint(f"{doing:<6} {when:>6}", _COLOURS[doing])
        out.line(lead, state, "  ", clip(window["request"], room))
