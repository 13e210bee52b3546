import json

import pytest

from support import FIXTURES
from support.authoring import run, write

pytestmark = pytest.mark.usefixtures("author_folder")

MACHINE = """\
version: 1
pack: mood
machine:
  initial: calm
  transitions:
    - {id: tire, from: calm, to: "worn out", when: session.minutes >= 60}
    - {id: quit, from: [calm, worn out], to: end, when: 'equals(prompt, "bye")'}
    - {id: rest, from: worn out, to: calm, when: session.idle_minutes > 10}
rules:
  reply:
    - first:
        - {id: short, when: state == "worn out", then: [chunk]}
        - {id: usual, then: []}
    - {id: top, then: [lead]}
"""


def own_part(output):
    """Without the session pack's lines, whose numbers are not this test's business."""
    lines = output.split("\n")
    return "\n".join([lines[0], *lines[lines.index("house  house.yaml") :]])


def transcript(*minutes):
    rows = (
        {"role": role, "content": f"{role} \x1b[2J{n}", "timestamp": f"2026-01-05T09:{n:02}:00Z"}
        for n in minutes
        for role in ("user", "assistant")
    )
    return write("chat.jsonl", "\n".join(map(json.dumps, rows)))


def test_a_made_up_turn(snapshot):
    packs = ["--policy", "house.yaml", "--policy", write("mood.yaml", MACHINE)]
    ran = run("explain", *packs, "--minutes", 130, "--prompt", "Next?", "--input", "quiet=yes")
    assert own_part(ran.output) == snapshot


def test_one_rule_in_full(snapshot):
    options = ["--set", "house.remind_minutes=45", "--minutes", 50, "--rule", "remind"]
    assert run("explain", "--policy", "house.yaml", *options).output == snapshot


def test_the_default_profile_fits_a_screen():
    lines = run("explain", "--minutes", 95, "--intent", "ship").output.splitlines()
    assert len(lines) <= 42
    assert max(map(len, lines)) <= 100


def test_an_idle_pack_is_summed_up_only_in_a_long_list_and_as_shipped():
    def shows_reasons(*options):
        output = run("explain", "--prompt", "Show me everything", *options).output
        pack = output.partition("\nsmart_output  ")[2]
        assert "steer_length" in pack
        return "None fired" not in pack

    write("mine.yaml", "disable: [smart_output.fit_more]")
    assert not shows_reasons()
    assert shows_reasons("--policy", "smart_output")
    assert shows_reasons("--channel", "sms")
    assert shows_reasons("--profile", "mine.yaml")


def test_a_recorded_turn_has_the_state_that_earlier_turns_left():
    options = [transcript(0, 20, 40), "--policy", "house.yaml", "--set", "house.remind_minutes=20"]
    second, last = run("explain", *options, "--turn", 2).output, run("explain", *options).output
    assert second.startswith("Turn 2, at 20 min")
    assert "✓  18 remind" in second
    assert "· 18 remind reminded is true" in " ".join(last.split())
    assert "\x1b" not in last
    traces = json.loads(run("explain", *options, "--json").output)
    assert [trace["event"] for trace in traces] == ["prompt", "reply"]


def test_a_file_of_several_conversations_needs_a_choice():
    chat = {"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yo"}]}
    write("many.jsonl", "\n".join([json.dumps(chat), json.dumps(chat).replace("Hi", "Second")]))
    assert "add --conversation" in run("explain", "many.jsonl", "--turn", 1).output
    assert "“Second”" in run("explain", "many.jsonl", "--conversation", 2).output
    assert run("explain", "many.jsonl", "--conversation", 3).status == 2


def test_another_event_follows_the_turn():
    options = [
        "--policy",
        "touch_grass",
        "--minutes",
        61,
        "--tool",
        "Edit",
        "--rule",
        "pause_tools",
    ]
    assert "touch_grass.pause_tools fired on the tool" in run("explain", *options).output


def test_params_say_where_each_came_from():
    write("mine.yaml", "policies: [answer_first]\npreferences:\n  max_chunk_size: 12")
    options = ["--params", "--profile", "mine.yaml", "--set", "answer_first.lead_chars=60"]
    rows = {
        line.split()[0]: " ".join(line.split()[1:])
        for line in run("explain", *options).output.splitlines()
    }
    assert rows["max_bullets"] == "7 profile, mine.yaml:3, clamped from 12"
    assert rows["lead_chars"] == "60 --set"
    assert rows["tier_b_minutes"].startswith("30 default, line ")
    assert (
        json.loads(run("explain", *options, "--json").output)["answer_first.max_bullets"]["value"]
        == 7
    )


def test_a_machine_as_mermaid(snapshot):
    assert run("explain", "--machine", write("mood.yaml", MACHINE)).output == snapshot
    assert "working --> resting: start" in run("explain", "--machine", "touch_grass").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--turn", 3], "--turn is for a transcript"),
        (["chat.jsonl", "--minutes", 3], "--minutes is for a made-up turn"),
        (["chat.jsonl", "--turn", 9], "there is no turn 9; it has 2 turns"),
        (["chat.jsonl", "--pace", "fast"], "--pace: needs a length"),
        (["--rule", "tierb"], "Did you mean 'tier_b'?"),
        (["--machine", "answer_first"], "has no machine"),
        (["--minutes", "nan"], "--minutes: must be from 0"),
        (["chat.jsonl", "--pace", "0m"], "must be more than zero"),
        (["tier_b"], "write --rule tier_b"),
        (["--machine", "touch_grass", "--json"], "--json does not go with --machine"),
        (["--input", "chanel=sms"], "Did you mean 'channel'?"),
        (["--input", "at=now"], "no pack declares the input 'at'"),
        ([FIXTURES / "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_unusable_input_is_named(arguments, message):
    transcript(0, 20)
    ran = run("explain", *arguments)
    assert message in ran.output
    assert ran.status == 2


@pytest.mark.parametrize(
    ("reply", "said"),
    [("Great question! It is up.", "“Great question!”"), ("It is up.", "found nothing to change")],
)
def test_one_rule_says_what_it_did(reply, said):
    ran = run("explain", "--policy", "house.yaml", "--reply", reply, "--rule", "no_flattery")
    assert said in ran.output.partition("then scrub: ")[2]


def test_minutes_may_have_a_unit():
    assert run("explain", "--minutes", "1h30m").output.startswith("A made-up turn, at 90 min")


def test_a_made_up_turn_keeps_its_minutes_when_the_clocks_go_back():
    moment = ("--at", "2026-11-01 03:00", "--input", "timezone=America/New_York")
    assert "at 150 min" in run("explain", "--minutes", 150, *moment).output
