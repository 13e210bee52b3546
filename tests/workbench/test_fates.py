"""What became of a draft, and how the dry runs tell it."""

import json
import re

import pytest

from pacekeeper import Evaluator
from pacekeeper.workbench import fates
from pacekeeper.workbench.report.templating import render_markdown as render
from support.replaying import HOUSE_STYLE, MIGRATION, NO_WARNINGS

FOLD = "\n\n<details><summary>More</summary>\n\n{}\n\n</details>"


def traced(draft, result, hidden=""):
    outcome = Evaluator.load(policies=[]).session().reply(draft)
    outcome.text, outcome.hidden = result, hidden
    return fates.trace(draft, outcome, "")


def test_each_sentence_is_marked_where_it_starts():
    draft = "Café ☕ is **up**. You should clear the old logs. It ran all night. So there we are."
    result = "Café ☕ is up.\n\n- Clear the old logs." + FOLD.format("It ran all night.")
    html = str(render(draft, traced(draft, result).marks))
    assert re.sub("<[^>]*>", "", re.sub('<span class="fate[^>]*>(.*?)<', r"[\1]<", html)) == (
        "[Shown]Café ☕ is up. [Reworded]You should clear the old logs. "
        "[Folded]It ran all night. [Removed]So there we are."
    )


@pytest.mark.parametrize(
    ("alarm", "kind"),
    [
        ("This wipes the volume.", "warning"),
        ("Three tests still fail.", "failure"),
        ("Which region do you want?", "question"),
    ],
)
def test_an_alarm_is_lost_only_if_it_was_in_view_and_no_longer_is(alarm, kind):
    draft = f"The job is ready.\n\n{alarm}"
    folded = "The job is ready." + FOLD.format(draft)
    assert traced(draft, folded).losses == ((kind, "folded", alarm),)
    assert traced(draft, "The job is ready.", hidden=draft).losses == ((kind, "hidden", alarm),)
    assert traced(draft, f"- {alarm}" + FOLD.format(draft)).losses == ()
    assert traced(folded, f"Hello.\n\n{folded}").losses == ()


def test_the_summaries_count_what_left_view(run):
    argv = ("replay", MIGRATION, "--policy", "touch_grass", "--summary", "--policy", NO_WARNINGS)
    totals = json.loads(run(*argv, "--json")[1])
    assert (totals["prompts"], totals["alarms_out_of_view"], totals["withheld"]) == (7, 1, 1)
    assert "left view in at least 1 turn.\n  Something was withheld in 1 turn." in run(*argv)[1]
    totals = json.loads(run("diff", "default", "long_session", MIGRATION, "--summary", "--json")[1])
    assert (totals["alarms_out_of_view"], totals["withheld"]) == (0, 1)
    assert totals["settings"] == [{"name": "touch_grass", "change": "pack added"}]


def test_a_diff_shows_folded_text_as_removed(run):
    out = run("diff", "conventional", "default", MIGRATION)[1]
    assert "old │ The rehearsal on staging" in out
    assert "new │ <details>" not in out


def test_the_page_lists_every_problem_and_no_folder(run, tmp_path):
    for number in range(60):
        (tmp_path / f"notes{number}.txt").write_text("Not a conversation.")
    (profile := tmp_path / "mine.yaml").write_text("policies: [answer_first]")
    page, absent = tmp_path / "report.html", tmp_path / "notes1.text"
    options = ("--profile", profile, "--policy", HOUSE_STYLE, "--set", "house_style.sign_off=Bye")
    run("replay", tmp_path, absent, MIGRATION, *options, "--html", page)
    html = page.read_text("utf-8")
    assert len(set(re.findall(r"notes\d+\.txt: ", html))) == 60
    assert "notes1.text: no such file" in html
    assert tmp_path.name not in html
    assert (
        "mine.yaml (house_style) --policy house_style.yaml --set house_style.sign_off=Bye" in html
    )


def test_why_follows_a_packs_own_sums_to_the_setting(run):
    options = ("--intent", "migrate", "--set", "answer_first.break_minutes=45")
    out = run("replay", MIGRATION, *options)[1]
    assert "tier_c: The session had run 48 min. answer_first.break_minutes is 45." in out
