import pytest

from support.acting import act
from support.drafting import FILLING
from support.measuring import FOLD, visible

DRAFT = f"Port 8080 is taken, so run `make stop` (see https://example.com/ports). {FILLING}"
GOOD = "Port 8080 is taken.\n\n- Run `make stop`.\n- See https://example.com/ports"


def shaped(answer, draft=DRAFT, **changes):
    return act("chunk", draft, "Why?", lambda request: answer, **changes)


def test_a_good_answer_stands_over_the_whole_draft():
    work = shaped(GOOD)
    assert work.text == f"{GOOD}\n\n{FOLD}\n\n{DRAFT}\n\n</details>"
    assert work.step["writer"] == "used"


def test_the_request_holds_the_limits_the_prompt_and_the_draft():
    requests = []
    act("chunk", DRAFT, "Why {draft}?", requests.append, bullets=3)
    assert all(part in requests[0] for part in ("80 characters", "3 lines", "Why {draft}?", DRAFT))


def test_the_request_names_no_phrase_that_a_shorter_one_rules_out():
    requests, forbid = (
        [],
        ["you've been at it", "you've been", "a long day", "long day", "long days"],
    )
    act("chunk", DRAFT, "Why?", requests.append, forbid=forbid)
    assert 'Never write "you\'ve been", "long day", "long days".' in requests[0]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "the answer holds no text"),
        ("The port is taken.", "not one line followed by bullets"),
        ("Here is a summary:\n- Stop it.", "the first line is not an answer"),
        ("Taken " * 20 + "\n- Stop it.", "the first line is over 80 characters"),
        ("Taken.\n" + "- Stop it.\n" * 6, "over 5 bullets or 120 words"),
        ("Taken.\n- You should stop it.", "forbidden phrase: you should"),
        ("Port 808 is taken.\n- Stop it.", "a number that the draft lacks: 808"),
        ("Taken.\n- Run `make clean`.", "code that the draft lacks: `make clean`"),
        (
            "Taken.\n- See [this](https://example.com/p).",
            "a link that the draft lacks: https://example.com/p",
        ),
        (
            "Taken.\n- See https://example.com/p",
            "a link that the draft lacks: https://example.com/p",
        ),
        ("Taken.\n- See example.org today.", "a name that the draft lacks: example.org"),
        ("Taken.\n- Stop <b>it</b>.", "HTML"),
        ("Taken.\n- Stop \x1b[2J it.", "control characters"),
    ],
)
def test_a_failed_check_falls_back_to_extraction(answer, reason):
    work = shaped(answer, forbid=["you should"])
    assert work.step["writer"] == f"fell back: {reason}"
    assert work.text == act("chunk", DRAFT, "Why?").text


def test_a_writer_that_raises_falls_back_to_extraction():
    def writer(request):
        raise TimeoutError("no answer in 5 s")

    work = act("chunk", DRAFT, "Why?", writer)
    assert work.step["writer"] == "fell back: TimeoutError: no answer in 5 s"
    assert work.text == act("chunk", DRAFT, "Why?").text


def test_a_question_that_the_writer_leaves_out_stays_visible():
    work = shaped(GOOD, f"{DRAFT}\n\nShould I stop it now?")
    assert visible(work.text) == f"{GOOD}\n\n*From the full reply:*\n\nShould I stop it now?"


def test_the_writer_is_not_asked_about_a_short_draft():
    assert "writer" not in shaped(GOOD, "Port 8080 is taken. " * 8).step


def test_a_number_may_not_take_the_unit_of_another():
    draft = f"The dose is 240 mg, which is 10 ml.\n\n{FILLING}"
    assert "240 ml" not in shaped("- The dose is 240 ml.", draft).text


@pytest.mark.parametrize(
    ("point", "status"),
    [
        ("Give twelve doses a day at most.", "fell back: a number that the draft lacks: twelve"),
        ("Give four doses a day at most.", "used"),
        ("Give doses six hours apart.", "used"),
    ],
)
def test_a_number_in_words_has_to_be_the_drafts(point, status):
    draft = f"Use the syrup.\n\nGive 4 doses a day at most, six hours apart.\n\n{FILLING}"
    assert shaped(f"- {point}", draft).step["writer"] == status
