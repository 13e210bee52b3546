import json
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from support import ROOT
from support.replaying import AFTERNOON, HOUSE_STYLE, json_lines, write_turns

OWN_PACK = ("--policy", HOUSE_STYLE)


def test_the_listing(run, snapshot):
    status, out, err = run("replay", AFTERNOON, *OWN_PACK)
    assert (status, err) == (0, "")
    assert out == snapshot


def test_json_has_one_line_for_each_prompt(run, tmp_path):
    file = write_turns(tmp_path / "t.jsonl", ("Hi", "Let me check. It is up."), ("Bye",))
    shared = {"conversation": file, "at": None}
    assert json_lines(run("replay", file, "--json", *OWN_PACK)[1]) == [
        shared
        | {"turn": 1, "prompt": "Hi", "original": "Let me check. It is up."}
        | {"text": "It is up.", "fired": ["house_style.early"]},
        shared | {"turn": 2, "prompt": "Bye", "original": None, "text": None, "fired": []},
    ]


def test_a_timed_session_passes_through_every_tier_the_same_way_each_time(run):
    argv = ("replay", AFTERNOON, "--json", "--intent", "fix the export")
    lines = json_lines(run(*argv)[1])
    tiers = [rule[-1] for line in lines for rule in line["fired"] if ".tier_" in rule]
    assert tiers == list("aabbbc")
    assert "answer_first.ask_for_limits" in lines[2]["fired"]
    assert lines[2]["at"] == "2026-03-09T14:35:00.000Z"
    assert '"fix the export"' in lines[5]["text"]
    assert json_lines(run(*argv)[1]) == lines


def test_json_times_are_in_utc(run, tmp_path):
    (tmp_path / "t.txt").write_text("[2026-03-09 14:30 +05:30] User: Hi\nAssistant: Hello.")
    [line] = json_lines(run("replay", tmp_path / "t.txt", "--json")[1])
    assert line["at"] == "2026-03-09T09:00:00.000Z"


def test_the_summary_counts_drafts_that_fitted(run, tmp_path):
    file = write_turns(
        tmp_path / "t.jsonl", ("Up?", "It is up."), ("Why?", "It was restarted. " * 30)
    )
    assert "1 of 2 drafts already fitted" in run("replay", file)[1]


@pytest.mark.parametrize(("pace", "turn"), [(None, None), ("5m", 14), ("PT20M", 5), ("1h30m", 2)])
def test_only_a_declared_pace_starts_a_break(run, tmp_path, pace, turn):
    file = write_turns(tmp_path / "t.jsonl", *[("Next?", "Done.")] * 15)
    argv = ["replay", file, "--json", "--profile", "long_session", *["--pace", pace] * bool(pace)]
    starts = (
        line["turn"] for line in json_lines(run(*argv)[1]) if "touch_grass.start" in line["fired"]
    )
    assert next(starts, None) == turn


def test_a_missing_time_is_never_taken_from_the_wall_clock(run, tmp_path):
    rows = json_lines((ROOT / AFTERNOON).read_text())
    for index in (0, 5, 6):
        del rows[index]["timestamp"]
    (tmp_path / "t.json").write_text(json.dumps(rows))
    lines = json_lines(run("replay", tmp_path / "t.json", "--json", *OWN_PACK)[1])
    assert [line["text"].split()[-2] for line in lines[2:]] == ["34", "48", "62", "93"]


def test_control_sequences_never_reach_the_terminal(run, tmp_path):
    noise = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\r"
    file = write_turns(tmp_path / "\x1b[1m.jsonl", (noise + "Hi", f"Let me check {noise}. Up."))
    (tmp_path / "bad.jsonl").write_text(json.dumps({"role": noise + "x", "content": "x"}))
    for argv in (
        ["replay", *OWN_PACK],
        ["replay", "--json", *OWN_PACK],
        ["diff", "conventional", HOUSE_STYLE],
    ):
        _, out, err = run(*argv, file, tmp_path / "bad.jsonl")
        assert "Hi" in out
        assert "unknown role" in err
        assert not set(out + err) & set("\x1b\x07\x9b\u202e\r")


def test_a_bad_file_is_reported_and_the_rest_go_on(run):
    status, out, err = run("replay", "LICENSE", "nowhere.jsonl", AFTERNOON, "--json")
    assert (status, len(json_lines(out))) == (2, 6)
    assert "LICENSE: this is not a transcript" in err
    assert "nowhere.jsonl: no such file" in err


def test_a_folder_of_other_files_is_an_error(run, tmp_path):
    (tmp_path / "notes.md").write_text("# Notes")
    status, _, err = run("replay", tmp_path)
    assert (status, "no transcript among these files" in err) == (2, True)


def test_a_warning_fails_only_when_strict(run):
    status, _, err = run("replay", AFTERNOON, "--pace", "5m")
    assert (status, "--pace is not used" in err) == (0, True)
    assert run("replay", AFTERNOON, "--pace", "5m", "--strict")[0] == 1


def test_a_reply_past_the_limit_is_kept_as_it_was(run, tmp_path):
    huge = "word " * 500_000
    file = write_turns(tmp_path / "t.jsonl", ("All?", huge), ("Up?", "Up."))
    status, out, err = run("replay", file, "--json")
    assert (status, [line["text"] for line in json_lines(out)]) == (0, [huge, "Up."])
    assert "t.jsonl:1: warning: the reply of turn 1 is left as it was" in err


