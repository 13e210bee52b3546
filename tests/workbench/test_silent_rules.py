"""What loads and then does nothing is named by `check`, and `explain` says who changed what."""

import pytest

from pacekeeper import Evaluator
from pacekeeper.workbench import checking
from support.authoring import run, write

pytestmark = pytest.mark.usefixtures("author_folder")


def found(text):
    write("me.yaml", text)
    return [(d.code, d.line) for d in checking.check(["me.yaml"]).diagnostics]


def rule(when="true", then="[]", phrase="fine"):
    head = f"version: 1\npack: p\nphrases:\n  words:  # allow: unused\n    - '{phrase}'\n"
    return f"{head}rules:\n  reply:\n    - id: r\n      when: {when}\n      then: {then}\n"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (rule(then="[request: skip_modle]"), [("unknown-request", 10)]),
        (rule(then="[request: page_me]  # allow: unknown-request"), []),
        (rule(then="[request: notify]"), []),
        (rule(then="[scrub: {phrases: words}]", phrase="**"), [("never-matches", 5)]),
        (rule("contains(reply, words)", phrase="not just * but"), [("never-matches", 5)]),
        (rule('contains(reply, "**")'), [("never-matches", 9)]),
        (rule("includes(reply, words)", phrase="**"), []),
        (rule("contains(reply, words)", phrase="*focus*"), []),
        (rule("contains(reply, words)", phrase="2*3"), []),
    ],
)
def test_words_that_do_nothing_are_warnings_that_stop_no_load(text, wanted):
    assert found(text) == wanted
    assert Evaluator.load(policies=["me.yaml"]).warnings == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("attention-saver: {enabled: true}", "unused"),
        ("attention-saver: {enabled: false}", None),
        ("params: {states: {state: debugging}}", "unused"),
        ("guardrails: {rumination_threshold: 3}", "unused"),
        ("disable: [jester]", "unused"),
        ("disable: [touch_grass]", None),
        ("disable: [touch_grass.start, touch_grass.guard]", None),
        ("disable: [touch_grass.delay]", None),
        ("override: {touch_grass: {enabled: false}}", None),
        ("override: {touch_grass: {rules: {guard: {then: [append: countdown]}}}}", None),
        ("override: {touch_grass: {rules: {guard: {when: told and not told}}}}", "never-fires"),
        ("override: {touch_grass: {facts: {due: worked > 9 and worked < 5}}}", "never-fires"),
        ("override: {touch_grass: {phrases: {insist: {add: ['**']}}}}", "never-matches"),
        ("override: {touch_grass: {rules: {guard: {then: [request: x]}}}}", "unknown-request"),
    ],
)
def test_a_finding_about_a_profile_is_at_its_line(line, code):
    assert set(found(f"extends: long_session\n{line}\n")) == ({(code, 2)} if code else set())


def test_a_near_profile_has_its_unknown_keys_named():
    assert found("packs: [jester]\nsettings: {}\nmine: 1") == [("unread-key", n) for n in (1, 2, 3)]
    write("me.yaml", "colour: red")
    assert "'colour'" in str(*checking.check(["me.yaml"]).diagnostics)


def test_another_tools_extends_is_passed_over():
    write("tsconfig.json", '{"extends": "./base.json", "compilerOptions": {}}')
    write("me.yaml", "extends: long_session")
    report = checking.check(["."])
    assert (report.passed_over, report.diagnostics) == (["tsconfig.json"], [])


def test_explain_says_where_each_part_came_from():
    write("base.yaml", "extends: long_session\noverride: {touch_grass: {facts: {worked: 70}}}")
    write("me.yaml", "extends: base.yaml\ndisable: [touch_grass.check_in]")
    explain = ("explain", "--profile", "me.yaml", "--rule")
    assert "worked = 70  (base.yaml:2: 70)" in run(*explain, "start")[1]
    assert "it is disabled at me.yaml:2" in run(*explain, "check_in")[1]


@pytest.mark.parametrize(
    ("when", "code"),
    [
        ('session.tool == "Edit|Write"', "misread"),
        ('session.tool in ["Read", "mcp__github__*"]', "misread"),
        ('session.tool == "Bash" and contains(text, "rm -rf")', "misread"),
        ('argument("force") == "True"', "misread"),
        ('runs("--no-verify")', "never-matches"),
        ('runs("npm publish:*")', "never-matches"),
    ],
)
def test_a_guard_that_can_never_deny_is_named(when, code):
    guard = f"{{id: r, when: '{when}', then: [request: deny_tool]}}"
    assert found(f"version: 1\npack: p\nrules:\n  tool: [{guard}]\n") == [(code, 4)]


@pytest.mark.parametrize(
    ("pattern", "action", "code"),
    [
        (r"\d{9}", "scrub: {phrases: words, how: replace, in: all}", "no-effect"),
        (r"(\d+) USD", "scrub: {phrases: words, how: replace, with: '$1 dollars'}", "no-effect"),
        (r"\w+@corp\.com", "scrub: {phrases: words, how: delete}", "no-effect"),
        ("a", 'fit: {channel: "Slack"}', "bad-value"),
    ],
)
def test_an_action_that_cannot_do_what_it_says_is_named(pattern, action, code):
    text = rule(then=f"[{action}]", phrase=pattern).replace("phrases:\n", "patterns:\n")
    assert found(text) == [(code, 10)]


def test_a_span_to_24_00_can_be_the_whole_day():
    write("me.yaml", rule('time_between("00:00", "24:00", "")'))
    session = Evaluator.load(policies=["me.yaml"]).session()
    assert "p.r" in session.reply("Hi.", at="2026-05-12T10:00:00Z").fired
