"""Fuzz the executor: `python tests/fuzz/executor.py CORPUS -max_total_time=600`.

Needs `pip install atheris`. The first byte picks a situation and the rest is the draft. Shaping may
raise only a LimitError, must not empty a reply or pass its channel's limit, and must give the same
text when streamed. The same limits hold when the draft, shuffled, comes back as its revision.
"""

import json
import sys
from pathlib import Path

import atheris
from guiding import instrument

with instrument("actions", "draft", "text", "turn"):
    import pacekeeper
    from pacekeeper import Evaluator
    from pacekeeper.errors import LimitError

REVISE = {"answer_first": {"revise": True, "visible_words": 40}, "smart_output": {"revise": True}}
EVALUATOR = Evaluator.load("long_session", params=REVISE)
BREAKS = Evaluator.load(policies=["touch_grass"])
SECRETS = {
    "version": 1,
    "pack": "secrets",
    "patterns": {"keys": [r"sk-\w{4,}"]},
    "rules": {
        "reply": [
            {
                "id": "r",
                "then": [
                    {"scrub": {"phrases": "keys", "how": "replace", "with": "'[key]'", "in": "all"}}
                ],
            }
        ]
    },
}
SITUATIONS = [
    (EVALUATOR, {"session_length": "PT5M"}),
    (EVALUATOR, {"session_length": "PT45M"}),
    (EVALUATOR, {"session_length": "PT45M", "channel": "terminal"}),
    (EVALUATOR, {"session_length": "PT5M", "channel": "linkedin_comment"}),
    (EVALUATOR, {"session_length": "PT45M", "channel": "whatsapp"}),
    (EVALUATOR, {"session_length": "PT5M", "channel": "slack"}),
    (EVALUATOR, {"session_length": "PT61M"}),
    (BREAKS, {"session_length": "PT61M"}),
    (Evaluator.load(policies=["plain_words"]), {}),
    (Evaluator.load(policies=[SECRETS]), {}),
]
LIMITS = {"linkedin_comment": 300, "whatsapp": 1500, "slack": 4000}
PROMPTS = ["why?", "Is it safe?", "write a poem about rain", "fix it"]
AT = "2026-03-02T09:00Z"


def ready(choice):
    evaluator, inputs = SITUATIONS[choice % len(SITUATIONS)]
    session = evaluator.session()
    session.prompt(PROMPTS[choice // len(SITUATIONS) % len(PROMPTS)], at=AT, **inputs)
    return session


with (Path(pacekeeper.__file__).parent / "workbench/demo.jsonl").open(encoding="utf-8") as demo:
    SEEDS = [row["content"] for row in map(json.loads, demo) if row["role"] == "assistant"]
SEEDS += [
    'Great question! 🎉 It is `sk-abcd` — and so.\n\n{"a": "sk-abcd"}\n\nWant me to:\n- a',
    "> You should **run** `ls`.\r\n> Time flies!\r\n\r\n"
    "| a | b |\n|-|-|\n| [x][y] | 1 |\n\n[y]: /z",
    "<details><summary>More detail</summary>\n\n"
    "1. はい。これは**重要**です。\n   - Да, но 👍🏽\n\n::a{b}",
    "Sure!\n\nStep 1\n===\n\n    $ rm -r x\n\n<pre>a</pre>\n\n"
    "- [ ] ![i](u) <http://a.b> ~~c~~\n\n```",
]


def run(data):
    if not data:
        return
    draft = data[1:].decode(errors="ignore")
    try:
        session = ready(data[0])
        whole = revised = session.reply(draft, at=AT)
        if whole.revision:
            lines = draft.splitlines()[:5]
            revised = session.revise("\n- ".join(line[:70] for line in reversed(lines)))
        stream, size = ready(data[0]).stream(at=AT), 1 + len(draft) // 5
        shown = "".join(stream.feed(draft[i : i + size]) for i in range(0, len(draft), size))
    except LimitError:
        return
    assert shown + stream.close() == whole.text
    channel = SITUATIONS[data[0] % len(SITUATIONS)][1].get("channel")
    assert revised.revised or revised.text == whole.text
    for outcome in (whole, revised):
        text = outcome.text
        # What may not be cut goes whole, in messages.
        assert len(text) <= LIMITS.get(channel, len(text)) or not outcome.hidden
        assert text.strip() or not any(map(str.isalnum, draft))


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS * 3):
        (corpus / f"seed-{number}").write_bytes(bytes([number]) + seed.encode())
    atheris.Setup([*sys.argv, "-timeout=20", "-max_len=2000"], run)
    atheris.Fuzz()
