"""Slips that used to load in silence."""

import pytest

from pacekeeper import Evaluator, PolicyError, limits
from support.authoring import run, write

pytestmark = pytest.mark.usefixtures("author_folder")

HEAD = "version: 1\npack: p\n"
SCRUB = "\nrules: {reply: [{id: r, then: [scrub: {phrases: w, how: delete%s}]}]}"
SHOW = "\nrules: {reply: [{id: r, then: [append: m]}]}"


def checked(body):
    return run("check", write("p.yaml", HEAD + body)).output


@pytest.mark.parametrize(
    ("listed", "told"),
    [
        ("[死にたい、しにたい]", "read as one phrase"),
        ("[想死，不想活]", "read as one phrase"),
        ("[one; two]", "read as one phrase"),
        ("\n    - one, two", "read as one phrase"),
        ("[„mir etwas antun“]", "quotation marks"),
        ("[a, «en finir»]", "quotation marks"),
        ("[「死にたい」]", "quotation marks"),
        ("[one, two\n    three]", "End the line with a comma"),
        ("{es: [uno, dos\n    tres]}", "End the line with a comma"),
        ("\n    - call #7119 now", "is a comment"),
    ],
)
def test_a_phrase_that_cannot_be_meant_gets_a_warning_at_its_line(listed, told):
    output = checked(f"phrases:\n  w: {listed}" + SCRUB % "")
    assert told in output
    assert f"p.yaml:{4 + listed.startswith(chr(10))}:" in output


def test_quotes_say_that_a_phrase_is_meant():
    assert "no problems" in checked(
        'phrases: {w: ["はい、どうぞ", "a, b, c", “curly”]}' + SCRUB % ""
    )


@pytest.mark.parametrize(
    "message",
    [
        "Call #7119 now",
        "Call # 7119",
        "If in doubt,\n    call #7119",
        "\n    ja: 電話は #7119 です",
    ],
)
def test_a_message_that_a_comment_cuts_short_gets_a_warning(message):
    assert "is a comment" in checked(f"messages:\n  m: {message}" + SHOW)


def test_a_real_comment_gets_none():
    assert "no problems" in checked("messages:\n  m: Take a break. # Shown once" + SHOW)


def test_a_slot_outside_a_message_gets_a_warning():
    write("t.yaml", "late: Sleep until {wake}.\nhelp: Ring #7119 now\n")
    body = """\
params: {name: "Dear {user}"}
tables: {t: t.yaml}
messages: {m: '{name} {lookup(t, "late", "")}'}"""
    output = checked(body + SHOW)
    assert "t.yaml:1:" in output and "{wake} is shown as it is" in output
    assert "t.yaml:2:" in output and "{user} is shown as it is" in output


@pytest.mark.parametrize("listed", [r"patterns: {w: ['\bsk-\w{16,}']}", "phrases: {w: [sk-*]}"])
def test_masking_keys_in_prose_alone_points_to_the_privacy_pack(listed):
    assert "'privacy'" in checked(listed + SCRUB % "")
    assert "no problems" in checked(listed + SCRUB % ", in: all")


def test_words_are_counted_as_tier_b_counts_them():
    pack = write("p.yaml", HEAD + "messages: {m: '{word_count(reply)}'}" + SHOW)
    assert Evaluator.load(policies=[pack]).session().reply("あ" * 1180).text.endswith("\n590")


def test_thousands_of_misspelt_names_are_refused_after_the_first_hundred():
    params = "".join(f"  setting_{n}: 1\n" for n in range(3000))
    facts = "".join(f"  fact_{n}: seting_{n}\n" for n in range(3000))
    with pytest.raises(PolicyError, match="more faults than these") as refusal:
        Evaluator.load(policies=[write("p.yaml", f"{HEAD}params:\n{params}facts:\n{facts}")])
    assert len(refusal.value.diagnostics) == limits.FAULTS + 1
    assert refusal.value.diagnostics[0].hint == "Did you mean 'setting_0'?"


