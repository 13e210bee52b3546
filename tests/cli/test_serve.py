import signal
import socket
import sys
from urllib.parse import urlsplit

import pytest

from pacekeeper.cli.main import main
from support import serving
from support.serving import DROP, Caller, Process, chunk


@pytest.fixture(autouse=True)
def clean(monkeypatch):
    monkeypatch.delenv("PACEKEEPER_TOKEN", raising=False)
    monkeypatch.setattr("pacekeeper.cli.serve._log_to_terminal", lambda: None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--host", "0.0.0.0"], "set PACEKEEPER_TOKEN"),
        (["--host", ""], "set PACEKEEPER_TOKEN"),
        (["--port", "70000"], "--port must be from 0 to 65535"),
        (["--upstream", "localhost:1"], "--upstream must be a base URL"),
        (["--upstream", "http://[::1"], "--upstream must be a base URL"),
        (["--upstream", "http://me:secret@localhost:1"], "set PACEKEEPER_UPSTREAM_KEY"),
        (["--policy", "answer_frist"], "Did you mean 'answer_first'?"),
    ],
)
def test_bad_options_are_named(capsys, arguments, message):
    assert main(["serve", *arguments]) == 2
    error = capsys.readouterr().err
    assert message in error and "secret@" not in error


def test_a_missing_extra_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    assert main(["serve"]) == 2
    assert "pip install '.[serve]'" in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "address already in use" in capsys.readouterr().err


def test_the_server_prints_no_key_and_no_text_and_stops_cleanly():
    model = serving.Model()
    env = {"PACEKEEPER_TOKEN": "secret-1, secret-2", "PACEKEEPER_UPSTREAM_KEY": "secret-3"}
    with (
        serving.running(model.app) as url,
        Process("--upstream", f"{url}/v1?key=secret-4", env=env) as server,
    ):
        app = Caller(server.url, "secret-2")
        assert "locale" in app.ask("a secret prompt")
        assert model.requests[-1].headers["Authorization"] == "Bearer secret-3"
        assert app.send("POST", "/v1/chat/completions", b"secret text").status == 400
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
            connection.sendall(b"GET /health HTTP/1.1\r\nAuthorization Bearer secret-1\r\n\r\n")
            assert b" 400 " in connection.recv(100)
        model.answer = [chunk("a secret draft"), DROP]
        app.send("POST", "/v1/chat/completions", {"messages": [{}], "stream": True})
    assert server.printed.splitlines() == [
        f"pacekeeper: serving {server.url}/v1 before {url}/v1",
        "pacekeeper: the upstream's answer broke off: the connection was closed",
    ]
    assert server.process.returncode == 0


def test_ctrl_c_stops_the_server_without_waiting_for_a_stalled_upload():
    with (
        Process("--store", ":memory:", preexec_fn=_hear_ctrl_c) as server,
        socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30) as client,
    ):
        head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 99"
        client.sendall(f"POST /v1/sessions/s/events HTTP/1.1\r\n{head}\r\n\r\n{{".encode())
        assert Caller(server.url).health()["status"] == "ok"
        server.process.send_signal(signal.SIGINT)
        assert client.makefile("rb").read().startswith(b"HTTP/1.1 503")
        server.process.wait(30)
    assert "Traceback" not in server.printed


def _hear_ctrl_c():
    """A job in the background inherits a SIGINT that is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
