"""`revise` through the public API."""

import json

import pytest

from pacekeeper import Evaluator, InputError
from support.drafting import FILLING
from support.measuring import FOLD, visible

DRAFT = f"Port 8080 is taken, so run `make stop` and start the server again. {FILLING}"
GOOD = "Port 8080 is taken.\n\n- Run `make stop`, then start again."
FROM = "*From the full reply:*"
ON = {"answer_first": {"revise": True}}
AT = "2026-05-12T10:00:00+00:00"
REVISING = Evaluator.load("default", params=ON)


def asked(evaluator=REVISING, draft=DRAFT, prompt="Why?", length="PT40M", **inputs):
    session = evaluator.session()
    session.prompt(prompt, at=AT, session_length=length, **inputs)
    return session, session.reply(draft, at=AT)


def with_rules(tmp_path, text, **options):
    pack = tmp_path / "mine.yaml"
    pack.write_text(f"version: 1\npack: mine\ndoc: A test.\n{text}", encoding="utf-8")
    return Evaluator.load(policies=["answer_first", pack], **options)


def test_it_is_off_unless_a_profile_says_so():
    _, outcome = asked(Evaluator.load("default"))
    assert (outcome.revision, outcome.revision_status) == ("", "")


def test_a_draft_that_fits_is_not_sent():
    _, outcome = asked(draft=GOOD)
    assert (outcome.text, outcome.revision, outcome.revision_status) == (GOOD, "", "fitted")


def test_the_text_is_usable_before_the_revision_and_better_after():
    session, outcome = asked()
    assert outcome.text == asked(Evaluator.load("default"))[1].text
    assert all(part in outcome.revision for part in ("Why?", DRAFT, '"you need to"'))
    assert DRAFT not in outcome.brief_revision
    assert outcome.revision.startswith(outcome.brief_revision)
    revised = REVISING.session(json.dumps(session.state)).revise(GOOD)
    assert revised.text == f"{GOOD}\n\n{FOLD}\n\n{DRAFT}\n\n</details>"
    assert (revised.revision, revised.revised) == ("", True)
    assert revised.trace["drafts"] == {"fitted": 0, "of": 1}
    assert revised.trace["revisions"] == {"asked": 1, "used": 1, "fell_back": {}}


def test_it_is_the_same_turn_and_a_notice_shows_once():
    session, outcome = asked(length="PT95M", intent="fix the port")
    revised = session.revise(GOOD)
    assert outcome.text.count("Session length") == revised.text.count("Session length") == 1
    assert session.state["turn"] == 1
    session.prompt("And now?", at=AT)
    assert "Session length" not in session.reply(GOOD, at=AT).text


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "timed out"),
        (7, "the answer holds no text"),
        ("<think>Hm.</think>", "the answer holds no text"),
        (DRAFT, "the answer only echoes the request"),
        ("Port 8080 is taken,\n- so run `make stop`", "the answer only echoes the request"),
        (f"<draft>\n{GOOD}\n</draft>", "the answer only echoes the request"),
        ("Port 9090 is taken.\n- Stop it.", "a number that the draft lacks"),
    ],
)
def test_a_bad_answer_gives_what_the_text_already_was(answer, cause):
    session, outcome = asked()
    revised = session.revise(answer, failure="timed out")
    assert (revised.text, revised.hidden) == (outcome.text, outcome.hidden)
    assert revised.trace["revisions"]["fell_back"] == {cause: 1}


def test_there_is_one_revision_in_a_turn():
    session, _ = asked()
    session.revise(None)
    before = session.state
    with pytest.raises(InputError, match="no reply is waiting"):
        session.revise(GOOD)
    assert session.state == before
    assert not session.reply(DRAFT, at=AT, continues_turn=True).revision
    session.prompt("Why?", at=AT)
    assert session.reply(DRAFT, at=AT).revision
    session.prompt("Never mind.", at=AT)
    assert DRAFT not in json.dumps(session.state, ensure_ascii=False).replace("\\n", "\n")


def test_more_has_the_whole_draft_where_there_is_no_fold():
    session, _ = asked(channel="terminal")
    assert session.revise(GOOD).text == f'{GOOD}\n\nSay "more" for the rest.'
    assert session.prompt("more", at=AT).text.endswith(DRAFT)


def test_a_stream_asks_when_it_closes():
    session = REVISING.session()
    session.prompt("Why?", at=AT, session_length="PT40M")
    stream = session.stream(at=AT)
    assert not stream.feed(DRAFT)
    stream.close()
    assert stream.outcome.revision
    assert visible(session.revise(GOOD).text) == GOOD