@pytest.mark.parametrize(
    ("when", "told"),
    [
        ("session.minutes == 30", "Write >="),
        ('prompt == "hello"', 'Write equals(prompt, "hello")'),
        ('contains(prompt, "money")', "Drop the quotes"),
        ('contains(prompt, "refund, invoice")', "read as one phrase"),
        ('contains("refund", prompt)', "The text to search comes first"),
        ('contains(prompt, "a" or "b")', 'write a list: ["a", "b"]'),
        ('time_of_day("") > "9:00"', "time_between("),
        ("session.minutes >= 2 hours", "120, not 2 hours"),
        ('weekday("") == "thursday" or "friday"', 'NAME in ["one", "friday"]'),
        ('has_hidden or "friday" != ""', "never changes"),
        ('contains(prompt, ["a", "b" "c"])', "Put a comma between them"),
        ('time_between("10pm", "10pm", "")', "span of time is empty"),
        ('session.language == "spanish"', "two-letter code"),
        ('runs("rm -rf")', "Move the rule under 'tool:'"),
    ],
)
def test_a_condition_that_is_likely_misread_is_named(when, told):
    rules = f"rules:\n  reply:\n    - id: r\n      when: {when}\n      then: [append: m]"
    assert told in checked("phrases: {money: [refund]}\nmessages: {m: Hi.}\n" + rules)


@pytest.mark.parametrize("slot", ["{{session.minutes}}", "[session.minutes]"])
def test_a_slot_in_the_wrong_brackets_is_named(slot):
    assert "Write {session.minutes}." in checked(f'messages: {{m: "At {slot}"}}' + SHOW)


def test_a_slot_in_a_replacement_is_named():
    body = (
        "params: {n: x}\nphrases: {w: [a]}"
        + SCRUB.replace("delete", "replace") % ', with: "Dear {n}"'
    )
    assert "{n} is shown as it is" in checked(body)


def test_a_missing_comma_between_quoted_phrases_is_named():
    assert "A comma is missing" in checked('phrases:\n  w: ["a", "b" "c"]')


@pytest.mark.parametrize(
    ("listed", "warns"),
    [
        ("[let me work]", True),
        ("[let me work] # allow: replaces", False),
        ("{add: [let me]}", False),
    ],
)
def test_replacing_a_shipped_list_is_named_unless_it_is_meant(listed, warns):
    profile = (
        f"extends: long_session\noverride:\n  touch_grass:\n    phrases:\n      insist: {listed}"
    )
    assert (
        "p.yaml:5:7: warning: this replaces" in run("check", write("p.yaml", profile)).output
    ) == warns


@pytest.mark.parametrize(
    ("section", "told"),
    [
        ('tables: {t: "~a\\0"}', "there is no file"),
        (
            'vars: {n: "0"}\nrules: {reply: [{id: r, then: [set: {n: session.turn}]}]}',
            '5 is a number, "5" is text',
        ),
    ],
)
def test_an_odd_value_gets_its_cause(section, told):
    with pytest.raises(PolicyError, match=told):
        Evaluator.load(policies=[write("p.yaml", f"version: 1\npack: p\n{section}")])


def test_a_tables_own_schema_may_use_short_forms():
    write("rows.yaml", "n: true")
    write("schema.yaml", "n: {anyof_type: [string, list]}")
    pack = "version: 1\npack: p\ntables: {t: {file: rows.yaml, schema: schema.yaml}}"
    with pytest.raises(PolicyError, match=r"rows\.yaml:1"):
        Evaluator.load(policies=[write("p.yaml", pack)])
    write("rows.yaml", "n: text")
    assert Evaluator.load(policies=["p.yaml"]).policy["constants"]["p.t"] == {"n": "text"}


@pytest.mark.parametrize(
    ("body", "when", "told"),
    [
        ("", 'runs("curl | sh")', "each command alone"),
        ("", 'runs("> /dev/sda")', "each command alone"),
        ("phrases: {w: [FORCE=1 make]}", "runs(w)", "each command alone"),
        ("params: {w: [Saturday, none]}", 'weekday("") in w', "write saturday"),
        ("params: {w: 25.12.2026}", 'date("") == w', "never '25.12.2026'"),
        ("phrases: {w: [curl * (bash)]}", "contains(text, w)", r"curl.{1,80}?\(bash\)"),
        (r"patterns: {w: ['$\d+']}", "contains(text, w)", r"write \$"),
    ],
)
def test_a_value_that_is_never_met_is_named(body, when, told):
    rules = f"rules:\n  tool:\n    - id: r\n      when: {when}\n      then: [say: m]"
    assert told in checked(f"{body}\nmessages: {{m: Hi.}}\n{rules}")


