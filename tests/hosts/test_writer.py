"""The writer over HTTP, against a loopback server."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pacekeeper import Evaluator, PolicyError
from pacekeeper.hosts.writer import Endpoint
from support import LONG_DRAFT, shipped, turn
from support.claude_code import Host

GOOD = "The cache key lacks the locale.\n\n- The log shows 412 such hits.\n- No purge is needed."


def completion(content, finish="stop"):
    return json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish}]})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.seen.append((self.path, self.headers, body))
        status, answer = server.answer
        if status == "slow":
            server.over.wait(30)
            return
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(answer.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("WRITER_KEY", "secret")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.seen, server.over = [], threading.Event()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.over.set()
    server.shutdown()
    server.server_close()


def shape(server, folder, answer, timeout=20, path="/v1"):
    server.answer = answer
    url = f"http://127.0.0.1:{server.server_port}{path}"
    writer = f"{{url: '{url}', model: small, key_env: WRITER_KEY, timeout_seconds: {timeout}}}"
    (folder / "profile.yaml").write_text(f"policies: [answer_first]\nwriter: {writer}\n")
    outcome = tier_b(Evaluator.load(folder / "profile.yaml"))
    (step,) = [step for step in outcome.trace["actions"] if step["action"] == "chunk"]
    return outcome, step["writer"]


def tier_b(evaluator):
    return turn(evaluator.session(), 0, "why English?", LONG_DRAFT, session_length="PT1H")


def test_a_good_answer_is_used_and_the_whole_draft_is_folded(server, tmp_path):
    outcome, verdict = shape(server, tmp_path, (200, completion(GOOD)))
    assert verdict == "used"
    assert outcome.text.startswith(f"{GOOD}\n\n<details>")
    assert LONG_DRAFT.strip() in outcome.text
    ((path, headers, body),) = server.seen
    assert headers["User-Agent"] == "pacekeeper"
    key = headers["Authorization"]
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer secret", "small")
    assert "412 such hits" in body["messages"][0]["content"]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (("slow", ""), "no answer within 0.2 seconds"),
        ((500, "oops"), "answered 500"),
        ((302, ""), "answered 302"),
        ((200, "<html>"), "not a chat completion"),
        ((200, completion(GOOD, "length")), "cut short"),
        ((200, completion(GOOD, "content_filter")), "refused"),
        ((200, completion(GOOD, "refusal")), "refused"),
        ((200, completion(GOOD, "error")), "cut short"),
        ((200, completion(GOOD, "MAX_TOKENS")), "cut short"),
        ((200, completion(GOOD.replace("412", "500"))), "number"),
        ((200, completion(GOOD + "\n- Run `purge --all` now.")), "code"),
        ((200, completion(GOOD + "\n- See https://example.com/fix for it.")), "link"),
        ((200, completion(GOOD + "\n- So you should not purge the cache.")), "phrase"),
        ((200, completion(GOOD + "\n- It is the cache." * 6)), "bullets"),
    ],
)
def test_anything_else_falls_back_to_extraction_and_says_why(server, tmp_path, answer, why):
    outcome, verdict = shape(server, tmp_path, answer, 0.2 if answer[0] == "slow" else 20)
    assert verdict.startswith("fell back")
    assert why in verdict
    assert outcome.text == tier_b(shipped("answer_first")).text
    assert len(server.seen) == 1


PARTS = [{"type": "thinking", "thinking": "Is it 7?"}, {"type": "text", "text": GOOD}]
AZURE = "/openai/deployments/small%s?api-version=2024-10-21"


@pytest.mark.parametrize(
    ("path", "answer", "route", "header"),
    [
        ("/v1", completion(f"<think>Is it 7?</think>\n{GOOD}"), "/v1/chat/completions", None),
        ("/v1/chat/completions", completion(PARTS), "/v1/chat/completions", None),
        (AZURE % "", completion(GOOD), AZURE % "/chat/completions", "api-key"),
        (AZURE % "/chat/completions", completion(GOOD), AZURE % "/chat/completions", "api-key"),
        ("/v1/messages", json.dumps({"content": PARTS}), "/v1/messages", "x-api-key"),
    ],
)
def test_other_services_and_reasoning_models(server, tmp_path, path, answer, route, header):
    outcome, _ = shape(server, tmp_path, (200, answer), path=path)
    assert outcome.text.startswith(GOOD)
    ((asked, headers, body),) = server.seen
    assert (asked, headers[header or "Authorization"].split()[-1]) == (route, "secret")
    assert body.keys() - {"model", "messages"} == ({"max_tokens"} if "messages" in path else set())


def test_a_failure_is_said_once_until_the_writer_works_again(server, caplog):
    writer = Endpoint(f"http://127.0.0.1:{server.server_port}/v1", "small")
    evaluator = Evaluator.load(policies=["answer_first"], writer=writer)
    for status in (500, 500, 200, 401):
        server.answer = (status, completion(GOOD))
        tier_b(evaluator)
    assert [record.getMessage()[-3:] for record in caplog.records] == ["500", "401"]


def test_an_agent_says_a_failure_once(server, tmp_path):
    shape(server, tmp_path, (500, "oops"))
    host = Host("--profile", tmp_path / "profile.yaml").at_minute(40)
    said = []
    for _ in range(2):
        host.message(LONG_DRAFT)
        said += [host.stop().get("systemMessage", ""), host.prompt().get("systemMessage", "")]
    assert "".join(said).count("the writer failed") == 1
    assert len(server.seen) == 3


def test_without_its_key_no_request_is_made(server, tmp_path, monkeypatch):
    monkeypatch.delenv("WRITER_KEY")
    assert "WRITER_KEY holds no key" in shape(server, tmp_path, (200, completion(GOOD)))[1]
    assert server.seen == []


def test_any_callable_can_be_the_writer():
    evaluator = Evaluator.load(policies=["answer_first"], writer=lambda request: GOOD)
    assert tier_b(evaluator).text.startswith(GOOD)


@pytest.mark.parametrize("url", ["http://[::1:8080/v1", "http://a:99999/v1", "http://me:pw@a/v1"])
def test_an_address_that_cannot_be_used_is_refused_at_the_load(url):
    with pytest.raises(PolicyError, match="this URL cannot be used"):
        Evaluator.load({"writer": {"url": url, "model": "m"}})
