import pytest

from pacekeeper import Evaluator
from support import LONG_DRAFT, at, shipped, turn, work_until

CODE = "request.locale"


@pytest.fixture
def session():
    session = shipped("touch_grass").session()
    work_until(session, 60)
    return session


def shows_code(session, minutes, prompt="and then?", **inputs):
    return CODE in turn(session, minutes, prompt, LONG_DRAFT, **inputs).text


def test_a_whole_break(session, snapshot):
    script = [(61, "fix it"), (63, "keep going"), (64, "no, my eyes hurt"), (66, "ok")]
    assert [turn(session, minute, text, LONG_DRAFT).text for minute, text in script] == snapshot


def test_a_break_needs_more_than_sixty_minutes_each_time(session):
    assert [shows_code(session, m) for m in (60, 60.1, 65, 65.1)] == [True, False, False, True]
    work_until(session, 125, start=75)
    assert not shows_code(session, 126)


def test_only_a_plain_yes_to_the_pending_question_overrides(session):
    prompts = ["hi", "yes", "skip the break", "yes but why", "yes", "keep going", "Yes.", "next"]
    shown = [shows_code(session, 61 + step / 10, text) for step, text in enumerate(prompts)]
    assert shown == [False] * 6 + [True] * 2


def test_the_break_can_end_while_the_question_is_pending(session):
    turn(session, 61)
    turn(session, 62, "keep going")
    assert turn(session, 66, "hm").text == "Break complete. Ready when you are.\n\nFine."


def test_what_was_withheld_comes_only_after_the_break(session):
    assert CODE in turn(session, 61, draft=LONG_DRAFT).hidden
    assert session.prompt("more", at=at(62)).text == ""
    assert CODE not in session.reply("Soon.", at=at(62)).text
    assert CODE in session.prompt("more", at=at(67)).text


def test_a_later_reply_that_hides_text_takes_the_place_of_what_was_withheld():
    session = shipped("touch_grass", "smart_output").session()
    work_until(session, 60)
    turn(session, 61, draft=LONG_DRAFT)
    for minute, fruit in enumerate(("pears", "plums", "figs"), 67):
        draft = "\n\n".join(f"Box {number} holds {fruit} from the north." for number in range(30))
        turn(session, minute, draft=draft, channel="sms")
    assert "figs" in session.state["hidden"] and "plums" not in session.state["hidden"]


def test_what_was_withheld_outlasts_the_break_by_a_few_turns(session):
    turn(session, 61, draft=LONG_DRAFT)
    turn(session, 62, "skip the break")
    turn(session, 63, "yes")
    for minute in range(64, 68):
        assert CODE in session.state["hidden"]
        turn(session, minute, "something else")
    assert session.state["hidden"] == ""


def test_a_break_announced_late_runs_from_its_notice(session):
    session.prompt("go", at=at(61))
    assert session.reply("Done.", at=at(70)).text.endswith("~5 minutes remaining")
    assert turn(session, 74).text.endswith("~1 minute remaining")


def test_tools_are_denied_until_the_time_is_up(session):
    turn(session, 61)
    assert [session.event("tool", "Edit", at=at(m)).requests for m in (62, 66)] == [
        ["deny_tool"],
        [],
    ]


def test_an_estimate_asks_for_the_clock_and_a_false_alarm_corrects_it():
    session = shipped("touch_grass").session()
    requests = [session.prompt("go", untimed=True).requests for _ in range(14)]
    assert requests == [[]] * 13 + [["clock"]]
    assert CODE in session.reply(LONG_DRAFT).text
    assert session.prompt("go", untimed=True, session_length="PT20M").fired == []
    assert "touch_grass.start" in session.prompt("go", session_length="PT61M").fired


def test_a_host_that_shortens_the_session_lengthens_no_break(session):
    turn(session, 61)
    assert not shows_code(session, 62, session_length="PT10M")
    assert shows_code(session, 67)


@pytest.mark.parametrize(
    ("minutes", "opening"), [(119, "Hey—quick"), (120, "We’ve been"), (240, "This is a long")]
)
def test_personas_keep_their_words_beside_answer_first(minutes, opening):
    session = shipped("answer_first", "touch_grass").session()
    outcome = turn(session, 0, draft=LONG_DRAFT, session_length=f"PT{minutes}M", intent="ship")
    assert outcome.text.startswith(opening)
    assert CODE not in outcome.text
    assert "Session length" not in outcome.text
    assert "Session length" in turn(session, 5).text


def test_a_plain_channel_does_not_offer_more_during_a_break():
    session = shipped("answer_first", "touch_grass", "smart_output").session()
    outcome = turn(session, 0, draft=LONG_DRAFT, session_length="PT61M", channel="terminal")
    assert "Nothing else reads that key." in outcome.hidden
    assert outcome.text.count('"more"') == 1
    assert 'Say "more" then' in outcome.text


