"""What rules see of a tool call."""

import pytest

from pacekeeper import Evaluator, InputError, PolicyError
from pacekeeper.decide.shell import read_script
from support import at, load

DENY = "rules: {tool: [{id: deny, when: '%s', then: [request: deny_tool]}]}"


@pytest.fixture(scope="module")
def seen():
    session = Evaluator.load(policies=[]).session()

    def call(name, arguments):
        facts = session.event("tool", name, tool_input=arguments).decision.facts
        return facts["session.tool_kind"], facts["session.tool_input"]

    return call


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("read", "Read grep read_many_files view_image mcp__github__get_commit git_git_log"),
        ("edit", "Write apply_patch replace mcp__search__delete_index mcp_jira_createJiraIssue"),
        ("edit", "mcp__github__issue_write db_get_or_create_user mcp__fs__move_file"),
        ("run", "Bash PowerShell run_shell_command exec_command mcp__ide__executeCode"),
        ("other", "TodoWrite write_todos update_plan Task mcp__maps__directions"),
    ],
)
def test_a_tool_has_the_kind_of_its_name(seen, kind, names):
    assert {name: seen(name, {})[0] for name in names.split()} == dict.fromkeys(names.split(), kind)


@pytest.mark.parametrize(
    "command",
    [
        "cat a.py",
        "cd src && ls -la *.py 2>/dev/null | head -20",
        r"""grep -rn "a\|b$" . 2>&1; rg 'x > y | $z'""",
        "nl -ba a.py | sed -n '10,40p'",
        "git log --oneline -5\ngit diff HEAD~1",
        "find . -name '*.py'",
        "git -C /srv/shop --no-pager status",
        "git merge-base main HEAD",
        "git branch; git -C shop remote -v",
        "gh pr view 3",
        "ls -l \\\n  src",
        ["bash", "-lc", "cat a.py"],
        ["rg", "a > b"],
    ],
)
def test_a_command_that_only_reads_is_read(seen, command):
    assert seen("shell", {"command": command})[0] == "read"


@pytest.mark.parametrize(
    "command",
    [
        *("", "npm test", "cat a > b", "cat a>>b", "cat a >/dev/null2", "cat <<EOF", "ls; rm a"),
        *("ls\nrm a", "ls & rm a", "cat $(rm a)", 'cat "`rm a`"', "cat a | tee b", "cat 'a"),
        *("find . -delete", "find . -{delete,}", "find . $X", "sort -uo a b", "./cat a", "X=1 ls"),
        *("sed -i s/a/b/ f", "sed -n 1p -i f", "sed -n '1w f'", "sed -n 1p ';' cat -i", "git"),
        *(
            "git -c core.pager=rm log",
            "git -C a push",
            "ls\n\\rm a",
            "find . -del\\\nete",
            "(ls) > a",
        ),
        *("git branch new", "git remote -v add a b", "git tag v1", "gh pr merge 3"),
        *("find . '-del'\\\nete", "cat a \\\r\nrm b"),
        *("git push", "git diff --output=a", "git branch -D a", "ls # '\nrm a # '", "sh -c 'rm a'"),
    ],
)
def test_any_other_command_is_run(seen, command):
    assert seen("Bash", {"command": command})[0] == "run"


@pytest.mark.parametrize(
    ("name", "arguments", "text"),
    [
        ("Bash", {"command": 'cd a\nrm -rf "é"', "description": "Tidy"}, 'cd a\nrm -rf "é"'),
        ("exec_command", '{"cmd": "cd a\\nrm -rf b"}', "cd a\nrm -rf b"),
        ("shell", {"command": ["rm", "-rf", "a b"]}, "rm -rf 'a b'"),
        ("Edit", {"path": "C:\\a", "edits": [{"new": "b"}], "all": True}, "C:\\a\nb\nall: true"),
        ("apply_patch", "*** Begin Patch", "*** Begin Patch"),
    ],
)
def test_arguments_read_as_they_were_written(seen, name, arguments, text):
    assert seen(name, arguments)[1] == text


def test_arguments_of_no_use_are_refused(seen):
    endless = {}
    endless["a"] = endless
    for arguments in (5, endless):
        with pytest.raises(InputError, match="tool_input"):
            seen("Edit", arguments)


@pytest.mark.parametrize("arguments", ['{"command": "rm -rf a"', r'"{\"command\": \"rm -rf a\"}"'])
def test_broken_json_is_not_taken_for_a_command(seen, arguments):
    with pytest.raises(InputError, match="JSON object"):
        seen("Bash", arguments)
    assert seen("Bash", '{ "$make" all; }')[0] == "run"


