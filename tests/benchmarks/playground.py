"""The playground's speed: `python tests/benchmarks/playground.py`.

An edit is all that the server does for one change of a setting: writing it into the text, loading
the policy, running 20 turns and rendering each result. The browser's drawing is not counted.
"""

import asyncio
import json
import os
import statistics
import tempfile
import time
from datetime import datetime, timedelta
from importlib import resources
from pathlib import Path

from pacekeeper import Evaluator, transcripts
from pacekeeper.policy import source
from pacekeeper.workbench import profile_file
from pacekeeper.workbench.archive import Archive
from pacekeeper.workbench.playground import trial
from pacekeeper.workbench.playground.impact import Impact
from pacekeeper.workbench.playground.workspace import Workspace
from pacekeeper.workbench.report.templating import render_markdown

DEMO = (resources.files("pacekeeper.workbench") / "demo.jsonl").read_text("utf-8")
MESSAGES = [json.loads(line) for line in DEMO.splitlines()]
SETTING = ("params", "answer_first", "tier_b_minutes")


def time_edits(profile):
    workspace, loads, edits = Workspace(str(profile)), [], []
    pairs = list(zip(MESSAGES[::2], MESSAGES[1::2], strict=True))[:20]
    said = [trial.Said(9 * n, a["content"], b["content"]) for n, (a, b) in enumerate(pairs)]
    for value in range(20, 35):
        source._find_memory.cache_clear()  # The measure is a load that compiles every pack.
        began = time.process_time()
        Evaluator.load(profile)
        loads.append((middle := time.process_time()) - began)
        workspace.profile.text = profile_file.set_value(workspace.profile.text, SETTING, value)
        done = trial.run(trial.Trial(said), workspace.compile(workspace.contents()).evaluator)
        assert len([render_markdown(turn.text) for _, turn in done.turns]) == 20
        edits.append(time.process_time() - middle)
    load, edit = statistics.median(loads), statistics.median(edits)
    print(f"load {load * 1e3:.0f} ms, edit {edit * 1e3:.0f} ms: {edit / load:.2f} times")


async def time_replay(profile, turns=5_000):
    rows = []
    for copy in range(turns * 2 // len(MESSAGES) + 1):
        for row in MESSAGES:
            at = datetime.fromisoformat(row["timestamp"]) + timedelta(hours=8 * copy)
            rows.append(json.dumps(row | {"timestamp": at.isoformat()}))
    (log := profile.with_name("log.jsonl")).write_text("\n".join(rows[: turns * 2]))
    old = Evaluator.load(profile)
    new = Evaluator.load(profile, params={"answer_first": {"tier_b_minutes": 40}})
    impact, stalls, seen = Impact(), [], set()
    job = (old, new, Archive([str(log)], transcripts.load_layouts(())))
    work = asyncio.create_task(asyncio.to_thread(impact.measure, *job))
    while not work.done():
        began = time.perf_counter()
        await asyncio.sleep(0.05)
        stalls.append(time.perf_counter() - began - 0.05)
        seen.add((impact.read, impact.summary.turns))
    print(
        f"{impact.summary.turns:,} turns compared, with {len(seen):,} steps of progress; the "
        f"loop waited {statistics.median(stalls) * 1e3:.0f} ms, at most {max(stalls) * 1e3:.0f}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PACEKEEPER_HOME"] = folder
        file = Path(folder, "profile.yaml")
        file.write_text("extends: daily\n")
        time_edits(file)
        asyncio.run(time_replay(file))
