import json
import subprocess
import sys

import pytest

from pacekeeper.cli.main import main
from pacekeeper.hosts.agents.installing.line import make_command, write_for_sh
from support.claude_code import Host

THEIRS = """{
    "model": "é",
    "statusLine": {"type": "command", "command": "pacekeeper hook claude-code | head -1"},
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say pacekeeper"}]}], "X": []}
}"""


@pytest.fixture
def settings(private_home):
    return private_home / ".claude/settings.json"


def install(*flags):
    return main(["install", "claude-code", *map(str, flags)])


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_a_first_install_and_its_undoing(settings):
    assert install() == 0
    data = json.loads(settings.read_text())
    assert {"UserPromptSubmit", "MessageDisplay", "PreToolUse", "Stop"} < set(data["hooks"])
    assert data["statusLine"]["refreshInterval"] == 15
    assert install("--undo") == 0
    assert not settings.exists()
    assert install("--undo") == 0


def test_the_users_own_settings_are_kept_backed_up_and_restored(settings, capsys):
    write(settings, THEIRS)
    settings.chmod(0o640)
    install()
    data, theirs = json.loads(settings.read_bytes()), json.loads(THEIRS)
    assert (data["model"], data["statusLine"]) == ("é", theirs["statusLine"])
    assert data["hooks"]["Stop"][0] == theirs["hooks"]["Stop"][0]
    assert settings.stat().st_mode & 0o777 == 0o640
    assert "Your status line is kept" in capsys.readouterr().out
    installed = settings.read_bytes()
    install()
    assert settings.read_bytes() == installed
    assert [file.read_bytes() for file in settings.parent.glob("*backup*")] == [THEIRS.encode()]
    install("--profile", "long_session")
    assert settings.read_bytes().count(b"long_session") == 8
    assert settings.read_bytes().count(b"claude-code") == installed.count(b"claude-code")
    install("--undo")
    assert settings.read_bytes() == THEIRS.encode()


def test_undo_keeps_what_the_user_changed_since(settings):
    write(settings, "{}")
    install()
    data, own = json.loads(settings.read_text()), {"type": "command", "command": "true"}
    data["hooks"]["Stop"][0]["hooks"].append(own)
    write(settings, json.dumps(data | {"theme": "dark"}))
    install("--undo")
    assert json.loads(settings.read_text()) == {
        "hooks": {"Stop": [{"hooks": [own]}]},
        "theme": "dark",
    }


def test_a_dry_run_shows_the_change_and_writes_nothing(private_home, capsys):
    assert install("--dry-run") == 0
    assert '+    "MessageDisplay": [' in capsys.readouterr().out
    assert list(private_home.iterdir()) == []


def test_a_linked_file_stays_a_link(settings, tmp_path):
    write(tmp_path / "dotfile.json", "{}")
    settings.parent.mkdir()
    settings.symlink_to(tmp_path / "dotfile.json")
    install()
    assert settings.is_symlink()
    assert "MessageDisplay" in (tmp_path / "dotfile.json").read_text()


@pytest.mark.parametrize(
    ("text", "flags", "named"),
    [
        ('{\n  "a": 1,,}', [], "settings.json:2:10: not JSON"),
        ("[]", [], "must be a JSON object"),
        ('{"hooks": {"Stop": 1}}', [], "'hooks' must hold a list"),
        ("{}", ["--profile", "nothing"], "neither a file nor a shipped profile"),
    ],
)
def test_bad_settings_or_a_bad_policy_change_nothing(settings, capsys, text, flags, named):
    write(settings, text)
    assert install(*flags) == 2
    assert named in capsys.readouterr().err
    assert [file.read_text() for file in settings.parent.iterdir()] == [text]


def test_the_installed_command_runs_from_any_folder_and_paths_stay_text(tmp_path, monkeypatch):
    name = 'it\'s "$(touch made)" `x`; #é.yaml'
    write(tmp_path / "here" / name, "policies: [answer_first]\n")
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    install("--profile", name)
    command = json.loads((tmp_path / "settings.json").read_text())["statusLine"]["command"]
    prompt = Host().payload("UserPromptSubmit", prompt="Why?")
    answer = subprocess.run(command, shell=True, input=prompt, cwd=tmp_path, capture_output=True)
    assert b"Open with the answer" in answer.stdout
    assert not (tmp_path / "made").exists()
    install("--undo")
    assert not (tmp_path / "settings.json").exists()


@pytest.mark.parametrize(
    ("old", "refresh"),
    [
        ("/old/bin/pacekeeper hook claude-code --profile default", 15),
        ("/old/bin/python -P -S -c 'import client' /old/pacekeeper/hosts/resident claude-code", 1),
    ],
)
def test_the_line_of_another_install_is_replaced(settings, old, refresh):
    install()
    installed = json.loads(settings.read_text())
    installed["statusLine"]["refreshInterval"] = 1
    text = json.dumps(installed)
    for entry in (installed["statusLine"], installed["hooks"]["Stop"][0]["hooks"][0]):
        text = text.replace(json.dumps(entry["command"]), json.dumps(old))
    write(settings, text)
    assert settings.read_text().count("/old/bin") == 9
    install()
    installed["statusLine"]["refreshInterval"] = refresh
    assert json.loads(settings.read_text()) == installed


def test_a_password_is_kept_out_of_the_settings(settings, capsys):
    pytest.importorskip("redis")
    assert install("--store", "redis://:secret@127.0.0.1/0") == 2
    error = capsys.readouterr().err
    assert "PACEKEEPER_STORE" in error and "secret" not in error
    assert not settings.exists()


def test_a_wrapped_status_line_shows_both_and_is_restored(settings):
    theirs = {"statusLine": {"type": "command", "command": "wc -l | tr -d ' '; echo \"it's\""}}
    write(settings, json.dumps(theirs))
    install("--wrap-status-line")
    install("--profile", "long_session")
    line = json.loads(settings.read_text())["statusLine"]["command"]
    done = subprocess.run(line, shell=True, input=Host().payload(None) + b"\n", capture_output=True)
    assert done.stdout == b"1\nit's\nNo session running\n"
    install("--undo")
    assert json.loads(settings.read_text()) == theirs


@pytest.mark.parametrize("part", [sys.executable, "/hosts/resident"], ids=["python", "package"])
def test_a_hook_whose_package_is_gone_stays_quiet(part):
    for wrapped, shown in (("", b""), ("echo mine", b"mine\n")):
        line = write_for_sh(make_command(["claude-code"]), wrapped)
        line = line.replace(part, f"{part}-gone")
        done = subprocess.run(line, shell=True, input=b"{}", capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, shown, b"")
