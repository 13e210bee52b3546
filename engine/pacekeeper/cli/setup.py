"""`pacekeeper setup`: a profile, and the hook in every agent on this machine, all or nothing."""

import argparse
import os
from collections.abc import Callable

import yaml

from pacekeeper import paths
from pacekeeper.cli.arguments import PROFILE_FILE
from pacekeeper.cli.install import DRY_RUN, carry_out, name_unguarded, tell_change
from pacekeeper.cli.terminal import say
from pacekeeper.errors import InputError, suggest
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.agents import last_good, loading, options
from pacekeeper.hosts.agents.dialect import DIALECTS
from pacekeeper.hosts.agents.installing.change import Change, File, wait_for_others
from pacekeeper.hosts.agents.installing.places import PLACES, Place
from pacekeeper.hosts.agents.installing.plans import Plan, plan_adding, plan_removing, read_options
from pacekeeper.hosts.agents.setup import explain
from pacekeeper.policy import validation

_TEXTS: dict[str, str] = validation.packaged("cli", "setup.yaml")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("agents", nargs="*", metavar="AGENT", help=f"only these, of: {', '.join(PLACES)}")
    add("--dry-run", action="store_true", help="show the changes, and make none")
    add("--undo", action="store_true", help="take Pacekeeper out again")


@wait_for_others()
def run(args: argparse.Namespace) -> int:
    for name in args.agents:
        if name not in PLACES:
            raise InputError(f"there is no agent '{name}'. {suggest(name, PLACES)}")
    named = [PLACES[name] for name in dict.fromkeys(args.agents)]
    own = File(os.path.join(paths.user_folder("config"), PROFILE_FILE))
    if args.undo:
        _take_out(named, own, args)
    else:
        _put_in(named, own, args)
    if args.dry_run:
        say(DRY_RUN)
    return 0


def _put_in(named: list[Place], own: File, args: argparse.Namespace) -> None:
    found = named or [place for place in PLACES.values() if place.is_on_this_machine()]
    if not found:
        raise InputError(
            f"found none of {_list_titles([*PLACES.values()])}, so nothing was changed. "
            "To set one up anyway, name it: pacekeeper setup claude-code"
        )
    writes = own.content is None and not os.environ.get("PACEKEEPER_PROFILE")
    in_use = yaml.safe_load(_TEXTS["profile"])["extends"] if writes else paths.default_profile()
    evaluator = Evaluator.load(in_use)  # A broken policy is refused now, not at each prompt.
    if writes:
        last_good.check_guards_stay(own.path, evaluator.policy)

    def plan(place: Place) -> Plan:
        kept = read_options(place)
        made = plan_adding(place, kept, wraps=True)
        made.notes += [f"It keeps the options that you gave it: {' '.join(kept)}"] if kept else []
        chosen = options.parse([place.agent, *kept], os.getcwd(), os.environ)
        loaded = loading.load(chosen) if any(chosen.choice.values()) else evaluator
        name_unguarded(place, loaded.policy)
        return made

    plans = _plan_each(found, plan, "pacekeeper setup")
    carry_out(plans, [Change(own, _TEXTS["profile"].encode())] if writes else [], args)
    if not named and (missing := [place for place in PLACES.values() if place not in found]):
        say(f"Not found: {_list_titles(missing)}")
    say(f"Profile: {tell_change(args)} {own.path}" if writes else f"Profile: kept yours, {in_use}")
    say("", *_choose_texts(evaluator, found))
    if not args.dry_run and any(made.changes for made in plans):
        undo = " ".join(["pacekeeper setup --undo", *(place.agent for place in named)])
        say(f"It starts with each agent's next session. To undo: {undo}")
    elif not args.dry_run and not writes:
        say("Nothing needed changing.")


def _choose_texts(evaluator: Evaluator, found: list[Place]) -> list[str]:
    """Give what there is to say of this profile in these agents."""
    has_clock = evaluator.clock == "person"
    applies = {
        "one_clock": has_clock,
        "no_clock": not has_clock,
        "desk": has_clock and evaluator.policy["constants"].get("session.watch_desk"),
        "cost": any(DIALECTS[place.agent].abilities.revises for place in found),
    }
    offers = (item for place in found for item in place.offers.items())
    texts = [_TEXTS[name] for name, holds in applies.items() if holds]
    return texts + [text for pack, text in offers if pack not in evaluator.params]


def _take_out(named: list[Place], own: File, args: argparse.Namespace) -> None:
    plans = _plan_each(named or [*PLACES.values()], plan_removing, "pacekeeper setup --undo")
    removes = not named and own.content == _TEXTS["profile"].encode()
    carry_out(plans, [Change(own, None, backs_up=False)] if removes else [], args)
    if not (named or args.dry_run):
        last_good.discard_orphans()
    if own.content is not None:
        say(f"Profile: {tell_change(args) if removes else 'kept yours,'} {own.path}")
    say("", _TEXTS["remains"].format(folder=paths.user_folder("state")))


def _plan_each(places: list[Place], plan: Callable[[Place], Plan], command: str) -> list[Plan]:
    """Plan for every agent, or name all that stands in the way."""
    plans, problems = [], []
    for place in places:
        try:
            plans.append(plan(place))
        except (InputError, OSError) as error:
            problems.append(f"{place.title}: {explain(error)}")
    if problems:
        others = " ".join(made.place.agent for made in plans)
        instead = f" To go on with the other agents: {command} {others}" if plans else ""
        raise InputError("\n".join([*problems, f"Nothing was changed.{instead}"]))
    return plans


def _list_titles(places: list[Place]) -> str:
    *others, last = (place.title for place in places)
    return f"{', '.join(others)} and {last}" if others else last
