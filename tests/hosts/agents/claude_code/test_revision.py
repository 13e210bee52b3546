"""The agent's own model writes the short form when its turn stops."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from pacekeeper.hosts.agents import held, spool
from pacekeeper.hosts.resident import client
from support import LONG_DRAFT
from support.claude_code import EXCERPTS, Host, in_batches
from support.patience import FOR_EVER

pytestmark = pytest.mark.usefixtures("warm_home")
SHORT = "The cache key leaves out the locale.\n\n- Add the locale to the key.\n"
IN_EXCERPT = "The key is built in `cache.py`"
BATCHES = in_batches(LONG_DRAFT, 3)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(spool, "_TOOL_SECONDS", 0)
    monkeypatch.setattr(held, "PATIENCE", 0)


@pytest.fixture
def host():
    host = Host("--set", "answer_first.revise=true").at_minute(40)
    yield host
    assert host.errors == ""


@pytest.fixture
def asked(host):
    assert host.message(*BATCHES) == ""
    answer = host.stop(LONG_DRAFT)
    assert list(answer) == ["additionalContext"]
    assert "cache" not in answer["additionalContext"]
    return host


@pytest.mark.parametrize("batches", [[SHORT], in_batches(SHORT, 2)])
def test_the_short_form_is_all_that_shows_and_more_has_the_reply(asked, batches):
    screen = asked.message(*batches)
    assert screen.startswith(SHORT)
    assert IN_EXCERPT not in screen
    assert asked.stop(SHORT, active=True) == {}
    more = asked.prompt("more")
    assert LONG_DRAFT.strip() in more["reason"]
    assert "systemMessage" not in more


@pytest.mark.parametrize("answer", [LONG_DRAFT, "It affects 9,000 visitors.\n"], ids=range(2))
def test_a_refused_answer_gives_the_excerpt_and_no_second_request(asked, answer):
    screen = asked.message(answer)
    assert IN_EXCERPT in screen
    assert "9,000" not in screen
    assert asked.stop(answer) == {}


def test_no_answer_gives_the_excerpt_at_the_second_stop(asked):
    answer = asked.stop("", active=True)
    assert list(answer) == ["systemMessage"]
    assert IN_EXCERPT in answer["systemMessage"]
    assert "systemMessage" not in asked.prompt()


def test_a_failed_request_shows_the_excerpt_in_the_status_line_and_then_for_good(asked):
    asked.call("StopFailure")
    assert IN_EXCERPT in asked.status_line()
    assert IN_EXCERPT in asked.prompt()["systemMessage"]
    assert IN_EXCERPT not in asked.status_line()


def test_an_interrupted_answer_gives_only_the_excerpt(asked):
    assert asked.batch(SHORT, 0, False) == ""
    notice = asked.prompt()["systemMessage"]
    assert IN_EXCERPT in notice
    assert "Add the locale" not in notice


def test_a_message_that_goes_on_working_is_not_taken_for_the_answer(asked):
    asked.batch("I will run the tests.\n", 0, False)
    assert asked.tool("Read") == {}
    screen = asked.batch("", 1)
    assert screen.index(IN_EXCERPT) < screen.index("I will run the tests.")
    assert asked.stop(active=True) == {}


def test_a_remark_appears_once_at_the_next_tool_call_and_the_last_message_is_revised(host):
    assert host.message(*BATCHES) == ""
    assert IN_EXCERPT in host.tool("Read")["systemMessage"]
    assert host.tool("Read") == {}
    assert host.message(*BATCHES) == ""
    assert list(host.stop(LONG_DRAFT)) == ["additionalContext"]


def test_a_remark_appears_in_its_place_if_the_tool_call_overtakes_it(host):
    host.batch(LONG_DRAFT, 0, False)
    assert host.tool("Read") == {}
    assert IN_EXCERPT in host.batch("", 1)
    assert host.stop() == {}


@pytest.mark.parametrize("batches", [["Done."], ["Done", "."]])
def test_a_remark_appears_before_the_next_message(host, batches):
    host.message(*BATCHES)
    screen = host.message(*batches)
    assert (screen.count(IN_EXCERPT), screen.endswith("\n\nDone.")) == (1, True)
    assert host.stop() == {}


def test_a_turn_that_another_hook_prolongs_is_not_asked(host):
    host.message(*BATCHES)
    assert list(host.stop(LONG_DRAFT, active=True)) == ["systemMessage"]
    assert IN_EXCERPT in host.message(*BATCHES)


def test_stop_waits_for_a_message_that_comes_in_one_piece(host, monkeypatch):
    monkeypatch.setattr(held, "PATIENCE", FOR_EVER)
    with ThreadPoolExecutor(1) as pool:
        stopping = pool.submit(host.stop, LONG_DRAFT)
        assert host.message(LONG_DRAFT) == ""
    assert list(stopping.result()) == ["additionalContext"]


def test_stop_leaves_the_excerpt_to_the_short_form_that_replaces_it(asked, monkeypatch):
    settle = spool.Spool.settle

    def overtake(self):
        settle(self)
        asked.answer(asked.payload("MessageDisplay", **asked.fields(SHORT)))  # Yet to clear up.

    monkeypatch.setattr(spool.Spool, "settle", overtake)
    assert asked.stop(SHORT, active=True) == {}


def test_a_later_request_is_one_line(asked):
    asked.message(SHORT)
    asked.stop(SHORT, active=True)
    asked.prompt()
    asked.message(*BATCHES)
    assert asked.stop(LONG_DRAFT)["additionalContext"].count("\n") == 0


def test_a_notice_shows_once_and_the_log_has_the_result(tmp_path):
    host = Host("--set", "answer_first.revise=true", "--log", tmp_path / "log")
    host.at_minute(95, "intent: fix the locale")
    screen = host.message(*BATCHES) + str(host.stop(LONG_DRAFT)) + host.message(SHORT)
    assert (screen + str(host.stop(SHORT, active=True))).count("Session length") == 1
    entries = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert [entry["revision"] for entry in entries if "revision" in entry] == ["asked", "used"]


def test_the_revision_is_asked_for_when_the_policy_breaks_meanwhile(tmp_path):
    profile = tmp_path / "profile.yaml"
    profile.write_text("params: {answer_first: {revise: true}}\n")
    host = Host("--profile", profile).at_minute(40)
    assert host.message(*BATCHES) == ""
    profile.write_text("policies: [answer_frist]\n")
    stopped = host.stop(LONG_DRAFT)
    assert "stays in force" in stopped["systemMessage"]
    assert stopped["additionalContext"]


def test_each_call_that_is_tried_again_gets_the_same_answer(host):
    remark = ("MessageDisplay", host.fields(LONG_DRAFT))
    calls = [remark, ("PreToolUse", {"tool_name": "Read"}), remark, remark, ("Stop", {})]
    calls += [("Stop", {"stop_hook_active": True})]
    screen = ""
    for number, (event, fields) in enumerate(calls):
        lost, found = (host.answer(host.payload(event, **fields), str(number)) for _ in "ab")
        client.move_files(found[2])
        assert lost == found
        screen += found[0].decode()
    assert screen.count(IN_EXCERPT) == 3


def test_an_excerpt_that_still_waits_comes_before_what_more_brings():
    asked = Host(*EXCERPTS, "--set", "answer_first.revise=true").at_minute(40)
    asked.message(LONG_DRAFT)
    asked.stop(LONG_DRAFT)
    answer = asked.prompt("more")
    assert answer["reason"].index("Not shown") < answer["reason"].index("The CDN")
    assert "systemMessage" not in answer


def test_an_answer_to_another_hook_is_shown_under_the_reply(asked):
    answer = "I went over the diff again. The migration drops a table, so do not deploy."
    screen = asked.message(answer)
    assert IN_EXCERPT in screen and screen.endswith(answer)
