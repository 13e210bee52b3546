"""`off`, `on` and `set`, and the starter profile."""

import re
from pathlib import Path

import pytest

from pacekeeper import Evaluator, paths
from pacekeeper.policy import validation
from support import LONG_DRAFT
from support.claude_code import Host
from support.days import moved_by_hand

SETUP = validation.packaged("cli", "setup.yaml")
ENFORCED = ("--profile", "daily", "--set", "touch_grass.enforce=true")
GUARD = """
version: 1
pack: own
rules: {tool: [{id: deny, when: session.tool == "Wipe", then: [request: deny_tool]}]}
"""


@pytest.fixture
def day(monkeypatch):
    with moved_by_hand(monkeypatch) as clock:
        yield clock


@pytest.fixture
def profile():
    path = Path(paths.user_folder("config"), "profile.yaml")
    path.parent.mkdir(parents=True)
    path.write_text(SETUP["profile"])
    return path


def test_off_reaches_a_turn_under_way_and_guards_stay(run, tmp_path):
    (tmp_path / "own.yaml").write_text(GUARD)
    host = Host("--policy", "touch_grass", "--policy", tmp_path / "own.yaml").at_minute(65)
    assert host.tool("Edit")["permissionDecision"] == "deny"
    assert "Guards stay on" in run("off")[1]
    assert host.tool("Edit") == {}
    assert host.tool("Wipe")["permissionDecision"] == "deny"
    assert host.message(LONG_DRAFT) == LONG_DRAFT
    assert host.status_line() == "1h05 · off everywhere\n"
    assert [run("on")[1] for _ in "ab"] == [
        "Pacekeeper is on again.\n",
        'Pacekeeper is on already. In a conversation where it is off, say "pacekeeper on".\n',
    ]
    assert host.tool("Edit")["permissionDecision"] == "deny"


@pytest.mark.parametrize(
    ("until", "minutes"),
    [
        ("45m", 45),
        ("for 2 hours", 120),
        ("1h30", 90),
        ("20", 20),
        ("15:30", 390),
        ("3pm", 360),
        ("8:00", 1380),
        ("today", 900),
        ("2d", 2880),
    ],
)
def test_off_ends_by_itself(run, day, until, minutes):
    assert run("off", *until.split())[0] == 0
    day.wait(minutes - 1)
    assert "is off in every window" in run("status")[1]
    day.wait(1)
    assert run("status")[1] == "No session running\n"


@pytest.mark.parametrize("until", ["soon", "0m", "25:00", "", "until 9"])
def test_a_bad_end_switches_nothing(run, until):
    status, _, errors = run("off", until)
    assert (status, "such as 45m" in errors) == (2, True)
    assert "already" in run("on")[1]


@pytest.mark.parametrize("undo", ["chat", "command", "midnight"])
def test_off_for_today_in_one_chat_holds_in_every_window(run, day, undo):
    first, second = Host(*ENFORCED), Host()
    assert "until midnight" in first.prompt("Pacekeeper off for today.")["reason"]
    assert second.prompt() == {}
    {
        "chat": lambda: second.prompt("pacekeeper on"),
        "command": lambda: run("on"),
        "midnight": lambda: day.wait(15 * 60),
    }[undo]()
    assert all("Open with" in host.prompt()["additionalContext"] for host in (first, second))


@pytest.mark.parametrize("key", SETUP["common_settings"])
def test_each_setting_of_the_starter_works_when_uncommented_alone(profile, key):
    pack, name = key.split(".")
    profile.write_text(re.sub(rf"# ({name}:)", r"\1", SETUP["profile"]))
    evaluator = Evaluator.load(profile)
    (found,) = (one for one in evaluator.policy["packs"] if one["name"] == pack)
    assert str(profile) in found["params"][name]["origin"]
    assert evaluator.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_set_changes_one_line_and_keeps_the_files_form(run, profile, encoding):
    text = SETUP["profile"].replace("\n", "\r\n")
    profile.write_bytes(text.encode(encoding))
    said = run("set", "break_minutes", "7")[1]
    assert said.startswith("touch_grass.break_minutes is now 7")
    assert "answer_first.break_minutes is another setting" in said
    assert profile.read_bytes() == text.replace("# break_minutes: 5", "break_minutes: 7").encode(
        encoding
    )


def test_what_is_set_is_what_is_listed(run, profile, tmp_path):
    profile.rename(tmp_path / "dotfiles.yaml")
    profile.symlink_to(tmp_path / "dotfiles.yaml")
    for words in (["end-of-day", "23:00"], ["watch_desk=off"], ["max_chunk_size", "3"]):
        assert run("set", *words)[0] == 0
    listed = " ".join(run("set")[1].split())
    assert all(part in listed for part in ('end_of_day "23:00"', "desk false", "max_bullets 3"))
    assert run("set", "end_of_day")[1].startswith('answer_first.end_of_day: "23:00"\nWhen your')
    assert profile.is_symlink()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["work_minuets", "5"], "Did you mean 'work_minutes'"),
        (["work_minutes", "50m"], "no unit"),
        (["max_bullets", "9"], "from 1 to 7"),
        (["tool_kinds_file", "missing.yaml"], "missing.yaml"),
        (["revise", "false", "--profile", "daily"], "shipped profile"),
    ],
)
def test_a_mistake_leaves_the_profile_as_it_was(run, profile, words, cause):
    status, _, errors = run("set", *words)
    assert (status, cause in errors, profile.read_text()) == (2, True, SETUP["profile"])


def test_set_mends_a_bad_value(run, profile):
    profile.write_text("extends: daily\nparams: {touch_grass: {work_minutes: lots}}\n")
    assert run("set", "work_minutes", "50")[0] == 0
    assert Evaluator.load(profile).params["touch_grass"]["work_minutes"] == 50


def test_with_no_profile_one_is_made_that_changes_nothing_else(run):
    assert run("set", "max_bullets", "3")[0] == 0
    assert "once the profile loads touch_grass" in run("set", "work_minutes", "50")[2]
    made = Evaluator.load(paths.default_profile())
    assert made.params == Evaluator.load(params={"answer_first": {"max_bullets": 3}}).params


def test_a_linked_profile_finds_its_files_beside_the_link(run, profile, tmp_path):
    (profile.parent / "base.yaml").write_text("extends: daily\n")
    (target := tmp_path / "dotfiles" / "mine.yaml").parent.mkdir()
    target.write_text("extends: ./base.yaml\n")
    profile.unlink()
    profile.symlink_to(target)
    assert run("set", "work_minutes", "50")[0] == 0
    assert Evaluator.load(profile).params["touch_grass"]["work_minutes"] == 50


@pytest.mark.parametrize("typed", ['["aim:", "so, today"]', "aim: ,'so, today',"])
def test_a_list_is_set_as_it_is_shown(run, profile, typed):
    assert run("set", "intent_prefixes", typed)[0] == 0
    assert '["aim:", "so, today"]' in run("set", "intent_prefixes")[1]


def test_a_profile_that_hides_its_own_settings_says_why(run, profile):
    profile.write_text("policies: [./gone.yaml]\n")
    status, _, errors = run("set", "water_minutes", "5")
    assert (status, "there is no file" in errors) == (2, True)


def test_a_first_setting_of_the_breaks_turns_them_on(run):
    assert run("set", "work_minutes", "50")[0] == 0
    made = Evaluator.load(paths.default_profile())
    assert (made.clock, made.params["touch_grass"]["work_minutes"]) == ("person", 50)
