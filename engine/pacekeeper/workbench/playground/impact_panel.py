"""Which turns of the user's own transcripts the unsaved edit changes."""

import asyncio
import os
from functools import partial

from nicegui import ui

from pacekeeper.transcripts.sources import STDIN
from pacekeeper.workbench.archive import MINE_DAYS, Archive
from pacekeeper.workbench.diff import Difference
from pacekeeper.workbench.playground import controls
from pacekeeper.workbench.playground.impact import Impact
from pacekeeper.workbench.playground.model import Model, Setup
from pacekeeper.workbench.wording import count, quote

_PROGRESS_SECONDS = 0.25
_SHOWN_FAULTS = 5


class ImpactPanel:
    def __init__(self, model: Model, setup: Setup) -> None:
        self._model, self._setup, self._impact = model, setup, Impact()
        self._compared: object = None
        with ui.element().classes("fields"):
            self._path = ui.input("A file or folder of transcripts", value=setup.transcripts)
            self._path.props("outlined dense stack-label").classes("wide")
            self._path.on("keydown.enter", self._compare)
            ui.button("Compare", on_click=self._compare).props("unelevated no-caps")
            self._stop = ui.button("Stop", on_click=self.stop).props(controls.FLAT)
            self._stop.visible = False
        told = "Leave it empty for your agents' recent logs. They are only read, on this machine."
        ui.label(told).classes("soft")
        self._status = ui.label().props("role=status").classes("strong")
        self._box = ui.element().classes("stack")

    def stop(self) -> None:
        self._impact.stopped.set()

    def redraw(self, _: object) -> None:
        if self._compared and self._compared != self._model.workspace.contents():
            self.stop()
            self._impact, self._compared, self._stop.visible = Impact(), None, False
            self._status.text = "The policy has changed. Compare again."
            self._box.clear()

    async def _compare(self) -> None:
        self.stop()
        impact = self._impact = Impact()
        self._box.clear()
        workspace, path = self._model.workspace, (self._path.value or "").strip()
        self._compared = edited = workspace.contents()
        both = workspace.contents(saved=True), edited

        def measure() -> str:
            old, new = (workspace.compile(contents).evaluator for contents in both)
            if not (old and new):
                return f"The {'saved' if new else 'edited'} policy has a fault. Mend that first."
            if path == STDIN:
                return "The playground needs a file or a folder."
            paths, days = ([os.path.expanduser(path)], 0) if path else ([], MINE_DAYS)
            impact.measure(old, new, Archive(paths, self._setup.layouts, days))
            return ""

        work, self._stop.visible = asyncio.create_task(asyncio.to_thread(measure)), True
        try:
            while not work.done() and impact is self._impact:
                done = impact.summary.turns
                self._status.text = f"Read {count(impact.read, 'turn')}, and compared {done:,}…"
                await asyncio.wait([work], timeout=_PROGRESS_SECONDS)
        except asyncio.CancelledError:
            impact.stopped.set()
            raise
        if impact is self._impact:
            self._stop.visible = False
            self._status.text = work.result() or _sum_up(impact)
            with self._box:
                _draw(impact)


def _sum_up(impact: Impact) -> str:
    summary = impact.summary
    if not summary.turns:
        return "There was no turn to compare."
    told = f"Your unsaved edit changes {summary.differing:,} of {count(summary.turns, 'turn')}."
    return "Stopped early. " * impact.stopped.is_set() + told


def _draw(impact: Impact) -> None:
    for fault in impact.faults[:_SHOWN_FAULTS]:
        ui.label(str(fault)).classes(f"fault as-written {fault.severity}")
    if (more := len(impact.faults) - _SHOWN_FAULTS) > 0:
        ui.label(f"And {count(more, 'more problem')} in the files.").classes("soft")
    if impact.summary.differing:
        ui.label(impact.summary.tell_losses())
    for found in impact.differences:
        turn = found.new.turn
        with ui.element("section").classes("turn"):
            controls.draw_heading(quote(turn.prompt, 120), 2)
            name = os.path.basename(turn.conversation.id)
            ui.label(f"{name}, turn {turn.number}: {found.verdict}").classes("soft")
            for change in found.changes:
                ui.label(f"{change.name}: {change.what}")
            for loss in found.fates.losses:
                controls.draw_error(
                    f"{loss.kind.capitalize()} {loss.fate}: {quote(loss.text, 200)}"
                )
            controls.draw_fold("Before and after", partial(_draw_sides, found))
    if (more := impact.summary.differing - len(impact.differences)) > 0:
        ui.label(f"And {more:,} more. Once you have saved, pacekeeper diff can show them all.")


def _draw_sides(found: Difference) -> None:
    for title, side in (("As saved", found.old), ("With your edit", found.new)):
        controls.draw_heading(title)
        controls.draw_reply(side.text or "")
    for sign, line in found.handling_lines + found.instruction_lines:
        ui.label(f"{'No longer' if sign == '-' else 'Now'}: {line}").classes("soft as-written")
