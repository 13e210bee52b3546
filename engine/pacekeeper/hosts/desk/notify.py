"""A notification on the person's desktop, or else a bell in their terminal.

The text may name a project, so it is an argument or a variable, and never part of a script.
"""

import contextlib
import html
import json
import os
from collections.abc import Mapping

from pacekeeper.hosts.desk.idle import find_desktop, run_command

TITLE = "Pacekeeper"
_SERVICE = "org.freedesktop.Notifications"
_APPLESCRIPT = ("on run argv", "display notification (item 2 of argv) with title (item 1 of argv)")
_TEXT_VARIABLE = "PACEKEEPER_NOTICE"
# A toast needs the id of an installed app, so it borrows PowerShell's.
_TOAST = (
    "$m = [Windows.UI.Notifications.ToastNotificationManager,Windows.UI.Notifications,"
    "ContentType=WindowsRuntime]; $x = $m::GetTemplateContent('ToastText02'); "
    f"$t = $x.GetElementsByTagName('text'); $t.Item(0).InnerText = '{TITLE}'; "
    f"$t.Item(1).InnerText = $env:{_TEXT_VARIABLE}; "
    "$m::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\"
    "powershell.exe').Show([Windows.UI.Notifications.ToastNotification]::new($x))"
)


def notify(text: str, environ: Mapping[str, str], terminal: str, *, takes_text: bool) -> None:
    """Notify the person. `takes_text` says that the terminal can show a notification."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    for command in _list_commands(text, find_desktop(environ)):
        if run_command(command, {**environ, _TEXT_VARIABLE: text}) is not None:
            return
    if not terminal:
        return
    with contextlib.suppress(OSError), open(terminal, "wb", 0, opener=_open_terminal) as screen:
        if screen.isatty():
            screen.write((f"\x1b]9;{TITLE}: {text}\a" if takes_text else "\a").encode())


def _list_commands(text: str, desktop: str) -> list[list[str]]:
    if desktop == "darwin":
        lines = [word for line in (*_APPLESCRIPT, "end run") for word in ("-e", line)]
        return [["osascript", *lines, TITLE, text]]
    if desktop == "win32":
        return [["powershell", "-NoProfile", "-NonInteractive", "-Command", _TOAST]]
    if not desktop:
        return []
    body = html.escape(text, quote=False)  # A daemon reads markup in it.
    call = ["gdbus", "call", "--session", "--dest", _SERVICE, "--method", f"{_SERVICE}.Notify"]
    fields = [TITLE, "0", "''", TITLE, json.dumps(body, ensure_ascii=False), "[]", "{}", "int32 -1"]
    return [
        ["notify-send", "--app-name", TITLE, "--", TITLE, body.replace("\\", "\\\\")],
        [*call, "--object-path", f"/{_SERVICE.replace('.', '/')}", *fields],
    ]


def _open_terminal(path: str, _flags: int) -> int:
    return os.open(path, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
