"""Answering a hook call from any agent, in whichever process: the resident, a client or a test.

Each call is a step of the turn that every agent shares. When a step fails, the work goes on with no
shaping, and the guards still hold. Each failure is named on standard error, and to the user as soon
as the agent shows a hook's words: at once, or when the turn ends.
"""

import re
from collections.abc import Callable, Mapping
from typing import Self

from pacekeeper import limits
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents import (
    context,
    display,
    ending,
    guards,
    prompts,
    scripts,
    status,
    tools,
    twins,
    windows,
    wire,
)
from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.agents.dialect import AGENTS, DIALECTS, Answer, Dialect, Fields, Step
from pacekeeper.hosts.agents.held import Move
from pacekeeper.hosts.agents.options import Options, parse
from pacekeeper.hosts.agents.setup import Setup, Stores, explain
from pacekeeper.text.cells import safe
from pacekeeper.text.data import require_object

_MOST_INPUT = 16 * limits.REPLY_BYTES  # JSON may spend six bytes on one.
_EVENT_NAME = re.compile(rb'"hook_event_name"\s*:\s*"(\w+)"')
_STEPS: dict[Step, Callable[[Call], None]] = {
    "start": context.start,
    "prompt": prompts.prompt,
    "message": display.display,
    "tool": tools.judge,
    "stop": ending.stop,
    "fail": ending.fail,
    "status": status.show_status,
}
_GUARDS: dict[Step, Callable[[Call], None]] = {
    "prompt": guards.guard_prompt,
    "message": guards.guard_batch,
    "tool": tools.guard,
}


class Hooks:
    """Keeps stores open from one call to the next. Threads may share it."""

    def __init__(self) -> None:
        self._stores = Stores()

    def answer(
        self,
        call_id: str,
        arguments: list[str],
        folder: str,
        environ: Mapping[str, str],
        content: bytes | None,
    ) -> tuple[bytes, bytes, list[Move]]:
        """Give standard output, standard error, and the files to move once the output is out.

        Args:
            call_id: The same for each try at one call, which then counts once.
            environ: Gives the profile, the store, the width and a writer's key. The user's own
                folders and the time zone are this process's.
            content: The call's input, or None if a person ran the command at a terminal.
        """
        try:
            options = parse(arguments, folder, environ)
        except InputError as error:
            agent = next((word for word in arguments if word in AGENTS), AGENTS[0])
            options = Options(agent, arguments, folder, environ, fault=str(error))
        setup = Setup(options, self._stores, call_id, [options.fault] if options.fault else [])
        try:
            output = _answer(setup, _read(content, options.agent))
        except Exception as error:
            setup.note_problem(error)
            setup.afterwards.clear()
            output = "" if content is None else _refuse(setup, content, explain(error))
        errors = "".join(f"pacekeeper: {problem}\n" for problem in dict.fromkeys(setup.problems))
        return _encode(output), _encode(errors), setup.afterwards

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stores.close()


def _read(content: bytes | None, agent: str) -> Fields:
    if content is None:
        raise InputError(f"an agent runs this command; set it up with: pacekeeper install {agent}")
    if len(content) > _MOST_INPUT:
        raise InputError(f"the hook's input is larger than the limit of {_MOST_INPUT:,} bytes")
    return require_object(content, "the hook's input")


def _refuse(setup: Setup, content: bytes, cause: str) -> str:
    """Refuse a call that could not be read, if a guard may have had to see it."""
    dialect, guarded = DIALECTS[setup.options.agent], setup.guards
    why = safe(f"Pacekeeper refused this, because its guards could not check it: {cause}")
    if dialect.wire == "script":  # Our own scripts hold guarded text back when they get no answer.
        return ""
    if not (events := [*map(bytes.decode, _EVENT_NAME.findall(content))]):
        # Every agent takes the answer that stops a prompt as a denial of a tool too.
        is_guarded = guarded.masks or guarded.denies
        return wire.write(dialect, None, Answer(stopped=why)) if is_guarded else ""
    refusals = {
        "prompt": guarded.masks and Answer(stopped=why),
        "message": guarded.redacts and Answer(shown=why),
        "tool": guarded.denies and Answer(denial=why),
    }
    for event in events:  # A tool's arguments may hold such a name too.
        if refusal := refusals.get(dialect.events.get(event, "")):
            return wire.write(dialect, event, refusal)
    return ""


def _answer(setup: Setup, given: Fields) -> str:
    call = Call(_choose_dialect(setup.options, given), given, setup)
    setup.twins = twins.exchange_choices(call)
    is_script = call.dialect.wire == "script"
    if call.step:
        _take_step(call, call.step)
    elif is_script and call.event in scripts.STEPS:
        scripts.STEPS[call.event](call)
        call.spool.note(setup.problems)  # For a call whose notices are shown.
    if is_script:
        scripts.describe_policy(call)
    call.answer.stopped = safe(call.answer.stopped)
    call.answer.notices = [*map(safe, call.answer.notices)]
    return wire.write(call.dialect, call.event, call.answer)


def _choose_dialect(options: Options, given: Fields) -> Dialect:
    if options.agent == "opencode" and given.get("version") == 2:
        return DIALECTS["opencode2"]
    if options.agent == "claude-code" and "mod" in given:
        if given["mod"] != scripts.MOD_FORMAT:
            raise InputError("the mod is from another version of Pacekeeper; run: pacekeeper setup")
        return DIALECTS["mod"]
    served = options.environ.get(scripts.MOD_VARIABLE)
    if options.agent == "claude-code" and served and served == given.get("session_id"):
        return DIALECTS["beside-mod"]
    return DIALECTS[options.agent]


def _take_step(call: Call, step: Step) -> None:
    is_aside = call.is_scripted or call.given.get("agent_id")
    if guards.stop_attached(call):
        return
    if step == "end":
        windows.close(call)
    elif not is_aside and twins.answers(call):
        _run(call, _STEPS[step], _GUARDS.get(step))
        windows.follow(call)
        _tell_problems(call)
    elif step == "tool":
        _run(call, tools.judge_aside, tools.guard)
    elif step == "prompt" or (is_aside and step in _GUARDS):  # A twin may have its own guards.
        _GUARDS[step](call)


def _run(call: Call, step: Callable[[Call], None], guard: Callable[[Call], None] | None) -> None:
    """Run a step, and if it fails the guard that it may not have seen to."""
    try:
        step(call)
    except Exception as error:
        call.setup.note_problem(error)
        if guard and call.answer.shown is None:
            guard(call)


def _tell_problems(call: Call) -> None:
    problems, notices = [*dict.fromkeys(call.setup.problems)], call.answer.notices
    lines = [f"Pacekeeper: {problem}" for problem in problems]
    if call.step == "status":
        notices[:0] = [line.partition("\n")[0] for line in lines]
        return
    if call.step in ("start", "prompt", "stop"):
        notices[:0] = lines
    else:  # No notice shows at these steps, but for a tool call's, and a turn has many of those.
        call.spool.note(problems)
    text = "\n\n".join(filter(None, notices))
    notices[:] = [call.fit_to_cap(text)] if text else []


def _encode(text: str) -> bytes:
    return safe(text).encode(errors="replace")
