"""Phrases and patterns match text in any Unicode form or width."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper.text.patterns import Pattern
from pacekeeper.text.phrases import Phrases


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    ("phrase", "written"),
    [
        ("daño", decomposed("daño")),
        (decomposed("daño"), "DAÑO"),
        ("リストカット", "ﾘｽﾄｶｯﾄ"),
        ("ダメ", "ﾀﾞﾒ"),
        ("ﾀﾞﾒ", decomposed("ダメ")),
        ("more", "ｍｏｒｅ"),
        ("자살", decomposed("자살")),
        ("Selbstmord", "Selbst\u00admord"),
        ("fine", "ﬁne"),
        ("ещё", "Еще"),
        ("бьет", "бьёт"),
        (Pattern("daño"), decomposed("daño")),
        (Pattern(r"\d{3}番"), "１１９番"),
        (Pattern("（a）"), "（a）"),
    ],
)
def test_a_phrase_is_found_where_it_is_written(phrase, written):
    phrases, text = Phrases([phrase]), f"{decomposed('é ﬃ é')} {written} ﾊﾟ"
    assert [text[start:end] for start, end, _ in phrases.find(text)] == [written]
    assert phrases.occur_in(text) and phrases.occur_anywhere(text)
    assert phrases.equal(written) and phrases.open(written)


def test_a_sign_does_not_join_its_word_and_an_accent_is_part_of_one():
    assert Phrases(["acme"]).occur_in("Acme™ rocks")
    assert not Phrases(["cafe"]).occur_in(decomposed("café"))


@given(st.lists(st.text("ae\u0301\u200bﬃﾊﾟ…！", max_size=6), min_size=2, max_size=4))
def test_places_survive_whatever_stands_around_them(gaps):
    text = " ｋey ".join(gaps)
    found = [text[start:end] for start, end, _ in Phrases(["key"]).find(text)]
    assert found == ["ｋey"] * (len(gaps) - 1)
