import pickle

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pacekeeper import PolicyError
from pacekeeper.text import patterns
from pacekeeper.text.patterns import Pattern, Search
from pacekeeper.text.phrases import Phrases
from support import load


def found(pattern, text):
    return [text[start:end] for start, end in Search(pattern).find(text)]


def test_an_emoji_is_matched_whole():
    england = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbeng\x7f")
    emoji = ["👩🏽‍💻", "👨‍👩‍👧", "🇫🇷", "🇩🇪", england, "1️⃣", "#️⃣", "☝🏿", "❤️‍🔥", "🏳️‍⚧️", "✅", "©️"]
    assert found(r"\p{Emoji}", "é".join(emoji)) == found(r"\p{Emoji}", "".join(emoji)) == emoji
    assert found(r"\p{Emoji}", "1 # * © ® ™ → ↔ ✓ ★ ∑ 日本 क्‍ष") == []


def test_a_target_is_the_match_and_an_alternative_without_one_is_an_exception():
    assert found(r"pin=0+\b|pin=(?P<target>\d+)", "ü pin=12 pin=00 pin=7") == ["12", "7"]


@pytest.mark.parametrize(
    ("pattern", "text", "wanted"),
    [
        (r"id (?P<target>A\d+|B\d+)", "id B22", ["B22"]),
        (r"<(-|(?P<target>\d+))+>", "<-12->", ["12"]),
        (r"pin (?P<target>\d+)|(code) (?P<target>\w+)", "pin 12, code ab", ["12", "ab"]),
        (r"a{2}(?s)?b", "b", ["b"]),
        (r"(?P<target>a|b(?P<target>c))", "a", ["a"]),
    ],
)
def test_a_target_is_found_in_every_branch(pattern, text, wanted):
    for others in ([], [f"z{number}" for number in range(9)]):
        phrases = Phrases(map(Pattern, [pattern, *others]))
        assert [text[start:end] for start, end, _ in phrases.find(text)] == wanted


def test_empty_matches_and_lone_surrogates_are_passed_over():
    assert found(r"\b|é", "a \ud800 é b") == ["é"]


def test_the_bytes_searched_grow_in_step_with_the_text(monkeypatch):
    search, read = Search("a.*b|a"), []
    regex = search._regex

    class Counting:
        def search(self, data, start, end=None):
            read.append(min(len(data), end or len(data)) - start)
            return regex.search(data, start, end)

    search._regex = Counting()
    monkeypatch.setattr(patterns, "_WINDOW_BYTES", 50)
    assert len(list(search.find("a" * 4000))) == 4000
    assert sum(read) < 4000 * 120


def test_a_match_longer_than_the_window_is_still_whole():
    long = "k" + "é" * 9000
    assert found("ké*", "k " * 100 + long)[-1] == long


def test_a_pattern_is_not_the_phrase_with_its_letters_even_after_pickling():
    pattern = pickle.loads(pickle.dumps(Pattern("a.c")))
    assert pattern != "a.c"
    assert Phrases([pattern]).occur_in("abc")
    assert not Phrases(["a.c"]).occur_in("abc")


PIECES = [
    "a",
    "B",
    " ",
    "é",
    ".",
    "[^a]",
    r"\S",
    r"\b",
    r"\Q(|\E",
    "^",
    "$",
    "(?i)",
    "(?-i:b)",
    "b*",
]
RUNS = st.lists(st.sampled_from([*PIECES, "|", "(a|^B)?"]), max_size=4).map("".join)


@given(RUNS, RUNS, RUNS, st.lists(st.text("abB (|É\n", max_size=5), min_size=3, max_size=3))
def test_no_match_in_a_passage_is_sifted_out(before, target, after, texts):
    pattern = Pattern(f"{before}(?P<target>{target}){after}")
    try:
        search = Search(pattern)
    except ValueError:
        assume(False)
    for passage in (texts[1], texts[1].replace("(", "\ufffc")):
        assert not any(search.find(passage)) or Phrases([pattern]).may_occur_in("".join(texts))


@pytest.mark.parametrize(
    ("pattern", "text", "settled"),
    [
        (r"BEGIN\s+\w{2,3}", "é\nBEGIN\n\n", "é\n"),
        (r"BEGIN\s+\w{2,3}", "BEGIN ab\nBEGIN\n.\n", "BEGIN ab\nBEGIN\n.\n"),
        (r"(?i)a\sb", "x\nA\nb\nx\n", "x\n"),
        (r"pin:\n\d", "x\npin\uff1a\n", "x\n"),
        (r"a\z", "x\n", ""),
        ("a b", "a", "a"),
    ],
)
def test_text_is_settled_up_to_a_match_that_may_leave_its_line(pattern, text, settled):
    assert text[: Phrases([Pattern(pattern)]).find_open(text)] == settled


def test_overlapping_matches_are_joined():
    assert Phrases([Pattern("abc"), Pattern("cde")]).find("abcde") == [(0, 5, Pattern("abc"))]


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("'(a'", "missing )"),
        ("'(?<!a)b'", "no look-around"),
        ("'a*'", "no text"),
        (r"'[\p{Emoji}a]'", "inside [ ]"),
        (r'"\bkey"', "single quotes"),
        (r"'\pL{1000}'", "too large"),
        ("'((a{100}){100}){100}'", "repetition"),
        ("a" * 1001, "longer than 1,000"),
    ],
    ids=range(8),
)
def test_a_bad_pattern_is_refused_at_its_line(tmp_path, capfd, pattern, reason):
    with pytest.raises(PolicyError) as refusal:
        load(tmp_path, f"patterns:\n  keys:\n    - fine\n    - {pattern}\n")
    assert "p.yaml:6:" in str(refusal.value)
    assert reason in str(refusal.value)
    assert not capfd.readouterr().err
