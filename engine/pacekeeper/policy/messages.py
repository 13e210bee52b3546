"""Compiling a pack's messages. Each is a text, a text by language, or a list of cases.

By case, the tree is ("cases", test, tree, ..., last tree). By language, it is ("languages", the
conversation's language, the tree to fall back on, code, tree, ...).
"""

from collections import ChainMap
from collections.abc import Mapping
from itertools import chain

from pacekeeper import limits
from pacekeeper.model.policy import Message, Tree
from pacekeeper.policy import expression, languages, template, validation
from pacekeeper.policy.scope import LANGUAGE, Scope
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.strict_yaml import Node
from pacekeeper.policy.terms import Parsed, Term
from pacekeeper.policy.trees import names_in, texts_in
from pacekeeper.text.phrases import Phrases

_EMPTY: Tree = ("join",)
_SLOTS_HINT = "Keep the names between { and } as they are in every language."


def is_structured(written: object) -> bool:
    """Tell cases and languages from a text that opens with a bracket, and lacks its quotes."""
    if isinstance(written, dict):
        return any(text is not None for text in written.values())
    return isinstance(written, list) and any(isinstance(case, dict) for case in written)


def read_wordings(tree: Tree) -> list[Tree]:
    """List the texts of a message, in all of its cases and languages."""
    if tree[0] == "cases":
        return [text for part in (*tree[2::2], tree[-1]) for text in read_wordings(part)]
    if tree[0] == "languages":
        return [text for part in tree[2::2] for text in read_wordings(part)]
    return [tree]


