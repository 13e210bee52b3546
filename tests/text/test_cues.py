import pytest

from pacekeeper.text.cues import Cues, fault

CUES = Cues(
    {
        "start": ["^let's go", "^以下"],
        "end": ["as follows$"],
        "whole": ["^done$"],
        "anywhere": ["be careful", "警告"],
    }
)


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("**Let’s go**, as follows:", {"start", "end"}),
        ("Now let's go as follows here", set()),
        ("Done!", {"whole"}),
        ("Done, but BE careful", {"anywhere"}),
        ("Maybe carefully", set()),
        ("以下は警告です。", {"start", "anywhere"}),
        ("これは以下です。", set()),
    ],
)
def test_a_cue_matches_only_in_its_place(text, roles):
    assert CUES.find_roles(text) == roles


@pytest.mark.parametrize(
    ("text", "found"),
    [("3 of the new tests failed", True), ("12 tests fail", True), ("no tests failed", False)],
)
def test_a_cue_may_have_alternatives_numbers_and_gaps(text, found):
    assert bool(Cues({"failure": ["# … tests (failed|fail)"]}).find_roles(text)) is found


@pytest.mark.parametrize("cue", ["(a", "a)", "a|b", "((a|b)|c)"])
def test_a_malformed_cue_is_refused(cue):
    assert "bracket" in fault(cue)


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("He said 'no.' Let's go now. It goes as follows:\n\n- Done", {"start", "end", "whole"}),
        ("終わり。以下を見る", {"start"}),
        ("So let's go on as follows here, when it is done well.", set()),
    ],
)
def test_a_whole_text_is_suspected_of_the_roles_that_its_sentences_may_have(text, roles):
    assert CUES.suspect_roles(text) == roles
