import gzip
import io
import json
import sqlite3
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from pacekeeper.transcripts import Source, find, read, records
from support import FIXTURES

FORMATS = FIXTURES / "transcripts/formats"
USER = '{"role": "user", "content": "Hi", "timestamp": "2026-03-09T09:00:00Z"}\n'
REPLY = '{"role": "assistant", "content": "Hello", "timestamp": "2026-03-09T09:00:09Z"}\n'
TURN = USER + REPLY
TALK = '{"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yo"}]}'
FAULTY = {
    "empty": "",
    "prose": "A shopping list.\n",
    "other json": '{"name": "left-pad", "version": "1.0.0"}',
    "codex exec": '{"type": "thread.started"}\n{"type": "turn.started"}\n',
    "half-written": TURN + USER[:30],
    "half a character": (TURN + '{"role": "user", "content": "é').encode()[:-1],
    "broken line": TURN + '{"role": "user" "content": "Hi"}\n' + TURN,
    "broken last line": TURN + '{"role": "user" "content": "Hi there"}\n',
    "cut at the front": REPLY[20:] + TURN,
    "cut array": f"[\n{TALK},\n{TALK[:40]}",
    "broken array": f'[\n{TALK},\n  {{"messages": oops, "title": "a long one"}}]',
    "bad time": TURN + USER.replace("2026-03-09T09:00:00Z", "03/09/2026 10:00"),
    "bad time in an array": json.dumps([{**json.loads(USER), "timestamp": "noon"}], indent=1),
    "bad times in a log": (FORMATS / "codex.jsonl").read_text().replace("2026-03", "2026-13"),
    "lost time": TURN + '{"role": "user", "content": "Hi"}',
    "unknown role": USER + REPLY.replace("assistant", "asistant"),
    "no content": USER + REPLY.replace("content", "words"),
    "no replies": USER,
    "no prompts": REPLY,
    "legacy encoding": (TURN + USER.replace("Hi", "Café")).encode("cp1252"),
    "deep": TURN + '{"a": ' + "[" * 200_000 + "\n" + TURN,
    "open fence": "User: Hi\nAssistant: Run:\n```\nls\nUser: Thanks\n",
    "blank prompt": USER.replace("Hi", " ") + REPLY + TURN,
    "slip in the last line": USER + REPLY.replace("}", "]}"),
    "zip index before its start": b"PK\x03\x04"
    + struct.pack("<4s24xH12xL5s", b"PK\x01\x02", 5, 0, b"a.txt")
    + struct.pack("<4s4x2H2L2x", b"PK\x05\x06", 1, 1, 51, 99),
    "no field for the text": '[{"role": "user", "contnet": "Hi"}]',
    "no field for the role": '{"messages": [{"by": "user", "content": "Hi"}]}',
    "mail": '{"from": "Sales", "text": "Hi"}',
    "only the assistant's label": "Q: Hi\nAssistant: Hello",
    "Cline's screen": '[{"ts": 1773046800000, "type": "say", "say": "text", "text": "Hi"}]',
    "no column for the reply": "prompt,score\nHi,3\n",
    "unquoted comma": "role,text\nuser,Hi\nassistant,Well, hello\n",
    "unquoted line break": "prompt,reply\nHi,One\nTwo\n",
    "open quote": 'prompt,reply\nHi,Hello\nMore,"Well\nHi,Hello\n',
    "day or month": "time,prompt,reply\n03/09/2026 10:00,Hi,Hello\n",
    "newest first": "time,prompt,reply\n2026-03-09 10:00,b,B\n2026-03-09 09:00,a,A\n",
    "unread times": "logged,prompt,reply\n2026-03-09 10:00,Hi,Hello\n",
    "repeated column": "prompt,reply,Reply\nHi,Hello,Yo\n",
    "damaged zip": b"PK\x03\x04 and no more",
}


def read_paths(*paths):
    faults = []
    sources = find(map(str, paths), faults.append)
    return [turn for source in sources for turn in read(source, faults.append)], faults


def test_faults_name_the_file_the_line_and_the_cause(snapshot):
    told = []
    for name, data in FAULTY.items():
        faults = []
        source = Source("t.jsonl", data=data.encode() if isinstance(data, str) else data)
        told.append(f"# {name}: {len(list(read(source, faults.append)))} turns")
        told.extend(map(str, faults))
    assert "\n".join(told) == snapshot


