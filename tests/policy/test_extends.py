import pickle

import pytest
import yaml

from pacekeeper import Evaluator, PolicyError, paths
from pacekeeper.hosts.choosing import compile_with
from pacekeeper.hosts.reloading import LivePolicy
from support import LONG_DRAFT, at, turn, work_until

TEA = """\
extends: long_session
override:
  touch_grass:
    messages: {friendly: "Tea first."}
    phrases: {insist: {add: [let me work], remove: [No Break]}}
    facts: {due: worked > 45}
"""


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.yaml").write_text(text)


def profile(folder, text, **options):
    write(folder, me=text)
    return Evaluator.load("me.yaml", **options)


def faults(given, **options):
    with pytest.raises(PolicyError) as caught:
        Evaluator.load(given, **options)
    return caught.value.diagnostics


def names(policy):
    return [pack["name"] for pack in policy["packs"][1:]]


def test_messages_phrases_and_facts_are_overridden(tmp_path):
    session = profile(tmp_path, TEA).session()
    assert work_until(session, 50)[-1].text.startswith("Tea first.")
    assert "touch_grass.ask" not in session.prompt("no break", at=at(51)).fired
    assert "touch_grass.ask" in session.prompt("let me work", at=at(51)).fired
    assert "Tea" not in work_until(Evaluator.load("long_session").session(), 70)[-1].text


def test_a_rule_can_be_changed_and_use_a_new_message(tmp_path):
    text = """\
extends: long_session
override:
  touch_grass:
    messages: {water: Drink water.}
    rules:
      start: {when: 'prompt == "rest"'}
      guard: {then: {remove: [withhold], add: [append: water]}}
"""
    outcome = turn(profile(tmp_path, text).session(), 0, "rest", LONG_DRAFT)
    assert "```python" in outcome.text
    assert outcome.text.endswith("Drink water.")


def test_each_layer_wins_over_those_under_it(tmp_path):
    (tmp_path / "team").mkdir()
    base = "params: {answer_first: {max_bullets: 2}}\npolicies: {add: [own.yaml]}\n"
    writer = "writer: {url: 'http://127.0.0.1:1', model: m%s}\n"
    write(tmp_path / "team", own="version: 1\npack: own", base=TEA + base + writer % ", key_env: K")
    text = """\
extends: team/base.yaml
policies: {remove: [smart_output]}
preferences: {max_chunk_size: 4}
override: {touch_grass: {phrases: {insist: {remove: [let me work], add: [shoo]}}}}
"""
    evaluator = profile(tmp_path, text + writer % "")
    policy = evaluator.policy
    assert names(policy) == ["answer_first", "touch_grass", "own"]
    assert evaluator.params["answer_first"]["max_bullets"] == 4
    insist = set(policy["constants"]["touch_grass.insist"])
    assert insist & {"shoo", "let me work", "no break", "skip break"} == {"shoo", "skip break"}
    assert "key_env" not in policy["writer"]
    assert str(tmp_path / "team/base.yaml") in policy["files"]


def test_what_is_inherited_for_a_dropped_pack_is_no_error(tmp_path):
    base = "policies: [own.yaml]\nparams: {own: {n: 2}}\ndisable: [own]"
    write(tmp_path, own="version: 1\npack: own\nparams: {n: 1}", base=base)
    assert profile(tmp_path, "extends: base.yaml\npolicies: []").warnings == []


def test_disabled_rules_add_up_and_can_be_brought_back(tmp_path):
    write(tmp_path, base="extends: long_session\ndisable: [touch_grass.friendly]")

    def fired(disable, **options):
        session = profile(tmp_path, f"extends: base.yaml\ndisable: {disable}").session(**options)
        return {rule for rule in work_until(session, 70)[-1].fired if "touch_grass" in rule}

    voices = {"touch_grass.friendly", "touch_grass.firm", "touch_grass.guard"}
    assert fired("[touch_grass.guard]") & voices == {"touch_grass.firm"}
    assert "touch_grass.friendly" in fired("{remove: [touch_grass.friendly]}")
    assert fired("[touch_grass]") == set()
    assert fired("[touch_grass.start]", params={"touch_grass.work_minutes": 65}) == set()


