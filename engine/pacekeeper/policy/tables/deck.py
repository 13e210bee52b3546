"""A `deck` table: each card checked against the deck's tone, and given all of its fields."""

from collections.abc import Mapping

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Constraints, Table, Value
from pacekeeper.policy import values
from pacekeeper.policy.source import Path, Report
from pacekeeper.policy.validation import Checked
from pacekeeper.text import cards
from pacekeeper.text.phrases import Phrases

_LEVELS = range(10)
_LONGEST_KEYWORD = "x" * 20  # A slot is measured as if it held this.
_WEIGHT: Constraints = {"type": "number", "min": 0.01}
_LEVEL: Constraints = {"type": "number", "one_of": tuple(_LEVELS)}
_FIELDS: dict[str, Constraints] = {
    "text": {"type": "text"},
    "category": {"type": "text"},
    "keywords": {"type": "texts"},
    "topics": {"type": "texts"},
    "weight": _WEIGHT,
    "level": _LEVEL,
}


def prepare(data: Checked, report: Report) -> Table:
    tone = data.get("tone", {})
    phrases = Phrases(tone.get("never_phrases", ()))
    deck: dict[int, Table] = {}
    for place, written in enumerate(data["cards"]):
        path: Path = ("cards", place)
        card = _read_card(written, data, path, report)
        if card is None:
            continue
        path += ("text",) if isinstance(written, dict) else ()
        for fault in cards.faults(
            card["text"].replace(cards.SLOT, _LONGEST_KEYWORD), tone, phrases
        ):
            report(path, f"this card {fault}", "Reword it, or change the deck's 'tone'.")
        if cards.SLOT in card["text"] and not card["otherwise"]:
            hint = "Give the card 'keywords', or the deck an 'otherwise'."
            report(path, f"nothing fills {cards.SLOT} when no keyword matches", hint)
        if deck.setdefault(card["id"], card) is not card:
            report(path, "this card is in the deck twice", "Remove one.", warning=True)
    # So that a rule can tell when the deck has run out: lookup(deck, "sizes", "1", 0).
    sizes = {str(top): sum(card["level"] <= top for card in deck.values()) for top in _LEVELS}
    return data | {"cards": list(deck.values()), "tone": tone, "sizes": sizes}


def _read_card(written: object, data: Checked, path: Path, report: Report) -> Table | None:
    given = _read_fields(written if isinstance(written, dict) else {"text": written}, path, report)
    text = str(given.pop("text", "")).strip()
    if not text:
        report(path, "this card has no text", "Write it as '- text: ...'.")
        return None
    categories, category = data.get("categories", {}), str(given.pop("category", ""))
    if category and category not in categories:
        hint = suggest(category, categories) or "List it under 'categories'."
        report((*path, "category"), f"no category is named '{category}'", hint)
    card: Table = {**cards.card(text, categories.get(category, "")), **given}
    for triggers in ("keywords", "topics"):
        card[triggers] = [word.lower() for word in card[triggers]]
    card["otherwise"] = data.get("otherwise") or next(iter(card["keywords"]), "")
    return card


def _read_fields(written: Mapping[str, object], path: Path, report: Report) -> dict[str, Value]:
    given = {}
    for key, value in written.items():
        if key not in _FIELDS:
            hint = suggest(key, _FIELDS) + " Quote a text that holds a colon."
            report((*path, key), f"a card has no key '{key}'", hint.strip())
            continue
        try:
            given[key] = values.accept(_FIELDS[key], value)
        except ValueError as error:
            report((*path, key), f"'{key}' {error}")
    return given
