"""Fuzz the policy language: `python tests/fuzz/language.py TARGET CORPUS -max_total_time=600`.

Needs `pip install atheris`. TARGET is policy, additions, profile, expression, template or pattern.
Loading may refuse its input with a PolicyError and nothing else. What loads must run, and both
matchers must agree.
A profile is also checked and loaded as a mapping, and its params are given to one session.
"""

import contextlib
import json
import os
import random
import sys
import tempfile
from pathlib import Path

import atheris
import yaml
from guiding import instrument, list_places

with instrument("policy", "decide"):
    from pacekeeper import Evaluator, InputError, PolicyError
    from pacekeeper.policy import expression, loader, template, terms
    from pacekeeper.workbench import checking

ROOT = Path(__file__).parents[2]
SCRATCH = Path(tempfile.mkdtemp()) / "pack.yaml"
ODD_VALUES = [None, True, 0, -1, 1e308, 10**30, "", "now", "a.b", "{", [], [[]], {}, {"x": []}]
DECLARATIONS = """\
version: 1
pack: p
params: {n: 2, zero: 0, tone: {default: kind, one_of: [kind, firm]}}
inputs: {x: 0.5, quiet: false, scores: {default: [], type: numbers}}
vars: {since: now}
phrases: {words: [a b, c*]}
patterns: {keys: ['k(?P<target>e+)p|^a', '\\p{Emoji}']}
tables: {t: tables/channels.yaml}
"""
SEEDS = [
    'x * 1e9 // zero % n > -x / 3 and not quiet or tone in ["kind"] if 1 < n <= 2 else true',
    "contains(prompt, words) and equals(reply, tone) or includes(text, 'a')",
    "contains(reply, keys) or equals(prompt, keys) or opens_with(text, keys if quiet else words)",
    "opens_with(prompt, '') == (line_count(text) > 0)",
    'lookup(t, "channels", tone, "limit", 0) + length(scores) + round(minutes_since(since)) > 1',
    'time_between("22:00", prompt, "") or has(t, event) or random_between(0, x) in [1, 2]',
    "min(ceil(x), floor(x), abs(session.minutes)) != word_count(prompt) and is_json(reply)",
    'weekday("Asia/Tokyo") in ["monday"] or date(tone) == window(t, "") or repeats(x, 0.5) > n',
    "count(prose(reply), words) < number_in(prompt) or includes(session.tool_input, session.tool)",
    'runs(words) or runs(keys) or argument(tone) == duration(x) or time_of_day("") == prompt',
]
PATTERNS = [
    r"(?i)\bk[\w-]{2,}",
    r"^- (?P<target>a|\p{Emoji}+)$",
    r"(?s)`.*?[^\pL]|\Q!\E[[:space:]]",
]
BY_NAME_AND_LANGUAGE = """\
version: 1
pack: p
params: {n: 2}
phrases: {words: {en: [a b], es: [sí, daño]}}
patterns: {keys: {en: ['k+'], ja: [死+]}}
messages:
  sign: [{when: n > 1, text: "*"}, {text: ""}]
  m: {en: "{sign} {duration(n)}", es: "{duration(n)} {sign}"}
  both: [{when: 'contains(prompt, words)', text: {de: "{m}", en: "{m}!"}}, {text: "{sign}"}]
actions:
  note: [append: both, scrub: {phrases: keys}]
  twice: [do: note, prepend: m]
rules:
  reply: [{id: r, then: [do: twice]}]
  tool: [{id: t, when: 'runs(words) or argument("command") != ""', then: [say: m]}]
"""
NEIGHBOURS = {
    "own.yaml": DECLARATIONS
    + """\
patterns: {keys: ['sk-\\w+']}
facts: {big: n > 1}
messages: {m: "{n} {tone}"}
rules: {reply: [{id: r, when: big, then: [append: m, scrub: {phrases: keys}]}]}
""",
    "base.yaml": "extends: conventional\npolicies: {add: [own.yaml]}\ndisable: [p.r]",
    "loop.yaml": "extends: pack.yaml",
}
PROFILES = [
    """\
extends: base.yaml
clock: person
params: {p: {n: 3, tone: firm}, session: {new_session_minutes: 30}}
override:
  p:
    enabled: not quiet
    patterns: {keys: {add: ['a b'], remove: ['sk-\\w+']}}
    phrases: {words: ["**", not just * but]}
    tables: {t: tables/channels.yaml}
    facts: {big: "contains(prompt, words) or n > 2"}
    messages: {m: "{big}", extra: More.}
    rules: {r: {then: {add: [prepend: extra, request: notify], remove: [append]}}}
disable: {remove: [p.r], add: [answer_first]}
""",
    """\
extends: {extends: conventional, policies: {add: [touch_grass], remove: [answer_first]}}
params: {touch_grass: {work_minutes: 20, visual: tree}}
override:
  touch_grass:
    messages: {friendly: Tea first.}
    phrases: {insist: {add: [a b], remove: [no break]}}
    facts: {due: worked > 45}
    rules: {start: {when: due, from: [working], to: resting}, guard: {then: [append: noted]}}
disable: [touch_grass.check_in, touch_grass.finish]
""",
    """\
policies: [{version: 1, pack: q, params: {n: 1}, rules: {reply: [{id: r, when: n > 1, then: []}]}}]
params: {q: {n: 2}}
override: {q: {rules: {r: {when: n > 0}}}}
attention-saver: {enabled: true}
""",
    "extends: loop.yaml",
]
WORDS = [
    *expression.FUNCTIONS,
    *" ".join(SEEDS).replace("(", "( ").split(),
    ")",
    ",",
    "[]",
    "1e999",
]