def test_a_table_is_found_from_the_profile(tmp_path):
    (tmp_path / "packs").mkdir()
    write(tmp_path / "packs", own="version: 1\npack: own\ntables: {t: {file: t.yaml}}", t="a: b")
    write(tmp_path, t="a: mine")
    text = "policies: [packs/own.yaml]\noverride: {own: {tables: {t: t.yaml}}}"
    assert profile(tmp_path, text).policy["constants"]["own.t"] == {"a": "mine"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("touch_gras: {messages: {firm: x}}", "Did you mean 'touch_grass'"),
        ("touch_grass: {mesages: {firm: x}}", "Did you mean 'messages'"),
        ("touch_grass: {messages: {frendly: x}}", "Did you mean 'friendly'"),
        ("touch_grass: {messages: {firm: '{remainig}'}}", "Did you mean 'remaining'"),
        ("touch_grass: {messages: {firm: [x]}}", "must be text"),
        ("touch_grass: {facts: {work_minutes: 5}}", "It is a param"),
        ("touch_grass: {facts: {due: worked}}", "does not suit"),
        ("touch_grass: {facts: {worked: 1, due: 7, rested: 2}}", "does not suit"),
        ("touch_grass: {phrases: {insist: {remove: [no brake]}}}", "Did you mean 'no break'"),
        ("touch_grass: {phrases: {insist: {ad: [x]}}}", "Did you mean 'add'"),
        ("touch_grass: {phrases: {insist: {add: ['']}}}", "is empty"),
        ("touch_grass: {phrases: {insist: x}}", "must be a list"),
        ("touch_grass: {rules: {strat: {when: due}}}", "Did you mean 'start'"),
        ("touch_grass: {rules: {start: {wen: due}}}", "Did you mean 'when'"),
        ("touch_grass: {rules: {start: {when: dew and true}}}", "unknown name 'dew'"),
        ("touch_grass: {rules: {start: {to: sleeping}}}", "no state 'sleeping'"),
        ("touch_grass: {rules: {start: false}}", "under 'disable'"),
        ("touch_grass: {rules: {firm: {then: [prepend: frim]}}}", "Did you mean 'firm'"),
        ("touch_grass: {transitions: {start: {when: due}}}", "under 'rules'"),
        ("\ndisable: [touch_grass.checkin]", "Did you mean 'check_in'"),
        ("\ndisable: [check_in]", "as PACK.check_in"),
    ],
)
def test_a_fault_is_reported_at_the_profiles_line(tmp_path, line, said):
    write(tmp_path, me=f"extends: long_session\noverride:\n  {line}")
    (fault,) = faults("me.yaml")
    assert (fault.file, fault.line) == ("me.yaml", 3 + line.count("\n"))
    assert said in str(fault)


def test_an_edit_that_breaks_another_part_is_the_one_named(tmp_path):
    own = "version: 1\npack: own\nforbid: no\nphrases: {no: [x]}\nmessages: {a: Hello, b: Bye}"
    text = """\
policies: [own.yaml]
override:
  own:
    phrases: {no: {add: [hello]}}
    messages: {b: So long}
"""
    write(tmp_path, own=own, me=text)
    (fault,) = faults("me.yaml")
    assert (fault.file, fault.line) == ("me.yaml", 4)
    assert "own.yaml:5, where the message 'a' holds the forbidden phrase" in fault.message


def test_a_cycle_is_refused(tmp_path):
    write(tmp_path, a="extends: b.yaml", b="version: 1\nextends: ./a.yaml")
    (fault,) = faults("a.yaml")
    assert (fault.file, fault.line) == ("b.yaml", 2)
    assert "a.yaml extends b.yaml extends a.yaml" in fault.message


