"""The installed hook line, against `python -c pass`, in interleaved runs.

    python tests/benchmarks/hook.py [--runs N] [--venv FOLDER] [--replies FILE]

It installs this checkout into a new virtual environment, as a user would: an editable install
slows every start of Python, which would flatter the ratio.
"""

import argparse
import itertools
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from pacekeeper.hosts.agents import scripts
from pacekeeper.hosts.agents.installing import entries
from support import LONG_DRAFT, ROOT, residents
from support.claude_code import EXCERPTS, Host

BASELINE = "python -c pass"
MOD_SECONDS = 60  # CLOCK_MS, in the mod.


def used():
    """Seconds of processor time so far: of the children that have ended, and of the resident."""
    clocks = [~pid << 3 | 2 for pid in residents.running() if sys.platform == "linux"]
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(map(time.clock_gettime, clocks)) + children.ru_utime + children.ru_stime


def timed(command, content=b""):
    """Seconds by the clock and of processor time, and the output."""
    before, began = used(), time.perf_counter()
    done = subprocess.run(command, input=content, capture_output=True, check=True)
    seconds = time.perf_counter() - began
    assert not done.stderr, done.stderr
    return (seconds, used() - before), done.stdout


def measure(programs, replies, runs):
    settings = Path(os.environ["PACEKEEPER_HOME"], "settings.json")
    timed([programs / "pacekeeper", "install", "claude-code", "--settings", settings, *EXCERPTS])
    status_line = json.loads(settings.read_text())["statusLine"]
    installed = ["sh", "-c", status_line["command"]]
    by_name = [programs / "pacekeeper", "hook", "claude-code", *EXCERPTS]
    host = Host(program=installed).at_minute(40)
    assert "40 min" in host.status_line()
    times, shaped = {}, 0
    for reply in itertools.islice(itertools.cycle(replies), runs):
        host.turn_id = str(len(times.get(BASELINE, ())))
        prompt = host.payload("UserPromptSubmit", prompt=reply["prompt"])
        message = host.payload("MessageDisplay", **host.fields(reply["reply"]))
        calls = {
            "prompt": (installed, prompt),
            "Tier B reply": (installed, message),
            "the same, by name": (by_name, message),
            "tool": (installed, host.payload("PreToolUse", tool_name="Edit")),
            "status line": (installed, host.payload(None)),
        }
        for name, (command, content) in calls.items():
            baseline, _ = timed([programs / "python", "-c", "pass"])
            seconds, answer = timed(command, content)
            times.setdefault(BASELINE, []).append(baseline)
            times.setdefault(name, []).append(seconds)
            shaped += name == "Tier B reply" and b"displayContent" in answer
    assert shaped, "no reply was reshaped"
    baseline, baseline_cpu = map(statistics.median, zip(*times[BASELINE], strict=True))
    version = timed([programs / "python", "--version"])[1].decode().strip()
    print(f"{version}, {runs} turns, {shaped} replies reshaped")
    for name, seconds in times.items():
        median, cpu = map(statistics.median, zip(*seconds, strict=True))
        ratios = f"{median / baseline:5.2f} x  {cpu / baseline_cpu:5.2f} x in processor time"
        print(f"{name:18} {median * 1000:6.1f} ms  {ratios}")
    host.stop()
    if sys.platform == "linux":
        with_mod = ["env", f"{scripts.MOD_VARIABLE}={host.session_id}", *installed]
        polls = (status_line["refreshInterval"], host.payload(None))
        stands_by = (entries._REFRESH_BESIDE_MOD, host.payload(None))
        clock = (MOD_SECONDS, host.payload("status", mod=scripts.MOD_FORMAT))
        print(f"an idle window: {idle_share(installed, *polls):.2%} of a core")
        share = idle_share(with_mod, *stands_by) + idle_share(installed, *clock)
        print(f"an idle window with the mod: {share:.2%} of a core")


def idle_share(command, pace, content, calls=30):
    """The processor time of the shell, the client and the resident, at one call in `pace` s."""
    before = used()
    for _ in range(calls):
        timed(command, content)
        time.sleep(0.2)
    return (used() - before) / (calls * pace)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--venv", type=Path, help="an environment that has a regular install")
    parser.add_argument("--replies", type=Path, help="JSON Lines of {prompt, reply} to sample")
    args = parser.parse_args()
    replies = [{"prompt": "Why is the page in English?", "reply": LONG_DRAFT}]
    if args.replies:
        with args.replies.open(encoding="utf-8") as lines:
            replies = [json.loads(line) for line in lines]
        replies = replies[:: max(1, len(replies) // args.runs)]
    with tempfile.TemporaryDirectory() as scratch:
        venv = args.venv or Path(scratch, "venv")
        if not args.venv:
            subprocess.run([sys.executable, "-m", "venv", venv], check=True)
            subprocess.run([venv / "bin/pip", "install", "--quiet", ROOT], check=True)
        for name in [name for name in os.environ if name.startswith(("PACEKEEPER_", "PYTHON"))]:
            del os.environ[name]
        os.environ["PACEKEEPER_HOME"] = scratch
        with residents.ended_afterwards():
            measure(venv / "bin", replies, args.runs)


if __name__ == "__main__":
    main()
