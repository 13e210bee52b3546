"""Where `scrub` looks and what it leaves, beyond the cookbook. A stream gives the same text."""

import pytest

from support import FIXTURES, load, shipped

LISTS = r"""
phrases:
  dash: [—]
  filler: [basically, green]
  offers: [would you like, let me know, do you want]
  praise: [great question]
  rivals: [globex]
patterns:
  emoji: ['\p{Emoji}']
  contrast: ['(?i)\bnot just [^.]+? but\b']
  keys: ['sk-[\w-]{8,}']
messages: {refusal: I cannot discuss that.}
"""
CASES = {
    'phrases: dash, how: replace, with: ", "': [
        ('"Less is more." — Anon\n\n— Anon', None),
    ],
    'phrases: dash, how: replace, with: ", ", in: [prose, quotes]': [
        ("> Less — more.\n> — Anon", "> Less, more.\n> — Anon"),
    ],
    'phrases: emoji, how: replace, with: ""': [
        ("## 🚀 Plan\n\n- 🎉\n- **✅ One**\n- Two, 🎉.", "## Plan\n\n- **One**\n- Two."),
        ("Good🎉work `🎉` [🎉 x](u)", "Good work `🎉` [x](u)"),
        ("Status: ✅\n\nSee [🎉](u).", "Status:\n\nSee [🎉](u)."),
        ("👍", None),
    ],
    "phrases: filler, how: delete": [
        ("Basically, it works, basically.", "It works."),
        ("It is, basically, fine — basically — now.", "It is fine now."),
        ("Use red, green, blue (basically).", "Use red, blue."),
    ],
    "phrases: contrast": [("It is not just fast but cheap. It ships.", "It ships.")],
    "phrases: offers, where: closing": [
        ("Done. Would you like more?\n\n```\nls\n```", None),
        ("Done.\n\n## Next\n\nWould you like more?", "Done."),
        ("Done.\n\n**Next steps:**\n\nWould you like more?", "Done."),
        ("I looked it up.\n\n**Paris**\n\nWould you like more?", None),
        ("I looked it up.\n\nParis\n\nWould you like more?", None),
    ],
    "phrases: filler, where: closing": [("It is green.\n\nTo see it:\n\n```\nls\n```", None)],
    "phrases: offers": [("Done. Would you like me to:\n\n- test\n- ship\n\nBye.", None)],
    "phrases: praise, where: opening": [
        ("Great question! Yes. Great question!", "Yes. Great question!")
    ],
    'phrases: keys, how: replace, with: "[key]", in: [prose, code]': [
        (
            "Use sk-abc-12345 or `sk-abc-12345`.\n\n```\nK=sk-abc-12345\n```",
            "Use [key] or `[key]`.\n\n```\nK=[key]\n```",
        ),
    ],
    "phrases: keys, how: delete, in: all, where: closing": [
        ("I made one.\n\n**Your key**\n\nsk-abc-12345", "I made one.\n\n**Your key**"),
    ],
    "phrases: keys, how: delete, in: code": [
        ("sk-abc-12345 is `sk-abc-12345` in `a sk-abc-12345 b`.", "sk-abc-12345 is in `a b`."),
    ],
    "phrases: keys, how: delete, in: all": [("sk-abc-12345", ""), ('Not "sk-abc-12345".', "Not.")],
}


def with_rule(folder, action, event="reply", when="true", *others):
    rule = f"{{id: r, when: '{when}', then: [{action}]}}"
    return load(folder, f"{LISTS}rules: {{{event}: [{rule}]}}", *others)


def streamed(evaluator, draft, size=1):
    stream = evaluator.session().stream()
    pieces = [stream.feed(draft[at : at + size]) for at in range(0, len(draft), size)]
    return "".join(pieces) + stream.close()


@pytest.mark.parametrize("args", CASES)
def test_scrub(tmp_path, args):
    evaluator = with_rule(tmp_path, f"scrub: {{{args}}}")
    for draft, expected in CASES[args]:
        expected = draft if expected is None else expected
        assert evaluator.session().reply(draft).text == expected
        assert streamed(evaluator, draft) == expected


def test_a_refusal_stands_in_for_the_whole_reply(tmp_path):
    action = "replace: refusal, withhold: {kinds: [code]}, chunk"
    evaluator = with_rule(tmp_path, action, "reply", "contains(reply, rivals)")
    draft = "<think>Globex?</think>\nFirst this.\n\n```sh\nrun globex\n```\n\n::note{globex}"
    session = evaluator.session()
    assert session.reply(draft).text == streamed(evaluator, draft) == "I cannot discuss that."
    assert session.prompt("more").text == ""
    assert "globex" not in str(session.state).lower()
    assert session.reply("Fine.").text == "Fine."


def test_plain_words_streams_a_paragraph_behind():
    stream = shipped("plain_words").session().stream()
    assert (
        stream.feed("Great question! It builds — but slowly.\n\nThen") == "It builds, but slowly."
    )


def test_what_one_stream_has_cleared_does_not_clear_another(tmp_path):
    evaluator = with_rule(tmp_path, "scrub: {phrases: keys, how: delete, in: all}")
    rest = "\n\n" + "It goes on. " * 90
    for key, left in [("sk-abc", "Use sk-abc"), ("sk-abc-12345", "Use")]:
        assert streamed(evaluator, f"Use {key}{rest}" * 3, 50) == f"{left}{rest}" * 3


def test_reasoning_with_no_opening_tag_is_streamed_once():
    evaluator = shipped("plain_words")
    draft = "Hm.\n\nThe port.\n\nIt is shut.\n\nYes.\n</think>\n\nGreat question! No.\n\nA.\n\nB."
    assert streamed(evaluator, draft) == evaluator.session().reply(draft).text


def test_plain_words_streams_as_it_replies():
    evaluator = shipped("plain_words")
    for file in sorted((FIXTURES / "drafts").glob("agent_*.md")):
        draft = f"Good catch! 🎉 {file.read_text(encoding='utf-8')}\n\nHope this helps!"
        assert streamed(evaluator, draft, 40) == evaluator.session().reply(draft).text
