"""From what the user typed to streams of bytes: files, folders, globs, `-`, zip and gzip.

Order is by name, so a replay is the same on every machine. Nothing is unpacked to disk.
"""

import glob
import gzip
import io
import os
import shutil
import string
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO, cast

from pacekeeper import files
from pacekeeper.errors import Diagnostic, InputError, nearest
from pacekeeper.policy.validation import packaged
from pacekeeper.transcripts.faults import Report

STDIN = "-"
_IN_ARCHIVES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt")
_SUFFIXES = (*_IN_ARCHIVES, ".md", ".zip", ".json.gz", ".jsonl.gz", ".jsonl.zst")


@dataclass(frozen=True, slots=True)
class Source:
    path: str
    named: bool = True  # False for a file that a folder or a glob brought in.
    data: bytes | None = None  # The contents, where they are already in memory.

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == STDIN else self.path


def find(paths: Iterable[str], report: Report) -> list[Source]:
    """List every file that `paths` name, once. A path that names none is reported."""
    sources: dict[str, Source] = {}
    for path in paths:
        if path == STDIN or (os.path.exists(path) and not os.path.isdir(path)):
            found = [Source(path)]
        else:
            found = [Source(file, named=False) for file in _expand(path, report)]
            if not found:
                report(_explain_absence(path))
        for source in found:
            sources.setdefault(os.path.realpath(source.path), source)
    return list(sources.values())


def find_mine(since: float) -> list[Source]:
    """List the logs that were written to after that time. Raises InputError if there is none."""
    variables = {name: value for name, value in os.environ.items() if value}
    found, folders = set(), []
    for agent in packaged("transcripts", "mine.yaml").values():
        templates = map(string.Template, agent["folders"])
        chosen = next(one for one in templates if set(one.get_identifiers()) <= variables.keys())
        folders.append(folder := os.path.expanduser(chosen.substitute(variables)))
        for pattern in agent["logs"]:
            for file in glob.glob(os.path.join(glob.escape(folder), pattern), recursive=True):
                if (stamp := files.stamp(file)) and stamp.size and stamp.mtime_ns >= since * 1e9:
                    found.add(os.path.normpath(file))
    if not found:
        raise InputError(f"no agent has a recent log in {', '.join(folders)}")
    # Gemini copies a session to JSON Lines when it resumes one, and leaves the old file.
    return [Source(file, named=False) for file in sorted(found) if f"{file}l" not in found]


def _expand(path: str, report: Report) -> Iterator[str]:
    def unreadable(error: OSError) -> None:
        report(Diagnostic("unreadable", f"cannot be read: {error.strerror}", error.filename))

    matches = [path] if os.path.isdir(path) else glob.glob(os.path.expanduser(path), recursive=True)
    for match in sorted(matches):
        if os.path.isfile(match):
            yield match
            continue
        for folder, folders, names in os.walk(match, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in sorted(names):
                file = os.path.join(folder, name)
                if _is_listed(name, _SUFFIXES) and os.path.isfile(file):
                    yield file


def _is_listed(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and not name.startswith(".")


def _explain_absence(path: str) -> Diagnostic:
    if os.path.isdir(path):
        hint = "Folders are searched for .json, .jsonl, .csv, .tsv, .txt, .md and .zip files."
        return Diagnostic("not-found", "this folder holds no transcript", path, hint=hint)
    if glob.has_magic(path):
        return Diagnostic("not-found", "no file matches this pattern", path)
    folder, name = os.path.split(path)
    try:
        near = nearest(name, os.listdir(folder or "."))
    except OSError:
        near = ""
    hint = f"Did you mean '{os.path.join(folder, near)}'?" if near else ""
    return Diagnostic("not-found", "no such file or folder", path, hint=hint)


def streams(source: Source) -> Iterator[tuple[Source, IO[bytes]]]:
    """Open the source's bytes, or those of each transcript in it if it is an archive."""
    with ExitStack() as stack:
        stream: IO[bytes]
        if source.data is not None:
            stream = io.BytesIO(source.data)
        elif source.path == STDIN:
            stream = sys.stdin.buffer
        else:
            stream = stack.enter_context(open(source.path, "rb"))
        if not stream.seekable() or source.path == STDIN:
            # Detection reads the opening twice, and a zip keeps its index at the end.
            spool = stack.enter_context(tempfile.SpooledTemporaryFile(1 << 20))
            shutil.copyfileobj(stream, spool)
            stream = spool
        stream.seek(0)
        magic = stream.read(4)
        stream.seek(0)
        if magic in (b"PK\x03\x04", b"PK\x05\x06"):
            yield from _open_members(source, stack.enter_context(zipfile.ZipFile(stream)))
        elif magic.startswith(b"\x1f\x8b"):
            yield source, cast(IO[bytes], stack.enter_context(gzip.open(stream)))
        elif magic == b"\x28\xb5\x2f\xfd":
            raise OSError("it is compressed with Zstandard; unpack it first with `zstd -d`")
        else:
            yield source, stream


def _open_members(source: Source, archive: zipfile.ZipFile) -> Iterator[tuple[Source, IO[bytes]]]:
    names = {name: name.rpartition("/")[2] for name in sorted(archive.namelist())}
    # An export also holds the account's settings and uploads, which are of no interest.
    exported = [
        name
        for name, base in names.items()
        if base.startswith("conversations") and base.endswith(".json")
    ]
    listed = [name for name, base in names.items() if _is_listed(base, _IN_ARCHIVES)]
    if not listed:
        raise OSError("this archive holds no .json, .jsonl, .csv, .tsv or .txt file")
    for name in exported or listed:
        if archive.getinfo(name).flag_bits & 1:
            raise OSError("this archive has a password; unpack it first")
        with archive.open(name) as member:
            yield Source(f"{source.name}/{name}", named=bool(exported)), member