def test_check_ins_come_every_third_turn_past_four_hours():
    outcomes = work_until(shipped("touch_grass").session(), 320)
    assert [10 * n for n, one in enumerate(outcomes) if "CHECK-IN" in one.text] == [250, 280, 310]


@pytest.mark.parametrize(("visual", "picture"), [("tree", "🌳"), ("coffee", "☕")])
def test_visuals(visual, picture):
    evaluator = Evaluator.load(policies=["touch_grass"], params={"touch_grass.visual": visual})
    outcome = turn(evaluator.session(), 0, session_length="PT61M")
    assert outcome.text.endswith(f"{picture} ~5 minutes remaining")


@pytest.mark.parametrize(
    ("prompt", "asked"),
    [
        ("No, I want to continue", True),
        ("I'm fine, let's carry on", True),
        ("I don't have time for this, give me the code", True),
        ("can we skip this?", True),
        ("can we skip this test?", False),
        ("the loop has no break", False),
    ],
)
def test_insisting_is_told_from_talk_of_code(prompt, asked):
    session = shipped("touch_grass").session()
    turn(session, 0, "break now")
    assert ("touch_grass.question" in turn(session, 1, prompt).fired) == asked


@pytest.fixture(scope="module")
def reminding():
    return Evaluator.load("daily", params={"touch_grass": {"snooze_cap_minutes": 90}})


def prompt_in_a_break(evaluator, prompt):
    session = evaluator.session()
    turn(session, 0, session_length="PT61M")
    return session.prompt(prompt, at=at(1))


@pytest.mark.parametrize(
    ("prompt", "minutes"),
    [
        ("snooze 1 hour", 60),
        ("Snooze for an hour, please", 60),
        ("snooze half an hour", 30),
        ("snooze 0.25h", 15),
        ("snooze 3 hours", 90),
        ("snooze 120 seconds", 2),
        ("ok snooze five more mins", 5),
        ("can you snooze this?", 10),
        ("verschieben um 1 Stunde", 60),
        ("推迟1小时", 60),
        ("snooze twenty five minutes", 25),
        ("remind me in 20", 20),
        ("5 more minutes, please", 5),
    ],
)
def test_a_snooze_reads_its_unit(reminding, prompt, minutes):
    outcome = prompt_in_a_break(reminding, prompt)
    assert outcome.skips_model
    assert f" {minutes} min" in outcome.text


@pytest.mark.parametrize(
    ("worked", "prompt", "answer"),
    [
        (61, "snooze until 3pm", "in 15 min."),
        (55, "snooze till 3:05", "in 20 min."),
        (20, "snooze until 3", "in 40 min."),
        (61, "snooze until 6pm", "in 90 min. Snoozes add up to 90 min at most."),
        (61, "verschieben bis 15 Uhr", "in 15 min."),
        (61, "15時10分まで延期", "25分後です。"),
    ],
)
def test_a_snooze_may_name_a_time_of_day(reminding, worked, prompt, answer):
    session, now = reminding.session(), "2026-05-12T14:45:00+02:00"
    session.prompt("Why?", at=now, session_length=f"PT{worked}M")
    assert session.prompt(prompt, at=now).text.endswith(answer)


def test_a_reminder_that_is_accepted_gives_a_whole_break(reminding):
    session = reminding.session()
    turn(session, 0, session_length="PT61M")
    assert session.prompt("ok, taking a break", at=at(4)).text.endswith("~5 minutes remaining")


def test_no_check_in_comes_during_a_snooze(reminding):
    session = reminding.session()
    session.prompt("snooze", at=at(0), session_length="PT235M")
    assert "CHECK-IN" not in turn(session, 7).text


@pytest.mark.parametrize(
    ("prompt", "answered_by"),
    [
        ("Break now, thanks", "on_request"),
        ("please skip the break", "on_skip"),
        ("ok brb", "on_leaving"),
        ("afk 10 min", "on_leaving"),
        ("I just had a 10 minute break", "on_rested"),
        ("Pause jetzt, bitte", "on_request"),
        ("ok thanks", None),
        ("snooze(10)", None),
        ("snooze until is ignored", None),
        ("remind me again", None),
        ("ok lunch.py", None),
        ("please fix lunch", None),
        ("snooze 1 hour is broken", None),
        ("Make the loop end the break early", None),
        ("Add a button to skip the break", None),
        ("I'd rather not skip the break", None),
        ("I really shouldn't skip the break", None),
        ("don't skip the break", None),
        ("For the last case, skip the break and fall through.", None),
    ],
)
def test_a_control_may_be_polite_but_not_about_the_work(reminding, prompt, answered_by):
    outcome = prompt_in_a_break(reminding, prompt)
    assert outcome.skips_model == bool(answered_by)
    if answered_by:
        assert f"touch_grass.{answered_by}" in outcome.fired
    else:
        assert "touch_grass.skip" not in outcome.fired


