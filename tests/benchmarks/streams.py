"""Whether streamed equals whole, how much is held back at first, and what a stream costs.

It takes the same file as turn.py, and feeds each reply in pieces of 20 characters. The cost is a
ratio to shaping the same reply whole. Each side starts with empty caches of text.
"""

import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path

from turn import replies

from pacekeeper import Evaluator
from pacekeeper.actions.scrub import finished

AT = "2026-03-02T09:00:00Z"
CHUNK = 20
LONG_LIST = """\
version: 1
pack: long_list
phrases:
  banned: [delve, in conclusion, {}]
rules:
  reply:
    - {{id: ban, then: [scrub: {{phrases: banned, how: delete}}]}}
"""


def cases(folder):
    long_list = Path(folder, "long_list.yaml")
    long_list.write_text(LONG_LIST.format(", ".join(f"word{n} thing" for n in range(50_000))))
    return {
        "Tier A": ("default", "PT5M"),
        "Tier B": ("default", "PT45M"),
        "Tier C": ("default", "PT95M"),
        "A break, in Tier B": ("long_session", "PT61M"),
        "A break alone": ("long_session", "PT61M", "touch_grass"),
        "Untouched": ("conventional", "PT95M"),
        "plain_words": ("default", "PT5M", "plain_words"),
        "plain_words and 50,000 phrases": ("default", "PT5M", "plain_words", str(long_list)),
    }


def start_clock():
    finished.parsed.cache_clear()
    finished.list_cleared.cache_clear()
    return time.process_time()


def measure(evaluator, length, prompt, draft):
    whole, streamed = evaluator.session(), evaluator.session()
    for session in (whole, streamed):
        session.prompt(prompt, at=AT, session_length=length, intent="ship the fix")
    began = start_clock()
    text = whole.reply(draft, at=AT).text
    whole_seconds, began = time.process_time() - began, start_clock()
    stream, shown, held = streamed.stream(at=AT), "", len(draft)
    for start in range(0, len(draft), CHUNK):
        piece = stream.feed(draft[start : start + CHUNK])
        held = start if piece and not shown else held
        shown += piece
    shown += stream.close()
    return shown == text, held, time.process_time() - began, whole_seconds


if __name__ == "__main__":
    pairs = replies(*sys.argv[1:2])
    with tempfile.TemporaryDirectory() as folder:
        for name, (profile, length, *packs) in cases(folder).items():
            evaluator = Evaluator.load(profile, policies=packs or None)
            measure(evaluator, length, *pairs[0])
            gc.freeze()
            results = [measure(evaluator, length, *pair) for pair in pairs]
            equal, held, streamed, whole = zip(*results, strict=True)
            print(
                f"{name}: {sum(equal):,} of {len(pairs):,} equal; characters held before the first "
                f"output: median {statistics.median(held):,.0f}, "
                f"90th percentile {statistics.quantiles(held, n=10)[-1]:,.0f}; "
                f"{sum(streamed) / sum(whole):.1f} times the cost of the whole reply",
                flush=True,
            )
