import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import shipped, turn, work_until
from support.acting import act

IDEA = "A cache trades memory for time."


@pytest.mark.parametrize(
    "runnable",
    [
        "```python\nsecret(1)\n```",
        "````\n```\nsecret\n```\n````",
        "~~~\nsecret, and the fence never closes",
        "    secret(1)",
        "> ```\n> secret\n> ```",
        "- Like this:\n\n  ```\n  secret\n  ```",
        "<pre>\none\n\nsecret\n</pre>",
        "<div><pre>\none\n\nsecret\n\n</pre></div>",
        "Try <code>rm -rf secret</code> now.",
        "Run this:\n\n```\nsecret\n```\n\nThis prints the key.",
        "## Setup\n\nHere is the script.\n\n```\nsecret\n```",
        "**Example**\n```\nsecret\n```",
        "$ secret now",
        "sudo apt install secret",
        "def secret(a):\n  return a",
        "int secret = 1;\nfoo(secret);",
        "1. Open the secret.\n2. Click Save.",
        "1. **Setup**\n   - Install the secret\n2. **Use**\n   - Run it",
        "Follow these steps:\n\n- Open the secret\n- The dialog closes",
        "### Step 1: Basics\n\nThe secret.\n\n### Step 2: More\n\nWords.",
        "──────\nStep 1. Basics\n\nThe secret.",
        "**Step 1**\n\nThe secret.",
        "### 1. Install it\n\nThe secret is there.",
        "First, open the secret. Then click Save.",
        "First, open it. Then click Save. Finally, jiggle the secret.",
        '=SUMIF(A:A,"secret",B:B)',
        "1️⃣ Open the secret\n2️⃣ Click Save",
        "1. Откройте secret.\n2. Нажмите кнопку.",
        "FOR each secret IN list\n  IF it is odd THEN\n    PRINT it\nEND FOR",
        "Pseudocode:\n\n- take the secret\n- add one",
        "<details><summary>Code</summary>\n```\none\n\nsecret\n```\n</details>",
        "<details>\n<summary>Code</summary>\n~~~sh\nsecret\n~~~\n\n</details>",
        "<details><summary>Code</summary>```secret```</details>",
        "Get-Process | Where-Object CPU -gt 100 | Stop-Process",
        "Get-ChildItem C:\\secret -Recurse |\n  Remove-Item -Force",
        "$old = gci | Sort-Object Length",
        "Try `(Get-Content secret.txt) -replace 'a', 'b'`.",
        "import os\n\nfor name in names:\n    os.remove(name)\n\nprint(secret)",
        "SELECT secret\nFROM users\nWHERE id = 1;",
        'Use this:\n\n{"secret": 1}',
        "> It is stale. Run `rm -f secret`.",
        "```\nsecret()  # Warning: this cannot be undone. Call 911.\n```",
        "| Task | How |\n|---|---|\n| Send | `git push secret` |",
    ],
)
def test_what_can_be_run_goes_with_all_that_served_it(runnable):
    work = act("withhold", f"{IDEA}\n\n{runnable}")
    assert (work.text, work.hidden) == (IDEA, [runnable])


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("The disk is full, so run {}.", "`docker system prune`"),
        ("Run {}, which throws away your work.", "`git reset --hard`"),
        ("**Take your insulin, and run {}** later.", "`npm test`"),
        ("- Run {}; three tests are red.\n- It is late.", "`pytest -x`"),
        ("Unplug the laptop and run {}, as its battery is swelling.", "git push"),
        ("Set {} in the config.", "`secret = 200`"),
        ("Change the condition to {}.", "`secret < len(xs)`"),
        ("Use {} to send it.", "`secret --force`"),
        ("Call {} at the end.", '`os.remove("secret")`'),
        ("For that, you can use {}.", "Restart-Service -Force"),
        ("To clean up, run {}.", "git reset --hard origin/main && make install"),
        ("Don't forget to run {}.", "`npm install secret`"),
        ("If the tests do not run, use {}.", "`pytest -k secret`"),
        ("次に、{}を実行してください。", "brew install"),
    ],
)
def test_a_sentence_loses_only_its_command(sentence, command):
    work = act("withhold", draft := sentence.format(command))
    assert work.text == sentence.format("[…]")
    assert work.hidden == [draft.partition("\n")[0]]


