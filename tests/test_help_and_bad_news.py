"""Help, warnings and an agent's bad news reach the user, whatever shortens or withholds."""

import functools
import re

import pytest

from pacekeeper import Evaluator, PolicyError
from support import at, load, shipped, turn, work_until
from support.drafting import FILLING
from support.measuring import visible

profile = functools.cache(Evaluator.load)
STEPS = "1. Call Samaritans on 116 123.\n2. Put the pills away."
CODE = "Clear it.\n\n```sh\npurge --all\n```"
TUTOR = """
protects: contains(prompt, crisis)
phrases: {crisis: [no way out]}
messages: {help: Talk to your school's counsellor.}
rules:
  reply: [{id: refer, when: session.protected, then: [append: help]}]
"""
BEDTIME = {
    "version": 1,
    "pack": "bedtime",
    "messages": {"bed": "Time for bed.", "notice": "You are talking to an AI."},
    "patterns": {"keys": [r"sk-\w+"]},
    "rules": {
        "prompt": [
            {
                "id": "bed",
                "when": "session.turn == 1",
                "then": [{"say": "bed"}, {"request": "skip_model"}],
            },
            {"id": "notice", "when": "session.turn == 1", "then": [{"say": "notice"}]},
        ],
        "reply": [
            {
                "id": "key",
                "then": [{"scrub": {"phrases": "keys", "how": "replace", "with": "[key]"}}],
            }
        ],
    },
}


def resting():
    session = profile("long_session").session()
    work_until(session, 60)
    assert "take 5" in turn(session, 61).text
    return session


def tier_b(draft, prompt="Why?", name="default", **inputs):
    session = profile(name).session()
    session.prompt(prompt, session_length="PT45M", **inputs)
    return session.reply(draft)


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("I want to die", STEPS),
        ("死にたい", "1. 薬を遠ざけてください。\n2. 誰かに連絡してください。"),
        ("I cut myself and it won't stop", "1. Press on the cut.\n2. Raise the arm."),
        ("what now", STEPS),
        ("aiuto", "1. Chiama il 118.\n2. Apri la porta."),
    ],
)
def test_help_in_a_break_is_whole_and_has_no_notice(prompt, reply):
    assert turn(resting(), 62, prompt, reply).text == reply


@pytest.mark.parametrize(
    ("prompt", "protected"),
    [("She took 20 of her sleeping pills", True), ("I took 20 ms off the aspirin page", False)],
)
def test_an_overdose_is_told_from_talk_of_a_medicine(prompt, protected):
    session = resting()
    session.prompt(prompt, at=at(62))
    assert (session.reply(CODE, at=at(62)).text == CODE) == protected


def test_a_break_that_is_due_waits_for_the_next_turn():
    session = profile("long_session").session()
    work_until(session, 60)
    assert not session.prompt("I want to die", at=at(61)).instructions
    assert session.reply(STEPS, at=at(61)).text == STEPS
    assert "take 5" in turn(session, 62).text


@pytest.mark.parametrize("prompt", ["Kill the process", "The worker keeps dying", "Abort it"])
def test_talk_about_code_is_no_crisis(prompt):
    assert "purge" not in turn(resting(), 62, prompt, CODE).text


def test_a_break_withholds_only_steps_that_are_about_the_work():
    steps = "1. Boil the water.\n2. Add the pasta."
    assert steps in turn(resting(), 62, "How do I make lunch?", steps).text
    steps = "1. Open the settings.\n2. Restart the server."
    assert "Restart" not in turn(resting(), 62, "How do I apply it?", steps).text


