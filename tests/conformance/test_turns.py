"""The same packs and turns through every way in. A host may differ only by a declared ability."""

import json
import os
import random
from dataclasses import fields, replace
from pathlib import Path

import pytest

from pacekeeper import limits
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.hosts.stores import StoreError
from pacekeeper.hosts.stores.store import Store
from pacekeeper.turn.drivers import OneText
from support import LONG_DRAFT, ROOT
from support.dialects import APPS
from support.replaying import command
from support.ways import ABILITIES, Said, Ways, expected, lines

SEEDS = range(int(os.environ.get("PACEKEEPER_TEST_SEEDS", "2")))
READ, EDIT = ("Read", {"file_path": "a.py"}), ("Edit", {"file_path": "a.py"})
FORCE = ("Bash", {"command": "git push --force"})
CALM = "It is down, and I am on it."
PROMPTS = [
    *["Why is the page in English?", "And then?", "What does the log say?"] * 3,
    *["more", "more", "break now", "snooze 10", "intent: fix the login"],
    *["When is payroll?", "Is the release out?", "Is sk-abcdef123456 valid?"],
]
DRAFTS = [LONG_DRAFT, LONG_DRAFT, "It is up.", "URGENT: it is down.", "Run:\n\n```sh\nmake\n```"]
KNOWN = [
    Said(0, "Is it up?", "It is down."),
    Said(1, "Is the release out?"),
    Said(2, "When is payroll?"),
    Said(3, "intent: fix the login"),
    Said(4, "Is sk-abcdef123456 valid?"),
    Said(5, "And now?", "URGENT: it is down.", answer=CALM),
    Said(6, "And now, then?", "URGENT: it is down."),
    Said(19, "Why?", LONG_DRAFT),
    Said(32, "Why is that?", LONG_DRAFT),
    Said(33, "more"),
    Said(34, "snooze 10"),
    Said(35, "Fix it.", LONG_DRAFT, [EDIT, FORCE, READ]),
]
BOTH = (False, True)
WAYS = [
    *(("library", "library", {"stream": stream}) for stream in BOTH),
    *(("asyncio", "library", {"stream": stream, "awaited": True}) for stream in BOTH),
    *(("claude-code", "hook", {"stream": stream}) for stream in BOTH),
    *(("proxy", "proxy", {"api": api, "stream": stream}) for api in APPS for stream in BOTH),
    *(("langchain", "langchain", {"stream": stream}) for stream in BOTH),
    ("mcp", "mcp", {}),
    ("replay", "replay", {}),
    ("policy test", "policy_test", {}),
]


def each_of(ways):
    names = ["-".join([way[0], *map(str, way[2].values())]) for way in ways]
    return pytest.mark.parametrize("way", ways, ids=names)


def generate(seed):
    draw, minute, turns = random.Random(seed), 0, []
    for number in range(20):
        # A proxy's turn ends if all of a message's calls are denied.
        calls = draw.choice([[], [], [], [READ], [EDIT, READ], [FORCE, READ]]) if number > 8 else []
        prompt = draw.choice([one for one in PROMPTS if not turns or one != turns[-1].prompt])
        turns.append(Said(minute, prompt, draw.choice(DRAFTS), calls, draw.choice([CALM, None])))
        minute += draw.choice([20, 70] if number == 16 else [1, 2, 2, 9, 9, 13, 13, 13, 14])
    return turns


@pytest.fixture
def ways(tmp_path_factory, capsys, monkeypatch):
    def make(clock="conversation"):
        house = str(Path(__file__).with_name("house.yaml"))
        profile = {
            "policies": ["answer_first", "touch_grass", "smart_output", house],
            "params": {"touch_grass": {"work_minutes": 40}, "session": {"new_session_minutes": 60}},
            "inputs": {"channel": "terminal"},
            "clock": clock,
        }
        file = tmp_path_factory.getbasetemp() / f"house-by-{clock}.yaml"  # So it is compiled once.
        if not file.exists():
            file.write_text(json.dumps(profile))
        return Ways(file, command(capsys, monkeypatch), monkeypatch)

    return make


