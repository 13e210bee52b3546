"""Checking a value against the declaration of a param, input or var.

People quote numbers and write "Yes" for true, and command lines and headers carry only text, so a
value that can mean just one thing of the declared type is converted. Any other is a ValueError.
"""

import re
from collections.abc import Callable

from pacekeeper import limits
from pacekeeper.errors import suggest
from pacekeeper.model.policy import Constraints, Value
from pacekeeper.policy import times

TYPE_NAMES = {
    "bool": "true or false",
    "number": "a number",
    "text": "text",
    "time": "a time",
    "numbers": "a list of numbers",
    "texts": "a list of phrases",
    "table": "a table",
}
_TIME_FORMATS: dict[str, Callable[[str], object]] = {
    "duration": times.duration_seconds,
    "time_of_day": times.minute_of_day,
    "timezone": times.zone,
}
LANGUAGE_CODES = re.findall(  # ISO 639-1.
    r"\w+",
    "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy "
    "da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht "
    "hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky "
    "la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny "
    "oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss "
    "st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo "
    "za zh zu ",
)
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ITEM = re.compile(r"""(?:^|,)\s*(?:"([^"]*)"|'([^']*)'|([^,]*))\s*(?=,|$)""")


def accept(declared: Constraints, value: object) -> Value:
    """Give the value as its declaration wants it: converted, clamped and checked."""
    kind = declared["type"]
    if kind == "bool":
        return to_bool(value)
    if kind == "text":
        return _accept_text(declared, value)
    if kind in ("number", "time"):
        return _accept_number(declared, value)
    if not isinstance(value, list | tuple):
        raise ValueError(f"must be {TYPE_NAMES[kind]}, not {describe(value)}")
    try:
        if kind == "numbers":
            return tuple(_accept_number(declared, item) for item in value)
        return tuple(_accept_text(declared, item) for item in value)
    except ValueError as error:
        raise ValueError(f"has an item that {error}") from None


def listed(declared: Constraints, value: object) -> object:
    """Split a list that is given as text, as on a command line. Its items may be in quotes."""
    if declared["type"] in ("texts", "numbers") and isinstance(value, str):
        items = _ITEM.findall(value.strip().removeprefix("[").removesuffix("]"))
        return [text for item in items if (text := "".join(item).strip())]
    return value


def type_of(value: object) -> str:
    """Give the type that the language gives a value written in YAML."""
    if isinstance(value, list | tuple):
        return "texts" if all(isinstance(item, str) for item in value) else "numbers"
    return "bool" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"


def to_bool(value: object) -> bool:
    if isinstance(value, str):
        value = _SWITCHES.get(value.strip().lower(), value)
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, not {describe(value)}")
    return value


def to_number(value: object) -> int | float:
    number = value
    if isinstance(value, str) and len(value) < 40:
        for convert in (float, int):  # The later reading wins, so "5" is a whole number.
            try:
                number = convert(value)
            except ValueError:
                break
    if isinstance(number, bool) or not isinstance(number, int | float):
        has_unit = isinstance(value, str) and value[:1].isdigit() and value[-1].isalpha()
        hint = ". Write the number alone, with no unit." * has_unit
        raise ValueError(f"must be a number, not {describe(value)}{hint}")
    if not abs(number) <= limits.NUMBER:  # Written this way round to catch NaN too.
        raise ValueError(f"must be a number between -{limits.NUMBER:.0e} and {limits.NUMBER:.0e}")
    return number


def to_language(tag: str) -> str:
    """Give the code in a tag or a locale, such as pt for pt-BR or pt_BR.UTF-8."""
    code = re.split("[-_.,;@]", tag.strip().lower(), maxsplit=1)[0]
    if code not in LANGUAGE_CODES:
        raise ValueError(f"{describe(tag)} is not a language code such as es or pt-BR")
    return code


def describe(value: object) -> str:
    if value is None:
        return "empty"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        shown = value if len(value) <= 40 else value[:40] + "..."
        return repr(shown).replace("\\\\", "\\")  # As it was typed, so that it can be copied.
    if isinstance(value, int | float):
        return "a number"
    if isinstance(value, list | tuple):
        return "a list"
    return "keys and values" if isinstance(value, dict) else type(value).__name__


def _accept_number(declared: Constraints, value: object) -> int | float:
    number = to_number(value)
    if "clamp" in declared:
        low, high = declared["clamp"]
        number = max(low, min(high, number))
    if "min" in declared and number < declared["min"]:
        raise ValueError(f"must be at least {declared['min']}, not {number}")
    if "max" in declared and number > declared["max"]:
        raise ValueError(f"must be at most {declared['max']}, not {number}")
    if "one_of" in declared and number not in declared["one_of"]:
        raise ValueError(f"must be one of {', '.join(map(str, declared['one_of']))}, not {number}")
    return number


def _accept_text(declared: Constraints, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be text, not {describe(value)}")
    if len(value) > limits.INPUT_CHARS:
        raise ValueError(f"is longer than {limits.INPUT_CHARS:,} characters")
    choices, form = declared.get("one_of"), declared.get("format", "") if value else ""
    if choices is not None and value not in choices:
        folded = {choice.lower(): choice for choice in map(str, choices)}
        if value.strip().lower() not in folded:
            hint = suggest(value, filter(None, map(str, choices)))
            raise ValueError(f"cannot be {describe(value)}. {hint}")
        return folded[value.strip().lower()]
    if form == "line" and value.splitlines() != [value]:
        raise ValueError("must be a single line")
    try:
        if form in _TIME_FORMATS:
            _TIME_FORMATS[form](value)
        return to_language(value) if form == "language" else value
    except ValueError as error:
        raise ValueError(f"is wrong: {error}") from None