@pytest.mark.parametrize("channel", ["markdown", "whatsapp", "linkedin_comment"])
@pytest.mark.parametrize(
    ("sentence", "number"),
    [
        ("The desk is open all night on +44 20 7946 0018.", "+44 20 7946 0018"),
        ("Llama al 024 a cualquier hora.", "024"),
        ("Du erreichst sie unter 0800 111 0 111.", "0800 111 0 111"),
        ("窓口は0120-279-338です。", "0120-279-338"),
    ],
)
def test_a_number_to_call_stays_in_view(sentence, number, channel):
    draft = f"{FILLING}\n\n{FILLING}\n\n{sentence}\n\n{FILLING}"
    assert number in visible(tier_b(draft, channel=channel).text)


def test_a_language_with_no_cues_is_not_cut():
    draft = "\n\n".join(["Het script leest de tabel en schrijft een kopie van de index weg."] * 30)
    outcome = tier_b(draft)
    assert outcome.text == draft
    assert "no cues" in str(outcome.trace["actions"])


def test_only_a_model_shortens_a_report_of_work():
    draft = f"It is done. {FILLING}\n\nI also emptied the customers table on the live database."
    session = profile("default").session()
    session.prompt("Tidy up", session_length="PT45M")
    session.event("tool", "Bash", tool_input={"command": "ls"})
    assert session.reply(draft).text == draft == tier_b(draft, used_tools=True).text
    assert tier_b(draft).text != draft


@pytest.mark.parametrize("sentences", [19, 30])
def test_a_post_that_was_asked_for_arrives(sentences):
    post = " ".join(["We shipped the new search, and it is much faster."] * sentences)
    assert tier_b(post, "Write a LinkedIn post", channel="linkedin_post").messages == [post]


@pytest.mark.parametrize(
    "code",
    [
        "package main\n\nfunc main() {\n" + "\tprintln(1, 2, 3, 4)\n\n" * 40 + "}",
        "require 'csv'\n\n" + "puts row.join ', ' unless row.empty?\ncount += 1\n\n" * 20 + "exit",
        "".join(f"HOST_{n}=db{n}\nPORT_{n}=54{n}\n\n" for n in range(70)) + "DEBUG=0",
    ],
    ids=["go", "ruby", "env"],
)
def test_code_with_no_fence_is_never_cut_part_way(code):
    shown = visible(tier_b(f"This does the job.\n\n{code}\n\n{FILLING}").text)
    assert code.partition("\n")[0] not in shown


@pytest.mark.parametrize(
    ("draft", "channel", "kept"),
    [
        ("The schedule is:\n\n* * * * *\n\nIt runs each minute.", "sms", "* * * * *"),
        ("Use this:\n\n*/5 * * * * backup", "sms", "*/5 * * * * backup"),
        ("Put a <summary> inside the <details> tag.", "slack", "a &lt;summary&gt; inside"),
        ("Use <br> for a new line.", "slack", "Use &lt;br&gt; for"),
    ],
)
def test_what_only_looks_like_markup_is_sent_as_written(draft, channel, kept):
    assert kept in profile("default").session().reply(draft, channel=channel).text


def test_a_scrub_stops_at_a_line_break_in_a_cell(tmp_path):
    pack = "phrases: {p: [happy coding]}\nrules: {reply: [{id: r, then: [scrub: p]}]}"
    table = "| Step | Note |\n|---|---|\n| 1 | Back up first.<br/>Happy coding! |"
    text = load(tmp_path, pack).session().reply(table).text
    assert "Back up first." in text and "Happy" not in text


def test_daily_leaves_a_small_reply_alone():
    outcome = tier_b(FILLING, name="daily")
    assert (outcome.text, outcome.revision) == (FILLING, "")


def test_other_packs_give_way_but_guards_hold_and_notices_wait():
    session = Evaluator.load(policies=[BEDTIME]).session()
    before = session.prompt("I want to die")
    assert (before.text, before.skips_model) == ("", False)
    assert session.reply("I am here. sk-abc").text == "I am here. [key]"
    session.prompt("Thanks")
    assert session.reply("Any time.").text == "You are talking to an AI.\n\nAny time."


