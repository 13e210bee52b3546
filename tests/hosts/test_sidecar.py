import asyncio
import io
import threading

import pytest

from pacekeeper import Evaluator, terminal
from pacekeeper.hosts.aio import AsyncSession
from pacekeeper.hosts.sidecar import Sidecar
from pacekeeper.hosts.stores import open_store
from pacekeeper.terminal import cues
from support import load, shipped
from support.patience import FOR_EVER

ONE_TIP = {"jester": {"initial_delay_ms": 0, "min_task_ms": 0, "max_tips_per_task": 1}}


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(terminal, "TICK_SECONDS", 0.005)
    monkeypatch.setenv("TERM", "xterm")


def play(stream, until=None, session=None, **options):
    sidecar = Sidecar(Evaluator.load(policies=["jester"], params=ONE_TIP, **options), stream)

    async def main():
        async with asyncio.timeout(FOR_EVER), sidecar.task("knitting", session=session) as task:
            task.write("one\n")
            await asyncio.sleep(0.1)
            while until and not until():
                await asyncio.sleep(0.01)
            task.write("two")

    asyncio.run(main())
    return stream.getvalue()


def test_a_tip_makes_room_for_output_and_is_handed_off():
    screen, session = Screen(), shipped("jester").session()
    before = session.state
    shown = play(screen, lambda: "┘" in screen.getvalue(), session)
    assert shown.startswith("one\n") and "\x1b[J\x1b8two" in shown
    assert "1 distraction deflected" in shown.rpartition("\x1b[J")[2]
    assert session.state == before


def test_with_no_terminal_there_is_only_the_output():
    assert play(io.StringIO()) == "one\ntwo"


def test_no_tip_in_the_apps_break():
    session = shipped("touch_grass").session()
    session.prompt("hello", session_length="PT0M")
    session.prompt("and then?", session_length="PT61M")
    assert play(Screen(), session=session) == "one\ntwo"


def test_a_writer_that_hangs_holds_nothing_up():
    asked, release = threading.Event(), threading.Event()

    def writer(request):
        asked.set()
        release.wait()

    assert play(Screen(), asked.is_set, writer=writer) == "one\ntwo"
    release.set()


def test_a_crash_is_logged_and_the_task_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(cues, "footer_text", lambda outcome: 1 / 0)
    assert play(Screen(), lambda: caplog.records) == "one\ntwo"
    assert "ZeroDivisionError" in caplog.text


def test_the_apps_own_error_comes_through():
    async def main():
        async with Sidecar(shipped("jester"), Screen()).task("work"):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        asyncio.run(main())


def test_the_side_cars_rules_hear_of_a_tool(tmp_path):
    body = """\
vars: {ran: ""}
messages: {last: "Last: {ran}"}
rules:
  tool: [{id: note, then: [set: {ran: session.tool_input}]}]
  task_end: [{id: tell, then: [say: last]}]
"""
    screen = Screen()

    async def main():
        async with Sidecar(load(tmp_path, body), screen).task("work") as task:
            task.tool("Bash", {"command": "make docs"})

    asyncio.run(main())
    assert "Last: make docs" in screen.getvalue()


def test_it_follows_a_stored_session_under_asyncio():
    screen, stored = Screen(), open_store(":memory:").session(shipped("jester"), "k")
    assert "deflected" in play(screen, lambda: "┘" in screen.getvalue(), AsyncSession(stored))
