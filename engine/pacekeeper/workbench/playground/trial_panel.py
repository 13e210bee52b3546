"""The conversation to try, and what comes of each of its turns."""

import os
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from pacekeeper.errors import InputError
from pacekeeper.workbench.playground import controls, trial
from pacekeeper.workbench.playground.controls import FIELD, FLAT
from pacekeeper.workbench.playground.model import Model
from pacekeeper.workbench.playground.trial import Said
from pacekeeper.workbench.reasons import list_reasons
from pacekeeper.workbench.recorded import RecordedTurn
from pacekeeper.workbench.why import tell_why
from pacekeeper.workbench.wording import count

_MAIN_INPUTS = ("channel", "language", "intent")
_MINUTES_APART = 10


class TrialPanel:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._declared: object = None
        self._opened: dict[int, set[str]] = {}  # Each turn's folds.
        with ui.element().classes("fields"):
            start = ui.input("Starts at", value=model.trial.start).props(f"{FIELD} type=time")
            start.on_value_change(partial(self._take, model.trial, "start"))
            self._main = ui.element().classes("contents")
        self._others = ui.expansion("More inputs").props("dense").classes("aside")
        self._turns, self._results = ui.element().classes("stack"), list[ui.element]()
        self._draw_turns()
        with ui.element().classes("fields"):
            ui.button("Add a turn", on_click=self._add_turn).props("outline no-caps")
            self._name = ui.input("Name of a test").props("outlined dense stack-label")
            ui.button("Keep as a test", on_click=self._keep).props("outline no-caps")
        self._kept = ui.label().props("role=status")

    def redraw(self, _: object) -> None:
        self._draw_inputs()
        run = self._model.run
        for place, box in enumerate(self._results):
            with box.clear():
                if not self._model.compiled.evaluator:
                    controls.draw_error("The policy has a fault, so this is out of date.")
                if place < len(run.turns):
                    _draw_result(run.turns[place][1], self._opened.setdefault(place, set()))
                elif place == len(run.turns) and run.fault:
                    controls.draw_error(f"This turn cannot run: {run.fault}")

    async def _take(self, target: object, name: str, event: ValueChangeEventArguments[Any]) -> None:
        setattr(target, name, event.value)
        await self._model.update(self)

    async def _take_input(self, name: str, value: object) -> None:
        self._model.trial.inputs[name] = value
        await self._model.update(self)

    def _draw_inputs(self) -> None:
        keys = self._model.evaluator.inputs.declared if self._model.evaluator else {}
        declared = {key.partition(".")[2]: one for key, one in keys.items()}
        if declared == self._declared:
            return
        self._declared = declared
        self._main.clear()
        self._others.clear()
        for name, one in declared.items():
            with self._main if name in _MAIN_INPUTS else self._others:
                value = self._model.trial.inputs.get(name, one["value"])
                controls.draw_control(name, one, value, partial(self._take_input, name))

    def _draw_turns(self) -> None:
        self._results = []
        with self._turns.clear():
            for number, said in enumerate(self._model.trial.turns, 1):
                with ui.element("section").classes("turn"):
                    self._draw_turn(number, said)

    def _draw_turn(self, number: int, said: Said) -> None:
        with ui.element().classes("fields"):
            controls.draw_heading(f"Turn {number}", 2)
            for name, label in (("minutes", "At minute"), ("away", "Minutes away")):
                field = ui.number(label, value=getattr(said, name), min=0).classes("narrow")
                field.props(FIELD).on_value_change(partial(self._take, said, name))
            remove = ui.button("Remove", on_click=partial(self._remove_turn, number))
            remove.props(f'{FLAT} aria-label="Remove turn {number}"')
        for name, label in (("prompt", "The user writes"), ("reply", "The model writes")):
            text = ui.textarea(label, value=getattr(said, name)).props(f"{FIELD} autogrow")
            text.on_value_change(partial(self._take, said, name))
        self._results.append(ui.element().classes("result"))

    async def _add_turn(self) -> None:
        turns = self._model.trial.turns
        turns.append(Said((turns[-1].minutes or 0) + _MINUTES_APART if turns else 0))
        self._draw_turns()
        await self._model.update(self)

    async def _remove_turn(self, number: int) -> None:
        del self._model.trial.turns[number - 1]
        self._draw_turns()
        await self._model.update(self)

    async def _keep(self) -> None:
        workspace = self._model.workspace
        try:
            shown = workspace.contents()
            workspace.reread(keep_edits=True)
            if workspace.contents() != shown:
                await self._model.update()
                raise InputError("a file changed meanwhile, so read the new result first")
            if workspace.is_edited or workspace.is_new or not self._model.compiled.evaluator:
                raise InputError("a test runs on the saved policy, so save that first")
            path = trial.keep(self._name.value or "", self._model.run, workspace.path)
        except (InputError, OSError) as error:
            self._kept.text = f"Not kept: {error}."
        else:
            self._kept.text = f"Kept {path}. Run it with: pacekeeper test {os.path.dirname(path)}"


def _draw_result(turn: RecordedTurn, opened: set[str]) -> None:
    last, told = turn.outcomes[-1], turn.instructions
    controls.draw_heading("The user sees")
    controls.draw_reply(turn.text or "")
    if turn.skipped:
        ui.label("The policy answers by itself. The model is not called.").classes("soft")
    if "rewritten_prompt" in turn.handling:
        told.append(f"The prompt, as it is sent: {turn.handling['rewritten_prompt']}")
    if turn.revision:
        told.append(f"A request for a revision: {turn.revision}")
        note = "Live, the model is asked for a shorter form. This stands if none comes."
        ui.label(note).classes("soft")
    for pack in (pack["name"] for pack in last.decider.policy["packs"] if pack["machine"]):
        state = last.decision.facts[f"{pack}.state"]
        ui.label(f"{controls.name_plainly(pack)} is in the state “{state}”.").classes("soft")
    fold = partial(controls.draw_fold, opened=opened)
    if last.hidden:
        fold("Kept from the user", partial(controls.draw_reply, last.hidden), key="kept")
    if told:
        fold("What the model is told", partial(_draw_told, told), key="told")
    fold(f"{count(len(turn.fired), 'rule')} fired", partial(_draw_reasons, turn), key="rules")


def _draw_told(told: list[str]) -> None:
    for line in told:
        ui.label(line).classes("as-written")


def _draw_reasons(turn: RecordedTurn) -> None:
    for reason in (reason for reason in list_reasons(*turn.outcomes) if reason.fired):
        why = tell_why(reason)
        with ui.element():
            ui.label(reason.id).classes("strong")
            ui.label(f"{reason.rule['doc']} Why: {why.sentence}")
            for setting in why.settings:
                ui.label(f"{setting.key} is {setting.value}. {setting.doc}").classes("soft")
