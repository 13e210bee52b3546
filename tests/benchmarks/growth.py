"""What ten times the reply or the rules costs, and whether memory stays flat.

python tests/benchmarks/growth.py [SCALE]   # SCALE multiplies the turns, reloads and rounds.
"""

import gc
import json
import os
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pacekeeper import Evaluator

REPLY = (Path(__file__).parent / "job/reply.md").read_text(encoding="utf-8")
SPANS = "Use `sort`, **bold** and *slanted* text with [a link](https://example.com/a). "
START = datetime(2026, 3, 2, tzinfo=UTC)
SCALE = int(sys.argv[1]) if __name__ == "__main__" and sys.argv[1:] else 1
# Memory is read after each of these. Bounded caches fill during the first 100 reloads.
TURNS, RELOADS = (500 * SCALE, 5_000 * SCALE), (100, 300 * SCALE)


def timed(function, times):
    start = time.process_time()
    for _ in range(times):
        function()
    return (time.process_time() - start) / times


def compare(what, small, large, rounds=3 * SCALE):
    """The two take turns, for equally long, since a shared machine's speed drifts."""
    pairs = [(timed(small, 10), timed(large, 1)) for _ in range(rounds)]
    ratio = statistics.median(slow / quick for quick, slow in pairs)
    quick, slow = (statistics.median(times) * 1e3 for times in zip(*pairs, strict=True))
    print(f"Ten times {what}: {ratio:.1f}x ({quick:.2f} ms, {slow:.2f} ms)")


def reply_size():
    evaluator = Evaluator.load("long_session")

    def turn(copies, length, text=REPLY):
        def run():
            session = evaluator.session()
            session.prompt("why?", session_length=length)
            session.reply(text * copies)

        return run

    for name, length in (("Tier B", "PT45M"), ("a break", "PT61M")):
        compare(f"a 20 KB reply, in {name}", turn(10, length), turn(100, length))
        compare(f"a 200 KB reply, in {name}", turn(100, length), turn(1000, length))
        for copies in (100, 1000):
            small, large = (turn(count, length, SPANS) for count in (copies, copies * 10))
            compare(f"a paragraph of {copies * 4:,} spans, in {name}", small, large)


def write_rules(file, count, salt=0):
    rules = [f"    - {{id: r{n}, when: n == {n} and m > {salt}, then: []}}\n" for n in range(count)]
    head = "version: 1\npack: many\ninputs: {n: 0, m: 1000000}\nrules:\n  prompt:\n"
    file.write_text(head + "".join(rules))
    return file


def rule_count(folder):
    def load(count):
        file = write_rules(folder / "many.yaml", count, time.monotonic_ns() % 999_983)
        return Evaluator.load(policies=[file]).session()

    def decide(count):
        session, fresh = load(count), iter(range(count))  # Each situation is new to the matcher.
        return lambda: session.prompt("", n=next(fresh))

    compare("400 rules, to load", lambda: load(400), lambda: load(4000))
    compare("400 rules, to decide", decide(400), decide(4000), rounds=39)


def resident():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def print_memory(counts, what, marks):
    print(f"Memory after {counts[0]:,} {what} and {counts[1]:,}:", end=" ")
    print(f"{marks[0]:.1f} MiB, {marks[1]:.1f} MiB")


def many_turns():
    session, marks, largest = Evaluator.load("long_session").session(), [], 0
    for n in range(1, TURNS[-1] + 1):
        at = START + timedelta(minutes=3 * n)
        session.prompt(f"step {n}?", at=at, intent=f"job {n}")
        session.reply(f"{REPLY}\nRun {n}." if n % 10 == 0 else f"Step {n} is done.", at=at)
        if n % 97 == 0:
            largest = max(largest, len(json.dumps(session.state)))
        if n in TURNS:
            marks.append(resident())
    print_memory(TURNS, "turns", marks)
    print(f"Largest session state sampled: {largest:,} bytes")


def many_reloads(folder):
    marks = []
    for n in range(1, RELOADS[-1] + 1):
        policies = ["answer_first", "touch_grass", write_rules(folder / "edited.yaml", 5, n)]
        session = Evaluator.load(policies=policies).session()
        session.prompt("why?")
        session.reply(REPLY)
        if n in RELOADS:
            marks.append(resident())
    print_memory(RELOADS, "reloads", marks)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        many_turns()
        many_reloads(Path(scratch))
        reply_size()
        rule_count(Path(scratch))
