"""Secrets: masked in a prompt, redacted in a reply, and kept nowhere."""

import json
import random

import pytest

from pacekeeper.hosts.decisions import DecisionLog
from support import LONG_DRAFT, at, load

KEY = "sk-proj-Ab3dEf6hIj9kLm2nOp5q"
KEYS = r"""
patterns:
  keys: ['\bsk-[\w-]{16,}', '\b4\d{15}\b', '"pin": ?(?P<target>\d+)']
  pem: ['(?s)-----BEGIN.*?(-----END KEY-----|\z)']
  lines: ['-----BEGIN(?s:.*?)END KEY-----']
"""
REDACT = 'scrub: {phrases: keys, how: replace, with: "[key]", in: all}'
MASKING = f"""{KEYS}
vars: {{asked: ""}}
facts: {{words: prompt}}
messages: {{echo: "They said: {{words}}"}}
rules:
  prompt:
    - id: mask
      when: contains(prompt, keys)
      then: [{{{REDACT}}}, instruct: echo, append: echo, set: {{asked: words}}]
"""


def redacting(folder, action=REDACT, *others, **options):
    body = f"{KEYS}rules:\n  reply:\n    - id: redact\n      then:\n        - {action}\n"
    return load(folder, body, *others, **options)


def test_a_masked_prompt_is_kept_nowhere(tmp_path):
    session = load(tmp_path, MASKING).session()
    outcome = session.prompt(f"Why does `{KEY}` fail?")
    assert outcome.prompt == "Why does `[key]` fail?"
    assert outcome.instructions == ["They said: Why does `[key]` fail?"]
    assert outcome.text == ""
    DecisionLog(tmp_path / "log", text=True).write(outcome)
    assert KEY not in json.dumps(session.state) + (tmp_path / "log").read_text()


def test_history_stays_masked_after_other_turns_a_long_gap_and_a_reload(tmp_path):
    evaluator = load(tmp_path, MASKING)
    session = evaluator.session()
    assert session.masked(KEY) == KEY
    session.prompt(f"Use {KEY}.", at=at(0))
    session = evaluator.session(json.dumps(session.state))
    assert session.prompt("Go on.", at=at(600)).prompt == "Go on."
    assert evaluator.session(session.state).masked(f"Use {KEY}.") == "Use [key]."


def test_a_mask_keeps_the_inputs_that_it_fired_with(tmp_path):
    rule = "{id: mask, then: [scrub: {phrases: names, how: replace, with: '\"[name]\"'}]}"
    evaluator = load(tmp_path, f"inputs: {{names: []}}\nrules: {{prompt: [{rule}]}}")
    session = evaluator.session()
    assert session.prompt("Ask Acme.", names=["acme"]).prompt == "Ask [name]."
    session.prompt("And then?")
    assert evaluator.session(json.dumps(session.state)).masked("Ask Acme.") == "Ask [name]."


def test_the_writer_sees_no_masked_text(tmp_path):
    requests = []
    body = MASKING + "  reply: [{id: short, then: [chunk]}]"
    session = load(tmp_path, body, writer=requests.append).session()
    session.prompt(f"Why does {KEY} fail?")
    session.reply(f"{LONG_DRAFT}\nThe key {KEY} is fine.")
    assert requests
    assert KEY not in "".join(requests)


@pytest.mark.parametrize(
    "action", ["withhold: {kinds: [code]}", "chunk"], ids=["hidden", "in the fold"]
)
def test_a_redaction_covers_what_is_put_aside(tmp_path, action):
    session = redacting(tmp_path, f"{REDACT}\n        - {action}").session()
    outcome = session.reply(f"{LONG_DRAFT}\n```sh\nexport KEY={KEY}\n```\n")
    DecisionLog(tmp_path / "log", text=True).write(outcome)
    kept = outcome.text + outcome.hidden + json.dumps(session.state)
    assert "[key]" in kept
    assert KEY not in kept + (tmp_path / "log").read_text()


@pytest.mark.parametrize("wrap", ["{}", "See:\n\n```json\n{}\n```\n", "<tool_call>{}</tool_call>"])
@pytest.mark.parametrize("text", ['a "key"\\', ""])
def test_json_stays_valid(tmp_path, wrap, text):
    data = {"a": f"line\n{KEY}", "card": 4111111111111111, "pin": 1234, "n": 5, "é": "ü"}
    clean = data | {"a": f"line\n{text}", "card": text, "pin": text}
    action = f"scrub: {{phrases: keys, how: replace, with: '{text}', in: all}}"
    outcome = redacting(tmp_path, action).session().reply(wrap.format(json.dumps(data)))
    assert outcome.text == wrap.format(json.dumps(clean))


