import pytest

from pacekeeper import InputError
from pacekeeper.actions.work import Work
from support.acting import act

LIST = "Today:\n\n- a\n- b\n  - under b\n- c\n- d\n\nThat is all."


def selected(draft, scores, **args):
    return act("select", draft, scores=scores, **args)


@pytest.mark.parametrize(
    ("scores", "items"),
    [
        ([4, 9, 3.9, 0], "- b\n  - under b\n- a"),
        ([5, 5, 8, 5], "- c\n- a\n- b\n  - under b\n- d"),
        ([1, 0, 3, 2], "- c\n- d\n- a"),
    ],
    ids=["exactly 4 stays", "ties keep their order", "low scores stay if nothing else would"],
)
def test_items_are_filtered_and_ranked(scores, items):
    assert selected(LIST, scores).text == f"Today:\n\n{items}\n\nThat is all."


def test_what_is_dropped_is_hidden():
    assert selected(LIST, [9, 0, 9, 1]).hidden == ["- b\n  - under b\n- d"]


def test_with_three_items_only_zeros_go_and_nothing_moves():
    assert selected("- a\n- b\n- c", [1, 0, 9]).text == "- a\n- c"


@pytest.mark.parametrize(
    "steps",
    [
        "1. The client asks.\n2. The server answers.\n3. It caches.\n4. It closes.",
        "Follow these steps:\n\n- Water\n- Heat\n- Tea\n- Milk",
        "- First, open it.\n- Then edit it.\n- Next, save it.\n- Finally, close it.",
        "## Step 1\n\na\n\n## Step 2\n\nb\n\n## Step 3\n\nc\n\n## Step 4\n\nd",
        "One.\n\nTwo.\n\nThree.\n\nFour.",
    ],
)
def test_steps_and_prose_keep_their_order(steps):
    assert selected(steps, [5, 6, 7, 8]).text == steps


def test_numbered_choices_move_and_are_numbered_again():
    work = selected("Your options:\n\n1. a\n2. b\n3. c\n4. d", [5, 0, 9, 7])
    assert work.text == "Your options:\n\n1. c\n2. d\n3. a"


def test_sections_and_paragraphs_can_be_the_items():
    sections = "## A\n\na\n\n## B\n\nb\n\n## C\n\nc\n\n## D\n\nd"
    assert selected(sections, [5, 0, 9, 1]).text == "## C\n\nc\n\n## A\n\na"
    assert selected("One.\n\nTwo.\n\nThree.\n\nFour.", [5, 0, 9, 1]).text == "One.\n\nThree."


def test_a_title_goes_with_its_last_item():
    draft = "## Mail\n\nNew:\n\n- a\n- b\n\n## Tasks\n\n- c\n- d"
    assert selected(draft, [0, 1, 5, 5]).text == "## Tasks\n\n- c\n- d"


def test_a_reply_is_never_left_empty():
    assert selected("- a\n- b", [0, 0], empty="Nothing.").text == "Nothing."
    assert selected("- a\n- b", [0, 0]).text == "- a\n- b"


def test_scores_that_match_no_reading_are_refused():
    with pytest.raises(InputError, match=r"holds 3.*list items: 4, paragraphs: 1"):
        selected(LIST, [1, 2, 3])


@pytest.mark.parametrize(
    ("answer", "used"),
    [("Scores: [9, 0, 0, 0]", True), ("[9, 0]", False), ("[0,0,0,0]", False), ("Fine!", False)],
)
def test_the_writers_scores_are_checked(answer, used):
    work = Work("reply", LIST)
    work.writer = lambda request: answer
    act("select", work, request="Score these.")
    assert work.text == ("Today:\n\n- a\n\nThat is all." if used else LIST)
    assert (work.step["writer"] == "used") == used


@pytest.mark.parametrize("advice", ["I recommend option 1.", "Go for #3.", "The first is best."])
def test_items_that_the_reply_points_at_keep_their_places(advice):
    draft = f"Your options:\n\n1. a\n2. b\n3. c\n4. d\n\n{advice}"
    assert selected(draft, [5, 6, 4, 9]).text == draft


def test_a_gap_in_a_procedure_is_pointed_out():
    steps = "1. Back up the data.\n2. Stop the host.\n3. Replace the disk.\n4. Start the host."
    assert [frame.text for frame in selected(steps, [3, 6, 9, 9], gap="Cut.").frames] == ["Cut."]
    assert selected(f"From the last week. {LIST}", [3, 6, 9, 9], gap="Cut.").frames == []


@pytest.mark.parametrize(
    ("scores", "order"), [([5, 0, 9, 7], "CDA"), ([0, 5, 6, 7], "DCB"), ([5, 6, 7, 0], "CBA")]
)
@pytest.mark.parametrize("between", ["\n\n---\n\n", "\n\n"])
@pytest.mark.parametrize("ending", ["", "\n\n**In short**"])
def test_a_dropped_section_goes_whatever_stands_beside_it(scores, order, between, ending):
    def sections(names):
        return between.join(f"## {name}\n\nAbout {name}.{ending}" for name in names)

    assert act("select", sections("ABCD"), scores=scores).text == sections(order)


@pytest.mark.parametrize(
    "steps",
    [
        "To change it:\n\n- Switch it off\n- Open the cover\n- Loosen the wires\n- Close it",
        "- Zuerst abschalten\n- Dann öffnen\n- Danach lösen\n- Zuletzt zuschrauben",
    ],
)
def test_bulleted_steps_keep_their_order(steps):
    assert selected(steps, [5, 6, 9, 7]).text == steps


@pytest.mark.parametrize(
    ("draft", "is_told"),
    [
        ("Only if all of these hold:\n\n- a\n- b\n- c\n- d", True),
        ("There are 4 risks:\n\n- a\n- b\n- c\n- d", True),
        ("Results:\n\n1. a\n2. b\n3. c\n4. d", True),
        ("Today:\n\n- a\n- b\n- c\n- d", False),
    ],
)
def test_a_gap_in_a_counted_list_is_pointed_out(draft, is_told):
    assert bool(selected(draft, [5, 2, 9, 7], gap="Part is left out.").frames) == is_told


@pytest.mark.parametrize(
    "draft",
    [
        "- Stop the server\n- Copy the data\n- Delete the folder\n- Start the server",
        "Plans, from cheapest to dearest:\n\n- Basic\n- Plus\n- Pro\n- Gold",
        "- Basic: 5 seats\n- Plus: all of the above, and SSO\n- Pro: a log\n- Gold: support",
    ],
)
def test_bullets_whose_order_says_something_keep_it(draft):
    assert selected(draft, [5, 6, 7, 9]).text == draft
