"""A `keywords` table, turned round so that each word is one look-up."""

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Table
from pacekeeper.policy.source import Report
from pacekeeper.policy.validation import Checked


def prepare(data: Checked, report: Report) -> Table:
    terms: dict[str, list[str]] = {}
    for topic, listed in data["topics"].items():
        for term in _split(listed):
            terms.setdefault(term, []).append(topic.lower())
    table: Table = {
        "terms": terms,
        "stop_words": dict.fromkeys(_split(data["stop_words"]), True),
        "fillers": dict.fromkeys(_split(data.get("fillers", "")), True),
        "everyday": dict.fromkeys(_split(data.get("everyday_commands", "")), True),
        "endings": data.get("endings", {}),
    }
    for section in ("extensions", "commands"):
        table[section] = {}
        for term, listed in data[section].items():
            if term not in terms:
                hint = suggest(term, terms) or "Add it to a topic."
                report((section, term), f"'{term}' is in no topic", hint)
            table[section] |= dict.fromkeys((item.lstrip(".") for item in _split(listed)), term)
    return table


def _split(listed: str) -> list[str]:
    return [" ".join(item.split()) for item in listed.lower().split(",") if item.strip()]
