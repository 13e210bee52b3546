"""What a `channels` table must hold beyond its schema."""

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Table
from pacekeeper.policy import validation
from pacekeeper.policy.source import Report
from pacekeeper.policy.validation import Checked

_LEAST_LIMIT = 20


def prepare(data: Checked, report: Report) -> Table:
    data = validation.fill_defaults(validation.table_schema("channels"), data)
    markups = ["markdown", *data["markups"]]
    for name, channel in data["channels"].items():
        path = ("channels", name)
        if channel["markup"] not in markups:
            message = f"no markup is named '{channel['markup']}'"
            report((*path, "markup"), message, suggest(channel["markup"], markups))
        if 0 < channel["limit"] < _LEAST_LIMIT:
            report((*path, "limit"), f"a limit must be at least {_LEAST_LIMIT}", "0 means none.")
        if 0 < channel["hard_limit"] < (least := max(channel["limit"], _LEAST_LIMIT)):
            message = f"the hard limit must be at least {least}"
            report((*path, "hard_limit"), message, "0 means the same as 'limit'.")
        if channel["ideal"] > channel["limit"]:
            report((*path, "ideal"), "the ideal is over the limit", "Raise 'limit' or lower it.")
    return data
