"""Named actions, and messages and phrases by case and by language."""

import json
from pathlib import Path

import pytest
import yaml

from pacekeeper import Evaluator, PolicyError, paths
from support.authoring import run, write

pytestmark = pytest.mark.usefixtures("author_folder")

HEAD = "version: 1\npack: p\n"
SHOW = "rules: {reply: [{id: r, then: [append: m]}]}\n"
NAMED = """\
messages: {a: A., b: B.}
actions:
  inner: [append: b]
  outer: [prepend: a, do: inner]
rules: {reply: [{id: r, then: [do: outer]}]}
"""


def load(body, **profile):
    return Evaluator.load({"policies": [str(write("p.yaml", HEAD + body))], **profile})


def shown(evaluator, prompt="Hi", **inputs):
    session = evaluator.session()
    session.prompt(prompt, **inputs)
    return session.reply("Text.").text.split("\n\n")


def checked(body):
    return run("check", write("p.yaml", HEAD + body)).output


def test_do_takes_the_named_actions_however_deep():
    assert shown(load(NAMED)) == ["A.", "Text.", "B."]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"inner": [{"append": "a"}]}, ["A.", "Text.", "A."]),
        ({"outer": {"remove": ["inner"]}}, ["A.", "Text."]),
        ({"outer": {"remove": ["prepend"]}}, ["Text.", "B."]),
    ],
)
def test_a_profile_overrides_a_named_action(change, expected):
    assert shown(load(NAMED, override={"p": {"actions": change}})) == expected


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("actions: {a: [do: b], b: [do: a]}", "cannot do itself: a does b does a"),
        ("actions: {a: [do: a]}", "cannot do itself: a does a"),
        (NAMED.replace("do: outer", "do: outr"), "Did you mean 'outer'?"),
        (NAMED.replace("do: outer", "outer"), "Write it as 'do: outer'."),
        (NAMED.replace("do: outer", "do: [outer]"), "takes the name of one"),
        (NAMED.replace("do: outer", "do: reveal"), "That one is built in"),
        ("actions: {idle: [append: gone]}", "no message is named 'gone'"),
        ("never: [append]\n" + NAMED, "lists 'append' under 'never'"),
        (
            "actions:\n  a0: [reveal]\n"
            + "".join(f"  a{n + 1}: [do: a{n}, do: a{n}]\n" for n in range(25)),
            "more than 1,000 actions",
        ),
        (
            "messages:\n  m0: x\n"
            + "".join(f"  m{n + 1}: '{{m{n}}}{{m{n}}}'\n" for n in range(25)),
            "repeats too many others",
        ),
        ("messages: {m: '{later}', later: x}", "only the messages above it"),
        ("messages: {m: {en: Hi, sp: Hola}}", "unknown language code 'sp'"),
        ("messages: {m: {en: Hi, pt-BR: Oi}}", "Write 'pt'."),
        ("messages: {m: {en: Hi, es: ''}}", "'es' has no text"),
        ("messages: {m: {when: true, text: Hi}}", "For cases, write a list"),
        ("messages: {m: [{when: nope, text: a}, {text: b}]}", "unknown name 'nope'"),
        ("messages: {m: [{when: true, txt: a}, {text: b}]}", "Did you mean 'text'?"),
        ("phrases: {w: {en: [a], spanish: [b]}}", "unknown language code 'spanish'"),
        ("phrases: {w: {en: a}}", "must be a list"),
        ("phrases: {w: [no]}\nforbid: w\nmessages: {m: {en: a, es: no sé}}", "forbidden phrase"),
    ],
)
def test_a_fault_is_refused_with_its_cure(body, told):
    with pytest.raises(PolicyError) as refusal:
        load(body)
    assert told in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("actions: {idle: [reveal]}", "no rule does 'idle'"),
        ("messages: {m: {en: 'At {session.turn}', es: Hola}}\n" + SHOW, "lacks a slot for 'turn'"),
        ("messages: {m: [{when: has_hidden, text: a}]}\n" + SHOW, "nothing is shown"),
        ("messages: {m: [{text: a}, {when: has_hidden, text: b}]}\n" + SHOW, "is never used"),
        ("messages: {n: Bye, m: {en: 'Hi {n}', es: 'Hola {n}'}}\n" + SHOW, "'n' has no 'es' text"),
    ],
)
def test_check_warns(body, told):
    assert told in checked(body)


