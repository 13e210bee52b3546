import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.acting import act
from support.drafting import DRAFTS, FILLING, PROMPTS
from support.measuring import FOLD, MARKDOWN, code, prose, visible, words

LONG = f"The index is rebuilt on every restart.\n\n{FILLING}"


@given(DRAFTS, PROMPTS, st.integers(1, 7), st.sampled_from([30, 120]))
def test_limits_are_kept(draft, prompt, bullets, most):
    text = act("chunk", draft, prompt, bullets=bullets, words=most).text
    if any(prose(draft)) and text != draft:
        shown = visible(text)
        tokens = MARKDOWN.parse(shown)
        assert tokens[0].type in ("paragraph_open", "heading_open")
        assert len(prose(shown)[0].partition("\n")[0]) <= 80
        assert sum(token.type == "list_item_open" for token in tokens) <= bullets
        seen = " ".join(prose(shown) + code(shown)).split()
        assert sum(any(map(str.isalnum, word)) for word in seen) <= most
        assert text.count(FOLD) <= 1


@given(DRAFTS, PROMPTS, st.booleans())
def test_nothing_is_lost(draft, prompt, fold):
    work = act("chunk", draft, prompt, fold=fold)
    kept = [work.text, *work.hidden, *(edit["before"] for edit in work.edits)]
    assert words(draft) <= words(" ".join(kept))
    assert set(code(draft)) <= set(code(work.text))


@given(DRAFTS, PROMPTS, st.booleans(), st.sampled_from(["", "Use the cache."]))
def test_shaping_twice_equals_shaping_once(draft, prompt, fold, line):
    once = act("chunk", draft, prompt, fold=fold, text=line).text
    assert act("chunk", once, prompt, fold=fold, text=line).text == once


@pytest.mark.parametrize(
    "draft",
    [
        "",
        "Sure! The port is 8080.\r\n\r\n* one\r\n* two\r\n",
        "```py\n" + "x = 1\n" * 200 + "```",
        '{"notes": "' + "word " * 200 + '"}',
        f"It works.\n\n- one\n\n{FOLD}\n\n{FILLING}\n\n</details>\n",
    ],
    ids=["empty", "short", "code", "json", "folded"],
)
def test_a_draft_that_fits_is_left_alone(draft):
    work = act("chunk", draft)
    assert (work.text, work.step["fitted"]) == (draft, True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_fold_holds_the_draft_byte_for_byte(newline):
    draft = LONG.replace("\n", newline)
    work = act("chunk", draft)
    assert work.text.endswith((newline * 2).join(["", FOLD, draft, "</details>"]))
    assert "\n" not in work.text.replace(newline, "")
    assert work.step["fitted"] is False


def test_an_interjection_is_dropped_and_recorded():
    work = act("chunk", f"Great question! {LONG}")
    assert "Great" not in work.text
    assert [(edit["kind"], edit["before"]) for edit in work.edits] == [
        ("removed", "Great question!")
    ]


@pytest.mark.parametrize(
    "ending", ["````py\n```\nx = 1", "<!-- note", "<details>\n\nopen", "</details>\n\nstray"]
)
def test_the_fold_closes_whatever_the_draft_leaves_open(ending):
    html = MARKDOWN.render(act("chunk", f"{LONG}\n\n{ending}").text)
    assert html.count("<details") == html.count("</details>")
    assert html.count("<!--") == html.count("-->")
    assert html.rstrip().endswith("</details>")


def test_a_fold_that_shows_too_much_is_made_again_not_nested():
    text = act("chunk", f"{LONG}\n\n{FOLD}\n\nThe log is kept for a week.\n\n</details>").text
    assert (text.count("<details"), text.count("</details>")) == (1, 1)
    assert "kept for a week" in text


def test_a_reference_link_keeps_its_target():
    text = act(
        "chunk", f"See [the guide][g] for ports.\n\n{FILLING}\n\n[g]: https://example.com"
    ).text
    assert MARKDOWN.render(text).startswith('<p>See <a href="https://example.com">')


def test_a_directive_in_mid_draft_goes_last_once():
    work = act("chunk", f'Pushed the branch.\n\n::git-push{{branch="main"}}\n\n{FILLING}')
    assert "::git-push" not in work.text
    assert work.directives.strip() == '::git-push{branch="main"}'


def test_a_plain_channel_gets_no_tags_and_all_the_code():
    script = "```py\n" + "total = total + 1\n" * 100 + "```"
    draft = f"{LONG}\n\n{script}"
    work = act("chunk", draft, fold=False)
    assert "<details" not in work.text
    assert script in work.text
    assert work.text.endswith('Say "more" for the rest.')
    assert work.hidden == [draft]


@pytest.mark.parametrize("draft", [LONG, "It is rebuilt."])
def test_the_hosts_line_comes_first(draft):
    assert act("chunk", draft, text="Restarts\nare slow.").text.startswith("Restarts are slow.\n\n")


def test_a_long_line_from_the_host_wraps():
    first, second = prose(act("chunk", LONG, text="word " * 25).text)[0].split("\n")
    assert len(first) <= 80
    assert f"{first} {second}" == " ".join(["word"] * 25)


@pytest.mark.parametrize("draft", ["- \u2028\n\n, ", "1. \u2028\n\n===", "# Verdict\n\n> \u3000"])
def test_white_space_that_markdown_takes_for_text_loses_nothing(draft):
    assert draft.strip() in act("chunk", draft, "fix it").text


def test_two_cjk_characters_count_as_a_word():
    assert act("chunk", "はい。\n\n" + "設定を変更します。" * 25).step["fitted"]
    assert not act("chunk", "はい。\n\n" + "設定を変更します。" * 35).step["fitted"]


def test_prose_of_which_no_sentence_fits_stays_whole():
    draft = "\n\n".join(["วันนี้อากาศดีมากและฉันอยากไปเดินเล่น " * 20] * 3)
    assert act("chunk", draft, fold=False).text == draft
