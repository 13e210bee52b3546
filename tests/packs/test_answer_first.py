import pytest

from pacekeeper import Evaluator, InputError
from support import LONG_DRAFT, shipped, turn, work_until

INTENT = 'draft the "RFC" reply, you should know'


@pytest.fixture
def session():
    return shipped("answer_first").session()


def tuned(**params):
    return Evaluator.load(policies=["answer_first"], params={"answer_first": params}).session()


def reply(session, minutes, prompt="why?", draft=LONG_DRAFT, **inputs):
    return turn(session, 0, prompt, draft, session_length=f"PT{minutes}M", **inputs)


def tier(outcome):
    names = {name.removeprefix("answer_first.") for name in outcome.fired}
    (found,) = names & {"tier_a", "tier_b", "tier_c", "critique"}
    return found.removeprefix("tier_")


@pytest.mark.parametrize("minutes", [12, 75, 102])
def test_whole_outputs(session, minutes, snapshot):
    before = session.prompt("Why is the page in English?", session_length=f"PT{minutes}M")
    assert before.instructions == snapshot
    assert session.reply(LONG_DRAFT, intent=INTENT).text == snapshot


def test_tiers_and_the_line_once_for_each_multiple(session):
    tiers = [
        tier(reply(session, m, intent=INTENT)) for m in (29, 30, 89, 90, 91, 179, 180, 400, 401)
    ]
    assert "".join(tiers) == "abbcbbccb"


def test_a_threshold_under_thirty():
    session = tuned(break_minutes=20)
    assert [tier(reply(session, m, intent=INTENT)) for m in (19, 20, 21)] == ["a", "c", "b"]


@pytest.mark.parametrize(
    ("minutes", "given", "action"),
    [
        (60, "", "hydrate"),
        (90, "", "stand_and_stretch"),
        (120, "", "walk_outside"),
        (180, "", "end_session"),
        (60, "switch_context", "switch_context"),
    ],
)
def test_the_threshold_line(minutes, given, action):
    outcome = reply(tuned(break_minutes=60), minutes, intent=INTENT, suggested_action=given)
    assert outcome.text.startswith(
        f"Session length: {minutes} minutes. You set the threshold at 60. "
        f'Your stated intent: "{INTENT}". Suggested next action: {action}.\n\n'
    )


def test_the_line_waits_for_an_intent_a_critique_and_json(session):
    assert tier(reply(session, 95)) == "b"
    assert tier(reply(session, 96, "FIGMA review please!", intent=INTENT)) == "critique"
    assert reply(session, 97, draft='{"a": 1}').text == '{"a": 1}'
    assert tier(reply(session, 98)) == "c"


def test_an_intent_of_several_lines_is_refused(session):
    with pytest.raises(InputError, match="'intent' must be a single line"):
        session.prompt("hi", intent="one\ntwo")


def test_a_signal_brings_the_next_line_forward_once(session):
    levels = [
        (10, "gentle"),
        (20, "nudge"),
        (50, "hard"),
        (95, "hard"),
        (100, "none"),
        (180, "none"),
    ]
    tiers = [tier(reply(session, m, intent=INTENT, break_level=level)) for m, level in levels]
    assert "".join(tiers) == "acbbbc"


@pytest.mark.parametrize(("timezone", "first"), [("", 90), ("Pacific/Auckland", 60)])
def test_late_at_night_the_line_comes_early(timezone, first):
    outcomes = work_until(tuned(end_of_day="22:00", timezone=timezone), 130, intent=INTENT)
    assert [10 * index for index, one in enumerate(outcomes) if tier(one) == "c"] == [first]


def test_a_draft_that_follows_the_instructions_is_left_alone_and_counted(session):
    fold = "<details><summary>More detail</summary>\n\n" + LONG_DRAFT + "\n</details>"
    draft = f"The cache key lacks the locale.\n\n- Add it.\n- No purge is needed.\n\n{fold}"
    reply(session, 40)
    outcome = reply(session, 41, draft=draft)
    assert (outcome.text, outcome.trace["drafts"]) == (draft, {"fitted": 1, "of": 2})


