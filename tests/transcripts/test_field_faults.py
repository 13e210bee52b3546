"""Records that real logs hold, and that are easy to misread."""

import json
from zoneinfo import ZoneInfo

import pytest

from pacekeeper.transcripts import Source, read, records


def read_all(data):
    text = "\n".join(map(json.dumps, data)) if isinstance(data, list) else data
    faults = []
    return list(read(Source("t", data=text.encode()), faults.append)), faults


def pairs(data):
    turns, faults = read_all(data)
    assert not faults
    return [(turn.prompt, turn.reply) for turn in turns]


def codex(kind, **payload):
    return {"timestamp": "2026-03-09T22:00:00Z", "type": kind, "payload": payload}


ASKED = [codex("session_meta"), codex("event_msg", type="user_message", message="Plan it")]
PLAN = codex("event_msg", type="item_completed", item={"type": "Plan", "text": "1. Cache."})
TAGGED = [{"type": "output_text", "text": "<proposed_plan>\n1. Cache.\n</proposed_plan>"}]
COPY = codex(
    "response_item", type="message", role="assistant", content=TAGGED, phase="final_answer"
)


@pytest.mark.parametrize("answer", [[PLAN], [PLAN, COPY], [COPY, PLAN]])
def test_codex_s_plan_is_the_reply_once(answer):
    assert pairs(ASKED + answer) == [("Plan it", "1. Cache.")]


def test_codex_s_times_are_in_the_zone_that_it_names():
    [turn], _ = read_all([*ASKED, codex("turn_context", timezone="America/New_York"), PLAN])
    assert f"{turn.at:%H:%M} {turn.replied_at:%H:%M %Z}" == "18:00 18:00 EDT"


def test_cline_s_answer_to_a_long_question_is_a_prompt():
    question = "Which?" + "\n- one" * 12
    ask = f"<ask_followup_question>\n<question>{question}</question>\n</ask_followup_question>"
    answer = f"[ask_followup_question for '{question}'] Result:\n<answer>\nThis\n</answer>"
    said = [("user", "<task>Go</task>"), ("assistant", ask), ("user", answer), ("assistant", "Ok")]
    rows = [{"role": role, "content": [{"type": "text", "text": text}]} for role, text in said]
    assert pairs(json.dumps(rows)) == [("Go", question), ("This", "Ok")]


@pytest.mark.parametrize(
    "notice", ["<task-notification>done</task-notification>", "[Request interrupted by user]"]
)
def test_specstory_s_notices_are_no_prompts(notice):
    text = f"_**User**_\n\nGo\n\n---\n\n_**Agent**_\n\nOk\n\n---\n\n_**User**_\n\n{notice}\n"
    assert pairs(text) == [("Go", "Ok")]


@pytest.mark.parametrize("end", ["  ", ""])
def test_aider_s_bare_ask_only_changes_the_mode(end):
    text = f"# aider chat started at 9\n\n#### /ask{end}\n\n> Mode{end}\n\n#### Go{end}\n\nOk\n"
    assert pairs(text) == [("Go", "Ok")]


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        ("url\ue202the docs\ue202https://example.org/a", "[the docs](https://example.org/a)"),
        ("link_title\ue202the docs\ue202turn0search1", "the docs"),
        ('product_entity\ue202["turn0product1","Kettle"]', "Kettle"),
        ("cite\ue202turn0search1", ""),
    ],
)
def test_chatgpt_s_links_keep_their_words(mark, words):
    def node(role, text, parent=None):
        message = {"author": {"role": role}, "content": {"parts": [text]}}
        return {"message": message, "parent": parent}

    mapping = {"a": node("user", "Go"), "b": node("assistant", f"See \ue200{mark}\ue201.", "a")}
    assert pairs([{"mapping": mapping, "current_node": "b"}]) == [("Go", f"See {words}.")]


def test_gemini_s_patches_remove_reorder_and_edit():
    said = [("a", "user", "One"), ("b", "gemini", "1"), ("c", "user", "Two"), ("d", "gemini", "2")]
    said += [("e", "user", "<state_snapshot>"), ("f", "user", "Two"), ("g", "gemini", "2")]
    rows = [{"id": key, "type": kind, "content": text} for key, kind, text in said]
    patch = {
        "removeIds": ["c", "d"],
        "orderIds": [*"eabfg"],
        "updates": [{"id": "g", "content": "II"}],
    }
    log = [{"sessionId": "s", "projectHash": "p"}, *rows, {"$patch": patch}]
    assert pairs(log) == [("One", "1"), ("Two", "II")]