PLACES = [
    "Use {} here.",
    "Run `curl -H {}` now. It works.",
    'It said "{}" and stopped.',
    "```sh\nexport KEY={}\n```",
    "    {}",
    "> {}",
    "- One\n- **{}**\n  - Two",
    "| a | b |\n|---|---|\n| {} | 2 |",
    "[the page](https://example.com/?key={})",
    '{{"key": "{}"}}',
    "# {}",
    "<secret>{}</secret>",
    "$$\n{}\n$$",
    "{}",
    "Nothing here. Go on:",
]
PEM = "-----BEGIN KEY-----\nMIIEvQ\n\nIBADANBg\n-----END KEY-----"


@pytest.mark.parametrize("how", ['replace, with: "[key]"', "delete"])
@pytest.mark.parametrize(("name", "secret"), [("keys", KEY), ("pem", PEM)], ids=["key", "pem"])
def test_no_cut_of_a_stream_leaks_a_secret(tmp_path, name, secret, how):
    evaluator = redacting(tmp_path, f"scrub: {{phrases: {name}, how: {how}, in: all}}")
    chance = random.Random(13)
    for place in PLACES:
        draft = "\n\n".join([*chance.sample(PLACES, 1), place, "Done."]).format(*[secret] * 2)
        draft = chance.choice(["", "", f"<think>It is {secret}.</think>\n"]) + draft
        whole = evaluator.session().reply(draft).text
        assert not any(part in whole for part in ("sk-", "Op5q", "MIIE", "IBAD")), draft
        # One character at a time makes every cut.
        for size in (1, chance.randint(2, 30)):
            stream = evaluator.session().stream()
            pieces = [stream.feed(draft[at : at + size]) for at in range(0, len(draft), size)]
            assert "".join(pieces) + stream.close() == whole, draft


def test_code_that_streams_by_the_line_leaks_no_secret_of_several(tmp_path):
    evaluator = redacting(tmp_path, "scrub: {phrases: lines, how: delete, in: code}")
    draft, stream = f"See.\n\n```\n{PEM}\n```\n\nDone.", evaluator.session().stream()
    assert "".join(map(stream.feed, draft)) + stream.close() == "See.\n\n```\n\n```\n\nDone."


def test_a_redacted_stream_flows_by_the_paragraph(tmp_path):
    stream = redacting(tmp_path).session().stream()
    assert stream.feed(f"Use {KEY} here.\n\nThen use {KEY[:12]}") == "Use [key] here."


@pytest.mark.parametrize("stand_in", ["", "replace: echo, "])
def test_a_revision_neither_sends_nor_stores_a_secret(tmp_path, stand_in):
    then = f"[{stand_in}{{{REDACT}}}, revise: echo]"
    rule = f"{{id: again, when: 'contains(reply, \"maybe\")', then: {then}}}"
    evaluator = load(tmp_path, f"{MASKING}  reply: [{rule}]")
    session = evaluator.session()
    session.prompt(f"Why does {KEY} fail?")
    outcome = session.reply(f"Maybe {KEY} has expired.")
    assert "Maybe [key] has expired." in outcome.revision
    assert KEY not in outcome.revision + outcome.brief_revision + json.dumps(session.state)
    assert "[key] expired." in evaluator.session(session.state).revise(f"{KEY} expired.").text


NUMBERS = f"""{KEYS}
vars: {{last: 0, first: 0}}
facts: {{amount: largest_in(text)}}
messages: {{echo: "They ask for {{amount}}."}}
machine:
  initial: new
  transitions:
    - {{id: meet, from: [new], to: known, when: amount > 0, then: [set: {{first: amount}}]}}
rules:
  prompt:
    - {{id: mask, when: amount > 100, then: [{{{REDACT}}}, instruct: echo, set: {{last: amount}}]}}
  reply: [{{id: redact, when: amount > 100, then: [{{{REDACT}}}, set: {{last: amount}}]}}]
"""


def test_a_masked_number_reaches_no_var_message_or_log(tmp_path):
    session = load(tmp_path, NUMBERS).session()
    asked = session.prompt('Refund 20 dollars. "pin": 987654')
    answered = session.reply('I sent 30 dollars. "pin": 876543')
    assert asked.instructions == ["They ask for 20."]
    kept = json.dumps([session.state, asked.trace, answered.trace])
    assert "987654" not in kept and "876543" not in kept


@pytest.mark.parametrize("style", "|>")
def test_a_pattern_written_as_a_block_does_not_end_in_a_line_break(tmp_path, style):
    body = f"patterns:\n  keys:\n    - {style}\n      INT-\\d+\n"
    session = load(tmp_path, f"{body}rules: {{reply: [{{id: a, then: [{REDACT}]}}]}}").session()
    assert session.reply("See INT-1 and INT-2\nnow.").text == "See [key] and [key]\nnow."


def test_a_stand_in_gives_no_number_and_a_redacted_one_is_not_quoted(tmp_path):
    body = f"""{KEYS}
messages: {{echo: "Largest: {{largest_in(reply)}}"}}
rules: {{reply: [{{id: a, then: [{{{REDACT.replace("[key]", "[99]")}}}, append: echo]}}]}}
"""
    text = load(tmp_path, body).session().reply('Take 20. "pin": 876543').text
    assert text.endswith("Largest: 20")