def test_a_command_past_the_limit_does_not_stop_a_replay(run, tmp_path):
    call = {"function": {"name": "Bash", "arguments": json.dumps({"command": "ls;" * 11_000})}}
    messages = [{"role": "user", "content": "Hi"}, {"role": "assistant", "tool_calls": [call]}]
    (file := tmp_path / "t.json").write_text(json.dumps({"messages": messages}))
    status, _, err = run("replay", file, "--policy", ROOT / "examples/cookbook/careful.yaml")
    assert (status, "a call of turn 1 is left as it was" in err) == (0, True)


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["--pace", "5"], "such as"),
        (["--pace", "0m"], "more than zero"),
        (["--jobs", "many"], "not a number of processes"),
        (["--intent", "two\nlines"], "'intent'"),
        (["--html", "nowhere/report.html"], "there is no folder nowhere"),
        (["--html", "fixtures"], "is a folder"),
        (["-", "--watch"], "only once"),
    ],
)
def test_bad_options_name_their_cause(run, argv, cause):
    status, out, err = run("replay", AFTERNOON, *argv)
    assert (status, out) == (2, "")
    assert cause in err


def test_the_report_never_overwrites_a_transcript(run, tmp_path):
    other = shutil.copy(ROOT / AFTERNOON, tmp_path)
    status, _, err = run("replay", "--html", other, AFTERNOON)
    assert (status, "would overwrite" in err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_reruns_on_save_and_survives_a_broken_edit(tmp_path):
    pack, talks = tmp_path / "pack.yaml", tmp_path / "talks"
    good = (ROOT / HOUSE_STYLE).read_text()
    pack.write_text(good)
    (tmp_path / "me.yaml").write_text("policies: [./pack.yaml]\n")
    talks.mkdir()
    shutil.copy(ROOT / AFTERNOON, talks)
    start = (
        "import signal, sys; from pacekeeper.cli.main import main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    argv = [sys.executable, "-c", start, "replay", "talks", "--profile", "me.yaml", "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(argv, cwd=tmp_path, encoding="utf-8", **pipes) as child:
        give_up = threading.Timer(60, child.kill)
        give_up.start()

        def next_run():
            lines = []
            while (line := child.stdout.readline()) and not line.startswith("Watching"):
                lines.append(line)
            return "".join(lines)

        try:
            assert "Cheers, after" in next_run()
            pack.write_text(good.replace("append: closing", "append: closng"))
            assert "Did you mean 'closing'?" in next_run()
            pack.write_text(good.replace("Cheers", "Regards"))
            assert "Regards, after" in next_run()
            write_turns(talks / "new.jsonl", ("A new question", "A new answer."))
            assert "A new question" in next_run()
            child.send_signal(signal.SIGINT)
            assert child.wait() == 130
        finally:
            give_up.cancel()
            child.kill()


def test_an_intent_line_counts_as_it_does_live(run, tmp_path):
    file = write_turns(tmp_path / "t.jsonl", ("intent: fix login\nWhy?", "A."), ("And?", "B."))
    argv = ("replay", file, "--json", "--pace", "95m")
    assert '"fix login"' in json_lines(run(*argv)[1])[1]["text"]
    assert '"mine"' in json_lines(run(*argv, "--intent", "mine")[1])[1]["text"]


def test_a_message_before_a_tool_call_meets_the_rules_as_it_does_live(run, tmp_path):
    call = {"id": "1", "type": "function", "function": {"name": "ls", "arguments": "{}"}}
    rows = [
        {"role": "user", "content": "Why is it down?"},
        {"role": "assistant", "content": "I will try password=Summer2024x", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "a.txt"},
        {"role": "assistant", "content": "The disk is full."},
    ]
    (file := tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (line,) = json_lines(run("replay", file, "--json", "--policy", "privacy")[1])
    assert line["text"] == "The disk is full."
    assert [one["text"] for one in line["changed_messages"]] == ["I will try password=[key]"]


def test_the_reply_to_a_picture_is_replayed(run, tmp_path):
    picture = [{"type": "image_url", "image_url": {"url": "data:,"}}]
    file = write_turns(tmp_path / "t.jsonl", (picture, "Let me check. It is a cat."))
    _, out, err = run("replay", file, "--json", *OWN_PACK)
    assert ([line["text"] for line in json_lines(out)], err) == (["It is a cat."], "")


def test_the_tool_calls_of_the_responses_api_are_read(run, tmp_path):
    items = [
        {"role": "user", "content": "Write to Ann"},
        {"type": "function_call", "name": "send_email", "arguments": '{"to": "[mail]"}'},
        {"type": "function_call_output", "output": "Sent"},
        {"role": "assistant", "content": [{"type": "output_text", "text": "Done."}]},
    ]
    (file := tmp_path / "t.json").write_text(json.dumps(items))
    _, out, err = run("replay", file, "--json", "--policy", "privacy")
    assert ([call["tool"] for call in json_lines(out)[0]["denied_tools"]], err) == (
        ["send_email"],
        "",
    )


def test_a_rule_about_the_hour_is_not_judged_in_silence_without_times(run, tmp_path):
    rule = """{id: shut, when: 'not time_between("09:00", "17:00", "")', then: [say: shut]}"""
    pack = f"version: 1\npack: desk\nmessages: {{shut: Closed.}}\nrules: {{prompt: [{rule}]}}"
    (policy := tmp_path / "desk.yaml").write_text(pack)
    file = write_turns(tmp_path / "t.jsonl", ("Hi", "Hello."), ("Bye", "Bye."))
    assert run("replay", file, "--policy", policy)[2].count("asks for the date or time") == 1