def test_a_folder_goes_on_past_a_bad_file(tmp_path):
    (tmp_path / "deep").mkdir()
    for name, text in {
        "a.jsonl": "oops",
        "deep/b.jsonl": TURN,
        "notes.md": "# Hi",
        "c.png": "",
    }.items():
        (tmp_path / name).write_text(text)
    turns, faults = read_paths(tmp_path, tmp_path / "deep/b.jsonl", tmp_path / "**/b.*")
    assert [turn.prompt for turn in turns] == ["Hi"]
    assert [(Path(f.file).name, f.severity) for f in faults] == [
        ("a.jsonl", "error"),
        ("notes.md", "warning"),
    ]


def test_a_path_that_names_nothing(tmp_path):
    _, faults = read_paths(FORMATS / "codex.json", tmp_path, tmp_path / "*.txt")
    assert [fault.message for fault in faults] == [
        "no such file or folder",
        "this folder holds no transcript",
        "no file matches this pattern",
    ]
    assert "codex.jsonl" in faults[0].hint


def test_an_export_zip_on_standard_input(monkeypatch):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("user.json", "{}")
        archive.write(FORMATS / "claude-ai.json", "export/conversations-001.json")
        archive.write(FORMATS / "chatgpt.json", "export/conversations-000.json")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data.getvalue())))
    turns, faults = read_paths("-")
    assert faults == []
    assert [turn.conversation.id for turn in turns[::2]] == [
        "<stdin>/export/conversations-000.json#1",
        "<stdin>/export/conversations-001.json#1",
    ]


def test_a_log_that_starts_with_zeros_is_read():
    turns = read(Source("t", data=bytes(600) + TURN.encode() * 2), print)
    assert [turn.reply for turn in turns] == ["Hello"] * 2


def test_a_scratch_table_that_cannot_grow_is_reported(monkeypatch):
    database = sqlite3.connect("")
    database.execute("PRAGMA max_page_count = 2")
    monkeypatch.setattr(sqlite3, "connect", lambda _: database)
    faults = []
    list(read(Source("t", data=b"chat id,prompt,reply\n" + b"1,Hi,Yo\n" * 500), faults.append))
    assert [fault.message for fault in faults] == ["cannot be read: database or disk is full"]


def test_gzip(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(TURN.encode("utf-16")))
    assert [turn.reply for turn in read_paths(tmp_path)[0]] == ["Hello"]


@pytest.mark.parametrize("chunk", [1, 2, 3, 7, 50])
def test_an_array_reads_the_same_wherever_the_buffer_ends(monkeypatch, chunk):
    talk = {"n": -1.5e-7, "ok": False, "messages": [{"role": "user", "content": '🌱 "x"\n'}]}
    data = json.dumps([{"pad": "x" * size, **talk} for size in range(40)]).encode()
    monkeypatch.setattr(records, "_CHUNK", chunk)
    assert [turn.prompt for turn in read(Source("t", data=data), print)] == ['🌱 "x"'] * 40


def test_a_fault_far_along_one_line_gives_its_true_column():
    text = f"[{','.join([TALK] * 2000)}, oops, {TALK}]"
    faults = []
    list(read(Source("t", data=text.encode()), faults.append))
    assert faults[0].message.endswith(f"at column {text.index('oops') + 1})")


def test_a_record_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(records, "RECORD_CHARS", 1000)
    long = USER.replace("Hi", "x" * 200_000)
    for text in (TURN + long, f"[{long}]"):
        faults = []
        list(read(Source("t", data=text.encode()), faults.append))
        assert [fault.code for fault in faults] == ["too-large"]


@pytest.mark.parametrize(
    "write",
    [
        lambda count: TURN.replace("Hello", "x" * 1000) * count,
        lambda count: f"[{','.join([TALK.replace('Yo', 'x' * 1000)] * count)}]",
        lambda count: "prompt,reply\n" + f"Hi,{'x' * 1000}\n" * count,
        lambda count: "chat id,prompt,reply\n" + f"1,Hi,{'x' * 1000}\n" * count,
        lambda count: f"> Hi\n⏺ {'x' * 1000}\n" * count,
    ],
    ids=["lines", "array", "csv", "csv of conversations", "marked text"],
)
def test_memory_does_not_grow_with_the_file(tmp_path, write):
    def peak(count):
        (tmp_path / "t").write_text(write(count))
        tracemalloc.start()
        assert sum(1 for _ in read(Source(str(tmp_path / "t")), print)) == count
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2000) < 1.3 * peak(200)