def test_a_missing_base_is_the_only_fault_and_is_watched(tmp_path):
    write(tmp_path, me="extends: gone.yaml\nparams: {own: {n: 1}}")
    with pytest.raises(PolicyError, match="there is no file gone") as caught:
        Evaluator.load("me.yaml")
    assert len(caught.value.diagnostics) == 1
    assert str(tmp_path / "gone.yaml") in caught.value.files


def test_a_pack_that_a_host_adds_is_overridden_too(tmp_path):
    write(tmp_path, me="policies: [{version: 1, pack: own}]\ndisable: [touch_grass.start]")
    policy = compile_with({"profile": "me.yaml"}, ["touch_grass"])
    assert names(policy) == ["own", "touch_grass"]
    assert policy["packs"][-1]["changes"][0]["how"] == "disabled"


PACK = {
    "version": 1,
    "pack": "own",
    "vars": {"last": "", "mood": ""},
    "messages": {"m": "{last}, {mood}"},
    "rules": {
        "prompt": [{"id": "keep", "then": [{"set": {"last": "prompt", "mood": "all calm"}}]}],
        "reply": ({"id": "show", "then": [{"append": "m"}]},),
    },
}


@pytest.mark.parametrize(
    "options",
    [
        {"policies": [PACK]},
        {"policies": PACK},
        {"profile": {"policies": [PACK]}},
        {"profile": {"extends": {"extends": "default"}, "policies": {"add": [PACK]}}},
    ],
)
def test_a_mapping_stands_for_a_file(options):
    evaluator = pickle.loads(pickle.dumps(Evaluator.load(**options)))
    assert turn(evaluator.session(), 0, "hi").text.endswith("hi, all calm")
    assert not any("<" in file for file in evaluator.policy["files"])


def test_a_shipped_pack_works_the_same_as_a_mapping():
    with open(paths.shipped_files("policies")["touch_grass"], encoding="utf-8") as file:
        given = [yaml.safe_load(file), "touch_grass"]
    first, second = (work_until(Evaluator.load(policies=[one]).session(), 80) for one in given)
    assert [o.text for o in first] == [o.text for o in second]


def test_mappings_that_differ_are_different_policies():
    other = PACK | {"messages": {"m": "x"}}
    assert len({Evaluator.load(policies=[one]).policy["hash"] for one in (PACK, other)}) == 2


def test_a_fault_in_a_mapping_says_where():
    bad = PACK | {"rules": {"reply": [{"id": "r", "when": "mod", "then": []}]}}
    assert str(*faults("default", policies=["states", bad])).startswith(
        "<policies[1]>: at rules.reply[0].when: unknown name 'mod'"
    )
    assert "<profile>: at policies[0].rules.reply[0].when" in str(*faults({"policies": [bad]}))
    assert "at params.own.n: must be text, a" in str(*faults({"params": {"own": {"n": {1}}}}))
    circle = {}
    circle["extends"] = circle
    assert "levels deep" in str(*faults(circle))


def test_an_edit_to_an_extended_file_is_followed(tmp_path):
    write(tmp_path, me="extends: base.yaml", base="policies: []")
    live = LivePolicy(lambda: Evaluator.load("me.yaml"))
    write(tmp_path, base="extends: deeper.yaml")
    assert names(live.current().policy) == []
    assert "deeper.yaml" in live.fault
    write(tmp_path, deeper="policies: [touch_grass]")
    assert names(live.current().policy) == ["touch_grass"]


def test_disabling_a_pack_ends_its_break(tmp_path):
    session = Evaluator.load("long_session").session()
    work_until(session, 70)
    assert session.on_break
    evaluator = profile(tmp_path, "extends: long_session\ndisable: [touch_grass]")
    assert not evaluator.session(session.state).on_break