@pytest.mark.parametrize(
    "header",
    [
        "User Message Text,Bot Reply Text,Reply Time",
        "customerQuestion,answer_from_bot,Response quality",
        "User Text,Bot Text,Ticket",
    ],
)
def test_a_column_s_name_may_be_several_words(header):
    assert pairs(f"{header}\nGo,Ok,3\n") == [("Go", "Ok")]


def test_two_columns_that_could_be_the_reply_are_refused():
    turns, [fault] = read_all("Question,First Reply Text,Second Reply Text\nGo,a,b\n")
    assert (turns, fault.code) == ([], "not-a-transcript")


@pytest.mark.parametrize("frame", ['{"messages":[%s[]]}', '{\n"messages":[%s[]]}', "[{},%s[]]"])
def test_a_record_of_very_many_values_is_refused(frame, monkeypatch):
    monkeypatch.setattr(records, "RECORD_VALUES", 1_000)
    _, faults = read_all(frame % ("[]," * 200_000))
    assert [fault.code for fault in faults] == ["too-large"]


def test_0_is_an_id_like_any_other():
    field, ids = "conversation_id", (0, 1)
    rows = [{field: i, "role": r, "content": str(i)} for r in ("user", "assistant") for i in ids]
    turns, _ = read_all(rows)
    assert [(turn.reply, turn.number) for turn in turns] == [(str(i), 1) for i in ids]


def test_a_person_keeps_their_zone_and_long_names_tell_whose_a_row_is():
    turns, faults = read_all(
        "Support Chat ID,App User ID,tz,Question,Answer,Event Time\n"
        "1,U1,Asia/Tokyo,a,b,2026-03-09T10:00Z\n"
        "2,U2,,c,d,2026-03-09T10:00Z\n"
        "3,U1,,e,f,2026-03-09T11:00Z\n"
    )
    assert [(turn.person, turn.at.hour) for turn in turns] == [("u1", 19), ("u2", 10), ("u1", 20)]
    assert not faults


def test_only_the_first_line_of_aider_s_prompt_can_be_a_command():
    log = "# aider chat started at 1\n#### <blank>  \n\n#### Why?  \n#### /tmp is full  \n\nLogs.\n"
    assert pairs(log) == [("Why?\n/tmp is full", "Logs.")]


def test_specstory_s_summary_after_compaction_is_no_prompt():
    summary = "This session is being continued from a previous conversation."
    log = "".join(f"_**User**_\n\n{text}\n\n_**Agent**_\n\nOk\n\n" for text in ("Go", summary))
    assert pairs(log) == [("Go", "Ok")]


def test_the_files_that_gemini_adds_are_no_part_of_a_prompt():
    sent = "See @a\n--- Content from referenced files ---\nText\n--- End of content ---"
    said = [{"type": "user", "content": sent}, {"type": "gemini", "content": "Ok"}]
    assert pairs([{"sessionId": "s", "projectHash": "p"}, *said]) == [("See @a", "Ok")]


def test_chatgpt_s_entity_keeps_a_name_with_quotes():
    def node(parent, role, text):
        return {
            "parent": parent,
            "message": {"author": {"role": role}, "content": {"parts": [text]}},
        }

    marked = 'Read \ue200entity\ue202[ "book", "The \\"Best\\" Day", 0]\ue201.'
    nodes = {"a": node(None, "user", "Go"), "b": node("a", "assistant", marked)}
    assert pairs([{"mapping": nodes, "current_node": "b"}]) == [("Go", 'Read The "Best" Day.')]


