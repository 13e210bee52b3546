import contextlib
import sys

import pytest

from pacekeeper import Evaluator, transcripts
from pacekeeper.workbench import batch
from pacekeeper.workbench.replay import Replayer, replay
from support import ROOT
from support.replaying import AFTERNOON

ARCHIVE = ("fixtures/transcripts/formats", AFTERNOON)
COMMANDS = [("replay",), ("replay", "--json"), ("diff", "conventional", "long_session", "--json")]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """Two short conversations fill a batch, and the afternoon is too long to send."""
    monkeypatch.setattr(batch, "_BATCH_WEIGHT", 4_000)
    monkeypatch.setattr(batch, "_MOST_WEIGHT", 7_000)


@pytest.fixture(scope="module")
def two_processes():
    with batch.start_processes(2) as workers:
        yield {2: contextlib.nullcontext(workers)}


@pytest.mark.parametrize("argv", COMMANDS)
def test_processes_give_the_same_output_in_the_same_order(run, monkeypatch, two_processes, argv):
    monkeypatch.setattr(batch, "start_processes", two_processes.get)
    paths = (*ARCHIVE, "engine/pacekeeper/workbench/demo.jsonl")
    alone = run(*argv, *paths)
    assert alone[1].count("\n") >= 46
    assert run(*argv, *paths, "--jobs", "2") == alone


def test_a_dask_cluster_gives_the_same_output(run):
    distributed = pytest.importorskip("distributed", reason="needs the extra 'dask'")
    # The workers are threads of this process, and everything reaches them through a socket.
    settings = {"n_workers": 2, "threads_per_worker": 2, "processes": False, "protocol": "tcp://"}
    with distributed.LocalCluster(host="127.0.0.1", dashboard_address=None, **settings) as cluster:
        for argv in COMMANDS:
            spread = run(*argv, *ARCHIVE, "--scheduler", cluster.scheduler_address)
            assert spread[:2] == run(*argv, *ARCHIVE)[:2]
        assert cluster.scheduler.n_tasks >= 4 * len(COMMANDS)


def test_without_dask_the_message_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("replay", AFTERNOON, "--scheduler", "unused")
    assert (status, "'.[dask]'" in err) == (2, True)


def test_replays_that_share_a_replayer_keep_their_sessions_apart():
    """A Dask worker's threads do."""
    replayer = Replayer(Evaluator.load(), {})
    turns = list(transcripts.read(transcripts.Source(str(ROOT / AFTERNOON)), print))
    alone = [turn.as_dict() for turn in replay(replayer, turns, print)]
    both = zip(replay(replayer, turns, print), replay(replayer, turns[::-1], print), strict=True)
    assert [turn.as_dict() for turn, _ in both] == alone