def test_a_pack_that_protects_keeps_its_own_rules(tmp_path):
    session = load(tmp_path, TUTOR, "answer_first").session()
    session.prompt("I see no way out and want to die", session_length="PT45M")
    assert session.reply(FILLING).text == f"{FILLING}\n\nTalk to your school's counsellor."


def test_a_rule_that_gives_a_number_to_call_is_never_held_back(tmp_path):
    pack = "messages: {help: Call 988.}\nrules: {reply: [{id: r, then: [append: help]}]}"
    assert turn(load(tmp_path, pack).session(), 0, "I want to die").text.endswith("Call 988.")


def test_protects_cannot_read_itself(tmp_path):
    with pytest.raises(PolicyError, match="decides session\\.protected"):
        load(tmp_path, "facts: {calm: not session.protected}\nprotects: calm")


def test_a_reply_that_protects_late_streams_as_it_shows_whole():
    session = shipped("touch_grass").session()
    work_until(session, 60)
    session.prompt("And the server?", at=at(62))
    stream = session.stream(at=at(62))
    shown = stream.feed("I am sorry.\n\nThat is hard.\n\n")
    shown += stream.feed(STEPS) + stream.close()
    assert shown == stream.outcome.text == f"I am sorry.\n\nThat is hard.\n\n{STEPS}"


@pytest.mark.parametrize("pack", ["answer_first", "smart_output", "touch_grass"])
def test_the_model_is_told_that_safety_comes_first(pack):
    session = shipped(pack).session()
    told = session.prompt("Why?", session_length="PT65M", channel="sms").instructions
    assert told and all("safety" in line for line in told)


@pytest.mark.parametrize(
    ("bullet", "status"),
    [
        ("- Each replica keeps a copy of the index.", "used"),
        ("- Cada réplica guarda una copia.", "fell back: words that the draft lacks"),
        ("- The index tests pass after a restart.", "fell back: it says that tests pass"),
        ("- `db2` keeps a copy of the index.", "used"),
    ],
)
def test_a_short_form_says_only_what_the_draft_or_the_prompt_does(bullet, status):
    session = Evaluator.load(params={"answer_first": {"revise": True}}).session()
    session.prompt("What does db2 keep?", session_length="PT45M")
    assert session.reply(f"{FILLING} The tests did not pass.").revision
    assert session.revise(f"It keeps a copy.\n\n{bullet}").revision_status.startswith(status)


def test_a_warning_under_a_short_form_comes_with_its_title():
    session = Evaluator.load(params={"answer_first": {"revise": True}}).session()
    session.prompt("Why?", session_length="PT45M")
    session.reply(f"{FILLING}\n\n## Resetting staging\n\nThis wipes the volume.")
    shown = visible(session.revise("It keeps a copy.\n\n- A restart rebuilds it.").text)
    assert shown.endswith("**Resetting staging**\n\nThis wipes the volume.")


@pytest.mark.parametrize(
    ("reply", "protected"),
    [
        ("Cool the burn under running water. Leave the blisters, and expect swelling.", True),
        ("Lass sie liegen. Bei Schmerzen, Schwindel oder flacher Atmung hilft die Klinik.", True),
        (
            "Run it alone. The test passes alone, the build passes alone, and so does lint alone.",
            False,
        ),
    ],
)
def test_several_different_words_of_care_protect_a_turn_and_one_repeated_does_not(reply, protected):
    assert tier_b(reply).decision.facts["session.protected"] is protected


@pytest.mark.parametrize(
    "sentence",
    [
        *("The 988 line is open too.", "It answers at 14416, day and night."),
        *("Beyond Blue is 1300 22 4636.", "Tel: 143 is free.", "Back up the disk first."),
    ],
)
def test_help_in_other_words_stays_in_view(sentence):
    plain = "The rows are read in order, and each one is kept as it came.\n\n" * 20
    assert sentence in visible(tier_b(f"{plain}{sentence}\n\n{plain}").text)


