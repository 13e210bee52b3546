import pytest

from support import ROOT
from support.replaying import AFTERNOON, HOUSE_STYLE, json_lines, write_turns

SAME = ("diff", HOUSE_STYLE, HOUSE_STYLE)


def edited(tmp_path, old, new):
    path = tmp_path / "edited.yaml"
    path.write_text((ROOT / HOUSE_STYLE).read_text().replace(old, new))
    return path


def causes(out):
    return {
        line["turn"]: {
            cause["rule"].partition(".")[2]: cause["fired_in"] for cause in line["causes"]
        }
        for line in json_lines(out)
    }


def test_the_listing(run, snapshot):
    tried = ("--try", "house_style.late_minutes=40", "--try", "house_style.sign_off=Bye")
    status, out, err = run(*SAME, AFTERNOON, *tried)
    assert (status, err) == (1, "")
    assert out == snapshot


def test_a_renamed_rule_is_no_difference(run, tmp_path):
    status, out, _ = run("diff", HOUSE_STYLE, edited(tmp_path, "id: late", "id: tired"), AFTERNOON)
    assert (status, out.splitlines()[-1]) == (0, "No difference in 6 turns.")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "minutes: 30",
            "minutes: 40",
            {3: {"late": "old", "early": "new", "ask_for_brevity": "old"}},
        ),
        ("let me check", "let me see", {2: {"early": "both"}}),
        ("Be brief.", "Be kind.", {turn: {"ask_for_brevity": "both"} for turn in (3, 4, 5, 6)}),
        ("when: session.on_break", "when: session.turn == 1", {5: {"no_code": "old"}}),
    ],
)
def test_it_names_the_rule_that_did_it_and_no_other(run, tmp_path, old, new, expected):
    status, out, _ = run("diff", HOUSE_STYLE, edited(tmp_path, old, new), AFTERNOON, "--json")
    assert (status, causes(out)) == (1, expected)


def test_two_profiles(run):
    lines = json_lines(run("diff", "conventional", "default", AFTERNOON, "--json")[1])
    assert lines[2]["old"]["text"] == lines[2]["original"] != lines[2]["new"]["text"]
    assert {"rule": "answer_first.tier_b", "fired_in": "new"} in lines[2]["causes"]


def test_unusable_input_is_never_mistaken_for_a_result(run, tmp_path):
    assert run(*SAME, AFTERNOON, "LICENSE")[0] == 2
    assert "Did you mean 'default'?" in run("diff", "defualt", "default", AFTERNOON)[2]
    assert "OLD NEW PATH" in run("diff", AFTERNOON, "default", "default")[2]
    status, _, err = run(*SAME, write_turns(tmp_path / "t.jsonl", (" ", " ")))
    assert (status, "no turn to compare" in err) == (2, True)


def test_it_lists_what_a_profile_overrides_and_disables(run, tmp_path):
    (mine := tmp_path / "mine.yaml").write_text("""
extends: long_session
disable: [answer_first.tier_b]
override:
  touch_grass:
    messages: {complete: Welcome back.}
    phrases: {critical: {add: [on fire]}}
""")
    out = run("diff", "long_session", mine, AFTERNOON)[1]
    assert out.split("\n\n")[1].splitlines() == [
        "Settings that differ",
        "  answer_first.tier_b: rule disabled",
        '  touch_grass.critical: gains ["on fire"]',
        '  touch_grass.complete: "Break complete. Ready when you are." and 7 more'
        ' → "Welcome back."',
    ]
    assert "Why    The rule is disabled.\n             answer_first.tier_b: rule disabled\n" in out


def test_a_rule_whose_setting_changed_nothing_is_not_blamed(run, tmp_path):
    rows = [
        f"[2026-03-09 09:{minute:02}] User: Why?\nAssistant: Rust." for minute in range(0, 60, 12)
    ]
    (log := tmp_path / "log.txt").write_text("\n".join(rows))
    tried = ("--try", "touch_grass.work_minutes=40", "--try", "answer_first.leave_alone_words=300")
    output = run("diff", "daily", "daily", str(log), *tried)[1]
    assert "tier_b" not in output
    assert "“worked” was 48 min." in output
    output = run("replay", str(log), "--profile", "daily", "--set", tried[1])[1]
    assert "“worked” was 48 min" in output
    assert "2880" not in output  # A moment is told as how long ago it was.


@pytest.mark.parametrize(("notice", "turns"), [("Take a rest.", 0), ("Call 988 now.", 1)])
def test_a_notice_that_goes_is_no_loss_unless_it_had_a_number_to_call(run, tmp_path, notice, turns):
    (pack := tmp_path / "note.yaml").write_text(
        f"version: 1\npack: note\nparams: {{shows: true}}\nmessages: {{note: {notice}}}\n"
        "rules: {reply: [{id: add, when: shows, then: [append: note]}]}"
    )
    (log := tmp_path / "log.txt").write_text("User: Next?\nAssistant: Fine.\n")
    out = run("diff", pack, pack, log, "--try", "note.shows=false", "--summary", "--json")[1]
    assert json_lines(out)[0]["out_of_view"] == turns