def denied(evaluator, name, **given):
    return "deny_tool" in evaluator.session().event("tool", name, at=at(0), **given).requests


def test_a_rule_that_asks_nothing_about_the_tool_is_about_every_tool(tmp_path):
    evaluator = load(tmp_path, DENY % "session.minutes < 5")
    assert denied(evaluator, "Bash", tool_input="ls")
    assert denied(
        evaluator, "Read", tool_input={}
    )  # With no arguments, the host has chosen what to report.


def test_a_rule_about_the_tool_sees_every_call(tmp_path):
    facts = "facts: {secret: 'includes(session.tool_input, \".env\")'}\n"
    evaluator = load(tmp_path, facts + DENY % "secret")
    assert denied(evaluator, "Read", tool_input={"file_path": "/app/.env"})
    assert not denied(evaluator, "Read", tool_input={"file_path": "/app/a.py"})


def test_a_misspelt_kind_is_an_error(tmp_path):
    with pytest.raises(PolicyError, match="is never 'edits'"):
        load(tmp_path, DENY % 'session.tool_kind == "edits"')


def test_a_user_can_replace_the_table(tmp_path):
    (table := tmp_path / "kinds.yaml").write_text("{shells: Bash, reading_commands: make -n}")
    session = Evaluator.load(policies=[], params={"session": {"tool_kinds_file": table}}).session()
    outcomes = [session.event("tool", "Bash", tool_input=one) for one in ("make -n a", "ls")]
    assert [one.trace["facts"]["session.tool_kind"] for one in outcomes] == ["read", "run"]


def seen_by(tmp_path, when, name, arguments):
    pack = "phrases: {wipe: [rm -rf, git push --force]}\npatterns: {drop: ['dropdb .*prod']}\n"
    return denied(load(tmp_path, pack + DENY % when), name, tool_input=arguments)


@pytest.mark.parametrize(
    "command",
    [
        *(
            "rm -rf a",
            "cd a && rm -f -R b",
            "rm b -fvr",
            "/bin/rm -rf a",
            "ls\n\\rm -rf a",
            "r''m -rf a",
        ),
        *("sudo -u me A=1 timeout 5 rm -rf a", "ls | xargs -I {} rm -rf {}", "(rm -rf a) &"),
        *("find . -exec rm -rf {} +", 'echo "$(rm -rf a)"', "for a in b; do rm -rf $a; done"),
        *(
            "bash -ec 'ls; rm -rf a'",
            "eval 'rm -rf a'",
            "sh <<'E'\nrm -rf a\nE",
            "sh <<< 'rm -rf a'",
        ),
        *("cat <<E | bash\nrm -rf a\nE", "echo 'rm -rf a' | sh", "cat <<E\n`rm -rf a`\nE"),
        *(
            "ls && rm 2>/dev/null -rf a",
            "rm \\\n -rf a",
            "echo 'oops; rm -rf a",
            "git -C a push b --force",
        ),
        pytest.param("echo a;" * 4000 + "rm -rf a", id="long"),
    ],
)
def test_runs_finds_a_command_wherever_a_shell_would_run_it(tmp_path, command):
    assert seen_by(tmp_path, "runs(wipe)", "Bash", {"command": command})


@pytest.mark.parametrize(
    "command",
    [
        'git commit -m "docs: warn that rm -rf loses uploads"',
        "git commit -m \"$(cat <<'E'\nDon't `rm -rf` it\nrm -rf is final\nE\n)\"",
        *(
            "cat > a.sh <<E\nrm -rf a\nE",
            "grep 'rm -rf' a",
            "echo rm -rf",
            "ls # rm -rf a",
            "rm -f a",
        ),
        *("rm -- -rf", "git rm -rf a", "git push --force-with-lease", "git log push --force", ""),
    ],
)
def test_runs_passes_over_words_that_no_shell_runs(tmp_path, command):
    assert not seen_by(tmp_path, "runs(wipe)", "Bash", {"command": command})


def test_runs_holds_a_pattern_to_the_start_of_a_command(tmp_path):
    commands = ("ls; dropdb -f prod", "echo dropdb -f prod")
    assert [seen_by(tmp_path, "runs(drop)", "Bash", one) for one in commands] == [True, False]
    assert not seen_by(tmp_path, "runs(wipe)", "Write", {"content": "rm -rf a"})