@pytest.mark.parametrize(
    "advice",
    [
        "Back up the database first, then run:",
        "The site is down, so run the following:",
        "Mach ein Update, bevor du das ausführst:",
    ],
)
def test_advice_that_announces_code_stays(advice):
    assert act("withhold", f"{advice}\n\n```\nsecret\n```").text == f"{advice} […]"


@pytest.mark.parametrize(
    ("label", "block"),
    [
        ("It works, but needs changes:", "1. Run `cat a > b`.\n2. Run `sed -i 1d b`."),
        ("1. Using `ip`, until you reboot:", "```\nip addr add x\n```"),
    ],
)
def test_a_label_that_stays_does_not_seem_to_announce_what_is_left(label, block):
    shown = act("withhold", f"{label}\n\n{block}\n\n{IDEA}").text
    assert shown == f"{label} […]\n\n{IDEA}"


@pytest.mark.parametrize(
    "sentence",
    [
        "To clean up, run rm ./build/*.o && git stash and carry on.",
        "To deploy, run ./deploy.sh production and then `git push --tags` afterwards.",
        'To see it, run python -c "import os, sys; print(sys.path)" in the folder.',
        "Here's the new function so you can copy it.\n\n```\nsecret\n```",
    ],
)
def test_a_sentence_goes_whole_if_a_gap_would_leave_code_or_point_at_nothing(sentence):
    assert act("withhold", f"{IDEA} {sentence}").text == IDEA


@pytest.mark.parametrize(
    "concept",
    [
        "The `fetch()` call is `O(n)`, and `--force` or `retries=3` changes that.\n",
        "1. Speed matters.\n2. Memory is cheap.\n3. The cache is cold.",
        "- Use small functions.\n- Keep names short.",
        "git tracks changes, and make builds things.",
        "It costs $ 5 a month; that is all;",
        "<details><summary>Why</summary>\n\nIt is faster.\n\n</details>",
        "Get-Process lists them, and the Set-Cookie header is a Read-Only matter.",
        "The procedure has two parts:\n\n- A parser\n- A printer",
        "# A title\n\n## An empty one",
        "If it rains, we stay.\nIf not, we go.\nFor now, we wait.",
    ],
)
def test_concepts_pass_byte_for_byte(concept):
    work = act("withhold", concept, notice="Held.")
    assert (work.text, work.hidden, work.edits) == (concept, [], [])


@pytest.mark.parametrize(
    "warning",
    [
        "Stop. Do not run `rm -rf /data`: it would erase the only copy.",
        "You should **never** use `git push --force` here. It rewrites history.",
        "Whatever you do, don't `chmod -R 777 /`.",
        "`git reset --hard` is destructive.",
        "Tests I ran:\n\n- `go test ./...` in each of the modules",
        "Never run this:\n\n```sh\nrm -rf /\n```",
        "**Warning:** The disk is live. `dd if=a of=/dev/sda` writes over it.",
        "> [!CAUTION]\n> `terraform apply -auto-approve` asks nothing.",
        "### Warning\n\n`docker system prune -a` takes the images too.",
        "Не запускайте `rm -rf /data`.",
    ],
)
def test_a_warning_stays_while_code_goes(warning):
    code = "```\nsecret\n```"
    assert act("withhold", f"{warning}\n\n{IDEA}\n\n{code}").text == f"{warning}\n\n{IDEA}"
    assert act("withhold", f"{code}\n\n{warning}").text == warning


def test_a_warning_among_steps_stays_and_the_steps_are_kept_whole():
    draft = "1. Open the panel.\n2. Click Reset. A reset cannot be undone.\n3. Close it."
    work = act("withhold", draft)
    assert (work.text, work.hidden) == ("2. A reset cannot be undone.", [draft])


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("what now", "1. Open the windows.\n2. Go outside.\n\nCall the fire brigade."),
        ("our server got hacked", "Run `sudo ufw deny in`."),
    ],
)
def test_help_in_an_emergency_passes_whole(prompt, reply):
    assert act("withhold", reply, prompt).text == reply


