"""A profile's own files while they are edited. Nothing reaches the disk before `save`."""

import json
import os
from collections.abc import Mapping
from typing import NamedTuple

from pacekeeper import limits, paths
from pacekeeper.errors import Diagnostic, InputError, PolicyError, suggest
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.agents.installing import change
from pacekeeper.policy.layers import locate
from pacekeeper.policy.loader import compile_policy
from pacekeeper.text.encoding import decode

_ENDINGS = (".yaml", ".yml", ".json")
_NEW_PROFILE = "# Your own settings, on top of a shipped profile.\nextends: {}\n"


class Document:
    """One file: as it was read, and its `text` in the editor."""

    def __init__(self, path: str, if_new: str = "") -> None:
        self.file = change.File(path)
        try:
            read = if_new if self.file.content is None else decode(self.file.content)
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
        self._ending = "\r\n" if "\r\n" in read else "\n"
        self.text = self.original = read.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def is_edited(self) -> bool:
        return self.text != self.original

    def encode(self, text: str) -> bytes:
        """Give a text with this file's encoding and line endings."""
        if text == self.original and self.file.content is not None:
            return self.file.content
        encoding = json.detect_encoding(self.file.content or b"")
        return text.replace("\n", self._ending).encode(encoding, errors="replace")


class Compiled(NamedTuple):
    evaluator: Evaluator | None  # None if any fault is an error.
    faults: list[Diagnostic]
    files: list[str]


class Workspace:
    def __init__(self, profile: str) -> None:
        """A shipped profile is never changed: the user gets a new one that extends it."""
        file = profile if os.path.isfile(profile) else locate(profile, "", "profiles")
        if not os.path.isfile(file):
            hint = suggest(profile, paths.shipped_files("profiles"))
            raise InputError(f"there is no file or shipped profile '{profile}'. {hint}")
        name = os.path.splitext(os.path.basename(file))[0]
        if _is_shipped(file):
            file = os.path.join(paths.user_folder("config"), "profile.yaml")
            if os.path.exists(file):
                file = os.path.join(os.path.dirname(file), f"my_{name}.yaml")
        self.path = os.path.abspath(file)  # The paths in it start here, even if it is a link.
        self.profile = Document(file, _NEW_PROFILE.format(name))
        self.documents = {self.profile.file.path: self.profile}

    @property
    def is_edited(self) -> bool:
        return any(document.is_edited for document in self.documents.values())

    @property
    def is_new(self) -> bool:
        return self.profile.file.content is None

    def contents(self, *, saved: bool = False) -> dict[str, bytes]:
        """Give each file as it would be written, or as it was last `saved`."""
        documents = self.documents.items()
        return {path: one.encode(one.original if saved else one.text) for path, one in documents}

    def compile(self, contents: Mapping[str, bytes]) -> Compiled:
        """Load the policy from these contents, with no writer. Any thread may call this."""
        try:
            policy = compile_policy(self.path, unsaved=contents)
        except PolicyError as error:
            return Compiled(None, error.diagnostics, error.files)
        evaluator = Evaluator(policy | {"writer": None})
        return Compiled(evaluator, evaluator.warnings, list(policy["files"]))

    def open(self, files: list[str]) -> None:
        """Add those of a policy's files that are the user's own."""
        for path in map(os.path.realpath, files):
            if path in self.documents or _is_shipped(path) or not path.lower().endswith(_ENDINGS):
                continue
            try:
                if os.path.isfile(path) and os.path.getsize(path) <= limits.POLICY_BYTES:
                    self.documents[path] = Document(path)
            except (InputError, OSError):
                continue  # The policy's own faults say why.

    def reread(self, *, keep_edits: bool) -> None:
        for path, document in list(self.documents.items()):
            if keep_edits and document.is_edited:
                continue
            if document is self.profile or os.path.exists(path):
                self.documents[path] = Document(path, document.original)
            else:
                del self.documents[path]
        self.profile = self.documents[self.profile.file.path]

    def save(self) -> list[str]:
        """Write every edited file or none, and give the paths of the backups.

        Raises InputError if the policy has an error, or if a file has changed meanwhile.
        """
        self.reread(keep_edits=True)  # The edits have to suit the other files as they are now.
        contents = self.contents()
        if not self.compile(contents).evaluator:
            raise InputError("the policy has a fault")
        changes = [change.Change(one.file, contents[path]) for path, one in self.documents.items()]
        changes = [one for one in changes if one.is_needed]
        change.make(changes)
        self.reread(keep_edits=False)
        return [one.backup for one in changes if one.backup]


def _is_shipped(path: str) -> bool:
    folders = (os.path.realpath(paths.shipped(kind)) + os.sep for kind in ("policies", "profiles"))
    return os.path.realpath(path).startswith(tuple(folders))
