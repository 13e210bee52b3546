import os
import subprocess
import sys

import pytest

from pacekeeper.terminal import cues


@pytest.mark.skipif(os.name != "posix", reason="there are no pseudo-terminals")
def test_run_imports_nothing_slow_before_its_command_starts():
    command = [sys.executable, "-X", "importtime", "-m", "pacekeeper", "run", "--", "true"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pacekeeper.terminal.relay" in imported
    assert not imported & {"argparse", "dataclasses", "json", "wcwidth", "pacekeeper.evaluator"}


def test_a_profile_without_tips_gets_the_usual_pack():
    assert all("jester" in cues.evaluator_for(name).params for name in ("conventional", "daily"))
