"""Fuzz the transcript readers: `python tests/fuzz/transcripts.py CORPUS -max_total_time=600`.

Needs `pip install atheris`. Half of the mutations change a JSON value instead of bytes, since
few byte changes get past the JSON parser. A reader may report a fault, but may never raise,
stay silent about an empty result, or yield text that cannot be encoded.
"""

import gzip
import io
import json
import random
import sys
import zipfile
from pathlib import Path

import atheris
from guiding import instrument, list_places

with instrument("transcripts", others=["dateutil"]):
    from pacekeeper.transcripts import Source, read

FORMATS = Path(__file__).parents[2] / "fixtures/transcripts/formats"
ODD_VALUES = [None, True, 0, -1, 1e308, 10**30, "", "\ud800", "\0", [], [[]], {}, {"type": []}]


def mutate(data, size, seed):
    chance = random.Random(seed)
    if chance.random() < 0.5:
        return atheris.Mutate(data, size)
    try:
        whole = data.lstrip().startswith((b"[", b"{\n"))
        values = [json.loads(line) for line in ([data] if whole else data.splitlines())]
        found = list(list_places(values))
        (parent, key), (other, other_key) = chance.choice(found), chance.choice(found)
        if isinstance(parent[key], str) and chance.random() < 0.4:
            changed = atheris.Mutate(parent[key].encode(errors="replace"), 200)
            parent[key] = changed.decode(errors="replace")
        else:
            parent[key] = chance.choice([*ODD_VALUES, *[other[other_key]] * 6])
        return "\n".join(map(json.dumps, values)).encode()[:size]
    except (ValueError, IndexError, RecursionError):
        return atheris.Mutate(data, size)


def check(data):
    faults = []
    turns = list(read(Source("fuzz", data=data), faults.append))
    assert turns or faults
    for turn in turns:
        assert turn.prompt.strip().encode() or turn.reply
        assert turn.reply is None or turn.reply.strip().encode()
        for call in turn.tools:
            assert json.dumps([call.name, call.arguments], ensure_ascii=False).encode()
        assert all(at is None or at.timestamp() > -86400 for at in (turn.at, turn.replied_at))
    assert all(map(str, faults))


def seed_corpus(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for file in FORMATS.iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    text = "[3/19/26 2:30 PM] User: a\n```\nb\n```\n**Claude (Thu, 19 Mar 2026 14:30 GMT+2):** c"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr("a.txt", text)
    (folder / "rows").write_text(
        'Chats\nchat id;Date;Time;Who;Text\n1;3/19/26;2:30 PM;You;"a\nb"\n'
    )
    (folder / "timed").write_text(text)
    (folder / "wide").write_bytes(text.encode("utf-16"))
    (folder / "gzip").write_bytes(gzip.compress(text.encode()))
    (folder / "zip").write_bytes(archive.getvalue())


if __name__ == "__main__":
    seed_corpus(Path(sys.argv[1]))
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()
