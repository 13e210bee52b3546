"""Each fixture holds the same two turns, among the traps of its format."""

import json

import pytest

from pacekeeper.transcripts import Source, read
from support import FIXTURES

FORMATS = FIXTURES / "transcripts/formats"
TURNS = [
    ("Why is the build slow?", "The cache is rebuilt on every run."),
    ("Can we keep it between runs?", "Yes. Key it on the lock file."),
]
TIMES = [("09:00:00", "09:00:30"), ("09:10:00", "09:10:30")]
NAMES = {
    "chatgpt.json": "chatgpt",
    "claude-ai.json": "claude-ai",
    "claude-code.jsonl": "claude-code",
    "codex.jsonl": "codex",
    "gemini.jsonl": "gemini-cli",
    "openai.jsonl": "openai-messages",
    "pacekeeper.jsonl": "pacekeeper",
    "pasted.txt": "text",
    "sharegpt.json": "sharegpt",
    "aider.md": "aider",
    "claude-code.txt": "claude-code-text",
    "cline.json": "cline",
    "copilot.json": "copilot-chat",
    "copilot-log.jsonl": "copilot-chat",
    "cursor.md": "text",
    "exchanges.tsv": "csv",
    "librechat.json": "librechat",
    "messages.csv": "csv",
    "open-webui.json": "open-webui",
    "opencode.json": "opencode",
    "qwen-code.jsonl": "qwen-code",
    "specstory.md": "specstory",
}
UNTIMED = ("openai-messages", "sharegpt", "text", "aider", "claude-code-text")
CALLS = {
    "claude-code.txt": ("Bash", "ls"),
    "cline.json": ("execute_command", {"command": "ls"}),
    "copilot.json": ("run_in_terminal", "ls"),
    "librechat.json": ("bash", {"command": "ls"}),
    "opencode.json": ("bash", {"command": "ls"}),
    "qwen-code.jsonl": ("run_shell_command", {"command": "ls"}),
    "specstory.md": ("Bash", ""),
}
SAVED_AS = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "blank-lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}


def read_all(data):
    if isinstance(data, list):
        data = "\n".join(map(json.dumps, data))
    faults = []
    source = Source("t", data=data.encode() if isinstance(data, str) else data)
    return list(read(source, faults.append)), faults


def pairs(data):
    return [(turn.prompt, turn.reply) for turn in read_all(data)[0]]


def records(name):
    return [json.loads(line) for line in (FORMATS / name).read_bytes().splitlines()]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", NAMES)
def test_every_format_however_it_was_saved(name, saved_as):
    turns, faults = read_all(SAVED_AS[saved_as]((FORMATS / name).read_text("utf-8")))
    assert list(map(str, faults)) == []
    assert [(turn.prompt, turn.reply) for turn in turns] == TURNS
    assert {turn.conversation.format for turn in turns} == {NAMES[name]}
    if NAMES[name] in UNTIMED:
        assert [turn.at for turn in turns] == [None, None]
    else:
        assert [(f"{turn.at:%T}", f"{turn.replied_at:%T}") for turn in turns] == TIMES


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith(".jsonl")])
def test_lines_may_be_pretty_printed_or_put_in_an_array(name):
    assert pairs(json.dumps(records(name))) == TURNS
    assert pairs("\n".join(json.dumps(record, indent=2) for record in records(name))) == TURNS


@pytest.mark.parametrize("name", ["pacekeeper.jsonl", "sharegpt.json"])
def test_json_may_have_comments_and_a_fence(name):
    turns, faults = read_all(f"// Monday\n```json\n{(FORMATS / name).read_text()}```")
    assert (len(turns), faults) == (2, [])


@pytest.mark.parametrize("name", CALLS)
def test_tool_calls(name):
    turns, _ = read_all((FORMATS / name).read_bytes())
    assert [[(c.name, c.arguments) for c in turn.tools] for turn in turns] == [[CALLS[name]], []]


def test_keys_and_roles_in_any_case():
    assert pairs([{"Role": "USER", "Content": "6 x 7?"}, {"ROLE": "Assistant", "content": 42}]) == [
        ("6 x 7?", "42")
    ]


def test_a_line_separator_inside_a_string_does_not_split_the_line():
    assert pairs(
        '{"role": "user", "content": "a\u2028b"}\n{"role": "user", "content": "\\ud83c"}'
    ) == [
        ("a\u2028b", None),
        ("\ufffd", None),
    ]


def test_half_an_emoji_is_replaced_wherever_it_stands():
    row = {"role": "user", "content": "🌱", "inputs": {"intent": "\ud83c"}}
    [turn], [fault] = read_all([row, {"role": "assistant", "content": "a"}, {"role": "\ud83c"}])
    assert (turn.prompt, turn.inputs) == ("🌱", {"intent": "\ufffd"})
    assert fault.message == "unknown role '\ufffd'"


@pytest.mark.parametrize("name", ["specstory.md", "cursor.md"])
def test_a_rule_between_messages_may_have_trailing_spaces(name):
    assert pairs((FORMATS / name).read_text("utf-8").replace("\n", " \n")) == TURNS


def test_conversations_are_numbered_by_their_place_in_the_file():
    talk = {"messages": [{"role": "user", "content": "a"}, {"role": "user", "content": "b"}]}
    turns, _ = read_all([talk, {"messages": []}, talk])
    assert [(turn.conversation.id, turn.number) for turn in turns] == [
        ("t#1", 1),
        ("t#1", 2),
        ("t#3", 1),
        ("t#3", 2),
    ]


