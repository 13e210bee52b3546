"""People who share a key and send no session header never get each other's stored text."""

import contextlib
import json
import random
import re

import pytest

from pacekeeper import Evaluator
from pacekeeper.hosts.http import conversations, wire
from pacekeeper.hosts.http.dialects.completions import CompletionRequest
from pacekeeper.hosts.http.dialects.messages import MessageRequest
from pacekeeper.hosts.http.dialects.response_request import ResponseRequest
from pacekeeper.hosts.http.headers import Sender
from pacekeeper.hosts.http.options import Options
from pacekeeper.hosts.http.reply import Reply
from pacekeeper.hosts.http.service import Service
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.hosts.reloading import LivePolicy
from pacekeeper.hosts.stores import open_store
from support import FIXTURES, LONG_DRAFT
from support.serving import assistant, user


@pytest.fixture(scope="module")
def evaluator(tmp_path_factory):
    profile = tmp_path_factory.mktemp("privacy") / "profile.yaml"
    profile.write_text("inputs: {channel: terminal}\nparams: {answer_first: {tier_b_minutes: 0}}")
    return Evaluator.load(profile)


REQUESTS = [CompletionRequest, MessageRequest, ResponseRequest]


@pytest.fixture(params=REQUESTS, ids=lambda dialect: dialect.api)
def service(evaluator, request):
    made = Service(LivePolicy(lambda: evaluator), open_store(":memory:"), None, Options())
    with contextlib.closing(made):
        made.dialect = request.param
        yield made


only_completions = pytest.mark.parametrize("service", [CompletionRequest], indirect=True)


def shown_for(turn, draft):
    reply = Reply(turn)
    with pytest.raises(StopIteration) as done:
        next(reply.end_text(draft))
    return done.value.value + reply.end()


class Person:
    """All their drafts are shown alike. The hidden part and the intent hold `secret-NAME`."""

    def __init__(self, service, name):
        self.service, self.name, self.history, self.system = service, name, [], []

    def chat(self, headers=()):
        dialect, body = self.service.dialect, {}
        if dialect.system_field and self.system:
            body[dialect.system_field] = self.system[0]["content"]
        body[dialect.history_field] = ([] if body else self.system) + self.history
        return dialect(wire.dump(body), Sender("key", dict(headers)))

    def say(self, prompt, *, intent=False, draft=None):
        """The secrets that reached them, their model or their session."""
        self.history.append(user(prompt))
        chat = self.chat({"X-Pacekeeper-Intent": f"secret-{self.name}"} if intent else {})
        turn = ProxiedTurn(self.service, chat)
        self.sent = json.loads(turn.body or "{}").get(chat.history_field)
        state = turn.conversation.read().state
        draft = draft or LONG_DRAFT.replace("these pages", f"secret-{self.name}")
        self.shown = turn.answer or shown_for(turn, draft)
        assert not turn.failure
        self.history.append(assistant(self.shown))
        return set(re.findall(r"secret-(\w+)", f"{self.sent} {self.shown} {state}"))


@pytest.fixture
def pair(service):
    return Person(service, "a"), Person(service, "b")


def test_an_app_that_changed_its_reply_gets_nobodys_hidden_text(pair):
    for person in pair:
        person.say("Why?")
    pair[0].history[-1]["content"] += " (edited)"
    assert pair[0].say("more") == set()


def test_after_equal_replies_the_history_passes_as_sent_until_they_part(pair):
    a, b = pair
    for person in pair:
        person.say("Why?", intent=True)
    assert a.shown == b.shown
    assert a.say("And?") == b.say("So?") == set()
    assert a.sent[-3:] == a.history[:-1]
    assert (a.say("more"), b.say("more")) == ({"a"}, {"b"})


def test_equal_drafts_are_no_rivals_however_far_one_goes_on(service):
    one, two = Person(service, "a"), Person(service, "a")
    one.say("Why?")
    two.say("Why?")
    for number in range(12):
        one.say(f"And {number}?", draft="Yes.")
    assert two.say("more") == {"a"}


