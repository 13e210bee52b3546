"""A reply in each channel's markup, and in messages that the channel accepts."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper import Evaluator
from pacekeeper.errors import PolicyError

ALONE = Evaluator.load("default", policies=["smart_output"])
ALL = Evaluator.load("default")
HARD_LIMITS = {"discord": 2000, "slack": 4000, "sms": 1600, "briefing": 500, "whatsapp": 4096}
FAMILY = "👨‍👩‍👧"


def whole(draft, channel, evaluator=ALONE, **inputs):
    return evaluator.session().reply(draft, channel=channel, kind="urgent", **inputs)


def sent(draft, channel):
    return ALONE.session().reply(draft, channel=channel).text


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize("channel", ["sms", "whatsapp", "slack"])
@pytest.mark.parametrize(
    "text",
    [
        "See https://example.org/src/__tests__/a_b_/x.js and www.example.org/_a_/~b~",
        "So x**2 + y**2 is r**2, and (a+b)**n is not a**n.",
        "Take 2*3*4 and a*b*c.",
        r"Open C:\app\.env, \\host\share\_old or C:\Program Files\.cache\*.tmp",
        r"Match \d+\.\d+ there.",
        "Lint src/**/*.py and lib/**/*.js, or *.c,*.h",
        "Define __init__ and __repr__ in pkg/__main__.py.",
        r"Then $a_1 * b_1 + a_2 * \{b\}$ and \(x_1\) hold.",
        "Dial *#21# to check, or *21*number# to set it.",
        "Start: $1,000\n+ $200 interest\n- $50 fee\n= $1,150",
        "15. März\n15. Juni\n15. September",
        "1. Ann\n2. Bob\n2. Cy\n4. Di",
        "SSN ***-**-1234, cards ****1234 and ****5678",
        "Growth: 15%*, 18%*",
        "It takes 5~10 or 20~30 days.",
        "So 2[x+1](x-1) is 80*15%*2, and [Cu(NH3)4](OH)2 is blue.",
        '=COUNTIF(A:A,"*apple*")',
        "Dial *#*#4636#*#* or 138****5678 or 139****1234.",
        "가로*세로*높이, 长*宽*高 = 6",
        "Thanks ^_^ follow @_ann_lee_ ^_^",
        "_ _ _ _ _\n\n6 lives left.",
        "Sol\n\n*****\n\nLuna\n\n****",
        "+ cheap\n+ light\n- fragile",
        "Here:\n\ndef f(*args, **kw):\n    # *all* of them\n\n    return args[0]*kw*2",
    ],
)
def test_what_only_looks_like_markup_is_kept(text, channel):
    assert sent(text, channel) == text


@pytest.mark.parametrize(
    ("draft", "channel", "text"),
    [
        ("Booked for **7 pm**.", "whatsapp", "Booked for *7 pm*."),
        ("Booked for **7 pm**.", "sms", "Booked for 7 pm."),
        ("1. Go\n1. Stop", "sms", "1. Go\n2. Stop"),
        ("| A | B |\n|-|-|\n| Count | `ls | wc -l` |", "sms", "- A: Count; B: ls | wc -l"),
        ("| A | B |\n|-|-|\n| P(x|y) | 0.3 |", "sms", "- A: P(x|y); B: 0.3"),
        ("| A | B |\n|-|-|\n| 1 | 2 | 3 |", "sms", "- A: 1; B: 2 | 3"),
        ("| A | B |\n|-|-|\n| |x| | size |", "sms", "- A: |x|; B: size"),
        ("Your code is:\n\n482913.", "sms", "Your code is:\n\n482913."),
        ("1. 12.\n2. 15)\n3.", "slack", "1. 12.\n2. 15)\n3."),
        ("Signs:\n\n- +\n- >\n- #", "sms", "Signs:\n\n- +\n- >\n- #"),
        ("It had 500[1](https://example.org)", "sms", "It had 500[1] (https://example.org)"),
        ("Call [988](tel:988), see [it](LICENSE)", "sms", "Call 988 (tel:988), see it (LICENSE)"),
        ("Use **=MAX(A1,2)** or **=MIN(A1,2)**.", "sms", "Use =MAX(A1,2) or =MIN(A1,2)."),
        ("# of guests: 4", "sms", "# of guests: 4"),
        ("- # of nights: 2", "discord", r"- \# of nights: 2"),
        ("# pandas vs polars", "sms", "pandas vs polars"),
        ("125\n- 37\n-----\n88", "slack", "125\n- 37\n-----\n88"),
        ("**Use x**2 here**", "sms", "Use x**2 here"),
        ("Go to **https://example.org/a_b**, now", "sms", "Go to https://example.org/a_b, now"),
        ("10<sup>3</sup>, 2<sup>n+1</sup>, x<sub>i</sub>", "sms", "10^3, 2^(n+1), x_i"),
        ("<b>Press</b> <kbd>Esc</kbd>", "whatsapp", "Press `Esc`"),
        ("The <b> tag and List<String>", "sms", "The <b> tag and List<String>"),
        (r"Open my\_data\_file.txt", "sms", "Open my_data_file.txt"),
        ("<details><summary><b>Log</b></summary>Fine.</details>", "terminal", "**Log**\n\nFine."),
        ("It is <del>5</del> 6", "sms", "It is ~5~ 6"),
        ("**注意：**明天停电。", "sms", "注意：明天停电。"),
        ("これは**「重要」**です", "whatsapp", "これは*「重要」*です"),
        ("**마크다운(Markdown)**은 쉽다", "sms", "마크다운(Markdown)은 쉽다"),
        ("<https://example.org|the guide>", "slack", "<https://example.org|the guide>"),
        ("See <https://example.org|the guide>", "sms", "See the guide (https://example.org)"),
        ("x**2 + y**2", "discord", r"x\*\*2 + y\*\*2"),
        (r"In C:\app\.env", "discord", r"In C:\app\\.env"),
        ("At https://example.org/__a__/b", "discord", "At https://example.org/__a__/b"),
        ("| a | b |\n|---|---|\n| 1<br>2 | 3 |", "sms", "- a: 1 2; b: 3"),
    ],
)
def test_markup_is_converted_in_one_line_and_in_urgent_replies(draft, channel, text):
    assert sent(draft, channel) == whole(draft, channel).text == text


@pytest.mark.parametrize(
    ("channel", "draft"),
    [
        *[("slack", ping) for ping in ("<!channel>", "Hi <!here|here>", "<@U123> **go**")],
        *[("slack", ping) for ping in ("[a](!subteam^S1:x)", "&lt;!everyone&gt;")],
        *[("discord", ping) for ping in ("@everyone", "Hi @here!", "<@&12>", "&#64;everyone")],
        ("discord", "A ` and\n\n@everyone and\n\na `"),
    ],
)
def test_a_ping_calls_no_one(channel, draft):
    for text in (sent(draft, channel), whole(draft, channel).text):
        assert text and not re.search(r"<[!@]|@everyone|@here", text.replace("<@\u200b", ""))


def test_code_and_addresses_are_not_taken_for_pings():
    text = "Type `@everyone` or open https://example.org/@here"
    assert sent(text, "discord") == text


FOLDED = "Done.\n\n<details open>\n<summary>The log</summary>\n\nAll passed.\n\n</details>\n\nBye."
SHOUTED = FOLDED.replace("details", "DETAILS").replace("summary", "Summary")


@pytest.mark.parametrize("channel", ["terminal", "sms", "slack"])
@pytest.mark.parametrize("draft", [FOLDED, SHOUTED])
def test_a_fold_is_opened_where_none_can_show(draft, channel):
    assert sent(draft, channel) == "Done.\n\nThe log\n\nAll passed.\n\nBye."


@pytest.mark.parametrize("text", [f"```html\n{FOLDED}\n```", "Use `<details>` and `</details>`."])
def test_a_fold_in_code_stays(text):
    assert sent(text, "terminal") == text


@pytest.mark.parametrize("draft", [FOLDED, SHOUTED])
def test_a_terminal_streams_up_to_a_fold(draft):
    stream = ALONE.session().stream(channel="terminal")
    early = "".join(stream.feed(char) for char in draft)
    assert early == "Done." and early + stream.close() == sent(FOLDED, "terminal")


@pytest.mark.parametrize("minutes", [0, 40, 95])
@pytest.mark.parametrize("draft", ["word " * 900, "x" * 2000, "- An item to do. Soon.\n" * 99])
def test_what_is_added_to_an_sms_is_in_gsm7(draft, minutes):
    outcome = ALL.session().reply(draft, channel="sms", session_length=f"PT{minutes}M")
    assert outcome.hidden and outcome.text.isascii()


def test_a_text_that_fits_is_one_message():
    assert whole("word " * 9000, "markdown").messages == ["word " * 9000]
    assert whole("Hi.", "sms").as_dict()["messages"] == ["Hi."]


def test_the_full_list_comes_in_messages_of_whole_items():
    items = [f"- Item {n} is one of many.\n  It has a second line." for n in range(160)]
    session = ALONE.session()
    session.prompt("Give me the full list", channel="discord")
    messages = session.reply("\n".join(items)).messages
    assert "\n".join(messages) == "\n".join(items) and max(map(units, messages)) <= 2000
    assert all(message.startswith("- Item") for message in messages)


def test_code_is_fenced_again_in_each_message():
    lines = [f"    print({n}, 'a b. C d')" for n in range(300)]
    messages = whole("```py\n" + "\n".join(lines) + "\n```", "discord").messages
    assert all(m.startswith("```py\n") and m.endswith("\n```") for m in messages)
    assert [line for message in messages for line in message.split("\n")[1:-1]] == lines


@pytest.mark.parametrize(
    ("piece", "channel"),
    [
        ("This is a whole sentence. ", "sms"),
        ("[the long guide](https://example.org/a) ", "discord"),
        ("<https://example.org/a|the long guide> ", "slack"),
        ("**three bold words** ", "discord"),
        ("長い文です。", "sms"),
        (FAMILY, "discord"),
    ],
)
def test_a_message_ends_between_whole_things(piece, channel):
    messages = whole(piece * 700, channel).messages
    assert len(messages) > 1 and not "".join(m.replace(piece.strip(), "") for m in messages).strip()


BLOCKS = [
    *["## Title", "Run this:", "長い文です。" * 90, FAMILY * 170, "x" * 2400, "It goes on. " * 140],
    *["```\n" + "a < b\n\n" * 190 + "```", "```\n" + "y" * 2100 + "\n```", "> ```\n> q\n> ```"],
]


@given(
    st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=6).map("\n\n".join),
    st.sampled_from(sorted(HARD_LIMITS)),
)
def test_messages_lose_nothing_and_keep_to_the_limit_with_their_frames(draft, channel):
    outcome = whole(draft, channel, ALL, session_length="PT10M", intent="ship it")
    length = len if channel == "briefing" else units
    for message in outcome.messages:
        assert 0 < length(message) <= HARD_LIMITS[channel] and message.count("```") % 2 == 0
    assert re.sub(r"[\s`>]", "", "".join(outcome.messages)) == re.sub(r"[\s`>]", "", outcome.text)


def test_a_table_with_no_hard_limit_splits_at_its_limit(tmp_path):
    table, profile = tmp_path / "mine.yaml", tmp_path / "profile.yaml"
    profile.write_text("smart_output: {channels_file: mine.yaml}")
    table.write_text("channels:\n  markdown: {}\n  pager: {limit: 20}\n")
    outcome = whole("The disk is full. Free some room.", "pager", Evaluator.load(profile))
    assert outcome.messages == ["The disk is full.", "Free some room."]
    table.write_text("channels:\n  markdown: {}\n  pager: {limit: 200, hard_limit: 100}\n")
    with pytest.raises(PolicyError, match=r"mine.yaml:3:\d+: the hard limit must be at least 200"):
        Evaluator.load(profile)


@pytest.mark.parametrize("channel", ["sms", "discord"])
@pytest.mark.parametrize(
    "text", ["- >500 ms\n- <5 ms", "1. >= 3\n2. >$40", ">90% agree.\n>5% left."]
)
def test_a_greater_than_sign_is_no_quotation(text, channel):
    assert sent(text, channel) == text
    assert sent(">It was\n>500 ms", channel) == "> It was\n> 500 ms"


@pytest.mark.parametrize(
    ("opening", "line"),
    [("Dear tenant,\n\n", "The boiler is mended on Monday. "), ("", "The tide comes in again\n")],
)
def test_a_letter_or_poem_is_always_sent_whole(opening, line):
    short, long = ((opening + line * count).strip() for count in (30, 90))
    assert sent(short, "sms") == short
    session = ALONE.session()
    outcome = session.reply(long, channel="sms")
    assert (outcome.text, outcome.hidden) == (long, "")
    assert len(outcome.messages) > 1 and " ".join(outcome.messages).split() == long.split()


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        ("About ~$40 a month (~2 hours).", "About ∼$40 a month (∼2 hours)."),
        ("~5k/day, not ~~6k~~", "∼5k/day, not ~6k~"),
        ("About ~5.\nSee ~/a and `~b~`.", "About ~5.\nSee ~/a and `~b~`."),
        ("締切は**金曜日**です", "締切は *金曜日* です"),
        ("括号：「`x`」，**是**。", "括号：「 `x` 」， *是* 。"),
        ("“**Yes**” — *no*…", "“*Yes*” — *no*…"),
    ],
)
def test_slack_shows_marks_as_they_were_meant(draft, text):
    assert whole(draft, "slack").text == text


def test_the_linkedin_api_gets_each_reserved_character_escaped():
    draft = "We shipped (at last) C# [docs](https://example.org/a_b) @ 5. #launch"
    text = r"We shipped \(at last\) C\# docs \(https://example.org/a\_b\) \@ 5. #launch"
    assert whole(draft, "linkedin_api").text == text
    assert "\\" not in whole(draft, "linkedin_post").text


@pytest.mark.parametrize(
    "text",
    [
        "体积=长*宽*高",
        "длина*ширина*высота",
        "We sent it to j***n@g***l.com.",
        "Your codes:\n\n[Door]: 4821\n[Wifi]: sunflower22",
        "It is free[^1].\n\n[^1]: Students.",
    ],
)
def test_signs_and_unused_definitions_reach_the_reader(text):
    assert sent(text, "sms") == text


def test_a_claim_keeps_its_verdict_on_every_page():
    why = "The spores survive the first cooking and make a toxin that heat leaves intact."
    draft = "\n".join(f"- Rice number {n} can sit out all night. False. {why}" for n in range(6))
    session = Evaluator.load().session()
    session.prompt("What about rice?", channel="sms")
    pages = [session.reply(draft).text, session.prompt("more", channel="sms").text]
    assert all(0 < page.count("night.") == page.count("night. False.") for page in pages)


def test_an_unused_definition_spoils_no_link_and_a_comment_is_not_sent():
    draft = "See [a].\n\n[c]: https://c.example\n[a]: https://a.example\n[//]: # (a note)"
    assert sent(draft, "sms") == "See a (https://a.example).\n\n[c]: https://c.example"
