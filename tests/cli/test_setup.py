import json
import re
import subprocess
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper import Evaluator
from pacekeeper.cli.main import main
from pacekeeper.hosts.agents.installing.document import Document
from support import ROOT, residents
from support.claude_code import BY_NAME, INSTALLED, Host

CLAUDE, CODEX, GEMINI = ".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"
OPENCODE, PROFILE = ".config/opencode/plugins/pacekeeper.js", "pacekeeper/profile.yaml"
MOD = ".claude/skills/pacekeeper"
THEIR_HOOK = [{"matcher": "x", "hooks": [{"type": "command", "command": "lint"}]}]
THEIRS = {
    CLAUDE: '{"statusLine": {"type": "command", "command": "echo mine"}}',
    CODEX: json.dumps({"hooks": {"Stop": THEIR_HOOK}}, indent="\t").replace("\n", "\r\n"),
    GEMINI: '// Mine.\n{\n    "url": "http://a/*b*/", /* why */\n    "n": 1.50 // last\n}\n',
    ".config/opencode/opencode.json": "{}",
}


@pytest.fixture
def home(private_home, monkeypatch):
    monkeypatch.setenv("PATH", str(private_home / "bin"))
    for name, text in THEIRS.items():
        write(private_home / name, text)
    return private_home


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def contents(home, *, backups=True):
    found = (path for path in home.rglob("*") if path.is_file())
    return {
        str(path.relative_to(home)): path.read_bytes().decode(errors="replace")
        for path in found
        if backups or "backup" not in path.name
    }


def test_setup_reaches_every_agent_twice_is_harmless_and_undo_restores(home, capsys):
    assert main(["setup"]) == 0
    said, after = capsys.readouterr().out, contents(home)
    assert all(str(home / name) in said for name in (CLAUDE, CODEX, GEMINI, OPENCODE, PROFILE))
    assert "Revising costs tokens" in said
    assert Evaluator.load(home / PROFILE).clock == "person"
    assert json.loads(after[CLAUDE])["statusLine"]["command"].endswith("--wrap 'echo mine'")
    assert json.loads(after[CODEX])["hooks"]["Stop"][:1] == THEIR_HOOK
    assert after[CODEX].count("\n") == after[CODEX].count("\r\n")
    assert after[GEMINI].startswith(THEIRS[GEMINI].replace("1.50", "1.50,")[:-3])
    assert main(["setup"]) == 0
    assert contents(home) == after
    assert main(["setup", "--undo"]) == 0
    assert contents(home, backups=False) == THEIRS


def test_the_profiles_commented_params_are_those_of_daily(home):
    main(["setup"])
    opened, count = re.subn(r"(?m)^( +)# (?!end_of_day)", r"\1", (home / PROFILE).read_text())
    assert count == 4  # The end of the day is only an example.
    write(home / "opened.yaml", opened)
    packs = [Evaluator.load(home / name).policy["packs"] for name in (PROFILE, "opened.yaml")]
    for shipped, opened in zip(*packs, strict=True):
        for name, param in shipped["params"].items():
            assert param["value"] == opened["params"][name]["value"]


def test_the_profiles_example_adds_a_pack_and_keeps_the_others(home):
    main(["setup"])
    write(home / "more.yaml", (home / PROFILE).read_text().replace("# policies:", "policies:"))
    before, after = ({*Evaluator.load(home / name).params} for name in (PROFILE, "more.yaml"))
    assert before < after


def test_a_dry_run_changes_nothing(home, capsys):
    assert main(["setup", "--dry-run"]) == 0
    assert "+extends: daily" in capsys.readouterr().out
    assert contents(home) == THEIRS
    main(["setup"])
    after = contents(home)
    assert main(["setup", "--undo", "--dry-run"]) == 0
    assert contents(home) == after


def test_a_profile_and_a_hooks_options_are_kept(home, capsys):
    write(home / PROFILE, "policies: [jester]\n")
    for agent in ("codex", "opencode"):
        main(["install", agent, "--profile", "long_session"])
    before = contents(home)
    main(["setup"])
    assert capsys.readouterr().out.count("you gave it: --profile long_session") == 2
    assert all(contents(home)[name] == before[name] for name in (PROFILE, CODEX, OPENCODE))
    main(["setup", "--undo"])
    assert contents(home)[PROFILE] == before[PROFILE]


def test_undo_keeps_a_comment_that_came_later(home):
    main(["setup", "gemini"])
    write(home / GEMINI, contents(home)[GEMINI] + "// Later.\n")
    main(["setup", "--undo"])
    assert contents(home)[GEMINI] == THEIRS[GEMINI] + "// Later.\n"


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        (CODEX, '{\n"hooks": }', "hooks.json:2:10: not JSON"),
        (GEMINI, '{\n"hooks": {/* mine */}}', "settings.json:2: a comment inside 'hooks'"),
        (OPENCODE, "export {}", "is not Pacekeeper's own"),
        (PROFILE, "policies: [nothing]", "profile.yaml:1"),
        (GEMINI, None, "settings.json: the file is read-only"),
    ],
)
def test_one_bad_file_stops_all_of_it(home, capsys, name, text, named):
    if text:
        write(home / name, text)
    else:  # Found only after other files have been written.
        (home / name).chmod(0o444)
    before = contents(home)
    assert main(["setup"]) == 2
    assert named in capsys.readouterr().err
    assert contents(home) == before


