"""Where the shipped files are, and where a user's own config, cache and state go."""

import os
import sys
from typing import Literal

from platformdirs import PlatformDirs

_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def shipped(folder: str) -> str:
    """Find `policies` or `profiles`, in an installed package or at the top of a checkout."""
    installed = os.path.join(_PACKAGE, folder)
    if os.path.isdir(installed):
        return installed
    return os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), folder)


def shipped_files(folder: str) -> dict[str, str]:
    """Give the path of each shipped pack or profile, by name."""
    root = shipped(folder)
    names = sorted(name for name in os.listdir(root) if name.endswith(".yaml"))
    return {name.removesuffix(".yaml"): os.path.join(root, name) for name in names}


def user_folder(kind: Literal["config", "cache", "state"]) -> str:
    """Find one of the user's own folders. It may not exist yet."""
    if home := os.environ.get("PACEKEEPER_HOME"):
        return os.path.abspath(os.path.expanduser(home))
    if (base := os.environ.get(f"XDG_{kind.upper()}_HOME")) and sys.platform != "win32":
        # Versions of platformdirs differ on whether this counts on macOS, or with a `~` in it.
        # A user's files must not move when it is upgraded.
        if sys.platform == "darwin":
            base = "~/Library/Caches" if kind == "cache" else "~/Library/Application Support"
        return os.path.join(os.path.expanduser(base), "pacekeeper")
    folders = PlatformDirs("pacekeeper", appauthor=False, opinion=False)
    try:
        return str(getattr(folders, f"user_{kind}_dir"))
    except RuntimeError:
        raise OSError("there is no home folder. Set HOME or PACEKEEPER_HOME.") from None


def default_profile() -> str:
    """Give the profile that commands use when none is named."""
    if named := os.environ.get("PACEKEEPER_PROFILE"):
        return named
    try:
        own = os.path.join(user_folder("config"), "profile.yaml")
    except OSError:
        return "default"
    return own if os.path.isfile(own) else "default"