def test_conventional_leaves_everything_alone():
    session = Evaluator.load("conventional").session()
    assert session.prompt("Figma review please", intent=INTENT).instructions == []
    assert reply(session, 200).text == LONG_DRAFT


def test_forbidden_phrases_are_flagged_in_tier_a_and_reworded_later(session):
    draft = "The build passes.\n\nWow, long session! You should restart the server."
    early = reply(session, 5, draft=draft)
    assert (early.text, len(early.edits)) == (draft, 2)
    assert reply(session, 40, draft=draft).text == "The build passes.\n\nRestart the server."


def test_a_plain_channel_hides_the_rest_until_more_is_asked_for(session):
    shaped = reply(session, 40, channel="terminal")
    assert "<details>" not in shaped.text
    assert "Nothing else reads that key." in shaped.hidden
    more = session.prompt("More.", channel="terminal")
    assert (more.text, more.requests) == (shaped.hidden, ["skip_model"])
    assert session.prompt("more").requests == []


def test_more_reaches_a_host_that_shows_only_replies(session):
    hidden = reply(session, 40, channel="terminal").hidden
    assert reply(session, 41, "more", "There.", channel="terminal").text == f"{hidden}\n\nThere."


def test_the_verdict_leads_a_critique_that_is_short_already(session):
    verdict, body = (
        "Don't ship yet: it has no error state.",
        "The layout is clear.\n\n- Faint labels",
    )
    shaped = reply(session, 8, "Figma review please", f"{body}\n\n{verdict}").text
    assert shaped == f"{verdict}\n\n{body}"
    assert reply(session, 9, "Figma review please", shaped).text == shaped
    aside = f"{body}\n\nWe ship on Fridays, so there is time."
    assert reply(session, 10, "Figma review please", aside).text == aside


@pytest.mark.parametrize(
    ("prompt", "is_whole"),
    [
        ("Why is the full answer hidden in the quiz page?", False),
        ("Why? Give me the full answer", True),
    ],
)
def test_talk_about_a_full_answer_does_not_ask_for_one(prompt, is_whole):
    session = Evaluator.load().session()
    session.prompt(prompt, session_length="PT1H")
    assert ("answer_first.full_answer" in session.reply("Done.").fired) == is_whole


def test_past_the_end_of_the_day_a_line_says_the_time_once_an_hour():
    params = {
        "answer_first": {"end_of_day": "22:00", "late_line_minutes": 60, "break_minutes": 500}
    }
    session = Evaluator.load(params=params).session()
    times = ("21:50", "22:10", "22:50", "23:15")
    said = [session.reply("Done.", at=f"2026-07-06T{time}Z").text[7:] for time in times]
    assert said == ["", "It is 22:10. Work today: 20 min.", "", "It is 23:15. Work today: 1h25."]


@pytest.mark.parametrize(
    ("prompt", "rule"),
    [
        ("Full answer, please", "full_answer"),
        ("dont shorten it", "full_answer"),
        ("I do not need the full answer", "tier_b"),
        ("Figma review, please", "critique"),
        ("Can you walk through the\nprototype?", "critique"),
    ],
)
def test_a_request_counts_however_it_is_typed(prompt, rule):
    outcome = turn(shipped("answer_first").session(), 0, prompt, session_length="PT45M")
    assert f"answer_first.{rule}" in outcome.fired


def test_a_remark_on_the_time_stays_if_it_was_asked_for():
    session, draft = shipped().session(), "It is saved.\n\nYou've been at this for 3 hours."
    session.prompt("How long have I been working?", session_length="PT45M")
    assert session.reply(draft).text == draft


def test_an_excerpt_shows_no_item_without_the_label_that_trails_an_earlier_one():
    treats = "".join(f"- Treat {n} is fine in small amounts between meals\n" for n in range(14))
    draft = (
        f"Dogs can share some food.\n\n**Safe**\n{treats}**Not safe**\n- Gum\n- Grapes are toxic"
    )
    session = Evaluator.load("default").session()
    session.prompt("What can dogs eat?", session_length="PT45M")
    view, fold, _ = session.reply(draft).text.partition("<details>")
    assert fold and 0 < view.find("Not safe") < view.find("Grapes")
