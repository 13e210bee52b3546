"""A session in a store gives what a plain one does, and leaves nothing unsaved."""

import asyncio
import functools

import pytest

from pacekeeper import Evaluator, InputError
from pacekeeper.hosts.aio import AsyncSession
from pacekeeper.hosts.stores import StoreError, open_store
from support import LONG_DRAFT, at, shipped, work_until

SHORT = "The cache key leaves out the locale.\n\n- Add the locale to the key."
REVISING = {"answer_first": {"revise": True, "tier_b_minutes": 0}}
AT_ONCE = {"tier_b_minutes": 0, "leave_alone_words": 0}
daily = functools.cache(
    lambda: Evaluator.load("daily", params={"answer_first": {"leave_alone_words": 0}})
)


@pytest.fixture
def store():
    with open_store(":memory:") as store:
        yield store


def streamed(stream, draft=LONG_DRAFT):
    return "".join(map(stream.feed, draft.splitlines(keepends=True))) + stream.close()


async def lines(draft=LONG_DRAFT):
    for line in draft.splitlines(keepends=True):
        yield line


@pytest.mark.parametrize("length", ["PT0M", "PT45M", "PT61M"])
def test_outcomes_and_state_are_those_of_a_plain_session(store, length):
    evaluator = shipped("answer_first", "touch_grass")
    plain, stored = evaluator.session(), store.session(evaluator, "a")
    given = {"at": at(0), "session_length": length}
    assert stored.prompt("Why?", **given) == plain.prompt("Why?", **given)
    stream, expected = stored.stream(at=at(1)), plain.reply(LONG_DRAFT, at=at(1))
    assert (streamed(stream), stream.outcome) == (expected.text, expected)
    assert store.session(evaluator, "a").state == plain.state


def test_a_stream_that_outlives_its_update_is_saved_when_it_closes(store):
    evaluator = shipped("answer_first", "smart_output")
    given = {"session_length": "PT45M", "channel": "terminal"}
    stream = store.update("a", lambda record: record.session(evaluator).stream(**given))
    store.session(evaluator, "a").event("compact")
    streamed(stream)
    state = store.read("a").session(evaluator).state
    assert (state["events"], state["hidden"]) == (2, stream.outcome.hidden)
    assert stream.outcome.hidden


def test_a_stream_keeps_what_the_persons_other_window_did_meanwhile(store):
    first, second = (store.session(daily(), key, person="ada") for key in "ab")
    first.prompt("Why?", at=at(0))
    stream = first.stream(at=at(1))
    work_until(second, 20, start=10)
    streamed(stream, "Fine.")
    assert first.state["all_turns"] == 3
    assert first.event("status", at=at(20)).text.startswith("20 min")


def test_a_close_that_the_store_fails_can_be_tried_again(store, monkeypatch):
    def full(_):
        raise StoreError("the disk is full")

    session = store.session(shipped("answer_first"), "a")
    stream = session.stream(session_length="PT45M")
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(store, "_swap", full)
        streamed(stream)
    assert stream.close() == stream.outcome.text
    assert session.state["events"] == 1


def test_a_streamed_reply_is_revised_by_any_process(store):
    session = store.session(daily(), "a", params=REVISING)
    stream = session.stream()
    assert streamed(stream) and stream.outcome.revision
    outcome = store.session(daily(), "a", params=REVISING).revise(SHORT)
    assert outcome.revised and outcome.text.startswith(SHORT)


def test_an_answer_never_revises_a_later_reply(store):
    one, other = (store.session(daily(), "a", params=REVISING) for _ in range(2))
    assert one.reply(LONG_DRAFT, at=at(0)).revision
    other.prompt("And the logs?", at=at(1))
    assert other.reply(LONG_DRAFT.replace("French", "Dutch"), at=at(1)).revision
    with pytest.raises(InputError, match="later reply"):
        one.revise(SHORT)
    assert other.revise(SHORT).revised


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(
    ("trouble", "status"), [("", "used"), ("fails", "fell back: TimeoutError"), ("late", "asked")]
)
def test_an_async_session_sees_to_the_revision(store, whole, trouble, status):
    stored = store.session(daily(), "a", person="ada", params=REVISING)

    async def ask(request):
        assert "412 such hits" in request
        if trouble == "fails":
            raise TimeoutError
        if trouble == "late":
            await session.prompt("Never mind.")
        return SHORT

    async def main():
        if whole:
            return await session.reply(LONG_DRAFT)
        stream = session.stream(lines())
        assert [text async for text in stream] == [stream.outcome.text]
        return stream.outcome

    session = AsyncSession(stored, revise=ask)
    outcome = asyncio.run(main())
    assert outcome.revision_status == status
    assert outcome.text.startswith(SHORT) == (status == "used")
    assert "412 such hits" in outcome.text + outcome.hidden


def test_an_async_stream_that_is_closed_early_changes_nothing(store):
    session = AsyncSession(store.session(shipped(), "a"))

    async def main():
        stream = session.stream(lines())
        assert await anext(stream)
        await stream.aclose()
        return stream.outcome

    assert (asyncio.run(main()), session.state["events"]) == (None, 0)


def test_a_subclass_of_str_resumes():
    class Text(str):
        pass

    session = daily().session(params=REVISING)
    session.prompt(Text("Why?"), intent=Text("fix the cache"))
    session = daily().session(session.state, params=REVISING)
    assert session.reply(Text(LONG_DRAFT)).revision
    assert session.revise(Text(SHORT)).revised
    state = daily().session(session.state).state
    assert (state["prompt"], type(state["prompt"])) == ("Why?", str)


@pytest.mark.parametrize("fails_in", ["draft", "revision"])
def test_an_async_stream_gives_its_text_when_the_store_fails(store, monkeypatch, caplog, fails_in):
    def full(_):
        raise StoreError("the disk is full")

    async def draft():
        yield LONG_DRAFT
        if fails_in == "draft":
            monkeypatch.setattr(store, "_swap", full)

    async def ask(_):
        monkeypatch.setattr(store, "_swap", full)
        return SHORT

    async def main():
        session = AsyncSession(store.session(daily(), "a", params=REVISING), revise=ask)
        try:
            async for text in session.stream(draft()):
                texts.append(text)
        except StoreError as error:
            return str(error)
        return caplog.text

    texts = []
    assert "the disk is full" in asyncio.run(main())
    shaped = daily().session(params=REVISING).reply(LONG_DRAFT).text
    assert "".join(texts) == (LONG_DRAFT if fails_in == "draft" else shaped)


def test_a_prompt_that_cannot_be_saved_is_decided_as_if_it_came_once(store, monkeypatch):
    def full(_):
        raise StoreError("the disk is full")

    monkeypatch.setattr(store, "_swap", full)
    outcome = store.session(daily(), "a").ask("Why?", lambda *_: "Fine.")
    assert (outcome.text, outcome.decision.facts["session.turn"]) == ("Fine.", 1)


def test_a_change_that_is_made_again_does_not_ask_the_writer_again(store):
    requests = []

    def write(request):
        requests.append(request)
        store.session(evaluator, "a").event("active")  # Another process gets in first.
        return SHORT

    evaluator = Evaluator.load("daily", params={"answer_first": AT_ONCE}, writer=write)
    assert store.session(evaluator, "a").reply(LONG_DRAFT).text.startswith(SHORT)
    assert len(requests) == 1
