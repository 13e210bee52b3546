import pytest

from pacekeeper import Evaluator
from support.acting import act
from support.drafting import FILLING

EVALUATOR = Evaluator.load()
CASES = "**Windows**\n\n{filling}\n\n**Linux**\n\nSound cannot be recorded there."


@pytest.mark.parametrize(
    ("prompt", "opening", "why"),
    [
        ("My friend says gravel helps. How much?", "Gravel drains a pot.", "someone's words"),
        ("Is it true that glass flows?", "Guides love this one.", "someone's words"),
        ("Summarise it.", "## What the letter says\n\nThe fee is due.", "someone's words"),
        ("Der Vermieter behauptet das.", "Die Miete ist nicht zu hoch.", "someone's words"),
        ("Is there tax?", "That depends on how the house was used.", "depends on the case"),
        ("Can it record? I'm on Linux.", "Recording is built in.", "depends on the case"),
    ],
)
def test_a_draft_whose_point_may_be_anywhere_stays_whole(prompt, opening, why):
    draft = f"{opening}\n\n{CASES.format(filling=FILLING)}"
    work = act("chunk", draft, prompt)
    assert work.text == draft and why in work.step["whole"]
    session = EVALUATOR.session()
    session.prompt(prompt, channel="sms")
    outcome = session.reply(draft)
    assert "recorded there" in outcome.messages[-1] and not outcome.hidden


@pytest.mark.parametrize(
    ("prompt", "opening", "filling"),
    [
        ("My friend says gravel helps.", "No, it does not.", FILLING),
        ("Can it record? I'm on Windows.", "Recording is built in.", FILLING),
        ("Compare it on Linux and elsewhere.", "Recording is built in.", FILLING),
        ("Which is best?", "That depends on your needs.", FILLING),
        ("Is there tax?", "That depends on the house.", f"{FILLING}\n\n" * 3),
    ],
)
def test_a_verdict_at_the_top_the_first_case_and_a_survey_are_cut(prompt, opening, filling):
    work = act("chunk", f"{opening}\n\n{CASES.format(filling=filling)}", prompt)
    assert "<details>" in work.text


def test_a_model_may_still_shorten_it():
    draft = f"Gravel drains a pot.\n\n{FILLING}\n\nGravel does not help."
    work = act("chunk", draft, "Is it true?", lambda _: "- A pot does not need gravel.")
    assert work.step["writer"] == "used"