def test_a_message_for_the_model_needs_no_translation():
    rules = "rules: {prompt: [{id: r, then: [append: m, instruct: n]}]}"
    assert "no problems" in checked("messages: {m: {en: Hi, es: Hola}, n: Be brief.}\n" + rules)


@pytest.mark.parametrize(("n", "expected"), [(1, "one: 1 min"), (65, "many: 1h05"), (0, ": 0 min")])
def test_the_first_case_that_holds_fills_a_slot(n, expected):
    body = """\
params: {n: 0}
messages:
  word: [{when: n == 1, text: one}, {when: n >= 1, text: many}, {text: ""}]
  m: "{word}: {duration(n)}"
"""
    assert shown(load(body + SHOW, params={"p": {"n": n}}))[-1] == expected


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("¿Por qué falla la prueba de los pagos?", "Hola"),
        ("Why does the test of the payments fail?", "Hi"),
        ("Perché il test dei pagamenti non funziona?", "Salut"),
    ],
)
def test_a_message_follows_the_conversation_and_falls_back_on_its_first(prompt, expected):
    assert (
        shown(load("messages: {m: {fr: Salut, en: Hi, es: Hola}}\n" + SHOW), prompt)[-1] == expected
    )


def test_a_profile_that_adds_one_language_keeps_the_others():
    loaded = load("messages: {m: Hi}\n" + SHOW, override={"p": {"messages": {"m": {"es": "Hola"}}}})
    assert [shown(loaded, p)[-1] for p in ("Hi", "¿Qué es la vida?")] == ["Hi", "Hola"]


def test_all_languages_of_a_list_match_at_once_and_can_be_edited():
    body = """\
phrases: {w: {en: [end it], es: [quiero irme, adiós]}}
messages: {m: Seen.}
rules: {reply: [{id: r, when: "contains(prompt, w)", then: [append: m]}]}
"""
    edited = load(body, override={"p": {"phrases": {"w": {"remove": ["adiós"], "add": ["bye"]}}}})
    prompts = ("end it", "quiero irme", "adiós", "bye")
    assert [len(shown(load(body), p)) for p in prompts] == [2, 2, 2, 1]
    assert [len(shown(edited, p)) for p in prompts] == [2, 2, 1, 2]


@pytest.mark.parametrize("name", paths.shipped_files("policies"))
def test_a_shipped_pack_has_no_anchor_and_no_conditional_in_a_message(name):
    file = paths.shipped_files("policies")[name]
    with open(file, encoding="utf-8") as stream:
        assert not [event for event in yaml.parse(stream) if getattr(event, "anchor", None)]
    pack = Evaluator.load("conventional", policies=[name]).policy["packs"][-1]
    assert not [key for key, message in pack["messages"].items() if "('if'," in repr(message)]


def test_a_text_for_one_language_keeps_what_an_earlier_profile_gave_the_others():
    write("team.yaml", "override: {p: {messages: {m: Team.}}}")
    own = {"p": {"messages": {"m": {"es": "Mío."}}}}
    evaluator = load("messages: {m: Pack.}\n" + SHOW, extends="team.yaml", override=own)
    assert [shown(evaluator, language=code)[-1] for code in ("en", "es")] == ["Team.", "Mío."]


def test_a_number_in_a_table_can_be_looked_up_as_text():
    write("lines.yaml", "us: 988")
    body = """tables: {lines: {file: lines.yaml}}\nmessages: {m: '{lookup(lines, "us", "?")}'}\n"""
    assert shown(load(body + SHOW))[-1] == "988"


def test_a_channel_of_ones_own_may_be_named_under_params():
    table = yaml.safe_load(Path(paths.shipped("policies"), "tables/channels.yaml").read_bytes())
    table["channels"]["pager"] = table["channels"]["sms"]
    params = {"smart_output": {"channels_file": str(write("own.yaml", json.dumps(table)))}}
    assert shown(Evaluator.load({"params": params, "extends": "default"}), channel="pager") == [
        "Text."
    ]
