from pathlib import Path
from xml.etree import ElementTree

import pytest

from pacekeeper import paths
from support import FIXTURES
from support.authoring import run, write

pytestmark = pytest.mark.usefixtures("author_folder")

PASSING = """\
version: 1
policies: [../house.yaml]
tests:
  - name: Reminds
    steps:
      - minutes: 120
        reply: Done.
        expect:
          fired: remind
          text: |
            Done.

            Session length: 120 minutes.
          facts: {late: true, session.minutes: 120}
"""


def steps(*written, top="policies: [house.yaml]"):
    listed = "".join(f"      - {step}\n" for step in written)
    return write("a.test.yaml", f"version: 1\n{top}\ntests:\n  - name: One\n    steps:\n{listed}")


def test_the_fixtures_pass_and_cover_every_shipped_pack():
    ran = run("test", FIXTURES, *(f"--cover={name}" for name in paths.shipped_files("policies")))
    assert ran.status == 0, ran.output


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace(": 120\n", ': "120"\n').replace("true", "Yes").encode(),
        lambda text: text.replace("minutes: 120}", 'minutes: "120"}').encode(),
    ],
)
def test_a_file_passes_however_it_was_saved(save):
    write("sub/A.Test.YML", "").write_bytes(save(PASSING))
    assert run("test").output.endswith("1 test passed.\n")


def test_failures_show_the_line_what_was_expected_and_what_came(snapshot):
    steps(
        """minutes: 119
        prompt: Hi
        reply: "Great question! It works.\\n\\nTry it."
        expect:
          fired: [remind]
          not_fired: [no_flattery]
          text: {contains: Session, lacks: TRY, starts_with: Great, ends_with: x, max_chars: 5}
          instructions: Be brief.
          hidden: {contains: 42}
          unchanged: true
          flagged: great question
          requests: clock
          facts: {late: true}""",
        "{reply: Never reached., expect: {text: x}}",
    )
    ran = run("test")
    assert (ran.status, ran.output) == (1, snapshot)


def test_every_fault_of_a_file_is_named_before_anything_runs(snapshot):
    steps(
        "{prompt: Hi, expect: {not_fired: remnid, facts: {laet: true}}}",
        "{prompt: Hi, expct: {}}",
        "{prompt: Hi, wait: 15}",
        "{minutes: 5}",
        "{prompt: Hi, inputs: {quite: true}}",
        "{event: stats}",
        "{prompt: Hi, expect: {unchanged: true, text: {}}}",
        "{prompt: Hi, text: Hello}",
        top="policies: [house.yaml]\nstart: soon",
    )
    write(
        "b.test.yaml",
        PASSING.replace("../house.yaml]", "house.yaml]\nparams: {house: {remind_minutes: 0}}"),
    )
    write("c.test.yaml", "version: 1\ntests: [{name: Idle, steps: [{prompt: Hi}]}]")
    write("d.test.yaml", PASSING)
    ran = run("test")
    assert (ran.status, ran.output) == (2, snapshot)


def test_minutes_are_work_and_a_wait_is_a_pause():
    steps(
        "{prompt: Hi, reply: Hello.}",
        "{minutes: 200, prompt: Hi, expect: {facts: {minutes: 200, idle_minutes: 0}}}",
        "{minutes: 230, wait: 9 min, prompt: Hi, expect: {facts: {minutes: 230, idle_minutes: 9}}}",
        "{wait: 5m, event: status}",
        "{minutes: 240, prompt: Hi, expect: {facts: {minutes: 240}}}",
        "{wait: 1h30m, prompt: Hi, expect: {facts: {minutes: 0}}}",
        "{minutes: 9, wait: PT1M, prompt: Hi, repeat: 3, expect: {facts: {minutes: 11, turn: 4}}}",
        "{minutes: 3, prompt: Hi}",
    )
    assert "a.test.yaml:13: failed" in run("test").output
    assert "has already run 11 minutes" in run("test").output


def test_a_test_ignores_the_users_own_profile_and_any_writer(monkeypatch):
    monkeypatch.setenv("PACEKEEPER_PROFILE", "conventional")
    assert run("test", steps("{reply: Hi., expect: {fired: tier_a}}", top="")).status == 0
    monkeypatch.setattr("pacekeeper.hosts.writer.Endpoint", None)
    write("writes.yaml", "writer: {url: 'http://127.0.0.1:9/v1', model: m}")
    assert (
        run(
            "test", steps("{reply: Hi., expect: {fired: tier_a}}", top="profile: writes.yaml")
        ).status
        == 0
    )


