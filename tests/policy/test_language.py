"""What policies mean, seen from the public API."""

import pytest

from pacekeeper import Evaluator, InputError, PolicyError
from support import LONG_DRAFT, at, load, turn, work_until

HOUSE_STYLE = """\
params:
  remind_minutes: {default: 120, min: 1}
inputs: {quiet: false}
vars: {reminded: false}
phrases:
  flattery: ["you're absolutely right", "great question"]
facts:
  late: session.minutes >= remind_minutes and not quiet
messages:
  reminder: "Session length: {session.minutes} minutes."
rules:
  reply:
    - id: no_flattery
      then:
        - scrub: {phrases: flattery, how: drop_sentence}
    - id: remind
      when: late and not reminded
      then:
        - append: reminder
        - set: {reminded: true}
"""


def test_a_whole_pack(tmp_path):
    session = load(tmp_path, HOUSE_STYLE).session()
    work_until(session, 110)
    draft = "Great question! The port is 8080."
    assert turn(session, 120, draft=draft, quiet=True).text == "The port is 8080."
    late = turn(session, 121, draft=draft)
    assert late.text == "The port is 8080.\n\nSession length: 121 minutes."
    assert late.fired == ["p.no_flattery", "p.remind"]
    assert turn(session, 122).fired == ["p.no_flattery"]


@pytest.mark.parametrize(
    ("slot", "shown"),
    [
        ("7 / 2", "3.5"),
        ("7 // 2 + 7 % 4 * -n", "-3"),
        ("1 / (n - 2)", "0"),
        ("1000000000000 * 1000000000000", "1000000000000000"),
        ("1 / 3", "0.33"),
        ("ceil(1.2) + floor(1.8) + round(2.5) + abs(-1)", "7"),
        ("min(3, n, 9) + max(1, n)", "4"),
        ("1 < n <= 2 and not n in [3, 4]", "true"),
        ("'few' if n < 3 else 'many'", "few"),
        ("contains(prompt, words)", "true"),
        ("contains(prompt, 'yes')", "false"),
        ("includes(prompt, 'yes')", "true"),
        ("opens_with('**Right.** So', 'right') and not opens_with('Not right', 'right')", "true"),
        ("equals('Yes.', ['yes'])", "true"),
        ("words", '"don\'t stop", "no", "404", "22:00"'),
        ("length(words) + word_count(prompt) + line_count(prompt)", "10"),
        ("is_json('[1]') and not is_json('[link](x)')", "true"),
        ("time_between('22:00', '09:30', '')", "true"),
        ("time_between('22:00', '09:30', 'Asia/Tokyo')", "false"),
        ("5 <= random_between(5, 6) < 6", "true"),
        ("lookup(sizes, 'sms', 'limit', 0) + lookup(sizes, 'fax', 'limit', 1)", "161"),
        ("lookup(sizes, 'sms', 'no text there')", "no text there"),
        ("has(sizes, 'sms')", "true"),
    ],
)
def test_expressions(tmp_path, slot, shown):
    (tmp_path / "sizes.json").write_text('{"sms": {"limit": 160}}  // by channel')
    body = f"""\
params: {{n: 2}}
tables: {{sizes: sizes.json}}
phrases: {{words: [don't stop, no, 404, 22:00]}}
messages:
  m: "{{{slot}}}"
rules: {{prompt: [{{id: r, then: [say: m]}}]}}
"""
    prompt = "my eyes: **DON’T**\nstop"
    assert load(tmp_path, body).session().prompt(prompt, at=at(0)).text == shown


def test_a_users_text_is_never_read_as_a_template(tmp_path):
    body = 'messages: {m: "{{{session.intent}}}"}\nrules: {prompt: [{id: r, then: [say: m]}]}'
    outcome = load(tmp_path, body).session().prompt("", intent="{now} %s \\1")
    assert outcome.text == "{{now} %s \\1}"


def test_only_the_first_match_of_a_group_fires_and_the_trace_says_who_won(tmp_path):
    body = """\
rules:
  prompt:
    - first:
        - {id: a, when: session.turn > 1, then: []}
        - {id: b, then: []}
        - {id: c, then: []}
    - {id: d, then: []}
"""
    outcome = load(tmp_path, body).session().prompt("")
    assert outcome.fired == ["p.b", "p.d"]
    rules = {rule["id"]: rule for rule in outcome.trace["rules"]}
    assert rules["p.c"]["lost_to"] == "p.b"
    assert rules["p.a"]["tests"] == [
        {"text": "session.turn > 1", "holds": False, "values": {"session.turn": 1}}
    ]


