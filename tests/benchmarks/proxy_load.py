"""Two ratios of the time that the proxy adds, each within one run.

    python tests/benchmarks/proxy_load.py huge [SECONDS]
    python tests/benchmarks/proxy_load.py plain COMMIT [REQUESTS]

`huge`: 32 clients alone, and then beside one that gets 1.5 MB replies, whole and then streamed.
`plain`: one client that takes turns between this tree's server and the commit's.

Every session is in Tier B, on SQLite. Added time is a request's time less the median of the same
requests sent straight to the model. The models, the servers and the clients are separate processes.
"""

import asyncio
import contextlib
import itertools
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
from aiohttp import web

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import LONG_DRAFT, serving
from support.serving import ENDING, Caller, Process, assistant, chunks, completion, user

CLIENTS, TURNS = 32, 10
DRAFTS = {"usual": LONG_DRAFT * 3, "huge": LONG_DRAFT * (1_500_000 // len(LONG_DRAFT))}
_numbers = itertools.count()


def run_model(parent):
    """Its answers are made beforehand, so that the huge one holds up nothing here."""
    answers = {}
    for name, draft in DRAFTS.items():
        answers[name, False] = json.dumps(completion(assistant(draft))).encode()
        answers[name, True] = b"".join([*chunks(draft), *ENDING])

    async def answer(request):
        body = await request.json()
        kind = "text/event-stream" if body["stream"] else "application/json"
        return web.Response(body=answers[body["model"], body["stream"]], content_type=kind)

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    with serving.running(app) as url:
        parent.send(url)
        parent.recv()


async def timed(http, url, session, *, stream=False, model="usual", shaped=True):
    body = {"model": model, "messages": [user(f"Why, {next(_numbers)}?")], "stream": stream}
    headers, began = {"X-Pacekeeper-Session": session}, time.perf_counter()
    async with http.post(f"{url}/v1/chat/completions", json=body, headers=headers) as answer:
        content = await answer.read()
    assert answer.status == 200 and (b"<details>" in content) == shaped
    return (time.perf_counter() - began) * 1000


async def crowd(url, seconds, *, huge=None, shaped=True):
    """The usual clients' times, and the huge one's. `huge` says whether that one streams."""
    usual, large, end = [], [], time.perf_counter() + seconds

    async def converse(http, times, **options):
        name = next(_numbers)
        for turn in itertools.takewhile(lambda _: time.perf_counter() < end, itertools.count()):
            times.append(await timed(http, url, f"{name}-{turn // TURNS}", **options))

    async with aiohttp.ClientSession() as http:
        clients = [converse(http, usual, stream=n % 2 == 1, shaped=shaped) for n in range(CLIENTS)]
        clients += [] if huge is None else [converse(http, large, stream=huge, model="huge")]
        await asyncio.gather(*clients)
    return usual, large


def huge(serve, upstream, seconds="20"):
    url = serve().url
    direct = statistics.median(asyncio.run(crowd(upstream, 1, shaped=False))[0])
    asyncio.run(crowd(url, 1))
    print(f"{'':22}{'requests':>9}{'added p99 ms':>14}{'ratio':>7}{'huge replies':>14}")
    alone = None
    for name, kind in (("alone", None), ("beside whole", False), ("beside streamed", True)):
        usual, large = asyncio.run(crowd(url, float(seconds), huge=kind))
        slow = statistics.quantiles(usual, n=100)[-1] - direct
        alone = alone or slow
        took = f" of {statistics.median(large) / 1000:.1f} s" if large else ""
        print(f"{name:22}{len(usual):9}{slow:14.0f}{slow / alone:7.2f}{len(large):14}{took}")


def plain(serve, upstream, commit, requests="1000"):
    tree = Path(os.environ["PACEKEEPER_HOME"], "tree")
    tree.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
    urls = {"direct": upstream, "then": serve(PYTHONPATH=f"{tree}/engine").url, "now": serve().url}
    routes = [Caller(urls[name]).send("GET", "/openapi.json").content for name in ("then", "now")]
    print(f"The two servers describe {'the same' if len(set(routes)) == 1 else 'different'} APIs.")

    async def medians(stream):
        times = {name: [] for name in urls}
        async with aiohttp.ClientSession() as http:
            for number, (name, url) in itertools.product(range(int(requests)), urls.items()):
                options = {"stream": stream, "shaped": name != "direct"}
                times[name].append(await timed(http, url, f"{stream}{number // TURNS}", **options))
        return map(statistics.median, times.values())

    for stream in (False, True):
        direct, then, now = asyncio.run(medians(stream))
        print(
            f"{'streamed' if stream else 'whole':9} added ms: {then - direct:.2f} at {commit}, "
            f"{now - direct:.2f} now, ratio {(now - direct) / (then - direct):.2f}"
        )


def main(which="huge", *arguments):
    with contextlib.ExitStack() as stack:
        folder = os.environ["PACEKEEPER_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.Process(target=run_model, args=(theirs,), daemon=True).start()
        upstream = ours.recv()

        def serve(**env):
            options = ["--upstream", f"{upstream}/v1", "--store", f"{folder}/{next(_numbers)}.db"]
            options += ["--set", "answer_first.tier_b_minutes=0"]
            return stack.enter_context(Process(*options, env=env))

        {"huge": huge, "plain": plain}[which](serve, upstream, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