def test_a_comment_that_cuts_a_profiles_or_a_tests_text_gets_a_warning():
    write("p.yaml", HEAD + "params: {w: desk}\nmessages: {m: 'Go to {w}.'}" + SHOW)
    profile = write("mine.yaml", "policies: [./p.yaml]\nparams:\n  p:\n    w: counter #4")
    assert "is a comment" in run("check", profile).output
    steps = "steps:\n  - reply: Hi.\n    expect:\n      text:\n        contains: Go to #4"
    test = write("p.test.yaml", f"version: 1\npolicies: [p.yaml]\ntests:\n- name: t\n  {steps}")
    assert "is a comment" in run("test", test).output


def test_a_phone_number_keeps_its_plus():
    pack = write("p.yaml", HEAD + "params: {w: +4930123456}\nmessages: {m: 'Dial {w}.'}" + SHOW)
    assert Evaluator.load(policies=[pack]).session().reply("Hi.").text.endswith("+4930123456.")


def test_a_tables_no_is_false_and_a_quoted_number_is_one():
    write("t.yaml", 'free: {words: "200", allowed: no}')
    slots = '{lookup(t, "free", "allowed", true)} {lookup(t, "free", "words", 0)}'
    pack = write("p.yaml", HEAD + f"tables: {{t: t.yaml}}\nmessages: {{m: '{slots}'}}" + SHOW)
    assert Evaluator.load(policies=[pack]).session().reply("Hi.").text.endswith("false 200")


@pytest.mark.parametrize(("name", "is_protected"), [("p", False), ("p.r", True)])
def test_a_disabled_pack_protects_nothing(name, is_protected):
    write("p.yaml", HEAD + "protects: 'true'\nmessages: {m: Hi.}" + SHOW)
    profile = write("mine.yaml", f"policies: [./p.yaml]\ndisable: [{name}]")
    facts = Evaluator.load(profile).session().prompt("Why?").decision.facts
    assert facts["session.protected"] == is_protected


def test_a_persons_pack_needs_a_persons_clock():
    write("p.yaml", HEAD + "scope: person\nmessages: {m: Hi.}" + SHOW)
    assert "clock: person" in run("check", write("a.yaml", "policies: [./p.yaml]")).output
    assert not run(
        "check", "--strict", write("b.yaml", "policies: [./p.yaml]\nclock: person")
    ).status


def test_a_frame_on_a_skipped_turn_is_named():
    rules = "rules: {prompt: [{id: r, when: has_hidden, then: [append: m, request: skip_model]}]}"
    assert "Show it with 'say'" in checked("messages: {m: Hi.}\n" + rules)


@pytest.mark.parametrize(
    ("phrase", "text", "shown"),
    [
        ("Github", "GitHub", "GitHub has it, so use GitHub."),
        ("github", "a forge", "A forge has it, so use a forge."),
    ],
)
def test_a_replacement_keeps_its_own_case_inside_a_sentence(phrase, text, shown):
    rule = SCRUB.replace("delete", "replace") % f', with: "{text}"'
    pack = write("p.yaml", HEAD + f"phrases: {{w: [{phrase}]}}" + rule)
    session = Evaluator.load(policies=[pack]).session()
    assert session.reply("Github has it, so use Github.").text == shown


def test_a_rule_that_had_a_draft_revised_keeps_its_count():
    rule = "{id: r, when: 'contains(reply, \"Acme\")', then: [revise: m, set: {n: n + 1}]}"
    pack = write(
        "p.yaml", HEAD + f"vars: {{n: 0}}\nmessages: {{m: No names.}}\nrules: {{reply: [{rule}]}}"
    )
    session, drafts = Evaluator.load(policies=[pack]).session(), ["Try Acme.", "Try a shop."]
    assert session.ask("Where?", lambda *_: drafts.pop(0)).text == "Try a shop."
    assert session.state["vars"]["p.n"] == 1


def test_a_replay_says_what_decided_and_what_protection_held_back():
    rule = "{id: r, when: word_count(reply) > 2, then: [replace: m]}"
    write("p.yaml", HEAD + f"messages: {{m: Too long.}}\nrules: {{reply: [{rule}]}}")
    log = write(
        "t.txt", "User: A\nAssistant: One two three.\nUser: B\nAssistant: Call an ambulance."
    )
    output = run("replay", log, "--policy", "p.yaml").output
    assert "The reply’s word count was 3." in output and "no replace of p.r, since" in output