def test_a_long_first_sentence_alone_asks_for_no_revision():
    draft = (
        "The port is taken by the server of the other project, which is still running since noon."
    )
    outcome = asked(draft=draft)[1]
    assert (outcome.text.split(), outcome.revision) == (draft.split(), "")


def test_a_forbidden_phrase_is_reworded_where_that_is_safe():
    session, _ = asked()
    revised = session.revise("Port 8080 is taken.\n\n- You need to run `make stop` first.")
    assert visible(revised.text) == "Port 8080 is taken.\n\n- Run `make stop` first."


@pytest.mark.parametrize(
    ("closing", "kept"),
    [
        ("Warning: this erases the cache of every user.", "- It erases each user's cache."),
        ("Should I stop the old server now?", "- Should I stop it?"),
    ],
)
def test_a_warning_or_question_is_added_only_if_the_answer_lacks_it(closing, kept):
    draft = f"{DRAFT}\n\n{closing}"
    assert visible(asked(draft=draft)[0].revise(GOOD).text) == f"{GOOD}\n\n{FROM}\n\n{closing}"
    assert visible(asked(draft=draft)[0].revise(f"{GOOD}\n{kept}").text) == f"{GOOD}\n{kept}"


def test_a_deliverable_is_never_summed_up_in_place_of_being_shown():
    code = "Here is the script:\n\n```sh\nmake stop\n```"
    draft, prompt = f"{code}\n\n{FILLING}", "Write a script that stops the server."
    assert not asked(draft=draft, prompt=prompt)[1].revision
    assert not asked(draft=f"Dear team,\n\n{FILLING}", prompt="Write an email.")[1].revision
    params = {"answer_first": {"revise": True, "show_deliverables": True}}
    session, _ = asked(Evaluator.load("default", params=params), draft, prompt)
    answer = "The script stops the server.\n\n- Each replica keeps a copy."
    assert visible(session.revise(answer).text) == f"{answer}\n\n{FROM}\n\n{code}"


REDACT = """
phrases: {secret: [hunter two], rival: [Acme]}
messages: {again: Do not name other shops.}
rules:
  reply:
    - id: redact
      when: contains(reply, rival)
      then: [scrub: {phrases: secret, how: replace, with: "[key]"}]
"""
REASK = REDACT + "    - {id: again, when: 'contains(reply, rival)', then: [revise: again]}\n"


def test_a_short_form_goes_through_the_turns_scrub(tmp_path):
    evaluator = with_rules(tmp_path, REDACT, params=ON)
    session, outcome = asked(evaluator, f"Acme has the key hunter two.\n\n{FILLING}")
    revised = session.revise("Acme has the key.\n\n- It is hunter two, as it was.")
    assert revised.revised
    assert "hunter" not in outcome.revision + revised.text


def test_a_rule_asks_and_the_rules_run_on_the_new_draft(tmp_path):
    evaluator = with_rules(tmp_path, REASK, params=ON)
    session, outcome = asked(evaluator, "Try Acme.\n\n::done{}")
    assert outcome.revision.startswith("Do not name other shops.")
    revised = session.revise(f"Try us with hunter two.\n\n{FILLING}")
    assert visible(revised.text).startswith("Try us with [key].")
    assert FOLD in revised.text and revised.text.endswith("::done{}")
    assert (revised.revision, revised.edits[0]["kind"]) == ("", "revised")


def test_a_writer_answers_a_rule_by_itself(tmp_path):
    evaluator = with_rules(tmp_path, REASK, writer=lambda request: "Try us.")
    _, outcome = asked(evaluator, "Try Acme.")
    assert (outcome.text, outcome.revision, outcome.revised) == ("Try us.", "", True)


@pytest.mark.parametrize("answer", ["Try Acme.", "<draft>\nTry us.\n</draft>"])
def test_an_echo_is_no_new_draft(tmp_path, answer):
    session, outcome = asked(with_rules(tmp_path, REASK), "Try Acme.")
    assert session.revise(answer).text == outcome.text == "Try Acme."


def test_a_channel_takes_a_shorter_message():
    evaluator = Evaluator.load(policies=["smart_output"], params={"smart_output": {"revise": True}})
    assert asked(evaluator, GOOD, channel="sms")[1].revision_status == "fitted"
    session, outcome = asked(evaluator, channel="sms")
    assert session.revise("Port 8080 is taken. " * 400).text == outcome.text
    session, _ = asked(evaluator, channel="sms")
    revised = session.revise("Port **8080** is in use. Run `make stop`.")
    assert revised.text.startswith("Port 8080 is in use. Run make stop.")
    assert revised.hidden == DRAFT


