"""The hook's lines for Windows, run by PowerShell on this system."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper.cli.main import main
from pacekeeper.hosts.agents.installing import line

# cmd.exe is not here. This stands in for it, and drops the three words that are meant for it.
CMD = '#!/bin/sh\nshift 3\nexec "$@"\n'


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(agent, folder):
        """Give the settings for a Python that lies in a folder of this name."""
        (tmp_path / folder).mkdir()
        python, settings = tmp_path / folder / "python", tmp_path / "settings.json"
        python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n', encoding="utf-8")
        python.chmod(0o755)
        monkeypatch.setattr(line, "IS_WINDOWS", True)
        monkeypatch.setattr(sys, "executable", str(python))
        main(["install", agent, "--settings", str(settings)])
        return settings

    return install


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize(
    ("agent", "event", "folder"),
    [("gemini", "BeforeAgent", "Zoë O’Neil's $HOME"), ("codex", "UserPromptSubmit", "Zoë (x86)")],
)
def test_powershell_runs_the_line(install, tmp_path, agent, event, folder):
    settings = install(agent, folder)
    command = json.loads(settings.read_bytes())["hooks"][event][0]["hooks"][0]["command"]
    assert "$H" not in command  # Gemini CLI would expand it.
    (tmp_path / "cmd").write_text(CMD)
    (tmp_path / "cmd").chmod(0o755)
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    done = subprocess.run(
        ["pwsh", "-NoProfile", "-NonInteractive", "-Command", command],
        input=json.dumps({"session_id": "s", "hook_event_name": event, "prompt": "Why?"}).encode(),
        capture_output=True,
        env=os.environ | quiet | {"PATH": f"{tmp_path}:{os.environ['PATH']}"},
    )
    assert b"Open with the answer" in done.stdout, done.stderr


@pytest.mark.parametrize("agent", ["gemini", "codex"])
def test_undo_knows_the_line(install, agent):
    settings = install(agent, "Zoë Smith")
    assert settings.exists()
    main(["install", agent, "--undo", "--settings", str(settings)])
    assert not settings.exists()


def test_a_path_that_the_two_shells_read_differently_is_refused(install, capsys):
    assert not install("codex", "100% $ure").exists()
    assert "cannot hold the '%'" in capsys.readouterr().err


@given(st.lists(st.text("a $'’+(&é"), min_size=1, max_size=3))
def test_a_line_for_powershell_reads_back(words):
    assert line.read(line.write_for_powershell(words)) == words
