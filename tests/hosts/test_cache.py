import os
import shutil

import pytest

from pacekeeper import PolicyError, paths
from pacekeeper.hosts.agents import loading, setup
from pacekeeper.hosts.agents.options import Options
from pacekeeper.policy import loader
from support import ROOT

PACK = """\
version: 1
pack: p
params: {n: 1}
tables: {channels: {file: tables/channels.yaml, format: channels}}
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "profile.yaml").write_text("policies: [./p.yaml]\nparams: {p: {n: 2}}\n")
    (tmp_path / "p.yaml").write_text(PACK)
    return tmp_path


def chosen(choice):
    return setup.Setup(Options("claude-code", [], os.getcwd(), {}, choice))


def compiled(folder, **choice):
    return chosen({"profile": str(folder / "profile.yaml")} | choice).evaluator.policy


def edit_unseen(path, old, new):
    """An edit that keeps the size and the time."""
    stat = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert path.stat().st_size == stat.st_size


def test_an_edit_to_an_extended_profile_is_seen(folder):
    (folder / "profile.yaml").rename(folder / "base.yaml")
    (folder / "profile.yaml").write_text("extends: base.yaml\n")
    assert compiled(folder)["constants"]["p.n"] == 2
    edit_unseen(folder / "base.yaml", "n: 2", "n: 3")
    assert compiled(folder)["constants"]["p.n"] == 3


def test_a_second_load_compiles_nothing(folder, monkeypatch):
    first = compiled(folder)
    monkeypatch.delattr(loading, "compile_policy")
    assert compiled(folder) == first


def test_every_kind_of_change_shows_at_once(folder):
    def check():
        seen.append(compiled(folder))
        assert seen[-1] == loader.compile_policy(folder / "profile.yaml")
        assert seen[-1] not in seen[:-1]

    seen = []
    check()
    edit_unseen(folder / "profile.yaml", "n: 2", "n: 3")
    check()
    edit_unseen(folder / "p.yaml", "{n: 1", "{n: 4")
    check()
    (folder / "tables").mkdir()
    table = folder / "tables/channels.yaml"
    shutil.copy(ROOT / "policies/tables/channels.yaml", table)
    check()
    edit_unseen(table, "limit: 500", "limit: 600")
    check()
    assert compiled(folder, params={"p.n": "9"})["constants"]["p.n"] == 9
    (folder / "p.yaml").unlink()
    with pytest.raises(PolicyError):
        compiled(folder)


def test_a_profile_and_a_table_that_appear_in_the_config_folder_are_used():
    assert chosen({}).table["journal"]
    config = paths.user_folder("config")
    os.makedirs(config)
    with open(f"{config}/claude_code.yaml", "w") as file:
        file.write("journal: false")
    assert not chosen({}).table["journal"]
    with open(f"{config}/profile.yaml", "w") as file:
        file.write("policies: []")
    assert list(chosen({}).evaluator.params) == ["session"]


def test_a_projects_file_does_not_stand_in_for_a_shipped_profile(tmp_path, monkeypatch):
    (tmp_path / "default").write_text("policies: []")
    monkeypatch.chdir(tmp_path)
    assert "answer_first" in chosen({}).evaluator.params


def test_an_edit_during_the_build_is_not_cached(folder, monkeypatch):
    def compile_and_edit(*arguments):
        policy = loader.compile_policy(*arguments)
        edit_unseen(folder / "profile.yaml", "n: 2", "n: 3")
        return policy

    monkeypatch.setattr(loading, "compile_policy", compile_and_edit)
    assert [compiled(folder)["constants"]["p.n"] for _ in range(2)] == [2, 3]


def test_an_edit_to_a_file_that_has_long_been_as_it_was_is_seen(folder, monkeypatch):
    monkeypatch.setattr(loading, "_COARSEST_TICK", -60)
    assert compiled(folder) is compiled(folder)
    (folder / "profile.yaml").write_text("policies: [./p.yaml]\n")
    assert compiled(folder)["constants"]["p.n"] == 1


def test_the_oldest_entries_make_room(folder, monkeypatch):
    monkeypatch.setattr(loading, "_ENTRIES", {})
    monkeypatch.setattr(loading, "_MOST_ENTRIES", 2)
    first, _, last = (compiled(folder, params={"p.n": n}) for n in "123")
    assert compiled(folder, params={"p.n": "3"}) is last
    assert compiled(folder, params={"p.n": "1"}) is not first
