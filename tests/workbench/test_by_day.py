"""The report by day, its reasons and its gaps."""

import json
import random
import re
import time
from datetime import datetime, timedelta

import pytest

from support.claude_code import Host
from support.replaying import AFTERNOON, MIGRATION, json_lines


def write_log(path, *turns, start="2026-03-09 09:00", **own):
    """Write turns from (the prompt's minute, the reply's minute)."""
    rows = []
    for minutes in turns:
        at, replied = (str(datetime.fromisoformat(start) + timedelta(minutes=m)) for m in minutes)
        rows.append({"prompt": "Go", "reply": "It is done.", "at": at, "replied_at": replied} | own)
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def days(run, *argv):
    return json.loads(run("replay", *argv, "--summary", "--json")[1])["days"]


@pytest.mark.parametrize("profile", ["daily", "long_session"])
def test_the_longest_stretch_ends_at_a_rest(run, tmp_path, profile):
    log = write_log(tmp_path / "a", *((m, m + 1) for m in (*range(0, 57, 8), *range(90, 131, 8))))
    [day] = days(run, log, "--profile", profile)
    assert (day["worked_minutes"], day["longest_minutes"], day["rests"]) == (96, 56, 1)
    assert "the longest stretch ran 56 min" in run("replay", log, "--profile", profile)[1]


@pytest.mark.parametrize("enforce", ["false", "true"])
def test_a_day_s_figures_are_those_of_today(run, tmp_path, monkeypatch, enforce):
    options = ("--profile", "daily", "--set", f"touch_grass.enforce={enforce}")
    options += ("--set", "answer_first.revise=false")
    hosts = [Host(*options, session_id=name) for name in "ab"]
    chance, rows = random.Random(7), []
    now = datetime(2026, 5, 12, 8).timestamp()
    monkeypatch.setattr(time, "time", lambda: now)
    for _ in range(28):
        host, now = chance.choice(hosts), now + 60 * chance.choice([2, 4, 4, 6, 8, 8, 9, 9, 11, 25])
        host.prompt("Go")
        asked, now = datetime.fromtimestamp(now).astimezone().isoformat(), now + 60
        host.message("Done.")
        host.stop("Done.")
        row = {"prompt": "Go", "reply": "Done.", "at": asked, "replied_at": now}
        rows.append(json.dumps(row | {"chat_id": hosts.index(host)}))
    now += 3600
    (tmp_path / "log").write_text("\n".join(rows))
    [live] = json.loads(run("today", "--json")[1])["days"]
    [day] = days(run, tmp_path / "log", *options)
    assert min(day["reminders"], day["rests"]) > 0
    assert (day["worked_minutes"], day["longest_minutes"], day["rests"]) == (
        live["worked_minutes"],
        live["longest_stretch"]["minutes"],
        live["breaks_taken"],
    )


def test_a_day_ends_at_each_person_s_midnight(run, tmp_path):
    turns, start = [(0, 1), (10, 11), (20, 21)], "2026-03-09T14:55Z"
    for person, zone in (("ann", "Asia/Tokyo"), ("bo", "Europe/Lisbon")):
        write_log(tmp_path / f"{person}.jsonl", *turns, start=start, person=person, tz=zone)
    found = days(run, tmp_path, "--profile", "daily")
    assert [(day["person"], day["date"], day["worked_minutes"]) for day in found] == [
        ("ann", "2026-03-09", 5),
        ("ann", "2026-03-10", 15),
        ("bo", "2026-03-09", 20),
    ]


def test_a_threshold_line_names_the_setting_that_brought_it_on(run):
    def explain(end):
        out = run("replay", AFTERNOON, "--intent", "x", "--set", f"answer_first.end_of_day={end}")[
            1
        ]
        return re.search(r"tier_c: (.*?)Reply", " ".join(out.split()))[1]

    early, on_time = explain("14:30"), explain("23:30")
    assert ("end_of_day" in early, "break_minutes" in early) == (True, False)
    assert ("end_of_day" in on_time, "break_minutes" in on_time) == (False, True)


