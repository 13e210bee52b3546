"""The report's Jinja environment, which escapes every value, and what its templates ask for."""

import base64
import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace

import jinja2
from markupsafe import Markup

from pacekeeper.draft.inline import as_read
from pacekeeper.errors import Diagnostic
from pacekeeper.workbench.account import Account
from pacekeeper.workbench.by_day import tabulate
from pacekeeper.workbench.fates import Mark
from pacekeeper.workbench.report.markdown import read_tokens
from pacekeeper.workbench.wording import count, span


def render_markdown(source: str, marks: Sequence[Mark] = ()) -> Markup:
    tokens = read_tokens(source, marks)
    return Markup(environment.get_template("markdown.html").render(tokens=tokens))


def _read_opening(draft: str) -> str:
    """Give the start of a draft's first line, without its markup."""
    return as_read(draft.lstrip().partition("\n")[0][:200].lstrip("# "))


def _split_at_frames(account: Account) -> list[tuple[str, bool]]:
    """Give the result in parts, each with whether it is a frame."""
    parts, rest = [], account.text or ""
    frames = (edit["after"] for edit in account.edits if edit["kind"] == "frame")
    for frame in sorted(frames, key=rest.find):
        before, found, after = f"\n\n{rest}\n".partition(f"\n\n{frame}\n")
        if found:
            parts += [(before, False), (frame, True)]
            rest = after
    return [*parts, (rest, False)]


def _hide_folder(fault: Diagnostic) -> str:
    """Leave out a path, which says too much in a report that is shared."""
    folder, name = os.path.split(fault.file.rstrip("/\\"))
    told = str(replace(fault, file=name or fault.file))
    return re.sub(rf"(?<![\w.]){re.escape(folder)}[/\\]", "", told) if folder else told


def _digest(source: str) -> str:
    """Give the SHA-256 as a content security policy writes it."""
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


environment = jinja2.Environment(
    loader=jinja2.PackageLoader("pacekeeper.workbench.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
environment.filters |= {
    "basename": os.path.basename,
    "counted": count,
    "hide_folder": _hide_folder,
    "markdown": render_markdown,
    "number": "{:,}".format,
    "opening": _read_opening,
    "sha256": _digest,
    "span": span,
    "split_at_frames": _split_at_frames,
    "tabulate": tabulate,
}
environment.tests["startswith"] = str.startswith
