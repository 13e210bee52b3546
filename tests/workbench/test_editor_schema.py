import functools
import json

import pytest
from jsonschema import Draft7Validator

from pacekeeper.policy import strict_yaml
from pacekeeper.workbench import checking, editor_schema, starter
from support import FIXTURES, ROOT
from support.authoring import HOUSE_STYLE

SOUND = {
    "pack": sorted((ROOT / "policies").glob("*.yaml")),
    "profile": sorted((ROOT / "profiles").glob("*.yaml")),
    "test": sorted((FIXTURES / "policy_tests").glob("*.test.yaml")),
}
PACK = "version: 1\npack: p\nmessages: {m: Hi.}\n"


@functools.cache
def schemas():
    return json.loads(json.dumps(editor_schema.schemas()))


def faults(kind, text):
    data = strict_yaml.parse(text)[0].plain()
    return [fault.message for fault in Draft7Validator(schemas()[kind]).iter_errors(data)]


@pytest.mark.parametrize("kind", SOUND)
def test_every_shipped_file_is_accepted(kind):
    Draft7Validator.check_schema(schemas()[kind])
    assert SOUND[kind]
    for file in SOUND[kind]:
        assert faults(kind, file.read_text(encoding="utf-8")) == [], file.name


def test_what_a_new_user_writes_is_accepted():
    assert faults("pack", HOUSE_STYLE) == []
    assert faults("pack", PACK + "params:\nmachine:\nrules:\n  reply:\n") == []
    assert faults("profile", starter.profile([], {})) == []
    assert (
        faults("profile", "identity: {name: x}\npreferences: {max_chunk_size: 12, font: big}") == []
    )


@pytest.mark.parametrize(
    "text",
    [
        "policies: {add: [jester, {version: 1, pack: p}], remove: [smart_output]}",
        "disable: {remove: [touch_grass.check_in]}",
        "override: {touch_grass: {phrases: {insist: {en: [let me work]}}}}",
        "override: {touch_grass: {rules: {guard: {when: due, then: {remove: [withhold]}}}}}",
    ],
)
def test_a_change_to_an_extended_profile_is_accepted(text):
    assert faults("profile", text) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("pack", "pack: p"),
        ("pack", "version: 2\npack: p"),
        ("pack", "version: 1\npack: two words"),
        ("pack", PACK + "mesages: {}"),
        ("pack", PACK + "params: {a: {min: 1}}"),
        ("pack", PACK + "params: {a: {default: 1, clamp: [1]}}"),
        ("pack", PACK + "phrases: {a: one}"),
        ("pack", PACK + "machine: {initial: a, transitions: [{id: t, from: a}]}"),
        ("pack", PACK + "rules: {reply: [{id: r}]}"),
        ("pack", PACK + "rules: {reply: [{id: r, then: [apend: m]}]}"),
        ("pack", PACK + "rules: {reply: [{id: r, then: [append]}]}"),
        ("pack", PACK + "rules: {reply: [first: [{id: r, then: [scrub: {how: flag}]}]]}"),
        ("pack", PACK + "rules: {reply: [{id: r, then: [chunk: {bulets: 3}]}]}"),
        ("profile", "policies: touch_grass"),
        ("profile", "params: {answer_first: {output_format: haiku}}"),
        ("profile", "chronometric: {hyperfocus_break_minutes: 0}"),
        ("profile", "writer: {model: m}"),
        ("profile", "policies: {ad: [jester]}"),
        ("profile", "policies: [{version: 1, pack: p, rule: {}}]"),
        ("profile", "override: {answer_first: {mesages: {}}}"),
        ("profile", "override: {answer_first: {rules: {tier_b: {then: {add: [apend: m]}}}}}"),
        ("test", "version: 1\ntests: [{name: n, steps: [{prompt: a, expect: {text: {has: b}}}]}]"),
    ],
)
def test_the_schema_and_the_loader_refuse_the_same_mistakes(kind, text, tmp_path):
    (tmp_path / "file.yaml").write_text(text)
    assert checking.check([str(tmp_path / "file.yaml")]).count("error")
    assert faults(kind, text)
