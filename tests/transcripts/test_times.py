from datetime import UTC, datetime

import pytest

from pacekeeper.transcripts.times import parse_time

MOMENT = datetime(2026, 3, 19, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-19T14:30:00Z",
        "2026-03-19t14:30:00z",
        " 2026-03-19 14:30 ",
        "2026-03-19T16:30:00.000+02:00",
        "2026-03-19 14:30:00 UTC",
        "2026/03/19 14:30",
        "20260319143000",
        "19.03.2026 14:30",
        "19.03.2026 14.30",
        "2026-03-19 14.30",
        "2026-03-19T14-30-00.000Z",
        "2026-03-19T09.30.00-05:00",
        "March 19, 2026, 2.30 pm",
        "14:30 19.03.26",
        "19/03/2026 14:30",
        "3/19/26 2:30 PM",
        "March 19, 2026 at 2:30 pm",
        "Thu, 19 Mar 2026 14:30:00 GMT",
        "Thu Mar 19 2026 16:30:00 GMT+0200",
        1773930600,
        "1773930600.0",
        1773930600000,
    ],
)
def test_spellings_of_one_moment(spelling):
    assert parse_time(spelling) == MOMENT


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("03/09/2026 14:30", "day or the month first"),
        ("26-03-09 14:30", "day or the year first"),
        ("2026-03-19", "no time of day"),
        ("14:30", "no full date"),
        ("2026-03-19 14:30 CST", "zone as 'CST'"),
        ("2026-02-30T14:30:00Z", "not a date"),
        ("2026-03-19 14:30 +99:00", "not a date"),
        ("0001-01-01T00:00:00+05:00", "between the years"),
        ("now", "not a date"),
        (True, "not a date"),
        (46100.6, "since 1970"),
        (float("nan"), "since 1970"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused(spelling, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(spelling)
