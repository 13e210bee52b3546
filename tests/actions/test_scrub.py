import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper.actions.scrub.finished import parsed
from support.acting import act, settled_at_each_cut

FLATTERY = ["you're absolutely right", "great question"]
TIME = ["long session", "time flies", "you've been", "hyperfocus*"]
DIRECTIVES = ["you should", "you need to"]


@pytest.mark.parametrize(
    "draft",
    [
        "You’re absolutely right! The port is 8080.",
        "**You're absolutely right!** The port is 8080.",
        "You're **absolutely** right! The port is 8080.",
        "You're absolutely\nright! The port is 8080.",
        "YOU'RE ABSOLUTELY RIGHT. The port is 8080.",
        "You're absolutely right, the port is 8080.",
        "**You're absolutely right** — the port is 8080.",
        "Oh, you're absolutely right: the port is 8080.",
        "You're absolutely right that the port is 8080.",
        "You're absolutely right about that config, the port is 8080.",
        "Great question, and you're absolutely right, the port is 8080.",
        "You're absolutely right! the port is 8080.",
        "The port is 8080, you're absolutely right.",
        "The port is 8080 and you're absolutely right.",
        "The port, you're absolutely right, is 8080.",
        "The port is 8080 (great question).",
        "The port is 8080. That's a great question about ports!",
        "Great question!\n\nThe port is 8080.",
        "Great question\nThe port is 8080.",
        "## Great question\n\nThe port is 8080.",
        "Great question 👍 The port is 8080.",
        "Great question👍🏽the port is 8080.",
        "**Great question** ❤️ 🎉 The port is 8080.",
        "Great question :) The port is 8080.",
        "Great question :+1: The port is 8080.",
        "Great question → the port is 8080.",
        "You're absolutely right about that 👨‍💻 The port is 8080.",
        "The port is 8080 👍 great question.",
        "- Great question!\n\nThe port is 8080.",
    ],
)
def test_flattery_goes_and_the_substance_stays(draft):
    work = act("scrub", draft, phrases=FLATTERY)
    assert work.text == "The port is 8080."
    assert {edit["kind"] for edit in work.edits} == {"dropped"}


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("**Great question! It is 80.** Yes.", "**It is 80.** Yes."),
        ("**It is 80. Great question!** Yes.", "**It is 80.** Yes."),
        ("*A cat. Great* question! Yes.", "*A cat.* Yes."),
        ("- a\n- Great question!\n- b\n", "- a\n- b\n"),
        ("Intro.\n\n- Great question!\n- b", "Intro.\n\n- b"),
        ("One.\r\n\r\nGreat question!\r\n\r\nTwo.\r\n", "One.\r\n\r\nTwo.\r\n"),
        ("Great question 👍 Yes.", "Yes."),
        ("Great question — Without a key it fails.", "Without a key it fails."),
        ("Great question!\n\n    code", "    code"),
        ("See [it][a].\n\n[a]: /x\n\nGreat question!", "See [it][a].\n\n[a]: /x"),
        ("| a |\n|---|\n| Great question! Yes. |", "| a |\n|---|\n| Yes. |"),
        ("Yes — and you're absolutely right to ask. It is 80.", "Yes. It is 80."),
        ("You're absolutely right, that is a bug.", "That is a bug."),
        ("You're absolutely right, `npm` is old.", "`npm` is old."),
        ("The great question, a riddle, is old. Next.", "Next."),
    ],
)
def test_what_is_left_is_well_formed(draft, expected):
    assert act("scrub", draft, phrases=FLATTERY).text == expected


@pytest.mark.parametrize(
    "draft",
    [
        "See https://example.com/hyperfocus and [this](https://example.com/hyperfocus).",
        "````\n```\nhyperfocus\n```\n````",
        "Use `hyperfocus` or <code>hyperfocus</code>.",
        "Set break_hyperfocus_minutes in docs/hyperfocus.md.",
        "    hyperfocus",
        "> Hyperfocus is\n> rare.",
        "- > One.\n  >\n  > Time flies.",
        'He said: "Time flies. Go home."',
        "Take $\\hyperfocus + 1$ and \\(hyperfocus\\).",
        "$$\nhyperfocus\n- 3\n+ b\n$$",
        '{"a": "Time flies! It is 5."}',
        '<tool_call>\n{"name": "say", "text": "Time flies!"}\n</tool_call>',
        "<write_file>\n<content>\nTime flies!\n\nYes.\n</content>\n</write_file>",
        "Sending <note>Time flies! Go.</note> now.",
    ],
)
def test_protected_text_is_not_prose(draft):
    work = act("scrub", draft + "\n\nDone.", phrases=TIME)
    assert (work.text, work.edits) == (draft + "\n\nDone.", [])