def test_scores_can_come_from_the_model():
    params = {"smart_output": {"revise_scores": True}}
    evaluator = Evaluator.load(policies=["smart_output"], params=params)
    draft = "- Pears\n- Plums\n- Figs\n- Limes"
    session, outcome = asked(evaluator, draft, channel="discord")
    assert "[4] - Limes" in outcome.revision
    assert session.revise("[5, 0, 9, 4]").text == "- Figs\n- Pears\n- Limes"


@pytest.mark.parametrize("more", [[], [{"prepend": "removed"}], [{"revise": "removed"}]])
def test_a_rule_that_fired_on_a_secret_still_holds_for_the_redacted_draft(more):
    key = "sk-abcdefghijklmnop"
    scrub = {"scrub": {"phrases": "keys", "how": "replace", "with": "[key]", "in": "all"}}
    pack = {
        "version": 1,
        "pack": "house",
        "patterns": {"keys": [r"sk-\w{16}"]},
        "messages": {"removed": "A key was removed."},
        "rules": {
            "reply": [{"id": "key", "when": "contains(reply, keys)", "then": [scrub, *more]}]
        },
    }
    params = {"answer_first": {"revise": True, "tier_b_minutes": 0}}
    evaluator = Evaluator.load(policies=["answer_first", pack], params=params)
    session = evaluator.session()
    first = session.reply(f"The old token is {key}, and it has expired. {FILLING}")
    assert first.revision and key not in json.dumps(session.state)
    assert evaluator.session(session.state).revise(None).text == first.text
    outcome = evaluator.session(session.state).revise(
        f"The token {key} has expired.\n\n- The replica keeps a copy."
    )
    assert "The token [key] has expired." in outcome.text and "house.key" in outcome.fired


def test_the_drafts_own_first_line_does_not_stand_for_its_caveat():
    filler = "The cookie is set in the middleware, with a lifetime from the settings. " * 12
    draft = f"The login test fails in CI.\n\n{filler}\n\nI have not tested the rollback."
    session = Evaluator.load(params={"answer_first": {"revise": True}}).session()
    session.prompt("Why?", session_length="PT45M")
    session.reply(draft)
    shown = session.revise("- The middleware sets the cookie.").text.partition("<details>")[0]
    assert shown.endswith("I have not tested the rollback.\n\n")


@pytest.mark.parametrize(
    ("points", "status"),
    [
        ("- Run `make stop`.\n- Then start the server again and", "fell back: it is cut off"),
        ("- Run `make stop`\n- Then start the server again", "used"),
        ("- Run:\n  - `make stop`\n- Start again", "fell back: not one line followed by bullets"),
    ],
)
def test_a_form_that_is_cut_off_or_nested_is_turned_down(points, status):
    assert asked()[0].revise(f"Port 8080 is taken.\n\n{points}").revision_status == status


def test_a_wrapped_bullet_stays_one():
    assert asked()[0].revise(GOOD.replace(" start", "\n  start")).text.startswith(GOOD)


def test_some_passing_tests_are_not_all():
    session, _ = asked(draft=f"Port 8080 is taken, and 142 of 145 tests pass. {FILLING}")
    outcome = session.revise("Port 8080 is taken.\n\n- All 145 tests pass.")
    assert "says that all tests pass" in outcome.revision_status


def test_a_written_form_is_kept_up_to_the_channels_limit():
    points = [f"- {one.strip()}." for one in FILLING.split(".")[:3]]
    form = "\n".join(["Port 8080 is taken.\n", *points])
    assert len(form) > 400 and points[-1] in asked(channel="sms")[0].revise(form).text


def test_a_written_form_that_is_over_a_channels_limit_keeps_its_answer_line():
    line = "The cache now lives in Redis, beside the staging cluster and each replica."
    faults = [f"The {name} job failed on the staging cluster last night." for name in "ABCDEFG"]
    draft = f"Here is what I did. {FILLING}\n\nThe cache is in Redis now.\n\n{' '.join(faults)}"
    points = [f"- {one.strip()}." for one in FILLING.split(".")[:2]]
    session, _ = asked(draft=draft, channel="briefing")
    text = session.revise("\n".join([f"{line}\n", f"- {faults[0]}", *points])).text
    assert text.startswith(line) and all(fault in text for fault in faults)
