import gc
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support import authoring, replaying, residents
from support.redis_server import DURABLE, RedisServer

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Collecting imports half a million objects. The garbage collector need never walk them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def private_home(_homes, monkeypatch):
    """No test may see or change the settings of whoever runs it."""
    home = Path(tempfile.mkdtemp(dir=_homes))  # `mktemp` would list all the others each time.
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PACEKEEPER_HOME", str(home / "pacekeeper"))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_CONFIG_HOME", "PACEKEEPER_PROFILE"):
        monkeypatch.delenv(name, raising=False)
    for name in ("PACEKEEPER_STORE", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PACEKEEPER_RESIDENT", "off")  # So that none is left behind.
    return home


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs `pacekeeper` from the project's root, and gives (status, output, errors)."""
    return replaying.command(capsys, monkeypatch)


@pytest.fixture
def author_folder(tmp_path, monkeypatch):
    """Work in a folder that holds the pack house.yaml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    authoring.write("house.yaml", authoring.HOUSE_STYLE)


@pytest.fixture
def with_resident(private_home, monkeypatch):
    """Hook processes start a resident, which ends with the test."""
    monkeypatch.delenv("PACEKEEPER_RESIDENT")
    with residents.ended_afterwards():
        yield


@pytest.fixture(scope="session")
def _hook_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hook")


@pytest.fixture
def warm_home(private_home, _hook_folder, monkeypatch):
    """One temporary home for many tests, so that new processes find the policy compiled."""
    monkeypatch.setenv("HOME", str(_hook_folder))
    monkeypatch.setenv("PACEKEEPER_HOME", str(_hook_folder / "pacekeeper"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return _hook_folder / "pacekeeper"


@pytest.fixture
def stopped_clock(tmp_path_factory, monkeypatch):
    """`time.time()` stands still, here and in new processes, for tests that count minutes."""
    folder, now = tmp_path_factory.mktemp("clock"), int(time.time())
    (folder / "sitecustomize.py").write_text(f"import time\ntime.time = lambda: {now}.0\n")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setattr(time, "time", lambda: float(now))


@pytest.fixture
def redis_server(tmp_path_factory):
    """An empty Redis, with `url`, `stop()` and `start()`. What it acknowledges is on disk."""
    pytest.importorskip("redis", reason="the redis package is not installed")
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    server = RedisServer(tmp_path_factory.mktemp("redis"), *DURABLE).start()
    yield server
    server.stop()