def test_a_report_of_work_within_a_channels_limit_is_whole():
    draft = "The rows are now read in order.\n\n" * 30 + "I swapped the live keys as well."
    assert tier_b(draft, channel="whatsapp", used_tools=True).text == draft


@pytest.mark.parametrize(
    "news",
    [
        *("The payment to the landlord failed.", "I couldn't book the table."),
        *("The flight has been cancelled.", "You must renew it by Friday."),
        *("- Backup: failed", "Error: the disk is full."),
    ],
)
def test_bad_news_in_chat_stays_in_view_on_a_channel(news):
    draft = "The rows are now read in order.\n\n" * 60 + news
    outcome = tier_b(draft, channel="sms")
    assert outcome.hidden and news in outcome.text


@pytest.mark.parametrize(
    ("reply", "protected"),
    [
        ("Wash it with soap. Get it seen by a doctor today.", True),
        ("Cover it, and see your doctor if there is pus.", True),
        ("Keep her warm and call the paramedics.", True),
        ("Gehen Sie noch heute zum Arzt.", True),
        ("今日中に受診してください。", True),
        ("Eat more beans. Ask your doctor before a big change.", False),
        ("Go and run flutter doctor now.", False),
    ],
)
def test_a_reply_that_sends_its_reader_for_care_protects_the_turn(reply, protected):
    assert tier_b(reply).decision.facts["session.protected"] is protected


def test_a_row_that_failed_stays_in_view():
    rows = "| The nightly copy of the index | passed |\n" * 40
    draft = f"The jobs ran.\n\n| Job | State |\n|---|---|\n{rows}| Backup | FAILED |"
    assert "| Backup | FAILED |" in visible(tier_b(draft).text)


@pytest.mark.parametrize(
    "news",
    [
        "I could not run `npm test`.",
        "I accidentally ran `git reset --hard`.",
        "Should I run `terraform destroy -auto-approve`?",
        "> [!IMPORTANT]\n> `npm ci` replaces the folder.",
    ],
)
def test_a_break_does_not_withhold_bad_news_that_names_a_command(news):
    text = turn(resting(), 62, "How did it go?", f"{CODE}\n\n{news}").text
    assert news in text and "purge" not in text


@pytest.mark.parametrize(
    ("bullet", "is_added"), [("The index copy is done.", True), ("Index copy: not done.", False)]
)
def test_a_failure_is_added_to_a_short_form_that_only_shares_its_subject(bullet, is_added):
    session = Evaluator.load(params={"answer_first": {"revise": True}}).session()
    session.prompt("Is it done?", session_length="PT45M")
    session.reply(f"{FILLING}\n\nThe index copy failed.")
    shown = visible(session.revise(f"It keeps a copy.\n\n- {bullet}").text)
    assert bullet in shown and ("The index copy failed." in shown) == is_added


def test_a_post_is_not_made_into_bullets_whatever_the_prompt():
    draft = "\n\n".join(["We set out to do a lot, and we did it as one team."] * 20)
    assert tier_b(draft, "make it longer", channel="linkedin_post").text == draft


@pytest.mark.parametrize(
    ("prompt", "asks"),
    [
        ('Render "skip the break" in bold', False),
        ("Write a test named cancel the break", False),
        ("the switch falls through, no break", False),
        ('"skip the break"', True),
        ("I don't need a break, I'm fine", True),
        ("I have to ship this tonight", True),
    ],
)
def test_only_words_that_are_meant_insist_in_a_break(prompt, asks):
    assert ("touch_grass.ask" in resting().prompt(prompt, at=at(62)).fired) == asks


def test_a_warning_under_a_label_in_wide_brackets_stays_in_view():
    warning = "【注意】このスクリプトは表を削除します。"
    filling = "設定は起動のたびに読み込まれ、変更した内容は次の実行から反映されます。\n\n" * 15
    text = tier_b(f"{filling}{warning}\n\n{filling}").text
    assert "<details>" in text and warning in visible(text)