@pytest.mark.parametrize(
    "draft",
    [
        '{"a": "Great question! It is 5."}',
        '[1, "Great question! It is 5."]',
        '{"a": "Great question! It is',
        "Thought: Great question! I will look.\nAction: search\nAction Input: great question",
        "<answer>Great question! It is 5.</answer>",
    ],
)
def test_a_reply_for_a_program_is_untouched_whole_or_streamed(draft):
    work = act("scrub", draft, phrases=FLATTERY)
    assert (work.text, work.edits) == (draft, [])
    assert all(map(draft.startswith, settled_at_each_cut("scrub", draft, phrases=FLATTERY)))


def test_a_tool_call_does_not_go_with_its_sentence():
    draft = "Fine. I pass your great question to <search>ports</search> now."
    assert act("scrub", draft, phrases=FLATTERY).text == draft


def test_a_stream_parses_only_when_something_may_have_finished():
    draft = "The port is open to every host on the local network. It stays so until you close it. "
    parsed.cache_clear()
    list(settled_at_each_cut("scrub", draft, phrases=FLATTERY))
    assert parsed.cache_info().misses <= 3


@pytest.mark.parametrize("draft", ["Great question!", "- Great question!\n  - a child"])
def test_nothing_is_left_empty(draft):
    work = act("scrub", draft, phrases=FLATTERY)
    assert (work.text, [edit["kind"] for edit in work.edits]) == (draft, ["flagged"])


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("Wow, long session! It builds.", "It builds."),
        ("You've been at this for 3 hours. It builds.", "It builds."),
        ("It's been a long session, but it builds now.", "It builds now."),
        ("It builds — time flies.", "It builds."),
        ("After a long session, the token expires.", None),
        ("You've been editing the wrong file.", None),
        ("The long session that you opened has expired.", None),
        ("Signs include stress, fatigue, hyperfocus.", None),
        ("Hyperfocus, stress and fatigue are signs.", None),
        ("**Long session:** tokens last eight hours.", None),
        ("# Long session\n\nTokens last.", None),
    ],
)
def test_only_remarks_never_takes_substance(draft, expected):
    work = act("scrub", draft, phrases=TIME, only_remarks=True)
    assert work.text == (expected or draft)
    assert work.edits[0]["kind"] == ("dropped" if expected else "flagged")


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("You should run `make`.", "Run `make`."),
        ("You should not run it.", "Do not run it."),
        ("You should never run it.", "Never run it."),
        ("**You should** run it.", "Run it."),
        ("You **should run** it.", "**Run** it."),
        ("You should **not** run it.", "Do not run it."),
        ("- **Auth**: You need to add a key.", "- **Auth**: Add a key."),
        ("To fix it, you need to restart.", "To fix it, restart."),
        ("You should see a prompt.", None),
        ("You should use about 2 GB a month.", None),
        ("You should not run into this.", None),
        ("You should go back to the old price in May.", None),
        ("You need to be an admin.", None),
        ("You should start seeing logs.", None),
        ("If you need to run it, ask.", None),
        ("Do you think you should run it?", None),
        ("You should run it and be done.", None),
        ("The text makes two demands. You need to give them your PIN.", None),
        ("It means:\n\nYou need to go.", None),
        ("## What the letter says\n\nRent is due.\n\n- You need to leave on Friday.", None),
        ("You need to send $500, the caller claims.", None),
        ("Call `mean(x)`. You need to import it.", "Call `mean(x)`. Import it."),
        ("You need to restart. The log says why.", "Restart. The log says why."),
    ],
)
def test_a_directive_is_rewritten_only_where_that_is_safe(draft, expected):
    work = act("scrub", draft, phrases=DIRECTIVES, how="replace")
    assert work.text == (expected or draft)
    assert work.edits[0]["kind"] == ("rewritten" if expected else "flagged")


def test_a_directive_that_answers_what_something_means_is_left():
    work = act(
        "scrub", "You need to go.", "What does 'Geh!' mean?", phrases=DIRECTIVES, how="replace"
    )
    assert work.text == "You need to go."


def test_a_replacement_keeps_case_emphasis_and_link_targets():
    draft = "Whitelist it. The **whitelist** is [a whitelist](/whitelist)."
    work = act("scrub", draft, phrases=["whitelist"], how="replace", **{"with": "allowlist"})
    assert work.text == "Allowlist it. The **allowlist** is [a allowlist](/whitelist)."


def test_a_replacement_that_holds_the_phrase_is_made_once():
    args = {"phrases": ["Acme"], "how": "replace", "with": "Acme Ltd"}
    assert act("scrub", "Acme and Acme Ltd.", **args).text == "Acme Ltd and Acme Ltd."