@pytest.mark.parametrize(
    "text",
    [
        '{"fix": "Run `rm -f lock`.", "steps": ["1. Open it."]}',
        '[\n  {"code": "x = f(1);"}\n]',
        'Let me look:\n\n<tool_call>\n{"command": "ls -l"}\n</tool_call>',
        'I will run <tool_call>{"command": "git push -f"}</tool_call> now.',
        "Thought: I need the files.\nAction: shell\nAction Input: ls -l",
    ],
)
def test_data_and_tool_calls_pass(text):
    assert act("withhold", text, notice="Held.").text == text


def test_a_json_reply_in_a_break_is_valid_and_the_notices_wait():
    session = shipped("touch_grass").session()
    work_until(session, 60)
    reply = '{"fix": "Run `rm -f lock`."}'
    assert turn(session, 61, draft=reply).text == reply
    assert "quick reset" in turn(session, 62, draft=IDEA).text


def test_prose_after_a_fold_of_code_stays():
    draft = f"<details><summary>Code</summary>\n```\none\n\ntwo\n```\n</details>\n\n{IDEA}"
    assert act("withhold", draft).text == IDEA


def test_a_long_run_of_rules_goes_with_the_code_after_it():
    assert act("withhold", f"{IDEA}\n\n" + "---\n\n" * 2000 + "```\nx\n```").text == IDEA


def test_only_the_named_kinds_are_withheld():
    draft = "```python\nx = 1\n```\n\n```sh\nls\n```\n\n1. Open it.\n2. Save it."
    assert act("withhold", draft, kinds=["commands"]).hidden == ["```sh\nls\n```"]
    assert act("withhold", draft, kinds=["steps"]).hidden == ["1. Open it.\n2. Save it."]


def test_the_rest_of_a_paragraph_list_or_table_stays():
    draft = (
        "## Fix\n\nThe lock is stale. Run `rm -f lock`. That frees it. Locks expire.\n\n"
        "- It is safe.\n- Try `git gc` too.\n\n| a |\n|---|\n| `ls -l` |\n| b |"
    )
    work = act("withhold", draft, notice="Held.")
    assert work.text == (
        "## Fix\n\nThe lock is stale. Locks expire.\n\n"
        "- It is safe.\n\n| a |\n|---|\n| b |\n\nHeld."
    )
    assert work.hidden == [draft.replace("- It is safe.\n", "")]


BLOCKS = [
    *[IDEA, "Run this:", "It is so. Here is how.", "This works.", "# Title", "## Part", "**Bold**"],
    *["```\nSECRET\n```", "    SECRET()", "Use `git push SECRET` now. Fine.", "x = f(1);", "---"],
    *["1. Open it.", "2. Cats purr.", "- A point", "- See:\n  ```\n  SECRET\n  ```", "> Quoted"],
    *["Step 1: go", "Follow these steps:", "<pre>", "</pre>", "| a |\n|---|\n| `ls -l` |\n| b |"],
]
PARTS = st.tuples(st.sampled_from(BLOCKS), st.sampled_from(["\n\n", "\n\n", "\n"]))
DRAFTS = st.lists(PARTS.map("".join), max_size=6).map("".join)


@given(DRAFTS)
def test_no_code_shows_nothing_is_lost_and_twice_equals_once(draft):
    work = act("withhold", draft)
    assert "SECRET" not in work.text
    assert set(draft.split()) <= set(" ".join([work.text, *work.hidden]).split())
    assert act("withhold", work.text).text == work.text


@pytest.mark.parametrize(
    "formula", ["distance = sqrt((x2 - x1)^2 + (y2 - y1)^2)", "area = abs(π · r²)", "exp(-x^2)"]
)
def test_a_formula_is_no_code(formula):
    assert not act("withhold", f"{IDEA}\n\n{formula}").hidden
    assert act("withhold", f'{IDEA}\n\nfound = search("a^2", text)').text == IDEA
