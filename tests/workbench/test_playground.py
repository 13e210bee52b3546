"""The playground's work, without a browser."""

import pytest

from pacekeeper import paths
from pacekeeper.errors import InputError
from pacekeeper.workbench.playground import trial
from pacekeeper.workbench.playground.trial import Said, Trial
from pacekeeper.workbench.playground.workspace import Workspace

PACK = (
    "version: 1\npack: mine\nmessages: {hi: Hi.}\nrules: {reply: [{id: hi, then: [append: hi]}]}\n"
)


def load(profile):
    workspace = Workspace(str(profile))
    compiled = workspace.compile(workspace.contents())
    workspace.open(compiled.files)
    return workspace, compiled.evaluator


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_own_files_are_saved_as_they_were_written_or_not_at_all(tmp_path, encoding):
    profile, pack = tmp_path / "p.yaml", tmp_path / "mine.yaml"
    profile.write_text("policies: [answer_first, ./mine.yaml]\n")
    pack.write_text(PACK, encoding, newline="\r\n")
    workspace, _ = load(profile)
    assert list(workspace.documents) == [str(profile.resolve()), str(pack.resolve())]
    workspace.documents[str(pack.resolve())].text = PACK.replace("Hi.", "Hé.")
    workspace.save()
    assert pack.read_bytes() == PACK.replace("Hi.", "Hé.").replace("\n", "\r\n").encode(encoding)

    before = profile.read_text()
    for document in workspace.documents.values():
        document.text += "# More.\n"
    pack.write_text(PACK)
    with pytest.raises(InputError, match="changed meanwhile"):
        workspace.save()
    assert (profile.read_text(), pack.read_text()) == (before, PACK)


def test_a_shipped_profile_is_extended_by_a_new_file():
    workspace, evaluator = load("daily")
    assert (evaluator.clock, paths.default_profile()) == ("person", "default")
    workspace.save()
    assert paths.default_profile() == workspace.path
    assert Workspace("default").path.endswith("my_default.yaml")


def test_a_profile_s_writer_is_never_called(tmp_path):
    (tmp_path / "p.yaml").write_text("writer: {url: 'http://127.0.0.1:9/v1', model: m}")
    assert load(tmp_path / "p.yaml")[1].policy["writer"] is None


@pytest.mark.parametrize(
    "reply",
    ["no", "1e3", ".inf", "a\x85b\nc", " a: b\n\n# c\n\n", "x\u2028y\tz\n🌳", "- {a}\n  b  \n"],
)
def test_a_kept_conversation_passes_as_a_test(tmp_path, run, reply):
    (tmp_path / "p.yaml").write_text("extends: long_session")
    workspace, evaluator = load(tmp_path / "p.yaml")
    turns = [Said(0, "12", reply), Said(70.5, "Go", reply, away=3), Said(None, "more")]
    done = trial.run(Trial(turns, "23:30", {"channel": "sms", "intent": "yes"}), evaluator)
    assert done.turns[1][1].after.decision.facts["touch_grass.state"] == "resting"
    path = trial.keep("It: works", done, workspace.path)
    assert run("test", path)[::2] == (0, "")
    with pytest.raises(InputError, match="already"):
        trial.keep("It: works", done, workspace.path)


def test_a_clock_that_goes_back_stops_the_trial_there():
    done = trial.run(Trial([Said(20, "a", "b"), Said(10, "c", "d")]), load("default")[1])
    assert (len(done.turns), "cannot go back" in done.fault) == (1, True)