def test_what_the_user_asked_about_or_said_is_spared():
    draft = "Hyperfocus is deep attention. Time flies."
    asked = act("scrub", draft, "What is hyperfocus?", phrases=TIME, unless_asked=True)
    assert asked.text == "Hyperfocus is deep attention."
    quoted = 'Your aim: "plan a long session". Time flies.'
    kept = act("scrub", quoted, phrases=TIME, keep="plan a long session")
    assert kept.text == 'Your aim: "plan a long session".'


def test_a_stream_holds_back_only_the_unfinished_sentence():
    draft = "Great question! The port is 8080. It is open "
    *_, last = settled_at_each_cut("scrub", draft, phrases=FLATTERY)
    assert last == "The port is 8080."
    *_, last = settled_at_each_cut("scrub", draft, phrases=FLATTERY, how="flag")
    assert last == draft


PIECES = [
    *["Great question", "You're absolutely right", "you should", "You should run it", "that"],
    *["The port is 80", "it works", "e.g.", "端口。", "`a. B`", "[a](/b)", "https://a.b/c"],
    *[". ", ". ", "! ", ", ", " ", " ", " — ", "\n", "\n\n", "**", "*", "`", "(", ")"],
    *[" 👍 ", '"', "$", "$$", "<note>", "</note>", '{"a": ', "}"],
    *["\n- ", "\n  - ", "\n1. ", "\n> ", "\n# ", "\n```\n", "\n\n| a |\n|---|\n| "],
]
DRAFTS = st.lists(st.sampled_from(PIECES), max_size=16).map("".join)
WAYS = st.sampled_from(
    [{}, {"only_remarks": True}, {"how": "replace"}, {"how": "replace", "with": "well"}]
)


@given(DRAFTS, WAYS)
def test_a_stream_never_takes_anything_back(draft, way):
    args = {"phrases": FLATTERY + DIRECTIVES, **way}
    whole = act("scrub", draft, **args).text
    for part in settled_at_each_cut("scrub", draft, **args):
        assert whole.startswith(part)


@given(DRAFTS, WAYS)
def test_twice_equals_once_and_no_reply_is_emptied(draft, way):
    args = {"phrases": FLATTERY + DIRECTIVES, **way}
    once = act("scrub", draft, **args).text
    assert act("scrub", once, **args).text == once
    assert bool(once.strip()) == bool(draft.strip())


@pytest.mark.parametrize("draft", ["It works — mostly.", "It works—mostly."])
def test_a_replaced_mark_is_spaced_as_the_new_one_needs(draft):
    replaced = act("scrub", draft, phrases=["—"], how="replace", **{"with": ", "})
    assert replaced.text == "It works, mostly."


@pytest.mark.parametrize(
    ("draft", "left"),
    [
        (
            "The fix is in pool.py, great question. Tests pass.",
            "The fix is in pool.py. Tests pass.",
        ),
        ("Great question, kubectl is the tool.", "kubectl is the tool."),
        ("Great question! > 5 retries is too many.", "\\> 5 retries is too many."),
        ("It is.\nGreat question! # of users is 5.", "It is.\n\\# of users is 5."),
    ],
)
def test_what_is_left_keeps_its_meaning(draft, left):
    assert act("scrub", draft, phrases=FLATTERY).text == left


@pytest.mark.parametrize(
    "sentence",
    [
        "Globex says: our product is unsafe.",
        "For Globex, shipping is free.",
        "Shipping is free (for Globex).",
        "For members, shipping is free.",
        "Shipping is free, members only.",
        "The rival claims that we overcharge, and we hide fees.",
        "You can cancel for free; Globex orders are the exception.",
    ],
)
def test_a_clause_about_the_phrase_takes_its_whole_sentence_with_it(sentence):
    work = act("scrub", f"{sentence} Call us.", phrases=["globex", "members", "the rival"])
    assert work.text == "Call us."


@pytest.mark.parametrize(
    ("draft", "wanted"),
    [
        ("Take just .5 mg.", "Take .5 mg."),
        ("Use just != there, and just ./run here.", "Use != there, and ./run here."),
        ("It is a just-in-time build.", "It is a just-in-time build."),
        ("Just ls -la shows it.", "ls -la shows it."),
    ],
)
def test_deleting_a_word_leaves_its_neighbours_as_they_are(draft, wanted):
    assert act("scrub", draft, phrases=["just"], how="delete").text == wanted


@pytest.mark.parametrize("opening", ["Sorry for the confusion", "As an AI that reads only text"])
def test_a_sentences_first_capital_makes_no_name(opening):
    work = act("scrub", f"{opening}, the port is 8080.", phrases=["sorry", "as an AI"])
    assert work.text == "The port is 8080."