def run(text):
    SCRATCH.write_bytes(text if isinstance(text, bytes) else text.encode(errors="replace"))
    try:
        policy = loader.compile_policy("conventional", [SCRATCH])
    except PolicyError as error:
        assert str(error)
        return
    play(policy)


def run_profile(data):
    SCRATCH.write_bytes(data)
    try:
        written = yaml.load(data, yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        written = None
    is_mapping = isinstance(written, dict)
    for profile in [SCRATCH, written][: 1 + is_mapping]:
        try:
            policy = loader.compile_policy(profile) | {"writer": None}
        except PolicyError as error:
            assert str(error)
            continue
        outcomes = play(policy)
        if profile is SCRATCH:
            checking.check([str(SCRATCH)])
        else:
            # The values that it was loaded with, given again, must change nothing.
            with contextlib.suppress(InputError):
                again = play(policy, written.get("params"))
                assert [o.text for o in again] == [o.text for o in outcomes]


def play(policy, params=None):
    results = []
    for matcher in ("durable", "builtin"):
        os.environ["PACEKEEPER_MATCHER"] = matcher
        evaluator = Evaluator(policy)
        session, outcomes = evaluator.session(params=params), []
        for at in ("2026-03-02T09:00Z", "2026-03-02T09:50Z", "2026-03-02T10:40Z"):
            outcomes.append(session.prompt("a b keep going", at=at))
            outcomes.append(session.event("tool", "Bash", tool_input="ls -l | wc", at=at))
            outcomes.append(session.reply("Great question! Use `ls -l`.\n\n- a\n- b", at=at))
            session = evaluator.session(json.dumps(session.state, allow_nan=False), params=params)
        json.dumps([outcome.trace for outcome in outcomes[-2:]], allow_nan=False)
        results.append(outcomes)
    assert results[0] == results[1]
    return results[0]


def run_slot(data, parse, section):
    """Parse every input, which is quick, and run those that parse inside a whole pack."""
    text = data.decode(errors="replace")
    if not parse(text, NAMES).faults:
        run(DECLARATIONS + yaml.safe_dump(section(text)))


def run_expression(data):
    rules = [{"id": "r", "then": [{"say": "m"}]}]

    def section(text):
        if expression.parse(text, NAMES).term.type == "bool":
            rules[0]["when"] = text
        return {"facts": {"f": text}, "messages": {"m": "{f}"}, "rules": {"prompt": rules}}

    run_slot(data, expression.parse, section)


def run_template(data):
    rules = {"reply": [{"id": "r", "then": [{"append": "m"}]}]}
    run_slot(data, template.parse, lambda text: {"messages": {"m": text}, "rules": rules})


def run_pattern(data):
    hows = [{"how": "delete"}, {"how": "replace", "with": "'x'", "in": "all"}, {"where": "closing"}]
    then = [{"scrub": {"phrases": "found", **how}} for how in hows]
    rules = {
        e: [{"id": e, "when": "contains(text, found)", "then": then}] for e in ("prompt", "reply")
    }
    pack = {"version": 1, "pack": "p", "patterns": {"found": [data.decode(errors="replace")]}}
    run(json.dumps(pack | {"rules": rules}, ensure_ascii=False))


def mutate_values(data, size, seed):
    """Few byte changes get past YAML, so most changes swap a value or a key instead."""
    chance = random.Random(seed)
    try:
        if chance.random() < 0.25:
            return atheris.Mutate(data, size)
        pack = json.loads(json.dumps(yaml.load(data, yaml.CSafeLoader)))
        (parent, key), (other, other_key) = chance.choices(list(list_places(pack)), k=2)
        if isinstance(parent, dict) and chance.random() < 0.3:
            parent[str(other_key)] = parent.pop(key)
        else:
            parent[key] = chance.choice([*ODD_VALUES, other_key, *[other[other_key]] * 12])
        return json.dumps(pack).encode()[:size]
    except (yaml.YAMLError, ValueError, TypeError, IndexError, RecursionError):
        return atheris.Mutate(data, size)


def mutate_words(data, size, seed):
    chance, words = random.Random(seed), data.split(b" ")
    if chance.random() < 0.5:
        return atheris.Mutate(data, size)
    place = chance.randrange(len(words))
    words[place : place + chance.randrange(2)] = [chance.choice(WORDS).encode()]
    return b" ".join(words)[:size]


KINDS = {
    "number": "n zero x session.minutes",
    "text": "tone prompt reply text event session.tool session.tool_input",
    "bool": "quiet",
    "numbers": "scores",
    "texts": "words keys",
    "time": "since now",
    "table": "t",
}
NAMES = {n: terms.Term(("name", n), kind) for kind in KINDS for n in KINDS[kind].split()}

if __name__ == "__main__":
    target, corpus = sys.argv.pop(1), Path(sys.argv[1]).resolve()
    packs = [*ROOT.glob("policies/*.yaml"), *ROOT.glob("fixtures/broken/*.yaml")]
    test, mutate, seeds = {
        "policy": (run, mutate_values, [file.read_text(encoding="utf-8") for file in packs]),
        "additions": (run, mutate_values, [BY_NAME_AND_LANGUAGE]),
        "profile": (run_profile, mutate_values, PROFILES),
        "expression": (run_expression, mutate_words, SEEDS),
        "pattern": (run_pattern, mutate_words, PATTERNS),
        "template": (run_template, mutate_words, [f"{{{{ {{{s}}} %s {{words}}" for s in SEEDS]),
    }[target]
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    for name, text in NEIGHBOURS.items():
        SCRATCH.with_name(name).write_text(text, encoding="utf-8")
    sys.argv[1] = str(corpus)
    os.chdir(SCRATCH.parent)  # A mapping's paths start here.
    sys.argv.append(f"-artifact_prefix={corpus.parent}{os.sep}")
    atheris.Setup([*sys.argv, "-timeout=20", "-max_len=20000"], test, custom_mutator=mutate)
    atheris.Fuzz()