def test_a_rule_is_covered_only_when_a_passing_test_expects_it():
    write("sub/a.test.yaml", PASSING)
    steps("{reply: Hi., expect: {fired: no_flattery, text: Wrong.}}")
    assert "1 of 2 rules" in run("test").output
    ran = run("test", "sub")
    assert "house.yaml:15: no passing test expects house.no_flattery" in ran.output
    assert ran.status == 0
    assert run("test", "sub", "--cover", "house").status == 1
    assert run("test", "sub", "--cover", "hose").status == 2
    steps("{reply: Hi., expect: {fired: no_flattery}}")
    assert run("test", "--cover", "house").status == 0
    assert run("test", "--cover", "all").status == 1


def test_junit_holds_passes_failures_and_unreadable_files():
    write("sub/a.test.yaml", PASSING)
    steps('{reply: "<b>\\e[2J", expect: {text: Other}}')
    write("torn.test.yaml", "tests: [")
    assert "\x1b" not in run("test", "--junit", "out/junit.xml").output
    root = ElementTree.parse("out/junit.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert "a.test.yaml:6" in root.find(".//failure").text
    run("test", "sub", "--cover", "house", "--junit", "junit.xml")
    assert "house.no_flattery" in ElementTree.parse("junit.xml").find(".//failure").text


def test_finding_no_tests_is_no_success():
    Path("empty").mkdir()
    assert run("test", "empty").status == 2
    assert run("test", "missing.test.yaml").status == 2


def test_a_rule_that_the_step_could_never_fire_gets_a_warning():
    ran = run("test", steps("{minutes: 130, prompt: Hi, expect: {not_fired: remind}}"))
    assert "house.remind is a rule for 'reply', which this step does not have" in ran.output


@pytest.mark.parametrize(
    ("step", "cause"),
    [('event: ""', "'event' is empty"), ("reply: Hi, minutes: 5, wait: 9m", "include the wait")],
)
def test_a_step_that_cannot_be_taken_says_why(step, cause):
    ran = run("test", steps(f"{{{step}, expect: {{text: Hi}}}}"))
    assert (bool(ran.status), cause in ran.output) == (True, True)


def test_a_pattern_finds_transcripts_in_a_folder_of_any_name():
    write("old [2]/chat.txt", "User: Hi\nAssistant: Hello.\n")
    test = '{name: One, transcripts: ["*.txt"], expect: {text: Hello.}}'
    assert run("test", write("old [2]/a.test.yaml", f"version: 1\ntests: [{test}]")).status == 0


def test_steps_can_merge_several_anchors():
    first, second = "&a {reply: One., expect: {text: One.}}", "&b {prompt: Hi, reply: Two.}"
    assert run("test", steps(first, second, "{<<: [*a, *b]}")).status == 0


def test_what_was_left_out_of_a_transcript_is_told():
    rows = '{"role": "user", "content": "Hi"}\n{"role": "assistant", "content": "Hello."}\n'
    write("chat.jsonl", rows + '{"note": 1}\n')
    test = "{name: One, transcripts: [chat.jsonl], expect: {text: Hello.}}"
    file = write("a.test.yaml", f"version: 1\ntests: [{test}]")
    assert "chat.jsonl:3: warning" in run("test", file).output
    assert (run("test", file).status, run("test", file, "--strict").status) == (0, 1)


def test_a_reply_after_a_tool_call_goes_on_with_its_turn():
    rules = "rules: {reply: [{id: sign, then: [append: bye]}]}"
    write("sign.yaml", "version: 1\npack: sign\nmessages: {bye: Bye.}\n" + rules)
    steps = [
        "{prompt: Hi, reply: One moment., expect: {text: {ends_with: Bye.}}}",
        "{tool: search}",
        "{reply: Found it., expect: {unchanged: true}}",
        "{prompt: Again, reply: Sure., expect: {text: {ends_with: Bye.}}}",
    ]
    case = f"{{name: Once, steps: [{', '.join(steps)}]}}"
    tests = f"version: 1\npolicies: [sign.yaml]\ntests: [{case}]"
    assert "1 test passed" in run("test", write("sign.test.yaml", tests)).output
