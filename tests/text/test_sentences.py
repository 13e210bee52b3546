import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper.text.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["**Done.**", "Next comes the build."],
        ["No.", "Python 3.11 is fine, e.g. Debian has it."],
        ["Ask Dr. Smith about No. 5.", "She knows."],
        ["Run `a. B` on [it. Now](https://example.com/a.B).", "Then stop!"],
        ["It failed (see above. Twice).", "(That is rare.)", "Retry?"],
        ['He said "stop."', "iOS did not."],
        ["1. Open it.", "Use v2.", "2 remain."],
        ["Это т. е. пример, см. рис. 2.", "Дальше проще."],
        ["設定します。", "「はい。」と答えた。", "**完了。**", "次へ！"],
        ["Das Büro liegt im 4. Stock des Neubaus.", "Der Wert ist 4.", "Danach sinkt er."],
        ["Das kostet ca. 2 Mio. Euro.", "Es ist zu viel."],
        ["La Sra. García vive en la Avda. Colón.", "Es su casa."],
        ["Le bureau de Mme. Martin est là.", "Il est ouvert."],
        ["I am 4.", "The cap is on the cap.", "It fits."],
        ["可以。", "**注意**端口。"],
        ["अच्छा सवाल है।", "पोर्ट 8080 है।"],
        ["هل يعمل؟", "نعم."],
        ["ខ្ញុំទៅផ្សារ។", "ឈប់។"],
    ],
)
def test_boundaries(expected):
    text = ("" if expected[0][0] > "\u3000" else " ").join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


@given(st.text('aB1 .!?`*()[]\\\n。я"', max_size=40))
def test_only_white_space_lies_between_sentences(text):
    kept = "".join(text[start:end] for start, end in sentences(text))
    assert "".join(kept.split()) == "".join(text.split())
