"""The page: the policy on one side, what it does on the other, and Save above them."""

import os
from importlib import resources

from nicegui import app, ui

from pacekeeper.errors import InputError
from pacekeeper.workbench.playground import controls
from pacekeeper.workbench.playground.impact_panel import ImpactPanel
from pacekeeper.workbench.playground.model import Model, Setup
from pacekeeper.workbench.playground.policy_panel import FaultList, FilesPanel, SettingsPanel
from pacekeeper.workbench.playground.trial_panel import TrialPanel

_TABS = "dense no-caps align=left"
_IS_DARK = "matchMedia('(prefers-color-scheme: dark)').matches"


async def build(setup: Setup) -> None:
    own = resources.files(__package__)
    ui.add_head_html(f"<style>{(own / 'page.css').read_text('utf-8')}</style>")
    ui.add_body_html(f"<script type=module>{(own / 'page.js').read_text('utf-8')}</script>")
    client = ui.context.client
    await client.connected(timeout=30)
    try:
        profile = setup.path if os.path.exists(setup.path) else setup.profile
        model: Model = app.storage.tab.get("model") or Model(profile)
        model.workspace.reread(keep_edits=True)
    except (InputError, OSError) as error:
        controls.draw_error(f"The profile cannot be opened: {error}")
        return
    app.storage.tab["model"] = model

    header = _Header(model)
    with ui.element().classes("sides"):
        with ui.element("section").classes("side"):
            tabs, (first, second) = _draw_tabs("Settings", "Files")
            with first:
                settings = SettingsPanel(model)
            with second.classes("files"):
                files = FilesPanel(model)
        with ui.element("section").classes("side"):
            _, (first, second) = _draw_tabs("Try it", "Your transcripts")
            with first:
                trial = TrialPanel(model)
            with second:
                impact = ImpactPanel(model, setup)
    faults = FaultList(model, tabs, files)
    model.listeners = [one.redraw for one in (header, settings, files, faults, trial, impact)]
    client.on_delete(impact.stop)
    await model.update()
    files.follow_theme(dark=bool(await ui.run_javascript(_IS_DARK, timeout=30)))


def _draw_tabs(*names: str) -> tuple[ui.tabs, list[ui.element]]:
    """Draw tabs whose panels are only hidden, so that the editor keeps its text and its history."""
    with ui.tabs().props(_TABS) as tabs:
        for name in names:
            ui.tab(name)
    tabs.set_value(names[0])
    panels = [ui.element().classes("stack panel").props("role=tabpanel") for _ in names]
    for name, panel in zip(names, panels, strict=True):
        panel.bind_visibility_from(tabs, "value", value=name)
    return tabs, panels


class _Header:
    def __init__(self, model: Model) -> None:
        self._model = model
        with ui.element("header").classes("fields"):
            controls.draw_heading("Pacekeeper playground", 1)
            self._status = ui.label("Loading…").props("role=status").classes("wide status")
            ui.button("Drop my edits", on_click=self._drop_edits).props(controls.FLAT)
            ui.button("Save", on_click=self._save).props("unelevated no-caps")

    def redraw(self, _: object) -> None:
        workspace = self._model.workspace
        name = os.path.basename(workspace.path)
        if workspace.is_new:
            self._status.text = f"Save will make {workspace.path}"
        else:
            self._status.text = f"{name}: {'not saved yet' if workspace.is_edited else 'no edits'}"
        self._status.classes(**{"add" if workspace.is_edited else "remove": "edited"})

    async def _save(self) -> None:
        try:
            backups = self._model.workspace.save()
        except (InputError, OSError) as error:
            cause = str(error).removesuffix("; try again")
            told = f"Not saved: {cause}. Your edits are still here."
        else:
            names = ", ".join(map(os.path.basename, backups))
            told = "Saved." + f" The old text is in {names}." * bool(backups)
        await self._model.update()
        self._status.text = told

    async def _drop_edits(self) -> None:
        with ui.dialog() as dialog, ui.card():
            ui.label("Drop your unsaved edits, and read the files again?")
            with ui.element().classes("fields"):
                ui.button("Keep them", on_click=dialog.close).props(f"{controls.FLAT} autofocus")
                ui.button("Drop them", on_click=lambda: dialog.submit(True)).props(controls.FLAT)
        if await dialog:
            try:
                self._model.workspace.reread(keep_edits=False)
            except (InputError, OSError) as error:
                ui.notify(f"A file cannot be read: {error}", type="negative")
            await self._model.update()
        dialog.delete()