@pytest.mark.parametrize("limit", [10, 20])
def test_a_second_break_names_the_work_since_the_first(run, tmp_path, limit):
    log, page = write_log(tmp_path / "a", *((m, m) for m in range(0, 55, 2))), tmp_path / "r.html"
    setting = f"touch_grass.work_minutes={limit}"
    run("replay", log, "--profile", "long_session", "--set", setting, "--html", page)
    told = re.findall(
        r"touch_grass.start</b> [^<]+<span class=.reason.>(.*)\n(.*)", page.read_text()
    )
    assert f"“worked” was {limit + 2} min" in told[1][0]
    assert "session" not in told[1][0]
    assert f"touch_grass.work_minutes</b>, now {limit}" in told[1][1]


def test_of_three_settings_a_diff_blames_the_one_that_cut_the_text(run):
    def diff(*settings, as_json=False):
        tried = [word for one in settings for word in ("--try", f"answer_first.{one}")]
        return run("diff", "default", "default", AFTERNOON, *tried, *["--json"] * as_json)[1]

    idle, deciding = ("max_bullets=6", "lead_chars=119"), "visible_words=40"
    turn = diff(*idle, deciding).partition("35 min.")[2].partition("Reply")[0]
    assert turn.split() == ["answer_first.visible_words:", "120", "→", "40"]
    [row] = (row for row in json_lines(diff(*idle, as_json=True)) if row["turn"] == 3)
    assert row["old"]["text"] == row["new"]["text"]


def test_gaps_are_the_conversation_s_own_and_each_date_is_shown(run, tmp_path):
    first = write_log(tmp_path / "a", (0, 1))
    second = write_log(tmp_path / "b", (30, 31), (32, 72), (1470, 1471), (2910, 2911))
    run("replay", first, second, "--profile", "daily", "--html", tmp_path / "r.html")
    html = (tmp_path / "r.html").read_text()
    strip = html.split('class="timeline"')[2].partition("</nav>")[0]
    assert re.findall(r"<span>(.*?)</span>", strip) == [
        *("1", "2", "40 min", "23 h 18 min", "3", "23 h 59 min", "4")
    ]
    assert all(f"{day} Mar 2026, 09:31" in html for day in (9, 10, 11))


def test_folded_text_is_counted_whatever_the_cues_say(run):
    totals = json.loads(run("replay", MIGRATION, "--summary", "--json")[1])
    assert totals["out_of_view"] > totals["alarms_out_of_view"] == 0
    assert "may hold warnings" in run("replay", MIGRATION, "--summary")[1]


def test_a_diff_shows_the_turns_that_a_translation_or_a_table_changes(run, tmp_path):
    pack = "version: 1\npack: p\nmessages: {bye: {en: Bye., es: %s}}\n"
    pack += "tables: {t: {file: f}}\nparams: {f: %s}\n"
    pack += "rules: {reply: [{id: r, then: [append: bye]}, "
    pack += "{id: s, when: 'lookup(t, prompt, false)', then: [prepend: bye]}]}"
    for name, word, rows in (("a", "Adiós.", "x: false"), ("b", "Chao.", "x: true")):
        (tmp_path / f"{name}.yaml").write_text(pack % (word, f"{name}_rows.yaml"))
        (tmp_path / f"{name}_rows.yaml").write_text(rows)
    said = (("Go", "en"), ("Go", "es"), ("x", "en"))
    rows = [{"prompt": p, "reply": "Ok", "inputs": {"language": code}} for p, code in said]
    (tmp_path / "log").write_text("\n".join(map(json.dumps, rows)))
    argv = ("diff", tmp_path / "a.yaml", tmp_path / "b.yaml", tmp_path / "log")
    assert [row["turn"] for row in json_lines(run(*argv, "--json")[1])] == [2, 3]
    assert 'p.bye: "Adiós." → "Chao."' in run(*argv)[1]


def test_one_sitting_in_logs_of_two_zones_counts_once(run, tmp_path):
    turns = [(minute, minute) for minute in range(0, 61, 10)]
    write_log(tmp_path / "a.jsonl", *turns, start="2026-05-12T16:30-07:00")
    write_log(tmp_path / "b.jsonl", *turns[:-1], start="2026-05-12T23:35Z")
    assert [day["worked_minutes"] for day in days(run, tmp_path, "--profile", "daily")] == [60]


def test_work_in_one_chat_is_no_rest_from_another(run, tmp_path):
    for name, first in (("a", 0), ("b", 10)):
        write_log(tmp_path / f"{name}.jsonl", *((m, m) for m in range(first, 80, 20)))
    (day,) = days(run, tmp_path, "--profile", "long_session")
    assert (day["worked_minutes"], day["rests"]) == (70, 0)
