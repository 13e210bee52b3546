"""`pacekeeper start`: states an intent, which the next prompt in this project takes up."""

import argparse
import os
import time

from pacekeeper import limits
from pacekeeper.cli import hook
from pacekeeper.cli.terminal import say
from pacekeeper.errors import InputError, LimitError
from pacekeeper.hosts.agents import held, journal, last_good, windows
from pacekeeper.hosts.agents.call import ACTIVE_CONVERSATION_KEY, open_intents
from pacekeeper.hosts.stores import LOCAL_PERSON


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("intent", nargs="+", help="what you are here to do, in your own words")
    hook.add_store_option(parser)


def run(args: argparse.Namespace) -> int:
    intent = " ".join(" ".join(args.intent).split())
    if not intent:
        raise InputError('the intent is empty; try: pacekeeper start "fix the login test"')
    if len(intent) > limits.INPUT_CHARS:
        raise LimitError(f"the intent is longer than {limits.INPUT_CHARS:,} characters")
    project = windows.find_project(os.getcwd())
    with hook.open_conversation(args) as (setup, _):
        evaluators = [setup.evaluator]  # With a broken policy, nothing is stored unmasked.
        evaluators += [one.find_evaluator({}) for one in last_good.list_guarded()]
        for session in (evaluator.session() for evaluator in evaluators):
            intent = session.prompt(intent).prompt if session.guards.masks else intent
        stated = {held.digest(project): intent}
        setup.store.update(
            ACTIVE_CONVERSATION_KEY,
            lambda one: open_intents(one).update(stated),
            person=LOCAL_PERSON,
        )
        journal.note_intent(setup.store, setup.table, intent, time.time())
    say(f"Intent, from your next prompt: {intent}", f"It holds only in {project}")
    return 0
