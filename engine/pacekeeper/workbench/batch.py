"""Spreading a job over processes or a Dask cluster.

- Transcripts are read here, and whole conversations are sent out, so workers need no files.
- Results come back in the order of a single process, and only a few batches are ever in flight.
- A conversation too long to send is run here as a stream.
"""

import functools
import importlib
import multiprocessing
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from pacekeeper.errors import Diagnostic, InputError, missing_extra
from pacekeeper.transcripts import Report, Turn
from pacekeeper.workbench.schedule import split_conversations

T = TypeVar("T")
Job = Callable[[Iterable[Turn], Report], Iterator[T]]  # It and its results must pickle.

_TURN_WEIGHT = 1_000  # What a turn costs besides its text, in characters.
_BATCH_WEIGHT = 500_000
_MOST_WEIGHT = 8_000_000


class Workers(NamedTuple):
    submit: Callable[..., Future[Any]]  # Dask's futures have `result` too.
    size: int


@contextmanager
def start_processes(count: int) -> Iterator[Workers]:
    # Forking is unsafe once threads run, and only the parent should answer Ctrl-C.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield Workers(pool.submit, count)
    except BrokenExecutor:
        raise InputError("a worker process died; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def join_cluster(address: str) -> Iterator[Workers]:
    try:
        dask = importlib.import_module("distributed")  # So types check alike, with it or without.
    except ImportError:
        raise missing_extra("--scheduler", "dask") from None
    try:
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            client.run(exec, "import pacekeeper")
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        except ImportError:
            raise InputError("Pacekeeper must be installed on every Dask worker") from None
        try:
            yield Workers(functools.partial(client.submit, pure=False), len(client.nthreads()))
        except dask.KilledWorker as error:
            raise InputError(f"a Dask worker died: {error}") from None


def spread(job: Job[T], turns: Iterable[Turn], report: Report, workers: Workers) -> Iterator[T]:
    """Give the results of `job(turns, report)`, worked out by `workers`."""
    packed = pickle.dumps(job)
    pending: deque[Future[tuple[list[T], list[Diagnostic]]]] = deque()

    def collect(leave: int) -> Iterator[T]:
        while len(pending) > leave:
            results, faults = pending.popleft().result()
            for fault in faults:
                report(fault)
            yield from results

    for batch in _make_batches(turns):
        if isinstance(batch, list):
            pending.append(workers.submit(_work, packed, batch))
            yield from collect(leave=2 * workers.size)
        else:
            yield from collect(leave=0)
            yield from job(batch, report)
    yield from collect(leave=0)


def _make_batches(turns: Iterable[Turn]) -> Iterator[list[Turn] | Iterator[Turn]]:
    """Give lists of whole conversations, and a stream for each one that is too long."""
    batch: list[Turn] = []
    weight = 0
    for conversation in split_conversations(turns):
        start = len(batch)
        for turn in conversation:
            batch.append(turn)
            weight += _TURN_WEIGHT + len(turn.prompt) + len(turn.reply or "")
            weight += sum(len(str(call.arguments)) for call in turn.tools)
            if weight > _MOST_WEIGHT:
                yield batch[:start]
                yield chain(batch[start:], conversation)
                batch, weight = [], 0
                break
        if weight >= _BATCH_WEIGHT:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _work(packed: bytes, batch: list[Turn]) -> tuple[list[object], list[Diagnostic]]:
    faults: list[Diagnostic] = []
    return list(_unpack(packed)(batch, faults.append)), faults


@functools.lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Job[object]:
    """Link the policy once in each worker, since that costs more than a batch."""
    job: Job[object] = pickle.loads(packed)
    return job
