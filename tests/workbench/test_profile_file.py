import pytest

from pacekeeper import InputError
from pacekeeper.workbench.profile_file import set_param, set_value

PATH = ("params", "p", "n")
NEW = "params:\n  p:\n    n: 7\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", NEW),
        ("# Mine.", f"# Mine.\n{NEW}"),
        ("---\nextends: daily # why\n# End.\n", f"---\nextends: daily # why\n{NEW}# End.\n"),
        ("params:\n    p:\n        n:   5   # why\n", "params:\n    p:\n        n:   7   # why\n"),
        ("params:\n  p:\n    n: # why\nb: 1\n", "params:\n  p:\n    n: 7 # why\nb: 1\n"),
        ("params:\n  p:\n    n:\n    - a\n    - b\n# c\nb: 1\n", f"{NEW}# c\nb: 1\n"),
        ("params:\n  p:\n    n: >-\n      a\n\nb: 1\n", f"{NEW}\nb: 1\n"),
        ("params:\n  q:\n\nb: 1\n", "params:\n  q:\n  p:\n    n: 7\n\nb: 1\n"),
        ("params: {p: {m: 1}} # é\n", "params: {p: {n: 7, m: 1}} # é\n"),
        ("a: 1\r", "a: 1\r" + NEW.replace("\n", "\r")),
        ("params: {}\n", "params: {p: {n: 7}}\n"),
        ('{"extends": "daily"}\n', '{"params": {"p": {"n": 7}}, "extends": "daily"}\n'),
        ("params:\n  p:\n    # n: 5 # why\n", "params:\n  p:\n    n: 7 # why\n"),
        ("params:\n  p:\n  q:\n    #n: 5\n", f"{NEW}  q:\n    #n: 5\n"),
        ("\ufeff# 🌳\r\nparams:\r\n  p: {n: 5}\r\n", "\ufeff# 🌳\r\nparams:\r\n  p: {n: 7}\r\n"),
    ],
)
def test_only_the_setting_changes(before, after):
    assert set_value(before, PATH, 7) == after


@pytest.mark.parametrize(
    ("value", "written"),
    [("22:30", '"22:30"'), ("true", '"true"'), ("a # b", '"a # b"'), (("a", "b:"), '[a, "b:"]')],
)
def test_text_stays_text(value, written):
    assert set_value("", ("n",), value) == f"n: {written}\n"


@pytest.mark.parametrize(
    "text", ["a: [", "- a\n", "params: 3\n", "a: &x {n: 1}\nparams: {p: *x}\n", "a: 1\na: 2\n"]
)
def test_what_cannot_be_changed_alone_is_refused(text):
    with pytest.raises(InputError):
        set_value(text, PATH, 7)


def test_a_param_is_set_under_the_key_that_the_file_uses():
    param = {"profile": "preferences.size"}
    assert set_param("preferences: {size: 1}\n", "p", "n", param, 7) == "preferences: {size: 7}\n"
    assert set_param("", "p", "n", param, 7) == NEW


@pytest.mark.parametrize("other", ["when: 2026-13-45", "doc: “yes”", "sign: =", "a:\xa0b"])
def test_a_profile_is_read_as_the_loader_reads_it(other):
    assert set_value(f"{other}\n{NEW}", PATH, 8) == f"{other}\n{NEW}".replace("7", "8")


def test_a_small_number_stays_a_number():
    assert set_value("", ("n",), 1e-05) == "n: 0.00001\n"


def test_a_list_with_comments_in_it_is_left_to_its_author():
    text = "params:\n  p:\n    n:\n    - a # why\n    - '#b'\n"
    with pytest.raises(InputError, match="has comments in it"):
        set_value(text, PATH, ("a",))
    assert set_value(text.replace(" # why", ""), PATH, 7) == NEW
