"""The client and the resident. Kills and crowds are in tests/stress/hook.py."""

import json
import os
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import pacekeeper
from pacekeeper import paths
from pacekeeper.hosts.agents.hooks import Hooks
from pacekeeper.hosts.resident import client, server
from support import LONG_DRAFT, residents
from support.claude_code import BY_NAME, INSTALLED, Host
from support.patience import FOR_EVER

PACK = """\
version: 1
pack: p
messages: {{note: {}}}
rules: {{prompt: [{{id: say, then: [{{instruct: note}}]}}]}}
"""


@pytest.fixture
def long_home(warm_home, tmp_path, monkeypatch):
    """A path that is too long for a socket."""
    monkeypatch.setenv("PACEKEEPER_HOME", str(tmp_path / ("long" * 40)))
    return Path(client.find_resident_folder())


def test_one_resident_follows_each_call_and_ends_with_its_folder(
    long_home, with_resident, tmp_path
):
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "p.yaml").write_text(PACK.format(name))
        (tmp_path / name / "profile.yaml").write_text("policies: [./p.yaml]")
    by_option = Host("--policy", "p.yaml", program=INSTALLED, cwd=tmp_path / "one")
    chosen = {"PACEKEEPER_PROFILE": "profile.yaml", "PACEKEEPER_STORE": "own.db"}
    by_variable = Host(program=BY_NAME, cwd=tmp_path / "two", env=chosen)
    by_variable.store = tmp_path / "two/own.db"
    plain = Host(program=INSTALLED)
    with ThreadPoolExecutor(3) as pool:
        told = list(pool.map(Host.prompt, [by_option, by_variable, plain] * 2))
    assert [answer["additionalContext"][:3] for answer in told] == ["one", "two", "Ope"] * 2
    assert [host.state["turn"] for host in (by_option, by_variable, plain)] == [2, 2, 2]
    (tmp_path / "one/p.yaml").write_text(PACK.format("six"))
    assert by_option.prompt()["additionalContext"].startswith("six\n")

    (resident,) = residents.running()
    (address,) = long_home.glob("*.sock")
    assert {path.stat().st_mode & 0o077 for path in (address, long_home)} == {0}
    shutil.rmtree(long_home)
    residents.wait_until(lambda: not residents.is_alive(resident))


def test_a_slow_writer_gets_its_callers_key_and_holds_up_nobody(long_home, with_resident, tmp_path):
    keys, release = [], threading.Event()

    class Writer(BaseHTTPRequestHandler):
        def do_POST(self):
            keys.append(self.headers["Authorization"])
            release.wait(FOR_EVER)
            self.send_error(503)

    with ThreadingHTTPServer(("127.0.0.1", 0), Writer) as model, ThreadPoolExecutor(3) as pool:
        writer = {"url": f"http://127.0.0.1:{model.server_port}", "model": "m", "key_env": "KEY"}
        profile = tmp_path / "profile.yaml"
        profile.write_text(f"policies: [answer_first]\nwriter: {json.dumps(writer)}")
        *slow, quick = (
            Host("--profile", profile, program=INSTALLED, env={"KEY": key}).at_minute(40)
            for key in "abc"
        )
        pool.submit(model.serve_forever, 0.01)
        try:
            replies = [pool.submit(host.message, LONG_DRAFT) for host in slow]
            residents.wait_until(lambda: len(keys) == 2)
            assert quick.status_line() == "40 min\n"
            assert not any(reply.done() for reply in replies)
        finally:
            release.set()
            model.shutdown()
    assert sorted(keys) == ["Bearer a", "Bearer b"]
    assert all(reply.result() == LONG_DRAFT for reply in replies)
    assert len(residents.running()) == 1


def test_the_client_answers_by_itself_where_a_socket_would_not_be_private(long_home, with_resident):
    long_home.mkdir(parents=True)
    long_home.chmod(0o755)
    host = Host(program=INSTALLED)
    assert "Open with the answer" in host.prompt()["additionalContext"]
    assert (host.errors, list(long_home.iterdir())) == ("", [])


def test_a_line_that_outlives_its_install_blocks_nothing(tmp_path):
    done = subprocess.run([*INSTALLED[:-1], tmp_path, "claude-code"], capture_output=True)
    assert done.returncode == 1


@pytest.mark.parametrize("variable", ["PACEKEEPER_HOME", "XDG_STATE_HOME", "HOME"])
def test_the_client_finds_the_state_folder(variable, tmp_path, monkeypatch):
    monkeypatch.delenv("PACEKEEPER_HOME")
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    assert client.find_resident_folder() == os.path.join(paths.user_folder("state"), "resident")


@pytest.fixture
def resident(tmp_path, monkeypatch):
    """In this process, watching a package of two files."""
    for name in ("__init__.py", "other.py"):
        (tmp_path / name).touch()
    monkeypatch.setattr(pacekeeper, "__file__", str(tmp_path / "__init__.py"))
    monkeypatch.chdir(tmp_path)
    with socket.create_server("r.sock", family=socket.AF_UNIX) as listener:
        yield server.Resident(listener, "r.sock")


@pytest.mark.parametrize(("changed", "look"), [("__init__.py", FOR_EVER), ("other.py", 1e-9)])
def test_it_takes_no_call_once_its_code_has_changed(resident, changed, look, monkeypatch):
    monkeypatch.setattr(server, "LOOK_SECONDS", look)
    Path(changed).write_text("new = True")
    with socket.socket(socket.AF_UNIX) as caller:
        caller.connect("r.sock")
        resident.serve(Hooks())
        assert caller.recv(1) == b""


def test_it_stops_when_idle_and_not_before(resident, monkeypatch):
    monkeypatch.setattr(server, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.2)
    with socket.socket(socket.AF_UNIX) as caller:
        caller.connect("r.sock")
        resident.serve(Hooks())
        assert caller.recv(1) == client.READY
    resident.finish()


def test_it_stays_while_it_watches_the_desk(resident, monkeypatch):
    answers = [True, True, False]
    monkeypatch.setattr(server, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(server, "IDLE_SECONDS", 0)
    monkeypatch.setattr(server.Watcher, "is_watching", property(lambda _: answers.pop(0)))
    resident.serve(Hooks())
    assert answers == []