def test_a_machine_takes_one_step_for_each_event_and_queues_nothing(tmp_path):
    body = """\
facts: {asking: state == "asking"}
machine:
  initial: idle
  transitions:
    - {id: ask, from: [idle], to: asking, when: prompt == "ask"}
    - {id: agree, from: asking, to: done, when: prompt != "wait"}
rules: {prompt: [{id: waiting, when: asking and transition != "ask", then: []}]}
"""
    session = load(tmp_path, body).session()
    fired = [session.prompt(text).fired for text in ("yes", "ask", "wait", "yes")]
    assert fired == [[], ["p.ask"], ["p.waiting"], ["p.agree"]]


def test_a_frame_fired_on_a_prompt_waits_for_a_reply(tmp_path):
    body = """\
messages: {m: Note.}
rules: {prompt: [{id: r, when: session.turn == 1, then: [prepend: m]}]}
"""
    session = load(tmp_path, body).session()
    assert session.prompt("interrupted").text == ""
    assert [turn(session, minute).text for minute in (0, 1)] == ["Note.\n\nFine.", "Fine."]


FRAMED = "messages: {m: End.}\nrules: {reply: [{id: r, then: [append: m]}]}"


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        ("Run:\n\n````sh\nls\n", "Run:\n\n````sh\nls\n````\n\nEnd."),
        ('Done.\n\n::git-commit{cwd="."}\n', 'Done.\n\nEnd.\n\n::git-commit{cwd="."}\n'),
        ("", "End."),
    ],
)
def test_a_closing_frame_lands_outside_code_and_before_directives(tmp_path, draft, text):
    assert load(tmp_path, FRAMED).session().reply(draft).text == text


def test_a_turn_of_many_messages_shows_each_frame_once(tmp_path):
    session = load(tmp_path, FRAMED).session()
    session.prompt("go")
    texts = [session.reply(text, continues_turn=True).text for text in ("One.", "Two.")]
    assert texts == ["One.\n\nEnd.", "Two."]
    assert turn(session, 0).text == "Fine.\n\nEnd."


def test_a_frame_that_cannot_fit_waits_and_its_set_with_it(tmp_path):
    body = f"""\
vars: {{told: false}}
messages: {{m: {"A long notice. " * 25}}}
rules: {{reply: [{{id: r, when: not told, then: [prepend: m, set: {{told: true}}]}}]}}
"""
    session = load(tmp_path, body, "smart_output").session()
    tight = turn(session, 0, channel="linkedin_comment")
    assert tight.text == "Fine."
    assert {"rule": "p.r", "action": "set", "waits": True} in tight.trace["actions"]
    assert turn(session, 1).text.startswith("A long notice.")
    assert turn(session, 2).text == "Fine."


def test_the_trace_records_an_action_that_lost(tmp_path):
    evaluator = load(tmp_path, "rules: {reply: [{id: r, then: [chunk]}]}", "answer_first")
    outcome = turn(evaluator.session(), 0, draft=LONG_DRAFT)
    lost = {"rule": "answer_first.tier_a", "action": "lead", "lost_to": "chunk of p.r"}
    assert lost in outcome.trace["actions"]


def test_an_event_of_ones_own(tmp_path):
    body = (
        "events: [deploy]\nrules: {deploy: [{id: r, when: text == 'prod', then: [request: ask]}]}"
    )
    evaluator = load(tmp_path, body)
    assert evaluator.warnings == []
    assert evaluator.session().event("deploy", "prod").requests == ["ask"]
    with pytest.raises(InputError, match="Did you mean 'deploy'"):
        evaluator.session().event("deplyo")


def test_a_table_is_checked_against_its_own_schema(tmp_path):
    (tmp_path / "t.yaml").write_text("limit: true\n")
    (tmp_path / "s.yaml").write_text("limit: {type: integer}\n")
    body = "tables: {t: {file: t.yaml, schema: s.yaml}}"
    with pytest.raises(PolicyError, match=r"t.yaml:1:8: 'limit' must be a whole number, not true"):
        load(tmp_path, body)
    (tmp_path / "s.yaml").write_text("limit: {regex: '(a+)+$'}\n")
    with pytest.raises(PolicyError, match="the rule 'regex' is not allowed"):
        load(tmp_path, body)


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_pack_saved_on_windows(tmp_path, codec):
    text = 'version: "1"\npack: p\n' + HOUSE_STYLE.replace("120", '"1"').replace("drop_s", "Drop_S")
    (tmp_path / "p.yaml").write_bytes(text.replace("\n", "\r\n").encode(codec))
    session = Evaluator.load(policies=[tmp_path / "p.yaml"]).session()
    assert work_until(session, 10)[1].text == "Fine.\n\nSession length: 10 minutes."


