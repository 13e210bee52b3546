import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper import Evaluator, InputError, PolicyError

ALONE = Evaluator.load("default", policies=["smart_output"])
ALL = Evaluator.load("default", policies=["answer_first", "touch_grass", "smart_output"])
LIMITS = {
    "whatsapp": 1500,
    "linkedin_post": 1300,
    "linkedin_comment": 300,
    "briefing": 500,
    "telegram": 4096,
    "slack": 4000,
    "discord": 2000,
    "sms": 1600,
}
TOPICS = ["Rent", "Flight", "Dentist", "Invoice", "Backup", "Hiring", "Garden", "Taxes"]
ITEMS = [
    f"- **{topic}**: {topic.lower()} papers await {topic.lower()} approval, due on day {day}"
    f" unless {topic.lower()} plans change."
    for day, topic in enumerate(TOPICS, 1)
]
BRIEFING = "\n".join(ITEMS)
MIXED = """\
# Status

The **build** is _green_, ~~red~~ no more. See [the log](https://example.com/a?b=1&c=2).

3. Run `make <all>`:

   ```sh
   make test
   ```
4. Wait.

| Job | Time |
|---|---|
| lint | 3 s |

> Mind the cache.

<details><summary>Why</summary>

It holds 2\\*3 files.

</details>"""


def turn(draft, prompt="What is new?", evaluator=ALONE, **inputs):
    session = evaluator.session()
    session.prompt(prompt, **inputs)
    return session.reply(draft)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def with_profile(tmp_path, text):
    path = tmp_path / "profile.yaml"
    path.write_text(f"policies: [smart_output]\n{text}", encoding="utf-8")
    return Evaluator.load(str(path))


def test_on_the_default_channel_the_model_is_asked_to_filter_and_a_stream_flows():
    session = ALONE.session()
    assert session.prompt("What is new?").fired == ["smart_output.steer_items"]
    assert session.stream().feed("Half a sent") == "Half a sent"


@pytest.mark.parametrize("channel", ["whatsapp", "slack", "discord", "sms"])
def test_each_channel_gets_its_own_markup(channel, snapshot):
    assert turn(MIXED, channel=channel).text == snapshot


def test_the_best_items_come_first_and_the_rest_are_named():
    outcome = turn(BRIEFING, channel="briefing", scores=[5, 9, 0, 6, 10, 4, 7, 8])
    shown, also, offer = outcome.text.split("\n\n")
    assert re.findall(r"^- (\w+)", shown, re.M) == [
        "Backup",
        "Flight",
        "Taxes",
        "Garden",
        "Invoice",
    ]
    assert (also, offer) == ("Also: Rent, Hiring", 'Say "more" for the rest.')
    assert all(ITEMS[index] in outcome.hidden for index in (0, 2, 5))


def test_the_ideal_length_is_aimed_for():
    assert 600 < len(turn(BRIEFING + "\n" + BRIEFING.lower(), channel="whatsapp").text) < 920


def test_new_information_outranks_what_was_said():
    session = ALONE.session()
    session.prompt("What is new?", channel="briefing")
    session.reply("\n".join(ITEMS[:3]))
    session.prompt("And now?", channel="briefing")
    text = session.reply(BRIEFING).text
    assert text.startswith("- Invoice") and "Also: Rent, Flight, Dentist" in text
    assert "rent" not in str(session.state["memory"])


def test_steps_are_shown_from_the_first_with_no_gap():
    steps = "\n".join(f"{n}. Open door {n}: it sticks, so lean on it hard." for n in range(1, 21))
    text = turn(steps, channel="briefing", scores=[5] * 19 + [10]).text
    numbers = [int(n) for n in re.findall(r"^(\d+)\.", text, re.M)]
    assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) > 3


@pytest.mark.parametrize(
    "prompt", ["Show me everything", "I want the full list.", "everything", "List all jobs"]
)
def test_a_request_for_everything_turns_off_dropping_and_fitting(prompt):
    outcome = turn(BRIEFING, prompt, channel="briefing", scores=[0] + [5] * 7)
    assert outcome.text == BRIEFING.replace("**", "")


@pytest.mark.parametrize(
    "prompt",
    ["I have everything on GitHub", "Don't show me everything", "Why? usage: ls  List all files"],
)
def test_other_uses_of_the_word_do_not(prompt):
    assert len(turn(BRIEFING, prompt, channel="briefing").text) <= 500