class MessageCompiler:
    def __init__(self, scope: Scope, forbidden: Phrases) -> None:
        self._scope, self._forbidden = scope, forbidden
        self._names = ChainMap(scope.names, scope.messages)
        self._sizes: dict[str, int] = {}  # Pieces by key, with the messages in slots written out.
        self._codes: list[str] = []  # The languages of the message in hand.
        self._depth = 0  # Of its deepest expression.

    def compile(self, name: str, written: object) -> Message:
        scope, path = self._scope, ("messages", name)
        source, self._codes, self._depth = scope.source, [], 0
        tree = self._compile_layers(source, name, written)
        key = f"{scope.key(name)}:message"
        self._sizes[key] = max(map(self._count_pieces, read_wordings(tree)))
        if self._sizes[key] > max(limits.MESSAGE_PIECES, *map(len, read_wordings(tree))):
            source.report("too-large", path, "this message repeats too many others", key=True)
            self._sizes[key] = 1
        scope.messages[name] = Term(("name", key), "text", depth=self._depth + 3)
        codes = list(dict.fromkeys(self._codes))
        return {"key": key, "tree": tree, "line": source.line(path), "languages": codes}

    def _compile_layers(self, source: Source, name: str, written: object) -> Tree:
        path = ("messages", name)
        tree = self._compile_form(source, path, written)
        if not (earlier := source.earlier.get(path)):
            is_packs_own = name in source.original.names("messages")
            return self._add_translations(name, written, tree) if is_packs_own else tree
        if isinstance(written, dict) and tree[0] == "languages":
            # A profile that gives some languages leaves the others as they were.
            kept = self._compile_layers(earlier, name, earlier.node(path).plain())
            tree, self._codes = (*tree[:2], kept, *tree[3:]), []
        return tree

    def _count_pieces(self, text: Tree) -> int:
        return sum(1 + sum(self._sizes.get(key, 0) for key in names_in(p)) for p in text[1:])

    def _compile_form(self, source: Source, path: Path, written: object) -> Tree:
        if isinstance(written, list) and is_structured(written):
            return self._compile_cases(source, path, written)
        return self._compile_wording(source, path, written)

    def _compile_cases(self, source: Source, path: Path, written: list[object]) -> Tree:
        parts: list[Tree] = []
        for index, given in enumerate(written):
            at = (*path, index)
            case = validation.check_part(source, at, given, "case")
            if len(parts) % 2:
                message = "this case is never used, since the one above it has no 'when'"
                source.report("never-fires", at, message, "Put that one last.", warning=True)
                break
            if "when" in case:
                when = expression.parse(str(case["when"]), self._names, "bool")
                parts.append(self._take(source, (*at, "when"), when))
            parts.append(self._compile_wording(source, (*at, "text"), case.get("text")))
        if len(parts) % 2 == 0:
            message = "when none of these cases holds, nothing is shown"
            hint = """End with a case that has no 'when'. For nothing, write {text: ""}."""
            source.report("empty", path, message, hint, key=True, warning=True)
            parts.append(_EMPTY)
        return ("cases", *parts)

    def _compile_wording(self, source: Source, path: Path, written: object) -> Tree:
        if not isinstance(written, dict) or not written:
            return self._compile_text(source, path, written)
        texts: dict[str, Tree] = {}
        for code, text in written.items():
            if not languages.check_code(source, (*path, code)):
                continue
            if not isinstance(text, str | int | float) or not str(text).strip():
                hint = "Write the text in quotes, or remove the line to use the first language."
                source.report("empty", (*path, code), f"'{code}' has no text", hint, key=True)
                continue
            texts[code] = self._compile_text(source, (*path, code), text)
            first = next(iter(texts))
            if fault := _compare_slots(texts[first], texts[code]):
                message = f"the '{code}' text {fault}, unlike the '{first}' one"
                source.report("slots-differ", (*path, code), message, _SLOTS_HINT, warning=True)
        self._codes += texts
        return _join_languages(next(iter(texts.values()), _EMPTY), texts)

    def _compile_text(self, source: Source, path: Path, written: object) -> Tree:
        if isinstance(written, int | float):
            written = source.node(path).raw or str(written)
        # A block scalar ends in a line break that its author does not mean.
        parsed = template.parse(str(written or "").rstrip("\n"), self._names)
        tree = self._take(source, path, parsed)
        source.check_comment(path)
        for words in texts_in(tree) if source.file else ():  # Not in a translation.
            for start, end, phrase in self._forbidden.find(words):
                message = f"the message '{path[1]}' holds the forbidden phrase '{phrase}'"
                hint = "Reword it, or take the phrase off the list that 'forbid' names."
                near = "".join(words[start:end].split()[:1])
                source.report("forbidden", path, message, hint, near=near)
        return tree

    def _take(self, source: Source, path: Path, parsed: Parsed) -> Tree:
        self._scope.report(path, parsed.faults, source)
        self._depth = max(self._depth, parsed.term.depth)
        return parsed.term.tree

    def _add_translations(self, name: str, written: object, tree: Tree) -> Tree:
        """Add what the language files have. One that does not fit is left out, with a warning."""
        translations, texts, path = self._scope.translations, {}, ("messages", name)
        tests = tree[1:-1:2] if tree[0] == "cases" else ()
        for code, (file, given) in translations.find_message(name, written).items():
            scratch = Source("", "", Node({}, 0, 0), Reader())  # It takes the faults.
            if isinstance(given, list) and isinstance(given[0], str):  # One text for each case.
                *some, last = (self._compile_text(scratch, path, text) for text in given)
                own = ("cases", *chain(*zip(tests, some, strict=False)), last)
                fits = len(some) == len(tests)
            else:
                own, fits = self._compile_form(scratch, path, given), True
            fits &= not scratch.diagnostics
            if fault := _compare_slots(tree, own) if fits else "does not fit the pack's":
                message = f"this text {fault}, so it is not used"
                translations.warn(file, "slots-differ", path, message, _SLOTS_HINT)
            else:
                texts[code] = own
        return _join_languages(tree, texts) if texts else tree


def _join_languages(default: Tree, texts: Mapping[str, Tree]) -> Tree:
    return ("languages", ("name", LANGUAGE), default, *chain(*texts.items()))


def _compare_slots(first: Tree, other: Tree) -> str:
    """Say how the names in a translation's slots differ, if they do."""
    wanted, given = (set(names_in(*read_wordings(tree))) for tree in (first, other))
    if wanted == given:
        return ""
    verb, keys = ("lacks", wanted - given) if wanted - given else ("has", given - wanted)
    name = min(keys).partition(":")[0]
    return f"{verb} a slot for '{name.rpartition('.')[2]}'"
