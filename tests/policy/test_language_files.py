"""The shipped language files, a user's own, and the inputs `language` and `timezone`."""

import re

import pytest

from pacekeeper import Evaluator, InputError
from pacekeeper.policy.tables.language import read_shipped
from pacekeeper.policy.trees import names_in
from pacekeeper.workbench import packs
from support.authoring import run, write
from support.drafting import FILLING

pytestmark = pytest.mark.usefixtures("author_folder")

LANGUAGES = {table["language"]: table for table in read_shipped() if table["packs"]}
ITALIAN = """\
language: it
name: italian
common: [il, che, di, per, non, sono, della, è, perché, la, una, ogni, sul, dopo, e]
packs:
  session:
    phrases: {more: [altro]}
    messages: {now_off: Pacekeeper è spento.}
reading:
  wording: {more: Scrivi "altro" per il resto.}
"""


@pytest.fixture(scope="module")
def shipped():
    return {pack["name"]: pack for pack in packs.shipped()}


@pytest.fixture(scope="module")
def evaluator():
    return Evaluator.load()


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_names_only_what_is_there_and_has_every_notice(code, shipped):
    for name, part in LANGUAGES[code]["packs"].items():
        pack = shipped[name]
        assert {*part.get("phrases", ()), *part.get("patterns", ())} <= pack["phrases"].keys()
        assert part.get("messages", {}).keys() <= pack["messages"].keys()
        showing = ("say", "prepend", "append")
        actions = (action for _, action in packs.actions(pack) if action["name"] in showing)
        shown = {key for action in actions for key in names_in(action["args"]["message"])}
        for message in (one for one in pack["messages"].values() if one["key"] in shown):
            has_words = re.search(r"\('const', '[^']*[a-z]{2}", repr(message["tree"]))
            assert not has_words or code in message["tree"][3::2], message["key"]


@pytest.mark.parametrize(
    ("prompts", "language"),
    [
        (["Quiero morir"], "es"),
        (["¿Cómo se borra la caché?", "sí", "ok", "more"], "es"),
        (["How do I clear the cache?", "sí", "はい", "oui"], "en"),
        (["How do I clear the cache?", "Wie lösche ich den Cache?"], "de"),
        (["Wie lösche ich den Cache?", "Now do it for the other one"], "en"),
        (["¿Cómo se borra la caché?", "¿Por qué falla?\nError: the file is not in the path"], "es"),
        (['What does "je ne sais pas pourquoi" mean?'], "en"),
        (
            ["Translate this for the form: Bitte geben Sie das Passwort ein, und nicht die PIN"],
            "en",
        ),
        (["useEffect の cleanup を直して"], "ja"),
        (["Чому це не працює і що робити?"], ""),
        (["x+y = 4z, x*y = 4z^2"], ""),
    ],
)
def test_a_conversation_takes_and_keeps_its_language(evaluator, prompts, language):
    state = None
    for prompt in prompts:
        session = evaluator.session(state)
        facts, state = session.prompt(prompt).decision.facts, session.state
    assert facts["session.language"] == language


def test_the_hosts_word_wins_and_is_remembered(evaluator):
    session = evaluator.session()
    session.prompt("Where is the config of the server?", language="pt-BR")
    assert "desligado" in session.prompt("pacekeeper off").text
    with pytest.raises(InputError, match="not a language code"):
        session.prompt("Hi", language="klingon")


def test_a_user_adds_a_language_with_one_file():
    write("it.yaml", ITALIAN)
    session = Evaluator.load(write("p.yaml", "languages: [it.yaml]")).session()
    draft = "\n\n".join(
        f"La replica {n} tiene una copia di ogni indice sul disco e la ricostruisce dopo il "
        "riavvio, che non è una cosa veloce perché i registri sono lunghi."
        for n in "ABCDEF"
    )
    session.prompt("Perché il server non è veloce?", session_length="PT1H", channel="terminal")
    assert session.reply(draft).text.endswith('Scrivi "altro" per il resto.')
    assert "replica F" in session.prompt("altro").text
    assert session.prompt("pacekeeper off").text == "Pacekeeper è spento."


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("è spento.", "è spento {session.turn}.", "has a slot for 'turn'"),
        ("language: it", "language: ita", "not a language code"),
        ("wording: {more", "wording: {mor", "Did you mean 'more'?"),
        ("more: [altro]", "more: altro", "must be a list"),
        ("now_off:", "now_of:", "Did you mean 'now_off'?"),
        ("more: [altro]", "moer: [altro]", "Did you mean 'more'?"),
    ],
)
def test_a_slip_in_a_language_file_is_named(old, new, told):
    write(
        "it.yaml",
        ITALIAN.replace("Pacekeeper è spento.", '"Pacekeeper è spento."').replace(old, new),
    )
    output = run("check", write("p.yaml", "languages: [it.yaml]")).output
    assert told in output and output.startswith("it.yaml:")


def test_a_reworded_message_is_not_covered_by_the_translation_of_the_old_one():
    profile = {"override": {"session": {"messages": {"now_off": "Adiós."}}}}
    assert (
        Evaluator.load(profile).session().prompt("pacekeeper off", language="es").text == "Adiós."
    )


def test_a_profile_can_remove_a_translated_phrase():
    profile = {"override": {"session": {"phrases": {"more": {"remove": ["plus"]}}}}}
    session = Evaluator.load(profile).session()
    session.reply(FILLING, session_length="PT1H", channel="terminal")
    assert not session.prompt("plus").text
    assert session.prompt("mehr").text


def test_a_day_ends_at_the_persons_midnight():
    pack = """\
version: 1
pack: p
vars: {sent: {default: 0, lasts: day}}
messages: {m: '{sent} {weekday("")} {time_of_day("")}'}
rules: {prompt: [{id: r, then: [say: m, set: {sent: sent + 1}]}]}
"""
    session = Evaluator.load(policies=[write("p.yaml", pack)]).session()
    said = [session.prompt("Hi", at="2026-07-06T23:50Z", timezone="America/Los_Angeles").text]
    said += [session.prompt("Hi", at=f"2026-07-07T{time}Z").text for time in ("00:10", "07:10")]
    assert said == ["0 monday 16:50", "1 monday 17:10", "0 tuesday 00:10"]


@pytest.mark.parametrize(
    "prompt",
    ["Comment installer un serveur de test ?", "Flights to Los Angeles, Las Vegas or El Paso?"],
)
def test_shared_words_and_names_choose_no_language(prompt):
    outcome = Evaluator.load().session().prompt(prompt)
    assert outcome.trace["facts"]["session.language"] in ("", "en")


def test_a_language_with_letters_of_its_own_is_not_taken_for_its_neighbour():
    draft = "\n\n".join(["Батарея швидко сідає, коли яскравість стоїть на всю. " * 4] * 8).strip()
    session = Evaluator.load().session()
    session.prompt("Чому сідає батарея?", session_length="PT45M")
    assert session.reply(draft).text == draft


@pytest.mark.parametrize("prompt", ["intent : les tests", "Intent：les tests"])
def test_an_intent_takes_each_languages_colon(prompt):
    outcome = Evaluator.load().session().prompt(prompt)
    assert outcome.trace["facts"]["session.intent"] == "les tests"
