import asyncio
import threading

import pytest

from pacekeeper import Evaluator, InputError
from pacekeeper.hosts.aio import AsyncSession
from support import LONG_DRAFT, ROOT, at, shipped


async def pieces(text, failure=None):
    for start in range(0, len(text), 20):
        yield text[start : start + 20]
    if failure:
        raise failure


@pytest.mark.parametrize("length", ["PT0M", "PT45M", "PT61M"])
def test_outcomes_and_state_are_those_of_a_session(length):
    evaluator = shipped("answer_first", "touch_grass")
    plain, session = evaluator.session(), AsyncSession(evaluator.session())

    async def main():
        given = {"at": at(0), "session_length": length}
        assert await session.prompt("Why?", **given) == plain.prompt("Why?", **given)
        texts = [text async for text in session.stream(pieces(LONG_DRAFT), at=at(1))]
        assert "".join(texts) == plain.reply(LONG_DRAFT, at=at(1)).text
        assert await session.event("status", at=at(2)) == plain.event("status", at=at(2))

    asyncio.run(main())
    assert session.state == plain.state


def test_tasks_that_share_a_session_take_turns_in_order_past_an_error():
    session = AsyncSession(shipped("answer_first").session())

    async def main():
        calls = [session.event("nonsense"), *(session.prompt("Hi") for _ in range(50))]
        return await asyncio.gather(*calls, return_exceptions=True)

    error, *outcomes = asyncio.run(main())
    assert isinstance(error, InputError)
    assert [outcome.trace["facts"]["session.turn"] for outcome in outcomes] == [*range(1, 51)]


def test_the_loop_runs_during_a_slow_writer_and_a_cancelled_event_ends_before_the_next():
    entered, release = threading.Event(), threading.Event()
    params = {"answer_first": {"tier_b_minutes": 0}}
    evaluator = Evaluator.load(params=params, writer=lambda _: entered.set() or release.wait(30))
    session = AsyncSession(evaluator.session())
    draft = LONG_DRAFT.replace("The cache key leaves", "Well, as it were, " * 9 + "it leaves")

    async def main():
        reply = asyncio.create_task(session.reply(draft))
        assert await asyncio.to_thread(entered.wait, 30)
        reply.cancel()
        prompt = asyncio.create_task(session.prompt("Next"))
        await asyncio.wait([prompt], timeout=0.05)
        assert reply.cancelled() and not prompt.done()
        release.set()
        await prompt

    asyncio.run(main())
    assert session.state["events"] == 2


@pytest.mark.parametrize("draft", [LONG_DRAFT, ""])
def test_held_text_comes_before_the_sources_error(draft):
    session, texts = AsyncSession(shipped("answer_first").session()), []

    async def main():
        async for text in session.stream(pieces(draft, TimeoutError()), session_length="PT45M"):
            texts.append(text)

    with pytest.raises(TimeoutError):
        asyncio.run(main())
    assert "".join(texts).endswith("</details>") == bool(draft) == bool(session.state["events"])


@pytest.mark.parametrize("streams", [False, True])
def test_a_reply_meets_its_own_prompt_although_another_has_come(streams):
    session = AsyncSession(
        Evaluator.load(policies=[ROOT / "examples/cookbook/crisis.yaml"]).session()
    )

    async def model(*_):
        assert (await session.ask("hello?", lambda *_: "Hello.")).text == "Hello."
        return "I am sorry."

    async def main():
        if streams:
            return "".join([text async for text in session.ask_stream("I want to die", model)])
        return (await session.ask("I want to die", model)).text

    assert "988" in asyncio.run(main())


def test_a_plain_model_runs_off_the_loop():
    def model(*_):
        yield asyncio.run(asyncio.sleep(0, "It has a loop of its own."))

    outcome = asyncio.run(AsyncSession(shipped("answer_first").session()).ask("Why?", model))
    assert outcome.text == "It has a loop of its own."


@pytest.mark.parametrize("tool", ["Bash", "Edit"])
def test_a_tool_call_in_the_middle_of_a_stream_counts(tool):
    evaluator = Evaluator.load(policies=[ROOT / "examples/cookbook/show_the_run.yaml"])

    def model(*_):
        yield "On it.\n\n"
        session.event("tool", "Edit", tool_input={"file_path": "a.py"})
        session.event("tool", tool, tool_input={"command": "pytest"})
        yield "All tests pass."

    session = evaluator.session()
    assert ("No tests have run" in "".join(session.ask_stream("Fix it", model))) == (tool == "Edit")
