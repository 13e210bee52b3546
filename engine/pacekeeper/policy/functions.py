"""The signature of each function of the language. `decide/functions.py` has what they do."""

from pacekeeper.model.policy import Constraints

# Parameter types, then the result. "words" is text or a list of phrases; "..." repeats the last.
FUNCTIONS = {
    "abs": (["number"], "number"),
    "ceil": (["number"], "number"),
    "floor": (["number"], "number"),
    "round": (["number"], "number"),
    "min": (["number", "number", "..."], "number"),
    "max": (["number", "number", "..."], "number"),
    "random_between": (["number", "number"], "number"),
    "minutes_since": (["time"], "number"),
    "seconds_since": (["time"], "number"),
    "time_between": (["text", "text", "text"], "bool"),
    "window": (["table", "text"], "text"),
    "weekday": (["text"], "text"),
    "date": (["text"], "text"),
    "time_of_day": (["text"], "text"),
    "runs": (["words"], "bool"),
    "argument": (["text"], "text"),
    "repeats": (["number", "number"], "number"),
    "count": (["text", "words"], "number"),
    "count_different": (["text", "words"], "number"),
    "found": (["text", "words"], "text"),
    "join": (["text", "text", "..."], "text"),
    "prose": (["text"], "text"),
    "number_in": (["text"], "number"),
    "contains": (["text", "words"], "bool"),
    "includes": (["text", "words"], "bool"),
    "opens_with": (["text", "words"], "bool"),
    "equals": (["text", "words"], "bool"),
    "length": (["sized"], "number"),
    "word_count": (["text"], "number"),
    "show": (["number"], "text"),
    "duration": (["number"], "text"),
    "clip": (["text", "number"], "text"),
    "line_count": (["text"], "number"),
    "is_json": (["text"], "bool"),
    "has": (["table", "text", "..."], "bool"),
    "lookup": (["table", "text", "..."], "any"),  # A last argument gives the default and the type.
}
# What some functions' arguments must be, beyond their types. A constant is checked at load.
ZONE: Constraints = {"type": "text", "format": "timezone"}
_TIME_OF_DAY: Constraints = {"type": "text", "format": "time_of_day"}
ARGUMENTS: dict[str, dict[int, Constraints]] = {
    "time_between": {0: _TIME_OF_DAY, 1: _TIME_OF_DAY, 2: ZONE},
    "window": {1: ZONE},
    "weekday": {0: ZONE},
    "date": {0: ZONE},
    "time_of_day": {0: ZONE},
    "repeats": {0: {"type": "number", "min": 0}, 1: {"type": "number", "min": 0, "max": 1}},
}