def test_an_agent_is_found_by_its_program(private_home, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(private_home / "bin"))
    assert main(["setup"]) == 2
    assert contents(private_home) == {}
    write(private_home / "bin/codex", "")
    (private_home / "bin/codex").chmod(0o755)
    assert main(["setup"]) == 0
    written = {name for name in contents(private_home) if "last-good" not in name}
    assert written == {"bin/codex", CODEX, PROFILE}
    assert "Not found: Claude Code, Gemini CLI and opencode" in capsys.readouterr().out


def test_a_path_stays_text_in_geminis_settings(private_home, tmp_path):
    profile = tmp_path / 'it\'s "$HOME" ${HOME} $(x).yaml'
    write(profile, "policies: [answer_first]\n")
    main(["install", "gemini", "--profile", str(profile)])
    installed = (private_home / GEMINI).read_text()
    assert "$H" not in installed and "${" not in installed  # Gemini CLI would expand them.
    line = json.loads(installed)["hooks"]["BeforeAgent"][0]["hooks"][0]["command"]
    call = {"session_id": "s", "hook_event_name": "BeforeAgent", "prompt": "Why?"}
    done = subprocess.run(line, shell=True, input=json.dumps(call).encode(), capture_output=True)
    assert b"Open with the answer" in done.stdout
    main(["setup"])
    assert (private_home / GEMINI).read_text() == installed


KEYS = st.sampled_from(["a", "hooks", '"}', "//", "é"])
OBJECTS = st.dictionaries(KEYS, st.one_of(KEYS, st.none(), st.dictionaries(KEYS, st.lists(KEYS))))


@given(OBJECTS, OBJECTS, st.sampled_from([None, 0, 4]), st.sampled_from(["", "/*,}*/", '// ",\n']))
def test_a_document_takes_any_change_and_keeps_its_comments(old, new, indent, comment):
    members = (
        f"{json.dumps(key)}: {json.dumps(value, indent=indent)}{comment}"
        for key, value in old.items()
    )
    text = f"{comment}{{{comment}{(',' + comment).join(members)}}}{comment}"
    before = Document("", text.encode(), comments=True)
    after = Document("", before.render(new), comments=True)
    assert (after.data, after.comments) == (new, before.comments)


def test_a_setting_that_turns_hooks_off_is_named(home, capsys):
    write(home / GEMINI, '{"hooksConfig": {"enabled": false}}')
    main(["setup"])
    assert capsys.readouterr().out.count("will not run the hook") == 1


def test_three_setups_at_once_lose_nothing(home):
    runs = [subprocess.Popen([*BY_NAME[:1], "setup"], stdout=subprocess.PIPE) for _ in range(3)]
    assert [(run.communicate(), run.returncode)[1] for run in runs] == [0, 0, 0]
    together = contents(home)
    assert main(["setup"]) == 0
    assert contents(home) == together
    assert sum("backup" in name for name in together) == 3


def test_the_mod_comes_and_goes_and_undo_says_what_remains(home, capsys):
    main(["setup"])
    assert "jester" in capsys.readouterr().out
    assert (home / MOD / "hooks/register.js").is_file()
    write(home / MOD / ".claude-plugin/types/claude-code/index.d.ts", "// Claude Code's.")
    main(["setup", "--undo"])
    assert not (home / MOD).exists()
    assert "pacekeeper forget" in capsys.readouterr().out


def test_a_skill_of_the_users_own_with_our_name_is_left_alone(home):
    write(home / MOD / "SKILL.md", "Mine.")
    before = contents(home)
    assert (main(["setup"]), main(["setup", "--undo"])) == (2, 0)
    assert contents(home) == before


def test_guards_that_an_agent_cannot_carry_out_come_first(home, capsys):
    main(["setup"])
    assert "not masked" not in capsys.readouterr().out
    write(home / PROFILE, json.dumps({"policies": [str(ROOT / "tests/conformance/house.yaml")]}))
    main(["setup"])
    opening = capsys.readouterr().out.partition("Profile:")[0]
    assert "Codex: A prompt that a rule masks is stopped" in opening
    assert "Replies are not masked" not in opening


@pytest.mark.parametrize(
    ("version", "status"), [("1.19.5", 0), ("opencode v2.2.5", 0), ("3.0.1", 2), ("0.15.2", 2)]
)
def test_only_an_opencode_that_the_plugin_serves_is_set_up(home, version, status):
    write(home / "bin/opencode", f"#!/bin/sh\necho {version}\n")
    (home / "bin/opencode").chmod(0o755)
    assert main(["setup"]) == main(["install", "opencode"]) == status
    assert (home / OPENCODE).exists() == (status == 0)


def test_undo_ends_the_resident(home, with_resident):
    main(["setup"])
    Host(program=INSTALLED).prompt()
    assert residents.running()
    main(["setup", "--undo"])
    while residents.running():  # The test's own time limit ends this.
        time.sleep(0.1)


@pytest.mark.parametrize("command", [["setup"], ["set", "work_minutes", "50"]])
def test_no_command_writes_a_profile_in_place_of_one_whose_guards_still_hold(home, command, capsys):
    write(home / PROFILE, "policies: [privacy]")
    main(["setup"])
    (home / PROFILE).unlink()
    assert main(command) == 2 and not (home / PROFILE).exists()
    assert "That would drop privacy.mask_keys" in capsys.readouterr().err
    assert main(["setup", "--undo"]) == main(command) == 0


def test_an_intent_is_masked_before_the_hooks_first_call(home, capsys):
    main(["install", "codex", "--policy", "privacy"])
    main(["start", "write to ann@example.org"])
    assert "write to [mail]" in capsys.readouterr().out


def test_forget_refuses_a_store_that_is_not_there(home):
    assert main(["forget", "--store", str(home / "typo.db")]) == 2
    assert not (home / "typo.db").exists()