def test_a_plain_exchange_from_elsewhere_proves_nothing(pair):
    a, b = pair
    a.say("Why?", intent=True)
    a.say("Thanks", draft="Fine.")
    b.history = [user("Thanks"), assistant("Fine.")]
    assert b.say("And?") == set()


def test_a_trimmed_history_does_not_pass_for_a_whole_one(pair):
    a, b = pair
    a.say("Why?")
    b.say("Hi", draft="Hello.")
    b.say("Why?")
    del b.history[:-2]
    assert b.history == a.history
    assert b.say("more") == set()


def test_a_copy_under_another_system_message_gets_nothing(pair):
    a, b = pair
    a.say("Why?", intent=True)
    b.history, b.system = list(a.history), [{"role": "system", "content": "Be brief."}]
    assert (b.say("more"), a.say("more")) == (set(), {"a"})


@pytest.mark.parametrize("greeting", [[], [assistant("Welcome!")]])
def test_a_history_that_we_did_not_shape_proves_nothing(pair, greeting):
    a, b = pair
    a.history += greeting
    a.say("Hi", intent=True, draft="Hello.")
    b.history = list(a.history)
    assert b.say("And?", draft="Yes.") == set()
    assert a.say("So?", intent=True, draft="Yes.") == {"a"}


def test_tool_results_go_on_with_the_turn(pair, evaluator):
    a = pair[0]
    a.say("Why?")
    a.history.append(user("Look it up."))
    for text in (None, "Looking.", None, "Found."):
        turn = ProxiedTurn(a.service, a.chat())
        assert b"secret-a" in turn.body
        assert turn.conversation.read().state["turn"] == 2
        a.history += [assistant(shown_for(turn, text or "")), {"role": "tool", "content": "ok"}]


@only_completions
def test_a_first_turn_stored_in_format_1_keeps_its_clock(pair, evaluator):
    a, store = pair[0], pair[0].service.store
    store.update("http:old", lambda record: record.session(evaluator).prompt("Hi", intent="x"))
    link = wire.digest("key", [None] * 3, "first", [], [["user", "Hi"]])
    store.update(f"http:{link}", lambda record: record.data.update(link="http:old"))
    a.history = [user("Hi"), assistant("Hello."), user("And?")]
    state = conversations.Unnamed(store, a.chat(), evaluator, "").read().state
    assert (state["turn"], state["remembered"]) == (1, {})


@only_completions
def test_receipts_stored_in_format_1_still_prove(pair):
    a = pair[0]
    frozen = json.loads((FIXTURES / "formats" / "receipts-1.json").read_text())
    for key, stored in frozen["records"].items():

        def change(record, stored=stored):
            record.restore(stored["session"])
            record.data = stored["data"]

        a.service.store.update(key, change)
    a.history = frozen["history"]
    assert a.say("And?") == {"a"}


@pytest.mark.parametrize("seed", range(8))
def test_interleaved_conversations_get_only_their_own_text(service, seed):
    chance = random.Random(seed)
    people, own = [Person(service, name) for name in "abc"], 0
    for _ in range(40):
        person = chance.choice(people)
        history = person.history
        match chance.randrange(12) if history else None:
            case 0:
                history[-1] = assistant(history[-1]["content"] + " (edited)")
            case 1:
                del history[:-2]
            case 2:
                del history[-2:]
            case 3:
                del history[2:-2]
            case 4:
                history.clear()
            case 5:
                person.system = [{"role": "system", "content": chance.choice("xy")}]
        prompt = chance.choice(["Why?", "Why?", "And?", "more"]) if history else "Why?"
        draft = chance.choice([None, None, None, "Yes."])
        got = person.say(prompt, intent=chance.random() < 0.2, draft=draft)
        assert got <= {person.name}
        own += len(got)
    assert own