def test_claude_code_turn_that_ends_in_a_tool_call_has_no_reply():
    assert pairs(records("claude-code.jsonl")[:6]) == [(TURNS[0][0], None)]


def test_claude_code_merges_the_lines_of_one_message():
    log = records("claude-code.jsonl")[:8]
    more = {**log[-1], "uuid": "next", "message": {"id": "m2", "content": "It takes a minute."}}
    assert pairs([*log, more])[0][1] == TURNS[0][1] + "\n\nIt takes a minute."


def test_codex_falls_back_to_response_items():
    assert pairs([r for r in records("codex.jsonl") if r["type"] != "event_msg"]) == TURNS


def test_codex_commentary_is_no_reply():
    assert pairs(records("codex.jsonl")[:7]) == [(TURNS[0][0], None)]


def test_codex_fork_skips_its_parents_history():
    meta, *log = records("codex.jsonl")
    fork = {**meta, "payload": {"forked_from_id": "c1"}}
    inherited = [{**record, "timestamp": meta["timestamp"]} for record in log[:9]]
    assert pairs([fork, meta, *inherited, *log[9:]]) == TURNS[1:]


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("claude-code.jsonl", {"isSidechain": True}),
        ("codex.jsonl", {"payload": {"source": {"subagent": "review"}}}),
        ("gemini.jsonl", {"kind": "subagent"}),
    ],
)
def test_a_subagents_log_is_a_warning_that_says_so(name, mark):
    turns, [fault] = read_all([{**record, **mark} for record in records(name)])
    assert (turns, fault.code, fault.severity) == ([], "no-turns", "warning")
    assert "subagent" in fault.hint


def test_chatgpt_survives_a_loop_of_parents_and_a_lost_current_node():
    [talk] = json.loads((FORMATS / "chatgpt.json").read_text("utf-8"))
    talk["mapping"]["root"]["parent"] = "u2"
    del talk["current_node"]
    assert pairs([talk]) == TURNS
    assert [fault.code for fault in read_all([talk])[1]] == ["no-current-node"]


def test_claude_ai_artifact_becomes_code():
    reply = 'Done.\n<antArtifact identifier="a">\nx = 1\n</antArtifact>'
    messages = [{"sender": "human", "text": "Set x."}, {"sender": "assistant", "text": reply}]
    assert pairs([{"chat_messages": messages}]) == [("Set x.", "Done.\n\n````\nx = 1\n````")]


@pytest.mark.parametrize(
    "text",
    [
        "**User:** Hi\n**Assistant**: Hello",
        "# Notes\n\n## user\nHi\n\n## ASSISTANT\nHello",
        "**User**\nHi\n**Assistant**\nHello",
        "## 👤 User\nHi\n## 🤖 Assistant\nHello",
        "> Hi\n⏺ Hello",
        "[2026-03-09 14:30]\xa0User:\xa0Hi\n[2026-03-09 14:31]\xa0Assistant: Hello",
        '[{"role": "user", "message": "Hi"}, {"role": "assistant", "message": "Hello"}]',
        "You said:\nHi\nChatGPT said:\nHello",
        "[2026-03-09 14:30] Human: Hi\nClaude (9 March 2026 2:31 pm): Hello",
    ],
)
def test_pasted_labels(text):
    assert pairs(text) == [("Hi", "Hello")]


def test_pasted_labels_in_code_or_dialogue_are_text():
    reply = "Like so:\n```\nUser: a\n```\nMe: knock knock\nUser input is checked."
    assert pairs(f"User: Hi\nAssistant: {reply}") == [("Hi", reply)]


@pytest.mark.parametrize(
    ("frame", "reply"),
    [
        ("User: Hi\nAssistant: {}", "Set:\n  user: postgres\n**User**\n✅ User: made"),
        ("User: Hi\nAssistant: {}", "Like so:\nprompt,reply\n> a\n⏺ b"),
        ("**User**\nHi\n**Cursor**\n{}", "Log in as:\nUser: admin\n\n---\n\nDone."),
        ("# aider chat started at 9\n#### Hi  \n{}", "#### Steps\n> Mind the cache."),
        ('prompt,reply\nHi,"{}"', "User: a\nAssistant: b"),
    ],
)
def test_a_reply_may_hold_what_looks_like_a_label(frame, reply):
    turns, faults = read_all(frame.format(reply))
    assert ([(turn.prompt, turn.reply) for turn in turns], faults) == ([("Hi", reply)], [])


def test_a_style_sheet_in_a_prompt_is_no_reply():
    assert pairs("User: Why?\n  cursor: wait;\nAI: So.") == [("Why?\n  cursor: wait;", "So.")]


def test_a_reply_under_another_label_is_not_lost_in_silence():
    _, faults = read_all("User: a\nChatGPT: b\nUser: c\nGemini: d\nUser: e\nAI: f\nChatGPT: g")
    assert [(fault.code, fault.line) for fault in faults] == [("stray-label", 4)]


def test_a_prompt_under_a_misspelt_label_is_not_lost_in_silence():
    _, faults = read_all(
        "User: a\nAssistant: b\nUse: it\nUser: c\nAssistant: d\nUsr: e\nAssistant: f"
    )
    assert [(fault.code, fault.line) for fault in faults] == [("stray-label", 6)]
