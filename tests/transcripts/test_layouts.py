"""Tables as people save them, and layouts that they write."""

import json

import pytest

from pacekeeper.cli.main import main
from pacekeeper.errors import PolicyError
from pacekeeper.transcripts import Source, load_layouts, read

HELPDESK = """\
layouts:
  desk:
    messages: ticket.events
    role: by.kind
    roles: {user: visitor, assistant: [helper]}
    text: said
    day_first: true
"""
EVENTS = [
    {"by": {"kind": "visitor"}, "said": "Hi", "time": "03/09/2026 10:00"},
    {"by": {"kind": "helper"}, "said": "Hello"},
]


def turns(text, layouts=None):
    faults = []
    found = list(read(Source("t", data=text.encode()), faults.append, layouts))
    assert list(map(str, faults)) == []
    return found


@pytest.fixture
def layout_file(tmp_path):
    def write(text):
        (tmp_path / "mine.yaml").write_text(text)
        return str(tmp_path / "mine.yaml")

    return write


@pytest.mark.parametrize(
    "text",
    [
        'sep=;\nZeit;TIME;PROMPT;REPLY\nx;19.03.2026 14:30;Hi;"Well, hello"',
        'My chats,,\n\nDate, Time, Prompt, Reply\n,,,\n3/19/26, 2:30 PM, Hi, "Well, hello"\n\n',
        '```csv\nprompt,reply,time\nHi,"Well, hello",2026-03-19 14:30\n```\n',
        "Sent at (UTC)|Speaker|Message\n2026-03-19 14:30|You|Hi\n|Bot|Well, hello",
        'user,time,question,answer,\nuser,time,question,answer,\nu1,1773930600,Hi,"Well, hello",',
    ],
)
def test_a_table_as_it_was_saved(text):
    [turn] = turns(text)
    assert (turn.prompt, turn.reply, f"{turn.at:%F %R}") == (
        "Hi",
        "Well, hello",
        "2026-03-19 14:30",
    )


def test_mixed_rows_are_gathered_by_conversation():
    text = "chat_id,role,text\n7,user,a\n8,user,b\n7,assistant,A\n,user,c\n8,assistant,B"
    assert [(turn.conversation.id, turn.prompt, turn.reply) for turn in turns(text)] == [
        ("t#1", "a", "A"),
        ("t#1", "c", None),
        ("t#2", "b", "B"),
    ]


def test_a_nested_librechat_export_gives_its_last_branch():
    def node(name, parent, children=()):
        ids = {"messageId": name, "parentMessageId": parent}
        return {**ids, "isCreatedByUser": not parent, "text": name, "children": children}

    tree = [node("Hi", None, [node("Yo", "Hi"), node("Hello", "Hi")])]
    [turn] = turns(json.dumps({"conversationId": "c", "messagesTree": tree}))
    assert (turn.prompt, turn.reply) == ("Hi", "Hello")


def test_a_users_layout_from_the_command_line(layout_file, tmp_path, capsys):
    (log := tmp_path / "log.json").write_text(json.dumps({"ticket": {"events": EVENTS}}))
    assert main(["replay", str(log), "--layout", layout_file(HELPDESK), "--json"]) == 0
    turn = json.loads(capsys.readouterr().out)
    assert (turn["prompt"], turn["original"], turn["at"][:10]) == ("Hi", "Hello", "2026-09-03")


def test_defaults_settle_the_order_of_day_and_month(layout_file):
    layouts = load_layouts([layout_file("defaults: {day_first: false, time: logged}")])
    [turn] = turns("logged,prompt,reply\n03/09/2026 10:00,Hi,Hello", layouts)
    assert f"{turn.at:%F}" == "2026-03-09"


def test_a_users_columns_and_labels(layout_file):
    text = "layouts: {de: {prompt: Frage, reply: Antwort}}\nlabels: {user: [Ich]}"
    layouts = load_layouts([layout_file(text)])
    for text in ("frage;antwort\nHi;Hallo", "Ich: Hi\nAI: Hallo"):
        assert [(turn.prompt, turn.reply) for turn in turns(text, layouts)] == [("Hi", "Hallo")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HELPDESK.replace("text:", "txet:"), 6, "Did you mean 'text'?"),
        (HELPDESK.replace("true", "often"), 7, "must be true or false"),
        (HELPDESK.replace("text:", "prompt:"), 2, "needs both 'prompt' and 'reply'"),
        (HELPDESK.replace("said", "[[said]]"), 6, "must be text"),
        (HELPDESK + "    branch: {id: id}", 8, "lacks 'parent'"),
        ("layouts:\n  desk:\n", 2, "is empty"),
        ("", 1, "no 'layouts'"),
    ],
)
def test_a_fault_in_a_layout_has_its_line(layout_file, text, line, cause):
    with pytest.raises(PolicyError) as raised:
        load_layouts([layout_file(text)])
    [fault] = raised.value.diagnostics
    assert fault.line == line
    assert cause in str(fault)
