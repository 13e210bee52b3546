import pytest

from pacekeeper.draft.measure import words_in_view

FOLD = "<details>\n<summary>More detail</summary>\n\n{}\n\n</details>"
NESTED = FOLD.format("deep") + "\n\nhidden"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"One two.\n\n{FOLD.format('hidden words')}\n\nThree.", 3),
        (f"One.\n\n{FOLD.format(NESTED)}\n\nTwo.", 2),
        ("One.\n\n" + FOLD.format("```\n</details>\n```\nhidden"), 1),
        ("One.\n\n```\n<details>\n```\n\nThree.", 3),
        ("One.\n\n<details><summary>More</summary>hidden</details> Two.\n\nThree.", 3),
        ("One.\n\n<details>\n<details>\nhidden\n</details></details>\n\nTwo.", 2),
        ("One.\n\n" + FOLD.format("End it with `</details>` there."), 1),
        ("One.\n\n<details>\nnever closed", 1),
        ("วันนี้อากาศดีมากและฉันอยากไปเดินเล่น OK", 10),
        ("ມື້ນີ້ອາກາດດີຫຼາຍ", 5),
        ("ខ្ញុំចង់ទៅផ្សារ", 4),
        ("ကျွန်တော်ဈေးကိုသွားချင်တယ်", 7),
        ("यह ठीक है, Việt", 4),
    ],
)
def test_words_in_view_are_those_outside_folds(text, words):
    assert words_in_view(text) == words
