"""The pieces that several panels draw. Every text in them is shown as text."""

from collections.abc import Callable
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from pacekeeper.model.policy import Declared
from pacekeeper.workbench.report.templating import render_markdown

FIELD = "outlined dense stack-label debounce=250"
FLAT = "flat no-caps"


def name_plainly(name: str) -> str:
    return name.replace("_", " ").capitalize()


def draw_control(
    name: str, declared: Declared, value: object, changed: Callable[[Any], object]
) -> ValueElement[Any]:
    """Draw the control that suits a param or an input, and its doc."""
    label, kind = name_plainly(name), declared["type"]
    control: ValueElement[Any]
    with ui.element().classes("control"):
        if kind == "bool":
            control = ui.switch(label, value=bool(value))
        elif (choices := declared.get("one_of")) and kind in ("text", "number"):
            options = list(dict.fromkeys([*choices, value]))
            control = ui.select(options, label=label, value=value).props(FIELD)
        elif kind == "number":
            number = value if isinstance(value, int | float) else None
            control = ui.number(label, value=number).props(FIELD)
        elif kind == "text":
            field = ui.textarea if "\n" in str(value) else ui.input  # Which drops line breaks.
            control = field(label, value=str(value)).props(FIELD)
        else:
            lines = "\n".join(map(str, value)) if isinstance(value, tuple | list) else ""
            control = ui.textarea(f"{label}, one on each line", value=lines).props(FIELD)
            control.props("rows=3")
        if doc := declared.get("doc"):
            ui.label(doc).classes("soft")
    return control.on_value_change(lambda event: changed(_read(kind, event.value)))


def _read(kind: str, value: object) -> object:
    if kind in ("texts", "numbers"):
        items = [line.strip() for line in str(value).split("\n") if line.strip()]
        return tuple(map(_read_number, items) if kind == "numbers" else items)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _read_number(text: str) -> object:
    try:
        return _read("number", float(text))
    except ValueError:
        return text  # The policy's check says what is wrong with it.


def draw_heading(text: str, level: int = 3) -> None:
    ui.label(text).classes(f"h{level}").props(f"role=heading aria-level={level}")


def draw_error(text: str) -> None:
    ui.label(text).classes("fault error")


def draw_reply(text: str) -> None:
    """Draw Markdown as the report does: every tag is ours, and links lead nowhere."""
    ui.html(str(render_markdown(text)), sanitize=False).classes("text").props("dir=auto")


def draw_fold(
    title: str, fill: Callable[[], None], opened: set[str] | None = None, key: str = ""
) -> ui.expansion:
    """Draw a fold that is filled when it is first opened. `opened` keeps it so through a redraw."""
    keys = set() if opened is None else opened

    def follow() -> None:
        (keys.add if fold.value else keys.discard)(key)
        if fold.value and not fold.default_slot.children:
            with fold:
                fill()

    fold = ui.expansion(title, value=key in keys, on_value_change=follow).props("dense")
    follow()
    return fold.classes("aside")