def test_a_pack_pasted_from_a_word_processor(tmp_path):
    body = HOUSE_STYLE.replace('"great question"', "“great question”").replace("  ", "\xa0 ")
    session = load(tmp_path, body.replace("late and", "late\xa0and")).session()
    assert session.reply("Great question! It is 8080.").text == "It is 8080."


def test_a_message_cut_short_by_a_comment_gets_a_warning(tmp_path):
    (warning,) = load(tmp_path, "messages:\n  a: Reminder #1 is due\n  b: Hi # a note").warnings
    assert (warning.line, warning.column, warning.code) == (4, 15, "comment")


@pytest.mark.parametrize("item", ["great question\n      - as an AI", "great (question|point)"])
def test_a_phrase_that_would_never_match_gets_a_warning(tmp_path, item):
    (warning,) = load(tmp_path, f"phrases:\n  bad:\n    - {item}\n    - a - b").warnings
    assert warning.line == 5


def test_a_quoted_word_is_that_word_even_if_it_is_a_built_in_name(tmp_path):
    rule = '{id: r, then: [scrub: {phrases: [incident], how: replace, with: "event"}]}'
    session = load(tmp_path, f"rules: {{reply: [{rule}]}}").session()
    assert session.reply("We logged the incident.").text == "We logged the event."


def test_a_pack_can_keep_what_it_withholds_from_a_prompt_of_more(tmp_path):
    body = "rules: {reply: [{id: r, then: [withhold: {kinds: [code], more: false}]}]}"
    session = load(tmp_path, body).session()
    assert "x = 1" in session.reply("Think of a loop.\n\n```\nx = 1\n```").hidden
    assert session.prompt("more").text == ""


def test_the_trace_names_the_set_that_won(tmp_path):
    rules = "{id: a, then: [set: {n: 1}]}, {id: b, then: [set: {n: 10}]}"
    outcome = load(tmp_path, f"vars: {{n: 0}}\nrules: {{prompt: [{rules}]}}").session().prompt("")
    assert [step.get("lost_to") for step in outcome.trace["actions"]] == ["set of p.b", None]


@pytest.mark.parametrize(("cost", "shown"), [(0.00412, "0.0041"), (2.5, "2.5"), (1e-12, "0")])
def test_a_small_number_keeps_its_first_digits(tmp_path, cost, shown):
    body = (
        "inputs: {cost: 0}\nmessages: {m: '{cost}'}\nrules: {reply: [{id: r, then: [append: m]}]}"
    )
    assert load(tmp_path, body).session().reply("", cost=cost).text == shown


@pytest.mark.parametrize(
    ("prompt", "matches"), [("👍", True), ("+1!", True), ("-1", False), ("c", False), ("", False)]
)
def test_equals_goes_by_the_signs_that_a_phrase_has(tmp_path, prompt, matches):
    rule = "{id: r, when: 'equals(prompt, ok)', then: []}"
    body = f"phrases: {{ok: [👍, '+1', c++]}}\nrules: {{prompt: [{rule}]}}"
    assert bool(load(tmp_path, body).session().prompt(prompt).fired) == matches


@pytest.mark.parametrize(
    ("rule", "meant"), [("type: numbr", "number"), ("requird: true", "required")]
)
def test_a_slip_in_a_tables_schema_has_its_line(tmp_path, rule, meant):
    (tmp_path / "t.yaml").write_text("size: 1")
    (tmp_path / "s.yaml").write_text(f"size:\n  min: 0\n  {rule}")
    with pytest.raises(PolicyError, match=f"(?s)s.yaml:3:.*Did you mean '{meant}'"):
        load(tmp_path, "tables: {t: {file: t.yaml, schema: s.yaml}}")


def alias_bomb():
    lines = ["phrases:", "  a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    lines += [f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(lines)


def rule(when):
    return f"inputs: {{n: 0}}\nrules:\n  prompt:\n    - id: r\n      then: []\n      when: {when}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (alias_bomb(), "more than 100,000 values"),
        ("doc: " + "[" * 50, "nested more than 32 levels"),
        ("#" * 1_100_000, "larger than 1,048,576 bytes"),
        (rule("not " * 40 + "true"), "nest at most 24 levels"),
        (rule("(" * 500 + "true" + ")" * 500), "cannot read the expression"),
        (rule(" or ".join(["n > 1"] * 400)), "at most 2,000 characters"),
        (rule(" and ".join(["(n > 1 or n < 0)"] * 30)), "more than 256 ways"),
        (rule(" and ".join(["n > 1"] * 60)), "more than 48 tests"),
        ("facts:\n  f0: 1\n" + "".join(f"  f{n + 1}: f{n} + 1\n" for n in range(500)), "too long"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_limits(tmp_path, body, message):
    with pytest.raises(PolicyError, match=message):
        load(tmp_path, body)
