import pytest

from pacekeeper.text.phrases import Phrases


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("you've been", "So **You’ve**\n_been_ here", ["You’ve**\n_been"]),
        ("yes", "My eyes, yesterday. YES.", ["YES"]),
        ("focus*", "Unfocused? Focused.", ["Focused"]),
        ("*focus", "hyperfocus", ["focus"]),
        ("c++", "In C++, not c.", ["C++"]),
        ("休憩", "少し休憩します", ["休憩"]),
        ("bluebird", "このBluebirdは、bluebirdsと", ["Bluebird"]),
        ("delv*", "请delve一下", ["delve"]),
        ("apiキー", "そのAPIキーを", ["APIキー"]),
        ("ตาย", "อยากตายมาก", ["ตาย"]),
        ("can't", "I can´t", ["can´t"]),
        ("перерыв", "Перерыв, не перерывы", ["Перерыв"]),
        ("rest", "İİİ rest", ["rest"]),
        ("Straße", "Große™ ﬂache STRASSE, ß Straße.", ["STRASSE", "Straße"]),
        ("gross*", "Maß für Große", ["Große"]),
        ("ΟΔΟΣ*", "οδοστρωμα", ["οδοστρωμα"]),
        ("कम", "कमाल, कमी, निकम कम।", ["कम"]),
        ("का", "काम का", ["का"]),
        ("कम*", "कमाल है", ["कमाल"]),
        ("(a+)+$", "aaaa (a+)+$", ["(a+)+$"]),
        ("*", "anything * at all", []),
    ],
)
def test_finding(phrase, text, found):
    phrases = Phrases([phrase])
    assert [text[start:end] for start, end, _ in phrases.find(text)] == found
    assert phrases.occur_in(text) == bool(found)


def test_a_long_list_finds_what_a_short_one_does():
    wanted, text = ["c++", "you've", "focus*", "休憩", "—"], "Youʼve focused — on C++で休憩, not c."
    long = Phrases([*wanted, *(f"word{n} c" for n in range(3001))])
    assert long.find(text) == Phrases(wanted).find(text)
    assert [phrase for *_, phrase in long.find(text)] == ["you've", "focus*", "—", "c++", "休憩"]


def test_of_two_that_overlap_the_longer_wins():
    assert Phrases(["you need", "you need to", "to go"]).find("you need to go") == [
        (0, 11, "you need to")
    ]


@pytest.mark.parametrize(("text", "equal"), [(" *Yes!* ", True), ("yes, but", False), ("", False)])
def test_equal(text, equal):
    assert Phrases(["yes", "?"]).equal(text) == equal
