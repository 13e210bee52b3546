"""Nested data as Markdown for a model to read.

Top keys become headings, the keys below them labelled paragraphs, and anything deeper nested
bullets. Empty values are left out. The depth is bounded by `limits.YAML_DEPTH`.
"""

from collections.abc import Iterator

Labels = dict[str, str]

_EMPTY: tuple[object, ...] = (None, "", [], {})
_SHORT_ITEM = 32  # A list of items up to this long goes on one line.


def outline(data: object, labels: Labels, *, headings: bool = True) -> str:
    """Write data out. `labels` words each "key" or "parent.key", and orders the headings."""
    if not (headings and isinstance(data, dict)):
        return _section(data, "", labels)
    places = {key: place for place, key in enumerate(labels)}
    keys = sorted(data, key=lambda key: places.get(key, len(places)))
    sections = ((key, _section(data[key], key, labels)) for key in keys)
    return "\n\n".join(f"## {_label('', key, labels)}\n\n{body}" for key, body in sections if body)


def _section(value: object, name: str, labels: Labels) -> str:
    if not isinstance(value, dict):
        line = _line(value)
        return "\n".join(_bullets(value, name, labels, "")) if line is None else line
    paragraphs = []
    for key, item in value.items():
        if item not in _EMPTY:
            label, line = _label(name, key, labels), _line(item)
            lines = (
                [f"{label}: {line}"] if line else [f"{label}:", *_bullets(item, key, labels, "")]
            )
            paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _bullets(value: object, name: str, labels: Labels, indent: str) -> Iterator[str]:
    if isinstance(value, dict):
        pairs = [(key, f"{_label(name, key, labels)}:", item) for key, item in value.items()]
    else:
        items = value if isinstance(value, list) else []
        pairs = [(name, "", item) for item in items]
    for number, (key, label, item) in enumerate(pairs, 1):
        if item in _EMPTY:
            continue
        line = _line(item)
        if line is None:
            yield f"{indent}- {label or f'({number})'}"
            yield from _bullets(item, key, labels, indent + "  ")
        else:
            yield f"{indent}- " + f"{label} {line}".lstrip().replace("\n", f"\n{indent}  ")


def _line(value: object) -> str | None:
    """Give the value as running text, or None if it needs bullets."""
    if isinstance(value, list):
        words = [item for item in value if isinstance(item, str) and _is_term(item)]
        return "; ".join(words) if len(words) == len(value) else None
    if isinstance(value, dict):
        return None
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value).strip()


def _is_term(item: str) -> bool:
    return len(item) <= _SHORT_ITEM and item[-1:].isalnum() and ";" not in item


def _label(parent: str, key: str, labels: Labels) -> str:
    if label := labels.get(f"{parent}.{key}") or (not parent and labels.get(key)):
        return label
    return key.replace("_", " ").capitalize() if key.islower() else key
