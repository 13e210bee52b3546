"""Frozen examples of what is stored in mid-turn. Each still opens, and its turn goes on."""

import json
import time
from functools import partial

import pytest

from pacekeeper import Evaluator
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents.held import Held
from pacekeeper.hosts.stores import open_store
from pacekeeper.hosts.stores.store import Write
from support import FIXTURES, LONG_DRAFT, at, serving, shipped
from support.claude_code import Host

SHORT = "The cache key leaves out the locale.\n\n- Add the locale to the key.\n"
KEYS = {
    "version": 1,
    "pack": "keys",
    "patterns": {"key": [r"sk-\w+"]},
    "rules": {
        "prompt": [
            {
                "id": "mask",
                "then": [{"scrub": {"phrases": "key", "how": "replace", "with": "[key]"}}],
            }
        ]
    },
}
NOTICE = {
    "version": 1,
    "pack": "notice",
    "scope": "person",
    "vars": {"told": False, "times": 0},
    "messages": {"note": "Take five."},
    "rules": {
        "reply": [
            {
                "id": "once",
                "when": "not told",
                "then": [{"prepend": "note"}, {"set": {"told": True, "times": "times + 1"}}],
            }
        ]
    },
}
REMOVAL = KEYS | {
    "messages": {"removed": "A key was removed.", "again": "Give no keys."},
    "rules": {
        "reply": [
            {
                "id": "key",
                "when": "contains(reply, key)",
                "then": [
                    {"scrub": {"phrases": "key", "how": "replace", "with": "[key]"}},
                    {"prepend": "removed"},
                    {"revise": "again"},
                ],
            }
        ]
    },
}


@pytest.fixture(autouse=True)
def at_that_time(monkeypatch):
    monkeypatch.setattr(time, "time", at(40).timestamp)


def frozen(name):
    return json.loads((FIXTURES / "formats" / name).read_text(encoding="utf-8"))


def personal():
    return Evaluator.load({"clock": "person", "policies": [NOTICE]})


def meet(person, record):
    record.open_person(personal())
    record.person = person


def filled(store, records):
    for key, stored in records.items():

        def change(record, stored=stored):
            record.restore(stored["session"])
            record.data = stored["data"]

        store.update(key, change)
    return store


def test_a_session_that_masks_and_waits_for_a_revision():
    params = {"answer_first": {"revise": True}}
    evaluator = Evaluator.load(policies=["answer_first", KEYS], params=params)
    session = evaluator.session(frozen("revising-1.json"))
    assert session.masked("It is sk-old.") == "It is [key]."
    outcome = session.revise(SHORT)
    assert outcome.revised and outcome.text.startswith(SHORT)
    assert "Nothing else reads that key." in outcome.text


def test_a_redacted_draft_keeps_the_rules_that_fired_on_its_secret():
    session = Evaluator.load(policies=[REMOVAL]).session(frozen("midturn-1.json")["fired"])
    assert session.revise(None).text == "A key was removed.\n\nIt is [key], I think."


def test_a_stream_that_has_claimed_its_notice_ends():
    saved = frozen("midturn-1.json")["claimed"]
    person = personal().person(saved["person"])
    stream = person.session(saved["session"]).stream(resume=saved["stream"])
    assert stream.state["claimed"] == ["notice.told", "notice.times"]
    shown = saved["stream"]["sent"] + stream.feed("stale.") + stream.close()
    assert shown == "Take five.\n\nIt is the cache.\n\nIt is stale."
    assert person.state["vars"].items() >= {"notice.told": True, "notice.times": 1}.items()


@pytest.fixture
def agent(warm_home):
    """Its model has been asked for a revision, and has written the first line."""
    saved, host = frozen("agent-1.json"), Host("--set", "answer_first.revise=true")
    with open_store() as store:
        filled(store, {f"claude-code:{host.session_id}": saved["record"]})
    folder = warm_home / "claude-code" / host.session_id
    folder.mkdir(parents=True)
    for name, content in saved["files"].items():
        (folder / name).write_text(content, encoding="utf-8")
    yield host
    assert host.errors == ""