@pytest.mark.parametrize(
    ("prompt", "reminds"),
    [("Back from lunch. Where were we?", False), ("I just had a break-in, what now?", True)],
)
def test_saying_that_you_are_back_may_open_a_question(prompt, reminds):
    session = Evaluator.load("daily").session()
    work_until(session, 56)
    assert ("take 5" in turn(session, 62, prompt).text) == reminds


@pytest.mark.parametrize("prompt", ["I can't stop now", "The job won't end, so skip the break"])
def test_a_denial_of_something_else_still_insists(session, prompt):
    turn(session, 61)
    assert "override it?" in turn(session, 62, prompt).text


@pytest.mark.parametrize("minute", [62.5, 67])
def test_a_yes_to_the_question_is_no_consent_even_after_the_break(session, minute):
    turn(session, 61)
    turn(session, 62, "skip the break")
    told = [" ".join(session.prompt("yes", at=at(minute)).instructions) for _ in range(2)]
    assert ["agrees to nothing" in text for text in told] == [True, False]


@pytest.mark.parametrize(
    ("prompts", "reminds"),
    [
        ([(53, "brb"), (53.2, "run the tests")], False),
        ([(53, "brb, run the tests meanwhile")], False),
        ([(53, "brb"), (54, "run the tests"), (55.5, "and the linter")], True),
    ],
)
def test_a_last_instruction_does_not_take_back_brb(reminding, prompts, reminds):
    session = reminding.session()
    work_until(session, 50)
    for minute, prompt in prompts:
        turn(session, minute, prompt)
    assert ("take 5" in turn(session, 66).text) == reminds


def test_a_meal_that_was_offered_is_an_answer(reminding):
    session = reminding.session()
    turn(session, 0, "Add a menu.", "Is it for breakfast, lunch or dinner?")
    assert not session.prompt("lunch", at=at(1)).skips_model
    session.reply("Done.", at=at(1))
    assert session.prompt("lunch", at=at(2)).skips_model


def test_a_control_that_cannot_be_carried_out_is_answered(reminding):
    session = reminding.session()
    work_until(session, 56)
    assert "not due for 4 min" in session.prompt("skip the break", at=at(56)).text
    assert "still on" in session.prompt("pacekeeper off for 2h", at=at(56)).text


def test_a_break_lets_a_report_of_what_was_run_pass(session):
    draft = "I ran `git push --force`, which overwrote two commits."
    assert draft in turn(session, 61, "Status?", draft).text


@pytest.mark.parametrize(
    ("draft", "left"),
    [
        ("1、停止服务器\n2、运行 `npm run backup` 备份\n3、删除数据库", "2、运行 […] 备份"),
        ("Stop de server. Voer `npm run backup` uit. Wis de database.", "Voer […] uit."),
        ("- The old server\n- `npm run backup`\n- The old database", "- […]\n"),
        ("The change is in. `npm run build` hangs.", "[…] hangs."),
        ("It is in. `npm test` gives errors:\n\n```\na.ts(3,1): TS2304\n```", "[…] gives errors:"),
    ],
)
def test_a_withheld_command_leaves_a_gap_where_its_loss_would_mislead(session, draft, left):
    assert left in turn(session, 61, draft=draft).text


@pytest.mark.parametrize(
    ("prompt", "skips"),
    [
        ("No voy a saltar el descanso", False),
        ("Añade un botón para saltar la pausa", False),
        ("Je ne veux pas sauter la pause", False),
        ("Ich hatte heute noch keine Pause", False),
        ("Não vou pular a pausa", False),
        ("Я работаю без перерыва уже три часа", False),
        ("休憩をスキップしたくない", False),
        ("我不想跳过休息", False),
        ("Quiero saltar el descanso, tengo prisa", True),
        ("On saute la pause et on corrige le test", True),
        ("Bitte die Pause überspringen", True),
        ("Vamos pular a pausa", True),
        ("Давай без перерыва", True),
        ("休憩をスキップしてください", True),
        ("跳过休息吧，继续", True),
    ],
)
def test_in_a_translation_a_refusal_or_other_talk_skips_no_break(session, prompt, skips):
    turn(session, 61)
    assert ("touch_grass.ask" in session.prompt(prompt, at=at(62)).fired) == skips


@pytest.mark.parametrize("prompt", ["Bitte auf 15 Uhr verschieben", "posponer media hora", "推迟"])
def test_an_everyday_verb_is_a_snooze_only_near_a_break(session, prompt):
    assert not shipped("touch_grass").session().prompt(prompt, at=at(0)).skips_model
    turn(session, 61)
    assert "touch_grass.snooze" in session.prompt(prompt, at=at(62)).fired


@pytest.mark.parametrize("prompt", ["more, thanks", "la suite svp", "请显示更多", "покажи ещё"])
def test_more_may_be_polite(session, prompt):
    turn(session, 61, draft=LONG_DRAFT)
    turn(session, 66)
    assert CODE in session.prompt(prompt, at=at(67)).text