@pytest.mark.parametrize(
    ("arguments", "is_denied"),
    [
        ({"old_string": "blacklist", "new_string": "denylist"}, False),
        ({"old_string": "a", "new_string": "blacklist"}, True),
        ({"edits": [{"new_string": "a"}, {"new_string": "blacklist"}]}, True),
        ("blacklist", False),
    ],
)
def test_argument_reads_one_argument(tmp_path, arguments, is_denied):
    when = 'contains(argument("new_string"), "blacklist")'
    assert seen_by(tmp_path, when, "Edit", arguments) == is_denied


def test_argument_follows_a_dotted_path(tmp_path):
    calls = ({key: {"force": True}} for key in ("options", "other"))
    when = 'argument("options.force") == "true"'
    assert [seen_by(tmp_path, when, "Edit", one) for one in calls] == [True, False]


def test_runs_sees_through_any_version_of_a_runner(tmp_path):
    assert seen_by(tmp_path, 'runs("pip install")', "Bash", "python3.12 -m pip install a")


def test_runs_reads_a_list_of_commands(tmp_path):
    assert seen_by(tmp_path, "runs(wipe)", "shell", {"commands": ["ls", "rm -rf a"]})


@pytest.mark.parametrize(
    ("name", "arguments", "is_seen"),
    [
        ("run_bash", {"command": "rm -rf a"}, True),
        ("sh", {"script": "cd b && rm -rf a"}, True),
        ("bash", {"code": "rm -rf a"}, True),
        ("sandbox", {"cmd": "rm -rf a"}, True),
        ("sandbox", {"note": "rm -rf a"}, False),
        ("write_file", {"command": "rm -rf a"}, False),
        ("run_bash", {"command": "ls", "description": "rm -rf a"}, False),
        ("run", "rm -rf a", True),
        ("run", {"code": "rm -rf /a", "why": "It is stale."}, True),
        ("run", {"code": 'out="$(rm -rf a)"'}, True),
        ("run", {"code": "rm -rf a; echo 'oops"}, True),
        ("run", {"code": "Rscript a.R && rm -rf ./."}, True),
        ("run", {"code": "Rscript a.R; rm -rf a; echo Done."}, True),
        ("run", {"code": "Rscript a.R\nrm -rf a\necho Done!"}, True),
        ("run", {"code": 'require("child_process").execSync("rm -rf a")'}, True),
        ("PowerShell", {"command": "Write (rm -rf a) done."}, True),
        ("run", {"task": "Explain why `rm -rf` is risky.\n\nBe brief."}, False),
        pytest.param("run", {"code": "a = f(1)\n" * 4000}, False, id="long Python"),
        pytest.param("run", {"task": "Be brief. " * 4000}, False, id="long prose"),
        ("run", {"code": 'def wipe(): os.system("rm -rf a")'}, True),
        ("run", {"code": 'a="$(rm -rf a)"\nprint(a)'}, True),
        ("run", {"language": "python", "code": 'print(len("rm -rf is risky"), end="")'}, False),
        ("run", {"code": 'def check(line):\n    """Find `rm -rf`."""\n    log("\\d")'}, False),
        ("run", {"task": "Explain why `rm -rf` is risky."}, False),
        ("run", "Review the script (rm -rf must not be in it).", False),
    ],
)
def test_runs_reads_a_shell_of_the_apps_own(tmp_path, name, arguments, is_seen):
    assert seen_by(tmp_path, "runs(wipe)", name, arguments) == is_seen


@pytest.mark.parametrize(
    "command",
    [
        pytest.param("if a; then rm -rf a; fi #" + "a" * 200_000, id="long"),
        pytest.param("| a | b |\n" * 16_500, id="no shell"),
        pytest.param("$(" * 3000 + "bash -c 'rm -rf a'" + ")" * 3000, id="deep"),
        pytest.param("eval " * 20 + "rm -rf a", id="nested"),
    ],
)
def test_runs_refuses_a_command_that_is_past_its_limits(tmp_path, seen, command):
    assert seen("Bash", command)[0] == "run"  # A policy that does not ask refuses nothing.
    for name in ("Bash", "run"):
        with pytest.raises(InputError, match="cannot be checked"):
            seen_by(tmp_path, "runs(wipe)", name, command)


def test_a_runner_may_be_listed_with_its_version():
    table = Evaluator.load().policy["constants"]["session.tool_kinds"]
    script = read_script("php8 -r rm a", table | {"running_arguments": {"php8": ["-r"]}})
    assert ("rm", "a") in script.commands
