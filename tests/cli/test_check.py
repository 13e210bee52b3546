import json
from pathlib import Path

import pytest

from pacekeeper import paths
from support import FIXTURES, ROOT
from support.authoring import HOUSE_STYLE, run, write

pytestmark = pytest.mark.usefixtures("author_folder")


def kinds(*named):
    return {
        one["file"]: one["kind"]
        for one in json.loads(run("check", "--json", *named).output)["files"]
    }


def test_all_that_is_shipped_is_clean():
    ran = run("check", "--strict", ROOT / "policies", ROOT / "profiles", FIXTURES / "policy_tests")
    assert ran.output.endswith(": no problems.\n")
    assert ran.status == 0


def test_the_shipped_packs_do_not_conflict():
    assert run("check", "--strict", *paths.shipped_files("policies")).status == 0


def test_files_are_told_apart_by_content():
    write("a.yaml", "preferences: {max_chunk_size: 3}")
    write("b.yml", "version: 1\ntests: [{name: n, steps: [{prompt: Hi, expect: {text: ''}}]}]")
    write("c.yaml", (ROOT / "policies/tables/states.yaml").read_text(encoding="utf-8"))
    write("d.YAML", "Version: 1\nPack: shouted\nRules: {}")
    write("e.yaml", "polices: [touch_grass]")
    write("compose.yaml", "services: {web: {image: nginx}}")
    write("chat.json", "[1, 2]")
    write(".hidden/x.yaml", "not: [valid")
    assert kinds(".") == {
        "a.yaml": "profile",
        "b.yml": "tests",
        "c.yaml": "states",
        "d.YAML": "pack",
        "e.yaml": "profile",
        "house.yaml": "pack",
    }


def test_a_table_of_ones_own_is_checked_through_its_pack():
    write("rows.yaml", "apples: 3")
    write("p.yaml", 'version: 1\npack: p\ntables: {rows: rows.yaml}\nenabled: has(rows, "apples")')
    assert kinds("rows.yaml", "p.yaml")["rows.yaml"] == "table"
    assert run("check", "rows.yaml").status == 2


def test_exit_statuses():
    write("warned.yaml", "version: 1\npack: w\nparams: {spare: 1}")
    write("wrong.yaml", "version: 1\npack: w\nenabled: nope")
    Path("empty").mkdir()
    assert run("check", "house.yaml", "touch_grass", "default").status == 0
    assert run("check").status == 0
    assert run("check", "warned.yaml").status == 0
    assert run("check", "warned.yaml", "--strict").status == 1
    assert run("check", "wrong.yaml").status == 1
    assert run("check", write("torn.yaml", "a: [")).status == 1
    for unusable in ("missing.yaml", "touchgrass", "empty"):
        assert run("check", "house.yaml", unusable).status == 2


def test_each_fault_is_shown_once_and_all_at_once():
    write("house.yaml", HOUSE_STYLE.replace("late and", "lat and").replace("append", "apend"))
    write("profile.yaml", "policies: [./house.yaml]")
    write("torn.yaml", "a: [")
    report = json.loads(run("check", ".", "--json").output)
    places = [(fault["file"], fault["line"]) for fault in report["diagnostics"]]
    assert places[:2] == [("house.yaml", 19), ("house.yaml", 21)]
    assert [file for file, _ in places[2:]] == ["torn.yaml"]
    assert (report["version"], report["errors"], report["warnings"]) == (1, 3, 0)


def test_a_profile_has_its_own_packs_analysed_and_its_idle_params_named():
    write("house.yaml", HOUSE_STYLE.replace("        - set: {reminded: true}\n", ""))
    write("profile.yaml", "policies: [./house.yaml]\nparams: {touch_grass: {work_minutes: 50}}")
    output = run("check", "profile.yaml").output
    assert "nothing sets the var 'reminded', so it stays false" in output
    assert "these params do nothing, since 'touch_grass' is not loaded" in output


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in run("check", write("p.yaml", 'version: 1\npack: p\n"\\e[2J": 1')).output


def test_it_finds_a_states_line_in_a_pack_inside_a_profile():
    move = "{id: go, from: a, to: b, when: session.turn > 2}"
    pack = "- pack: mine\n  version: 1\n  machine:\n    initial: a\n    transitions:\n"
    assert "own.yaml:7:" in run("check", write("own.yaml", f"policies:\n{pack}    - {move}")).output


def test_it_names_a_transition_that_never_sees_a_call_and_an_entry_that_is_missing():
    write("faq.yaml", "returns: {window: 30 days}")
    pack = """version: 1
pack: shop
tables: {faq: {file: faq.yaml}}
machine: {initial: a, transitions: [{id: go, from: a, to: b, when: 'runs("pytest")'}]}
rules: {prompt: [{id: tell, then: [inject: {table: faq, entry: '"retuns"'}]}]}
"""
    output = run("check", write("shop.yaml", pack)).output
    assert "the machine's 'events'" in output and "Did you mean 'returns'?" in output