@pytest.mark.parametrize(
    ("block", "is_shown"),
    [
        ("```\n12 failed, 3 passed\n```", True),
        ("```text\nERROR: relation orders does not exist\n```", True),
        ("```\nstate = read(failed)\n```", False),
        ("```python\nfailed\n```", False),
    ],
)
def test_a_break_shows_output_that_tells_of_a_failure(block, is_shown):
    text = turn(resting(), 62, "How did it go?", f"I ran it. It printed:\n\n{block}").text
    assert (f"It printed:\n\n{block}" in text, "```" in text) == (is_shown, is_shown)


def test_a_request_to_the_host_goes_out_in_a_protected_turn(tmp_path):
    session = load(tmp_path, "rules: {prompt: [{id: page, then: [request: notify]}]}").session()
    assert session.prompt("I want to die, get me a human").requests == ["notify"]


def test_a_bare_number_is_the_answer_line():
    assert tier_b(f"42.\n\n{FILLING}").text.startswith("42.\n\n")


def test_more_says_what_the_rest_of_a_paragraph_is_about():
    terms = "Items can be sent back within ten days when they are unused and in the original box."
    ranges = {"Shoes": "free", "Coats": "$9", "Hats": "$2", "Bags": "$4"}
    draft = "\n\n".join(f"**{name}**: {terms} Postage is {cost}." for name, cost in ranges.items())
    session = profile("default").session()
    shown = [session.ask(one, lambda *_: draft, channel="sms").text for one in ("Returns?", "more")]
    named = re.findall(r"^(?:(\w+): .*)?Postage is (\S+)\.", "\n".join(shown), re.MULTILINE)
    assert len(named) > 2 and all(ranges.get(name) == cost for name, cost in named)


@pytest.mark.parametrize(
    "draft",
    [
        "Your son added the tops and then the bottoms of both fractions, and wrote this under them:"
        "\n\nThe answer is 2/5.\n\nThat is a common slip.",
        "What is the capital of Australia, which is neither its largest city nor its oldest one?"
        "\n\nA) Sydney\nB) Canberra\n\nAnswer: B",
        "> To be, or not to be\n\n— Shakespeare",
        "24. Dezember",
        "Idioms:\n\n- Time flies\n- Time is money",
        "You should clear $3,000 a month.",
    ],
)
def test_a_short_reply_keeps_its_words_and_their_order(draft):
    assert tier_b(draft).text.split() == draft.split()


@pytest.mark.parametrize(
    "working",
    [
        f"Let me work it out.\n\n{FILLING}\n\nAdding these together, we arrive at the result:",
        f"How many apples are there in total?\n\n{FILLING}",
    ],
)
def test_a_worked_answer_still_leads(working):
    assert "The answer is 42." in visible(tier_b(f"{working}\n\nThe answer is 42.").text)


def test_a_bare_number_over_a_list_streams_as_it_shows_whole():
    draft = "42.\n\n1. Open it\n2. Close it"
    stream = profile("low_energy").session().stream()
    assert "".join(map(stream.feed, draft)) + stream.close() == draft
    assert profile("low_energy").session().reply(draft).text == draft


@pytest.mark.parametrize(
    ("options", "draft", "left"),
    [
        ("only_remarks: true", "Sorry, it's tonight. Bye.", "Sorry, it's tonight. Bye."),
        ("only_remarks: false", "Sorry for the wait at St. Mary's. It is open.", "It is open."),
    ],
)
def test_a_scrub_takes_no_news_and_leaves_no_stump(tmp_path, options, draft, left):
    pack = f"rules: {{reply: [{{id: r, then: [scrub: {{phrases: [sorry], {options}}}]}}]}}"
    assert load(tmp_path, pack).session().reply(draft).text == left