@pytest.mark.parametrize("kind", ["urgent", "heartbeat", "ops", "reflection"])
def test_some_kinds_are_never_shortened(kind):
    text = turn(BRIEFING, channel="briefing", kind=kind, scores=[0] * 8).text
    assert text == BRIEFING.replace("**", "")


@pytest.mark.parametrize("draft", ["It is 8080.", '{\n  "a": "*b*"\n}'])
def test_plain_text_or_json_that_fits_is_untouched(draft):
    assert turn(draft, channel="sms").text == draft


def test_the_model_is_told_this_turns_limits():
    told = " ".join(ALONE.session().prompt("Hi", channel="whatsapp").instructions)
    assert "800 characters" in told and "never pass 1500" in told


@pytest.mark.parametrize(
    "draft",
    [
        BRIEFING * 3,
        "It prints each number.\n\n```py\n"
        + "".join(f"print({n})\n" for n in range(250))
        + "```\n\nDone.",
        " ".join(f"**word{n} bold**" for n in range(300)),
        "| n | square |\n|---|---|\n" + "".join(f"| {n} | {n * n} |\n" for n in range(90)),
    ],
    ids=["list", "code", "one sentence", "table"],
)
def test_more_brings_all_the_rest_a_page_at_a_time(draft):
    session = ALONE.session()
    session.prompt("What is new?", channel="briefing")
    pages = [session.reply(draft).text]
    while session.state["hidden"] and len(pages) < 40:
        pages.append(session.prompt("more").text)
    assert not session.state["hidden"] and max(map(len, pages)) <= 500
    assert set(re.findall(r"\w+", draft)) - {"py"} <= set(re.findall(r"\w+", " ".join(pages)))


@pytest.mark.parametrize("prompt", ["more", "More, please!", "show more", "thanks", "more tea"])
def test_a_prompt_is_fitted_only_when_it_brings_hidden_text_back(prompt):
    session = ALONE.session()
    session.reply(BRIEFING, channel="briefing")
    fired = session.prompt(prompt).fired
    assert ("smart_output.fit_more" in fired) == ("session.more" in fired)


@pytest.mark.parametrize(
    ("item", "name"),
    [
        ("Forms vs. API calls: the first needs a reload.", "Forms vs. API calls"),
        ("The old key stays. It is safe.", "The old key stays"),
        ("Then: the cache is warmed. It is quick.", "1 more item"),
        ("A cold cache " + "is very slow and " * 5 + "costs money.", "1 more item"),
    ],
)
def test_an_item_is_named_by_something_whole_or_else_counted(item, name):
    text = ALONE.session().reply("\n".join([*ITEMS[:7], f"- {item}"]), channel="briefing").text
    assert text.split("\n\n")[1].endswith(f", {name}")


PADDING = "\n\n".join(
    f"Region {n} keeps its records in a store of its own, and reads them once a day."
    for n in range(30)
)
SHORT = pytest.mark.parametrize("channel", ["whatsapp", "sms", "linkedin_comment"])


@SHORT
@pytest.mark.parametrize(
    "alarms",
    [
        ["Warning: the disk is old.", "Warning: the key is weak.", "Warning: the fan is off."],
        ["> [!WARNING]\n> The disk is old."],
        ["I could not run the tests."],
        ["Wait, I slipped: it is 391."],
        ["Which one should I keep?"],
    ],
)
def test_what_must_be_seen_is_in_view(alarms, channel):
    text = turn("\n\n".join(["The answer is 381.", PADDING, *alarms]), channel=channel).text
    assert all(alarm.split("\n")[-1] in text for alarm in alarms)
    assert re.search(r"Not shown: \d+ more paragraphs", text)


def test_warnings_that_cannot_fit_go_whole():
    draft = "\n\n".join(f"Warning: disk {n} is old, and may fail at any time." for n in range(12))
    text = turn(draft, channel="linkedin_comment").text
    assert text == draft


@SHORT
@pytest.mark.parametrize("lines", [1, 12, 80])
def test_code_is_shown_with_its_label_and_its_remark_or_not_at_all(lines, channel):
    unsafe = "```\n" + "run(f'select {name}')\n" * lines + "```"
    remark = "That one is injectable. The safe one is:\n\n```\nrun('select ?', name)\n```"
    draft = f"Use a parameterised query.\n\n{unsafe}\n\n{remark}\n\n{PADDING}"
    text = turn(draft, channel=channel).text
    assert text.count("{name}") in (0, lines)
    assert "{name}" not in text or ("injectable" in text and "select ?" in text)
    assert "select ?" not in text or "The safe one is:" in text