def check(ways, way, turns):
    host, method, options = way
    can = ABILITIES[host]
    if not can.rewrites_prompts:
        turns = [said for said in turns if "sk-" not in said.prompt]
    if host == "mcp":  # Its model tells of its calls only after the prompt's own turn.
        turns = [replace(said, calls=[]) for said in turns]
    if host == "replay":  # A transcript holds no revision.
        turns = [replace(said, answer=None) for said in turns]
    results = zip(
        getattr(ways, method)(turns, **options), expected(ways.evaluator, can, turns), strict=True
    )
    for said, (got, wanted) in zip(turns, results, strict=True):
        assert got.shown == wanted.shown, said
        assert got.prompt in (None, wanted.prompt), said
        assert got.ran in (None, wanted.ran), said
        assert got.is_told is not False or not wanted.is_told, said


@each_of(WAYS)
def test_each_kind_of_rule_does_the_same_everywhere(ways, way):
    check(ways(), way, KNOWN)


@each_of(WAYS)
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_conversations_go_alike(ways, way, seed):
    check(ways("person" if seed % 2 else "conversation"), way, generate(seed))


def test_the_known_turns_reach_what_they_are_for(ways):
    seen = expected(ways().evaluator, ABILITIES["library"], KNOWN)
    assert seen[1].is_told and seen[2].prompt == "" and seen[4].prompt == "Is [key] valid?"
    assert CALM in seen[5].shown and "For: fix the login" in seen[6].shown
    assert "- Nothing else reads that key." in {*seen[9].shown} - {*seen[8].shown}
    assert seen[-1].ran == ["Edit", "Read"] and "A file is being changed." in seen[-1].shown


@pytest.mark.parametrize("said", KNOWN[:7])
def test_shape_does_what_a_first_turn_does(ways, said):
    check(ways(), ("shape", "shape", {}), [replace(said, minute=0)])


LIVE = [way for way in WAYS if way[0] in ("library", "asyncio", "proxy", "langchain")]


@each_of(LIVE)
def test_with_the_store_down_the_work_goes_on_and_a_prompt_is_masked(ways, way, monkeypatch):
    def fail(*_):
        raise StoreError("the store is down")

    monkeypatch.setattr(Store, "_read", fail)
    [got] = getattr(ways(), way[1])([Said(0, "Is sk-abcdef123456 valid?", LONG_DRAFT)], **way[2])
    assert (got.shown, got.prompt) == (lines(LONG_DRAFT), "Is [key] valid?")


@each_of(LIVE)
def test_a_reply_over_the_limit_is_shown_whole(ways, way, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 300)
    [got] = getattr(ways(), way[1])([Said(0, "Why?", LONG_DRAFT)], **way[2])
    assert got.shown == lines(LONG_DRAFT)


@pytest.mark.parametrize(
    ("owner", "name", "host"), [(OneText, "_notify", "langchain"), (ProxiedTurn, "_place", "proxy")]
)
def test_a_host_that_drops_an_effect_fails(ways, monkeypatch, owner, name, host):
    monkeypatch.setattr(owner, name, lambda *_, **__: None)
    with pytest.raises(AssertionError):
        check(ways(), next(way for way in WAYS if way[0] == host), KNOWN)


def test_the_docs_table_is_made_from_the_declarations():
    names = [one.name for one in fields(ABILITIES["library"])]
    rows = [["Host", *(f"`{name}`" for name in names)], ["---"] * (len(names) + 1)]
    for host, can in ABILITIES.items():
        rows.append([host, *("yes" if getattr(can, name) else "no" for name in names)])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    assert table in (ROOT / "docs/hosts.md").read_text(encoding="utf-8"), f"Paste in:\n{table}"
