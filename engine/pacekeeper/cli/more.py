"""`pacekeeper more`: the text that the last reply hid. It stays there to be asked for again."""

import argparse

from pacekeeper.cli import hook
from pacekeeper.cli.terminal import note
from pacekeeper.hosts import switch
from pacekeeper.hosts.stores import LOCAL_PERSON
from pacekeeper.text.cells import safe

configure = hook.add_conversation_options


def run(args: argparse.Namespace) -> int:
    with hook.open_conversation(args) as (setup, key):
        session = setup.store.read(key, person=LOCAL_PERSON).session(setup.evaluator)
        hidden = session.state["hidden"]
        # A break is on for as long as it would pause an agent. A guard may deny the tool too.
        edit = session.event("tool", "Edit", **switch.read_inputs())
        if hidden and edit.denies_tool and edit.decision.facts["session.withholding"]:
            note("the hidden text waits until the break is over")
        elif not hidden:
            note("no text is hidden")
        else:
            print(safe(hidden).removesuffix("\n"))
    return 0