@SHORT
def test_steps_are_whole_and_the_others_are_counted(channel):
    step = "{0}. Stop service {0}, and wait until its queue is empty. Then copy its data away."
    text = turn("\n".join(map(step.format, range(1, 31))), channel=channel).text
    shown = text.count("Stop service")
    assert 0 < shown == text.count("Then copy") and f"{30 - shown} more steps" in text


@SHORT
@pytest.mark.parametrize(
    ("opening", "kept"),
    [
        ("3. Red\n7. Green\n12. Blue", "3. Red\n7. Green\n12. Blue"),
        ("- >500 ms is bad\n- <100 ms is good", ">500 ms is bad"),
        (
            "Many people believe the following. Mixing cleans better. In fact it is useless.",
            "In fact",
        ),
    ],
)
def test_what_is_shown_says_what_the_draft_said(opening, kept, channel):
    text = turn(f"{opening}\n\n{PADDING}", channel=channel).text
    assert kept in text.replace("> ", ">")


@SHORT
def test_a_shortened_paragraph_shows_that_it_goes_on(channel):
    text = turn(PADDING.replace("\n\n", " ") + "\n\nThat is all.", channel=channel).text
    assert "once a day. (...)" in text


def test_what_we_add_to_an_sms_is_ascii():
    assert turn(PADDING, channel="sms").text.isascii()
    assert turn("word " * 900, channel="sms").text.isascii()


def test_a_cut_leaves_no_fence_open():
    draft = "```py\n" + "".join(f"print('line', {n})\n" for n in range(250)) + "```"
    outcome = turn(draft, channel="discord")
    assert outcome.text == draft
    assert all(units(part) <= 2000 and part.count("```") == 2 for part in outcome.messages)


def test_a_huge_info_string_is_counted():
    text = turn(f"```{'x' * 1900}\n" + "print(1)\n" * 40 + "```", channel="discord").text
    assert units(text) <= 2000 and text.count("```") == 2 and text.count("print(1)") == 40


def test_a_plain_channel_gets_no_tags_and_the_rest_can_be_had():
    outcome = turn(BRIEFING, evaluator=ALL, channel="sms", session_length="PT40M")
    assert "<" not in outcome.text and outcome.text.count('Say "more"') == 1
    assert all(topic in outcome.text + outcome.hidden for topic in TOPICS)


def test_no_emoji_is_cut_and_each_counts_as_the_service_counts():
    family = "👨‍👩‍👧"
    text = turn(family * 100, channel="linkedin_comment").text
    assert units(text) <= 300 and text.replace(family, "") == "(...)"


def test_frames_count_and_one_that_cannot_fit_waits():
    session = Evaluator.load("default").session()
    inputs = {"session_length": "PT95M", "intent": "fix __init__ and " + "more " * 20 + "things"}
    session.prompt("What is new?", channel="linkedin_comment", **inputs)
    assert "Session length" not in session.reply(BRIEFING).text
    session.prompt("And now?", channel="briefing", **inputs)
    text = session.reply(BRIEFING).text
    assert f'"{inputs["intent"]}"' in text and len(text) <= 500


def test_directives_stay_last_and_count():
    text = turn(BRIEFING + '\n\n::git-commit{cwd="/a_b_c"}', channel="briefing").text
    assert text.endswith('\n\n::git-commit{cwd="/a_b_c"}') and len(text) <= 500


@pytest.mark.parametrize(
    ("switch", "items"),
    [
        ("score_threshold: 4", 2),
        ("score_threshold: 9", 1),
        ("self_reflect: false", 4),
        ("min_items_for_scoring: 5", 3),
    ],
)
def test_the_profile_block_sets_the_scoring(tmp_path, switch, items):
    evaluator = with_profile(tmp_path, f"smart_output: {{{switch}}}")
    outcome = turn("- a\n- b\n- c\n- d", evaluator=evaluator, scores=[9, 5, 2, 0])
    assert outcome.text.count("- ") == items


def test_compress_can_be_turned_off(tmp_path):
    evaluator = with_profile(tmp_path, "smart_output: {compress: false}")
    assert turn(BRIEFING, evaluator=evaluator, channel="briefing").text.count("\n") == 7


def test_the_writer_is_asked_only_on_a_limited_channel():
    evaluator = Evaluator.load(
        "default", policies=["smart_output"], writer=lambda _: "[0, 5, 9, 1]"
    )
    assert turn("- a\n- b\n- c\n- d", evaluator=evaluator, channel="sms").text == "- c\n- b"
    assert turn("- a\n- b\n- c\n- d", evaluator=evaluator).fired == []
    report = turn("- a\n- b\n- c\n- The backup failed.", evaluator=evaluator, channel="sms")
    assert report.text == "- c\n- b\n- The backup failed."