def test_an_object_is_a_reply_for_a_program():
    rows = [{"role": "user", "content": "2+2?"}, {"role": "assistant", "content": {"sum": 4}}]
    assert pairs(rows) == [("2+2?", '{"sum": 4}')]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-09 09:00\nUser: A\nAssistant: B\n\n2026-03-09 10:00\nUser: C\nAssistant: D",
        "09.03.2026 09:00 - User: A\nAssistant: B\n09.03.2026 10:00 - User: C\nAssistant: D",
        "[2026-03-09 09:00] User: A\nAI (v2): B\n[2026-03-09 10:00] User (edited): C\nAI: D",
        "prompt,reply,timestamp\nA,B,202603090900\nC,D,202603091000",
    ],
)
def test_times_and_labels_as_people_paste_them(text):
    assert pairs(text) == [("A", "B"), ("C", "D")]
    times = [f"{turn.at:%F %R}" for turn in read_all(text)[0]]
    assert times == ["2026-03-09 09:00", "2026-03-09 10:00"]


def test_a_reply_may_end_in_a_time():
    text = "User: When?\nAssistant: At\n2026-03-09 10:00\nUser: Thanks\nAssistant: Fine."
    assert pairs(text)[0] == ("When?", "At\n2026-03-09 10:00")


@pytest.mark.parametrize(("written", "hour"), [("10:00", 10), ("10:00Z", 19)])
def test_a_time_with_no_zone_is_in_the_readers(written, hour):
    [turn], _ = read_all(f"[2026-03-09 {written}] User: A\nAssistant: B")
    turn.move_to(ZoneInfo("Asia/Tokyo"))
    assert turn.at.hour == hour


def test_a_log_line_in_a_pasted_reply_starts_no_turn():
    reply = "It says:\n2026-03-09 14:30 User: bob logged in\nUser (default): may read."
    turns, _ = read_all(f"03/04/2026 10:00\nUser: Who?\nAssistant: {reply}")
    assert [(turn.prompt, turn.reply) for turn in turns] == [("Who?", reply)]


CALLS = [{"name": "Bash", "arguments": {"command": "rm -rf out"}}]
CELL = json.dumps(CALLS).replace('"', '""')


@pytest.mark.parametrize(
    "data",
    [
        [
            {"role": "user", "content": "Go", "tool_calls": CALLS},
            {"role": "ai", "content": "Done."},
        ],
        [{"prompt": "Go", "reply": "Done.", "tool_calls": CALLS}],
        f'prompt,reply,tool_calls\nGo,Done.,"{CELL}"\n',
        f'role,content,tool_calls\nuser,Go,\nassistant,Done.,"{CELL}"\n',
    ],
)
def test_tool_calls_are_read_on_any_row(data):
    (turn,), faults = read_all(data)
    assert (turn.reply, [call.name for call in turn.tools], faults) == ("Done.", ["Bash"], [])


@pytest.mark.parametrize(
    "data",
    [
        "prompt,reply,Timestamp (UTC+2),timezone\nGo,Done.,2026-03-09 16:30,Asia/Tokyo\n",
        "[March 9, 2026 2:30 PM] User: Go\nAssistant: Done.\n",
        "[2026-03-09 23:30 [Asia/Tokyo]] User: Go\nAssistant: Done.\n",
    ],
)
def test_a_time_is_read_in_the_zone_that_it_was_written_in(data):
    (turn,), faults = read_all(data)
    assert (turn.at.astimezone(ZoneInfo("UTC")).strftime("%d %H:%M"), faults) == ("09 14:30", [])


def test_a_label_that_alone_stands_under_no_rule_is_named():
    reply = "Two roles:\n\n**User**\n\nRead only."
    _, faults = read_all(f"---\n\n**User**\n\nWhich?\n\n---\n\n**Cursor**\n\n{reply}\n")
    assert [(fault.code, fault.line) for fault in faults] == [("stray-label", 13)]


def test_a_date_in_words_that_is_no_time_of_a_turn_does_no_harm():
    reply = "It says:\n[Mon Mar 09 2026 14:30:01] user: logged in"
    text = f"User (edited Mar 9, 2026 2:30 PM): Why?\nAssistant: {reply}"
    assert pairs(text) == [("Why?", reply)]


def test_an_apps_mark_stays_where_it_is_quoted():
    reply = "Open with `<antThinking>`. Keep it short. Close with `</antThinking>`."
    said = [{"sender": "human", "text": "How?"}, {"sender": "assistant", "text": reply}]
    assert pairs([{"chat_messages": said}]) == [("How?", reply)]


def test_a_pasted_reply_that_opens_with_indented_code_keeps_its_indent():
    code = "    if x:\n        y()"
    assert pairs(f"User: Code?\nAssistant:\n\n{code}\n") == [("Code?", code)]
