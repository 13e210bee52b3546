import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper import Evaluator
from pacekeeper.actions.registry import ACTIONS
from pacekeeper.actions.work import Work
from support import LONG_DRAFT
from support.acting import act, arguments
from support.drafting import DRAFTS, FILLING, PROMPTS
from support.measuring import code, prose, words

REASON = "The proxy in front of it only forwards that one port to the container."
LINES = st.sampled_from(["", "", "Use the cache."])


def settled(opening, prompt="", **changes):
    return ACTIONS["lead"].settled(Work("reply", opening, prompt), arguments("lead", changes))


@given(DRAFTS, PROMPTS, LINES, st.data())
def test_what_is_settled_is_never_taken_back(draft, prompt, line, data):
    whole = act("lead", draft, prompt, text=line).text
    for cut in data.draw(st.lists(st.integers(0, len(draft)), min_size=4, max_size=4)):
        assert whole.startswith(settled(draft[:cut], prompt, text=line))


@given(DRAFTS, PROMPTS, LINES)
def test_shaping_twice_equals_shaping_once(draft, prompt, line):
    once = act("lead", draft, prompt, text=line).text
    assert act("lead", once, prompt, text=line).text == once


@given(DRAFTS, PROMPTS)
def test_the_line_fits_and_nothing_is_lost(draft, prompt):
    work = act("lead", draft, prompt)
    assert words(draft) <= words(" ".join([work.text, *(edit["before"] for edit in work.edits)]))
    assert code(work.text) == code(draft)
    assert work.text == draft or work.edits or len(prose(work.text)[0].split("\n")[0]) <= 80


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_marked_conclusion_goes_above_the_unchanged_draft(newline):
    draft = f"Let me look.\n\n{REASON}\n\nIn short, the port is 8080.".replace("\n", newline)
    assert act("lead", draft).text == f"The port is 8080.{newline}{newline}{draft}"


@pytest.mark.parametrize(
    "draft",
    [
        f"The service listens on port 8080. {REASON}",
        f"Let me look at the config.\n\nThe service listens on port 8080. {REASON}",
        "Let me add it up.\n\nThe answer is 381.\n\nWait, I slipped: it is 391.",
        "Many people believe the following. Mixing them cleans better. In fact it makes a gas.",
        f"Let me see.\n\n{FILLING * 5}\n\nIn short, the port is 8080.",
    ],
    ids=["answers", "unmarked", "taken back", "myth", "too late to wait for"],
)
def test_no_other_line_is_added(draft):
    assert act("lead", draft).text == draft


def test_a_line_may_be_all_that_is_left_of_the_draft():
    answer = "Yes, it is the cache. Its key leaves out the locale, so add that to the key."
    assert act("lead", f"Sure! {answer}", "Is it the cache?").text == answer


def test_a_verdict_is_preferred():
    draft = "The spacing on the checkout page is even and calm. Iterate on the error states first."
    assert act("lead", draft, prefer=["iterate"]).text.startswith("Iterate on the error")


@pytest.mark.parametrize(
    "draft",
    [
        "Let me think about that.\n\n1. Open the file.\n2. Save it.",
        "```sh\nmake\n```\n\nThis builds the whole project from its sources.",
        f"Dear Ms Okafor, I am writing about the lease on the flat. {REASON}",
    ],
)
def test_with_no_honest_line_the_draft_is_left_alone(draft):
    work = act("lead", draft)
    assert (work.text, work.step["fitted"]) == (draft, False)


def test_a_stream_flows_once_the_opening_is_whole():
    opening = f"The service listens on port 8080. {REASON}"
    assert settled(opening) == ""
    assert settled("Let me see.\n\nThe proxy") == ""
    assert settled(f"{opening}\n\nAl") == f"{opening}\n\nAl"
    assert settled("```py\nx") == "```py\nx"


@pytest.mark.parametrize(
    ("prompt", "draft"),
    [
        ("", "The client now has two new options:\n\n- retries\n- timeout\n"),
        ("Solve 3x = 6", f"Let me see. We can divide both sides by the same number. {REASON}"),
    ],
)
def test_a_stutter_or_a_first_step_is_no_line(prompt, draft):
    assert act("lead", draft, prompt).text == draft


@pytest.mark.parametrize(
    ("answer", "is_used"),
    [("The cache key leaves out the locale.", True), ("It takes 99 days.", False), (None, False)],
)
def test_tier_a_can_ask_for_the_line_that_a_draft_lacks(answer, is_used):
    session = Evaluator.load(params={"answer_first": {"write_line": True}}).session()
    answers = iter([LONG_DRAFT, answer, "Yes, it is fixed.\n\nThe key has the locale."])
    text = "".join(session.ask_stream("Why?", lambda *_: next(answers)))
    assert text == (f"{answer}\n\n" if is_used else "") + LONG_DRAFT
    assert session.ask("Is it fixed?", lambda *_: next(answers)).revision_status == "fitted"


@pytest.mark.parametrize("action", ["lead", "chunk"])
@pytest.mark.parametrize(
    ("prompt", "stays"),
    [
        ("Will this wipe my data?", True),
        ("In that case, do I need a visa?", True),
        ("Translate: ¡Claro! Tarda un minuto.", True),
        ("How do I wipe it?", False),
        ("Can you refund the shipping too?", True),
        ("Write a reply to Tom", True),
        ("Can you explain it?", False),
    ],
)
def test_an_interjection_stays_where_it_is_the_answer(action, prompt, stays):
    draft = f"Absolutely. It takes about a minute.\n\n{FILLING}"
    assert ("Absolutely." in act(action, draft, prompt).text) == stays


@pytest.mark.parametrize(
    "rest",
    [
        "Many add 3. So the answer is 7. But that is wrong.",
        "In short, you get a refund. That holds only for members.",
        "They wrote back. In short, you get a refund.\n\nThat note is wrong.",
        "If it was bought online, write in. In short, you get a refund.",
        "## In a shop\n\nIn short, you get a refund.\n\n## Online\n\nThere is none.",
        "The sender wants a fee.\n\nIn short, pay today.\n\nI would not, since it is forged.",
        "Under 21 the limit is zero.\n\nOver 21 it is 0.08. In short, one beer is fine.",
        "17 × 3 = 41.\n\nThe answer is 381.\n\nOops, 17 × 3 is 51, which makes it 391.",
    ],
)
@pytest.mark.parametrize("opening", ["Let me check.", "Let me go through it."])
def test_the_conclusion_of_one_part_does_not_lead(opening, rest):
    draft = f"{opening}\n\n{rest}"
    assert act("lead", draft).text == draft


@pytest.mark.parametrize(("prompt", "stays"), [("What is my credit rating?", True), ("Go", False)])
def test_an_interjection_stays_where_it_is_a_rating(prompt, stays):
    assert ("Excellent." in act("lead", "Excellent. It is 810.", prompt).text) == stays


def test_a_yes_stays_when_the_question_is_put_as_a_statement():
    draft = "Of course! Cats cost extra."
    assert act("lead", draft, "I need to know whether dogs are allowed.").text == draft
