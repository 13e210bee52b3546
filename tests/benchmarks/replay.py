"""How replay grows with the transcript: `python tests/benchmarks/replay.py [COPIES]`.

Each case runs the real command on some copies of the demo session, then on ten times as many.
Start-up is measured on one copy and taken off both, so that it cannot flatter the ratio.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from importlib import resources
from pathlib import Path

DEMO = (resources.files("pacekeeper.workbench") / "demo.jsonl").read_text("utf-8")
MESSAGES = [json.loads(line) for line in DEMO.splitlines()]
START = "import sys; from pacekeeper.cli.main import main; sys.exit(main())"


def one_conversation(file, copies):
    for copy in range(copies):
        for message in MESSAGES:
            at = datetime.fromisoformat(message["timestamp"]) + timedelta(minutes=190 * copy)
            file.write(json.dumps(message | {"timestamp": at.isoformat()}) + "\n")


def one_array(file, copies):
    for copy in range(copies):
        file.write(("," if copy else "[") + json.dumps({"messages": MESSAGES}))
    file.write("]")


def measure(folder, write, copies, options):
    """Seconds of processor time, seconds on the wall, and peak memory in MB."""
    with (folder / "transcript").open("w") as file:
        write(file, copies)
    argv = [sys.executable, "-c", START, "replay", "transcript", "--profile", "long_session"]
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*argv, *options], cwd=folder, **quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - began, megabytes


def main(folder, copies):
    turns = copies * len(MESSAGES) // 2
    print(f"{turns:,} turns, then {10 * turns:,}")
    for write, options in [
        (one_conversation, ["--json"]),
        (one_conversation, ["--html", "report.html"]),
        (one_conversation, ["--json", "--profile", "daily"]),
        (one_array, ["--json"]),
    ]:
        start, small, large = (measure(folder, write, n, options) for n in (1, copies, 10 * copies))
        ratio = (large[0] - start[0]) / (small[0] - start[0]) * (copies - 1) / (copies - 0.1)
        print(
            f"{write.__name__} {' '.join(options)}: {ratio:.1f} times the time, "
            f"{small[2]:.0f} then {large[2]:.0f} MB, {10 * turns / large[0]:,.0f} turns a second",
            flush=True,
        )
    spread = measure(folder, one_array, 10 * copies, ["--json", "--jobs", "all"])
    print(f"--jobs all on {os.cpu_count()} cores: {large[1] / spread[1]:.1f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 50)