def test_an_agents_revision_under_way_ends(agent):
    assert agent.batch("- Add the locale to the key.\n", 1, True, "answer").startswith(SHORT)
    assert agent.stop(SHORT, active=True) == {}
    assert LONG_DRAFT.strip() in agent.prompt("more")["reason"]


def test_an_agents_excerpt_shows_if_its_revision_never_ends(agent, monkeypatch):
    monkeypatch.setattr("pacekeeper.hosts.agents.held.PATIENCE", 0)
    assert "The key is built in `cache.py`" in agent.prompt()["systemMessage"]


@pytest.fixture
def proxy():
    def ask(records, *history, load=lambda: shipped("answer_first"), people=None, **options):
        model, store = serving.Model(), filled(open_store(":memory:"), records)
        for name, state in (people or {}).items():
            store.update("any", partial(meet, load().person(state)), person=name)
        with (
            serving.running(model.app) as url,
            serving.in_thread(load, store, f"{url}/v1") as app,
        ):
            return app.ask(*history, **options), model

    return ask


def test_the_proxys_notes_bring_back_hidden_text(proxy):
    saved = frozen("notes-1.json")
    history = ("Why?", serving.assistant(saved["shown"]), "more")
    shown, model = proxy({saved["key"]: saved["record"]}, *history, session="s")
    assert "Nothing else reads that key." in shown
    assert model.requests == []


def test_a_conversation_of_0_1_0_with_no_session_header_keeps_its_clock(proxy):
    saved = frozen("opening-1.json")
    shown, _ = proxy(saved["records"], *saved["history"], "And then?", session=None)
    assert "<details>" in shown  # Tier B, which a new conversation would not be in.


@pytest.mark.parametrize("lost", [None, "step", "retry"])
def test_tool_results_that_come_again_go_back_to_their_step(proxy, lost):
    saved = frozen("midturn-1.json")["step"]
    (record,) = saved["records"].values()
    for holder in (record["data"], record["data"]["turn"]):
        holder.pop(lost, None)
    options = {"load": personal, "people": saved["people"], "headers": saved["headers"]}
    shown, _ = proxy(saved["records"], *saved["history"], **options)
    assert shown.startswith("Take five.") == (lost is None)


@pytest.mark.parametrize("later", [[], [serving.assistant("So."), "And?"]])
def test_lasting_text_that_0_1_0_kept_in_the_notes_reaches_the_model(proxy, later):
    saved = frozen("notes-1.json")
    data = saved["record"]["data"]
    data["lasting"] = data["turn"]["before"]["lasting"] = {"states.load": "Be Moss."}
    data["turn"]["answered"] = False  # So that the same request is a retry.
    _, model = proxy({saved["key"]: saved["record"]}, "Why?", *later, session="s")
    assert json.dumps(model.messages).count("Be Moss.") == 1


def test_a_record_that_names_its_person_opens_and_is_erased():
    content = (FIXTURES / "formats/owned-1.json").read_bytes()
    with open_store(":memory:") as store:
        store._swap([Write("chat-1", None, content)])
        assert store.read("chat-1").state["prompt"] == "Which port?"
        assert store.erase("user-7") == 1
        assert store.read("chat-1").state is None


def test_an_encrypted_draft_opens_only_for_its_own_message(tmp_path):
    stem = str(tmp_path / "m")
    for name in ("sealed-1.json", "sealed-2.json"):
        (tmp_path / "m.held").write_bytes((FIXTURES / "formats" / name).read_bytes())
        assert Held(stem).read_unshown() == "Use [key]"
    assert Held(stem, "message-1").wait_for_turn(1)["stream"]["draft"] == "Use hunter22"
    with pytest.raises(InputError):
        Held(stem, "message-2").wait_for_turn(1)
