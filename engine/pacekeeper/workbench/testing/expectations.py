"""Holding a turn to what a test expects of it. schema.yaml says what each key means."""

import contextlib
from collections.abc import Iterator

from pacekeeper.decide.state import export
from pacekeeper.policy import values
from pacekeeper.policy.source import Path
from pacekeeper.policy.validation import Checked
from pacekeeper.text.phrases import Phrases
from pacekeeper.workbench import reasons
from pacekeeper.workbench.packs import spelt, value_of
from pacekeeper.workbench.recorded import RecordedTurn

Miss = tuple[Path, str, str]  # Where in the test, what was expected, and what came.


def find_misses(path: Path, expected: Checked, turn: RecordedTurn) -> Iterator[Miss]:
    outcomes, reply = turn.outcomes, turn.after.text if turn.after else None
    texts = {
        "text": turn.text or outcomes[-1].text,
        "revision": turn.revision,
        "prompt": "" if turn.skipped else outcomes[0].prompt,
        "hidden": outcomes[-1].hidden,
        "instructions": "\n".join(line for outcome in outcomes for line in outcome.instructions),
    }
    lists = {
        "requests": [request for outcome in outcomes for request in outcome.requests],
        "flagged": [e["before"] for one in outcomes for e in one.edits if e["kind"] == "flagged"],
    }
    for key, wanted in expected.items():
        at = (*path, key)
        match key, wanted:
            case "fired" | "not_fired", rules:
                yield from _check_rules(at, rules, turn, should=key == "fired")
            case "unchanged", bool() if wanted != (reply == turn.draft):
                claim = "the draft unchanged" if wanted else "a change to the draft"
                yield at, claim, _show(texts["text"])
            case "revision", bool() if wanted != bool(turn.revision):
                yield at, f"{'a' if wanted else 'no'} request for a revision", _show(turn.revision)
            case "requests" | "flagged", items if _fold(items) != _fold(lists[key]):
                yield at, f"{key} to be {spelt(items)}", spelt(lists[key])
            case "facts", facts:
                for name, (fact, value) in facts.items():
                    found = export(value_of(outcomes[-1].decision.facts, fact))
                    if not _equals(value, found):
                        yield (*at, name), f"{fact} to be {spelt(value)}", spelt(found)
            case "text", str() if reply and not any(_match_text(wanted, reply, reply)):
                pass  # An exact text may leave out what the prompt's rules said.
            case _, str() | dict():
                earlier = [outcome.text for outcome in turn.earlier] if key == "text" else []
                whole = "\n\n".join([*earlier, texts[key]])
                for place, problem in _match_text(wanted, texts[key], whole):
                    yield (*at, *place), f"{key} {problem}", _show(whole)


def _check_rules(at: Path, rules: list[str], turn: RecordedTurn, *, should: bool) -> Iterator[Miss]:
    for index, rule in enumerate(rules):
        if (rule in turn.fired) != should:
            got = reasons.tell_rule(turn.outcomes, rule)
            if turn.skipped and turn.draft is not None:
                got += "; the prompt skipped the model"
            if turn.outcomes[0].decision.new_session:
                got += "; the wait was so long that a new session began"
            yield (*at, index), f"{rule} {'to' if should else 'not to'} fire", got


def _match_text(wanted: str | Checked, text: str, whole: str) -> Iterator[tuple[Path, str]]:
    """`whole` is the text with the messages before it, in which a part may be too."""
    # A block of YAML ends in a line break that its author does not mean.
    text = text.rstrip("\n")
    if isinstance(wanted, str):
        if text != wanted.rstrip("\n"):
            is_part = wanted.strip() and wanted.strip() in text and "\n" not in wanted.strip()
            hint = " (for a part of it, write {contains: ...})" if is_part else ""
            yield (), f"to be {_show(wanted)}{hint}"
        return
    for index, piece in enumerate(wanted.get("contains", ())):
        if piece.rstrip("\n") not in whole:
            yield ("contains", index), f"to contain {_show(piece)}"
    for index, piece in enumerate(wanted.get("lacks", ())):
        banned = Phrases([piece.rstrip("\n")])
        if banned.occur_anywhere(whole) or banned.occur_in(whole):
            yield ("lacks", index), f"not to contain {_show(piece)}"
    if not (text + "\n").startswith(wanted.get("starts_with", "")):
        yield ("starts_with",), f"to start with {_show(wanted['starts_with'])}"
    if not text.endswith(wanted.get("ends_with", "").rstrip("\n")):
        yield ("ends_with",), f"to end with {_show(wanted['ends_with'])}"
    if len(text) > wanted.get("max_chars", len(text)):
        yield ("max_chars",), f"to have at most {wanted['max_chars']} characters, not {len(text)}"


def _show(text: str) -> str:
    text = text.rstrip("\n")
    if "\n" in text:
        return "these lines:\n" + "\n".join(f"| {line}".rstrip() for line in text.split("\n"))
    return f'"{text}"' if text else "nothing"


def _fold(items: list[str]) -> set[str]:
    return {item.casefold() for item in items}


def _equals(wanted: object, value: object) -> bool:
    with contextlib.suppress(ValueError):
        if isinstance(value, bool):
            return values.to_bool(wanted) == value
        if isinstance(value, int | float):
            return abs(values.to_number(wanted) - value) < 0.005  # As closely as it is shown.
    return bool(wanted == value or (isinstance(wanted, int | float) and str(wanted) == value))
