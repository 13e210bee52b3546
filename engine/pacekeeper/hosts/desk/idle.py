"""The seconds since the last key or mouse move. No reader can see what was typed."""

import contextlib
import ctypes
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence

Reader = Callable[[], float | None]  # None means that there is no signal.

_COMMAND_SECONDS = 5.0
_MUTTER = (
    *("gdbus", "call", "--session", "--dest", "org.gnome.Mutter.IdleMonitor"),
    *("--object-path", "/org/gnome/Mutter/IdleMonitor/Core"),
    *("--method", "org.gnome.Mutter.IdleMonitor.GetIdletime"),
)
_QUARTZ = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_HARDWARE_EVENTS, _ANY_INPUT = 1, 0xFFFFFFFF


class _ScreenSaverInfo(ctypes.Structure):
    _fields_ = (
        ("window", ctypes.c_ulong),
        ("state", ctypes.c_int),
        ("kind", ctypes.c_int),
        ("til_or_since", ctypes.c_ulong),
        ("idle", ctypes.c_ulong),
        ("event_mask", ctypes.c_ulong),
    )


class _LastInputInfo(ctypes.Structure):
    _fields_ = (("size", ctypes.c_uint32), ("time", ctypes.c_uint32))


def find_desktop(environ: Mapping[str, str]) -> str:
    """Name the kind of desktop that a window with these variables is on, or give "" for none."""
    if sys.platform in ("darwin", "win32"):
        return "" if environ.get("SSH_CONNECTION") else sys.platform
    return "wayland" if environ.get("WAYLAND_DISPLAY") else "x11" if environ.get("DISPLAY") else ""


def open_desktop(environ: Mapping[str, str]) -> Reader | None:
    """Give a reader for that desktop, if it has one that works."""
    openers = {"x11": _open_x11, "wayland": _open_mutter, "darwin": _open_mac, "win32": _open_win}
    with contextlib.suppress(OSError, AttributeError):  # A library or its function is missing.
        if opener := openers.get(find_desktop(environ)):
            reader = opener(environ)
            return reader if reader() is not None else None
    return None


def read_terminal(path: str) -> float | None:
    """Read a terminal's access time, which input moves and output does not."""
    try:
        return max(0.0, time.time() - os.stat(path).st_atime)
    except OSError:
        return None


def run_command(command: Sequence[str], environ: Mapping[str, str]) -> bytes | None:
    """Run one of the desktop's programs, and give its output, or None if it fails."""
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        return subprocess.check_output(
            command,
            env=environ,
            stderr=subprocess.DEVNULL,
            timeout=_COMMAND_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    return None


def _open_x11(environ: Mapping[str, str]) -> Reader:
    xlib, saver, pointer = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1"), ctypes.c_void_p
    xlib.XOpenDisplay.restype, xlib.XDefaultRootWindow.restype = pointer, ctypes.c_ulong
    if authority := environ.get("XAUTHORITY"):
        os.environ["XAUTHORITY"] = authority  # Xlib looks nowhere else.
    # It stays open. If the server goes, Xlib ends this process, and the next call starts another.
    if not (display := pointer(xlib.XOpenDisplay(os.fsencode(environ["DISPLAY"])))):
        raise OSError("the display cannot be opened")
    root, info = ctypes.c_ulong(xlib.XDefaultRootWindow(display)), _ScreenSaverInfo()

    def read() -> float | None:
        answered = saver.XScreenSaverQueryInfo(display, root, ctypes.byref(info))
        return info.idle / 1000 if answered else None

    return read


def _open_mutter(environ: Mapping[str, str]) -> Reader:
    def read() -> float | None:
        found = re.search(rb"uint64 (\d+)", run_command(_MUTTER, environ) or b"")
        return int(found[1]) / 1000 if found else None

    return read


def _open_mac(_environ: Mapping[str, str]) -> Reader:
    since = ctypes.CDLL(_QUARTZ).CGEventSourceSecondsSinceLastEventType
    since.argtypes, since.restype = (ctypes.c_int32, ctypes.c_uint32), ctypes.c_double
    return lambda: float(since(_HARDWARE_EVENTS, _ANY_INPUT))


def _open_win(_environ: Mapping[str, str]) -> Reader:
    system, info = vars(ctypes)["windll"], _LastInputInfo(size=ctypes.sizeof(_LastInputInfo))

    def read() -> float | None:
        if not system.user32.GetLastInputInfo(ctypes.byref(info)):
            return None
        # Both count milliseconds in 32 bits, which wrap round every 49 days.
        return int(system.kernel32.GetTickCount() - info.time) % 2**32 / 1000

    return read