def test_a_channel_of_your_own(tmp_path):
    table = tmp_path / "mine.yaml"
    table.write_text("channels:\n  markdown: {}\n  pager: {limit: 200, chat: false}\n")
    evaluator = with_profile(tmp_path, "smart_output: {channels_file: mine.yaml}")
    text = turn(BRIEFING, evaluator=evaluator, channel="pager").text
    assert text.startswith(ITEMS[0]) and len(text) <= 200
    table.write_text("channels:\n  markdown: {markup: markdwn}\n")
    with pytest.raises(PolicyError, match=r"mine.yaml:2:\d+: no markup is named 'markdwn'"):
        with_profile(tmp_path, "smart_output: {channels_file: mine.yaml}")


@pytest.mark.parametrize("inputs", [{"channel": "whatsap"}, {"scores": [11] * 8}])
def test_bad_inputs_are_refused(inputs):
    with pytest.raises(InputError):
        turn(BRIEFING, **inputs)


BLOCKS = [
    *[BRIEFING, MIXED, "## Title", "Run this:", "---", "長い文です。" * 60, "🙂" * 170, "x" * 400],
    *["```\n" + "a < b\n" * 90 + "```", "**Bold. " + "It goes on. " * 40 + "End.**", "1. Open it."],
]


@given(
    st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=8).map("\n\n".join),
    st.sampled_from(sorted(LIMITS)),
    st.sampled_from([ALONE, ALL]),
)
def test_no_reply_is_empty_over_the_limit_or_left_open(draft, channel, evaluator):
    outcome = turn(draft, evaluator=evaluator, channel=channel, session_length="PT40M")
    text, is_whole = outcome.text, any("whole" in step for step in outcome.trace["actions"])
    assert text.strip()
    assert is_whole or (len(text) if channel == "briefing" else units(text)) <= LIMITS[channel]
    assert text.count("```") % 2 == text.count("**") % 2 == 0


@pytest.mark.parametrize(
    ("draft", "sent"),
    [
        ("See src/__init__.py.", "See src/__init__.py."),
        (r"So \(x = 3\).", r"So \(x = 3\)."),
        ("It is ***very*** late.", "It is _*very*_ late."),
    ],
)
def test_what_only_looks_like_markup_survives_a_channel(draft, sent):
    session = Evaluator.load(policies=["smart_output"]).session()
    assert session.reply(f"Hello.\n\n{draft}", channel="whatsapp").text == f"Hello.\n\n{sent}"


@pytest.mark.parametrize(
    ("prompt", "is_cut"),
    [
        ("Give me the full answer", False),
        ("Could you list all of them?", False),
        ("dont show me everything", True),
        ("I do not need the full list", True),
        ("Don't give me the full answer", True),
    ],
)
def test_asking_for_everything_is_told_from_declining_it(prompt, is_cut):
    stock = "\n".join(f"- Shelf {number} has been counted and restocked." for number in range(30))
    outcome = turn(stock, prompt, channel="briefing")
    assert bool(outcome.hidden) == is_cut


def test_scores_move_no_item_past_a_label_with_no_blank_line():
    draft = "**Safe**\n- Apples\n- Rice\n**Not safe**\n- Grapes\n- Onions"
    text = ALONE.session().reply(draft, scores=[9, 2, 8, 10]).text
    assert text == "**Safe**\n- Apples\n\n**Not safe**\n\n- Onions\n- Grapes"


def test_scores_that_came_before_the_draft_and_miss_it_leave_the_channel_in_force():
    outcome = ALONE.session().ask("What?", lambda *_: BRIEFING, channel="briefing", scores=[9, 9])
    assert 0 < len(outcome.text) <= LIMITS["briefing"]


@pytest.mark.parametrize("opening", ["", "Here is the rent post:\n\n" + "Rent papers await. " * 9])
def test_a_remark_on_the_request_is_not_sent_as_the_post(opening):
    evaluator = Evaluator.load(policies=["smart_output"], params={"smart_output": {"revise": True}})
    answers = iter(["Rent papers await approval. " * 60, opening + "I can't post rent papers."])
    prompt = "Write a LinkedIn post about the rent, here"
    outcome = evaluator.session().ask(prompt, lambda *_: next(answers), channel="linkedin_post")
    assert ("remark of its own" if opening else "too short") in outcome.revision_status
