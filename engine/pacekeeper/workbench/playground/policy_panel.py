"""The policy's side of the page: its settings as controls, and its files in an editor."""

import os
from functools import partial

from nicegui import ui

from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.model.policy import Pack, Value
from pacekeeper.workbench import profile_file
from pacekeeper.workbench.playground import controls
from pacekeeper.workbench.playground.model import Model

_SHOWN_FAULTS = 8


class SettingsPanel:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._opened: set[str] | None = None
        self._box = ui.element().classes("stack")
        self._drawn: object = None

    def redraw(self, author: object) -> None:
        evaluator = self._model.evaluator
        drawn, self._drawn = self._drawn, evaluator
        if author is self or (author and evaluator is drawn):
            return
        with self._box.clear():
            packs = [p for p in evaluator.policy["packs"] if p["params"]] if evaluator else []
            if not packs:
                ui.label("The settings appear once the policy loads. Mend it under Files.")
            packs = [*packs[1:], *packs[:1]]  # The clock's come last.
            if packs and self._opened is None:
                self._opened = {packs[0]["name"]}
            for pack in packs:
                title, fill = controls.name_plainly(pack["name"]), partial(self._draw_pack, pack)
                fold = controls.draw_fold(title, fill, self._opened, pack["name"])
                fold.classes("pack", remove="aside").props["caption"] = pack["doc"]

    def _draw_pack(self, pack: Pack) -> None:
        for name, param in pack["params"].items():
            controls.draw_control(name, param, param["value"], partial(self._set, pack, name))

    async def _set(self, pack: Pack, name: str, value: Value | None) -> None:
        if value is None:  # A number that is being typed anew.
            return
        profile = self._model.workspace.profile
        try:
            param = pack["params"][name]
            profile.text = profile_file.set_param(profile.text, pack["name"], name, param, value)
        except InputError as error:
            ui.notify(f"The setting was not changed: {error}", type="negative")
            return
        await self._model.update(self)


class FilesPanel:
    def __init__(self, model: Model) -> None:
        self._model, self._path = model, model.workspace.profile.file.path
        self._choice = ui.select([self._path], label="File", value=self._path)
        self._choice.props(controls.FIELD).on_value_change(lambda event: self.show(event.value))
        self._box, self._is_dark = ui.element(), False
        self._open_editor()
        ui.label("To leave the editor by keyboard, press Esc and then Tab.").classes("soft")

    def follow_theme(self, *, dark: bool) -> None:
        self._is_dark = dark
        self._editor.set_theme("githubDark" if dark else "githubLight")

    def show(self, path: str, line: int = 0) -> None:
        self._path = path
        self.redraw(None)
        if line:
            self._editor.reveal_line(line)

    def redraw(self, author: object) -> None:
        documents = self._model.workspace.documents
        if self._path not in documents:
            self._path = self._model.workspace.profile.file.path
        folder = os.path.dirname(self._model.workspace.profile.file.path) + os.sep
        names = {
            p: p.removeprefix(folder) + " (edited)" * d.is_edited for p, d in documents.items()
        }
        self._choice.set_options(names, value=self._path)
        text = documents[self._path].text
        if self._path != self._edited:
            self._open_editor()
        elif author is not self:
            self._editor.value = text
        lines, marks = text.split("\n"), list[dict[str, object]]()
        for fault in self._model.compiled.faults:
            if os.path.realpath(fault.file) == self._path and 0 < fault.line <= len(lines):
                end = len("\n".join(lines[: fault.line]))
                marks.append({"kind": "line", "line": fault.line, "class": fault.severity})
                marks.append(
                    {"kind": "widget", "position": end, "text": fault.message, "class": "note"}
                )
        self._editor.decorations = marks

    def _open_editor(self) -> None:
        """Give each file an editor of its own, so that undo cannot bring another file's text."""
        self._edited, text = self._path, self._model.workspace.documents[self._path].text
        with self._box.clear():
            self._editor = ui.codemirror(text, language="YAML", indent="  ", line_wrapping=True)
        self._editor.classes("editor").on_value_change(self._take_edit)
        self.follow_theme(dark=self._is_dark)

    async def _take_edit(self) -> None:
        document = self._model.workspace.documents[self._path]
        if document.text != self._editor.value:
            document.text = self._editor.value
            await self._model.update(self)


class FaultList:
    """Each fault of the policy, with a way to its line."""

    def __init__(self, model: Model, tabs: ui.tabs, files: FilesPanel) -> None:
        self._model, self._tabs, self._files = model, tabs, files
        self._box = ui.element().classes("stack faults").props("role=alert")

    def redraw(self, _: object) -> None:
        faults = self._model.compiled.faults
        with self._box.clear():
            for fault in faults[:_SHOWN_FAULTS]:
                with ui.element().classes(f"fault {fault.severity}"):
                    place = os.path.basename(fault.file) + f", line {fault.line}" * bool(fault.line)
                    button = ui.button(place, on_click=partial(self._go_to, fault))
                    button.props(f"{controls.FLAT} dense")
                    kind = "Warning: " * (fault.severity == "warning")
                    ui.label(f"{kind}{fault.message}. {fault.hint}")
            if len(faults) > _SHOWN_FAULTS:
                ui.label(f"And {len(faults) - _SHOWN_FAULTS:,} more.").classes("soft")

    def _go_to(self, fault: Diagnostic) -> None:
        self._tabs.set_value("Files")
        if (path := os.path.realpath(fault.file)) in self._model.workspace.documents:
            self._files.show(path, fault.line)
