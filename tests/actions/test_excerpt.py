"""An excerpt never says what its draft did not."""

import pytest

from pacekeeper import Evaluator
from pacekeeper.draft.reading import Reading
from support.acting import act, shipped_table
from support.drafting import FILLING
from support.measuring import MARKDOWN, prose, visible


def view(draft, prompt="", **changes):
    return visible(act("chunk", f"{draft}\n\n{FILLING}", prompt, **changes).text)


@pytest.mark.parametrize("lines", [1, 30, 45, 80])
def test_unsafe_code_is_shown_with_the_safe_code_or_not_at_all(lines):
    unsafe = "```py\n" + "run(sql + name)\n" * lines + "```"
    shown = view(
        f"Use a parameterised query.\n\n{unsafe}\n\n"
        "That one is injectable. The safe one is:\n\n```py\nrun(sql, [name])\n```"
    )
    assert len({part in shown for part in ("sql + name", "injectable", "sql, [name]")}) == 1, shown


@pytest.mark.parametrize("bad", ["Bad:", "### ❌ Too fast", "**Before**", "Don't do this:"])
@pytest.mark.parametrize("lines", [1, 80])
def test_code_that_shows_what_not_to_do_is_never_alone(bad, lines):
    good = "```py\n" + "argon2(password, salt)\n" * lines + "```"
    shown = view(f"Hash slowly.\n\n{bad}\n\n```py\nmd5(password)\n```\n\nGood:\n\n{good}")
    assert ("md5" in shown, "argon2" in shown) == (lines == 1,) * 2, shown


def test_a_short_quotation_is_not_called_a_part():
    assert act("chunk", "> You should restart it.").text == "> You should restart it."


def test_steps_are_whole_and_start_at_the_first():
    first = "1. Stop the service and wait for it to drain. Then copy the data to another disk."
    more = "".join(f"\n{n}. Run check number {n} on the new disk." for n in range(3, 10))
    shown = view(f"Move it like this.\n\n{first}\n2. Delete the data.{more}")
    assert f"{first}\n2. Delete the data." in shown
    assert "4 more steps" in shown


def test_a_steps_command_is_never_shown_without_the_steps_before_it():
    wait = " Wait until the log on the replica shows that it is done." * 4
    steps = "".join(f"{n}. Copy table {n}.{wait}\n" for n in range(1, 5))
    draft = f"Move it like this.\n\n{steps}5. Drop it:\n\n   ```sh\n   dropdb shop\n   ```"
    shown = act("chunk", f"{draft}\n\n{FILLING}", fold=False).text
    assert steps in shown and "dropdb shop" in shown and FILLING not in shown


@pytest.mark.parametrize(
    ("sentence", "is_shown"),
    [
        ("The old plan cannot be bought again once you leave it.", True),
        ("Make sure that your card is on file.", True),
        ("You owe $4,200.", True),
        ("The deadline is tomorrow.", True),
        ("The account will be closed on Friday.", True),
        ("The sauce contains peanuts.", True),
        ("It is free, and you won't need a card.", False),
        ("You can add any colour later.", False),
        ("Let me know if you need anything else!", False),
        ("The index is a sorted file.", False),
    ],
)
@pytest.mark.parametrize("after", ["", f"\n\n{FILLING}"])
def test_a_catch_stays_in_view_and_an_offer_does_not(sentence, is_shown, after):
    shown = visible(act("chunk", f"Switch plans.\n\n{FILLING}\n\n{sentence}{after}").text)
    assert (sentence in shown) == is_shown


@pytest.mark.parametrize(
    "items", ["3. Red\n7. Green\n12. Blue", "- >500 ms is bad\n- <5 ms is good"]
)
def test_items_are_as_written(items):
    assert items in view(f"These matter.\n\n{items}")


def test_an_item_after_a_gap_keeps_its_number():
    items = [f"{n}. The replica in zone {n} is in good health." for n in range(1, 10)]
    items[7] = "8. Warning: the replica in zone 8 has no copy."
    html = MARKDOWN.render(view("One zone is at risk.\n\n" + "\n".join(items)))
    assert '<ol start="8">' in html


@pytest.mark.parametrize(
    "late",
    [
        [f"Warning: disk {name} is erased." for name in "XYZ"],
        ["> [!WARNING]\n> The index is erased."],
        ["Two of the 48 tests failed."],
        ["You will need to install the driver first."],
        ["Advertencia: el script borra la tabla de pedidos."],
        ["Which do you want?", "- Keep the index\n- Drop the index"],
    ],
)
def test_what_must_be_seen_is_in_view(late):
    shown = visible(act("chunk", "\n\n".join(["It is moved.", FILLING, *late])).text)
    assert all(text in shown for text in late)


@pytest.mark.parametrize("inputs", [{"session_length": "PT1H"}, {"channel": "sms"}])
@pytest.mark.parametrize("before", ["", f"It is moved.\n\n{FILLING}\n\n"], ids=["first", "late"])
@pytest.mark.parametrize(
    "box",
    [
        ":::warning\nThe index is erased. It is rebuilt on Monday.\n:::",
        ":::danger Data\n\nThe index is erased.\n\nIt is rebuilt on Monday.\n\n:::",
    ],
)
def test_an_admonition_is_shown_whole(box, before, inputs):
    outcome = Evaluator.load("default").session().reply(f"{before}{box}\n\n{FILLING}", **inputs)
    assert box in visible(outcome.text)


def test_the_limits_yield_to_an_admonition_which_gives_no_line():
    box = f"::: warning\nIt is slow. In short, drop the index.\n\n{FILLING}\n:::"
    shown = view(box)
    assert box in shown and shown.startswith("Replica A")


def test_the_limits_yield_to_any_number_of_warnings():
    warnings = [f"Warning: the disk in rack {n} is erased by this." for n in range(20)]
    shown = view("It is moved.\n\n" + "\n\n".join(warnings))
    assert shown.count("Warning:") == 20


@pytest.mark.parametrize(
    ("draft", "line"),
    [
        ("Sure! Let me look. The index is stale.", "The index is stale."),
        ("# Overview\n\nThe index is stale.", "The index is stale."),
        (
            "Yes. It is stale. A restart rebuilds it from the log, "
            "which takes about as long as a reboot.",
            "Yes. It is stale.",
        ),
        ("There are several factors.\n\n**Verdict**\n\nDrop the index.", "Drop the index."),
        (
            "The log is long, since each replica appends to it and nothing ever trims it.\n"
            "In short, drop the index.",
            "Drop the index.",
        ),
        ("The answer is 381.\nWait, I slipped: it is 391.", "Wait, I slipped: it is 391."),
        (
            "Many people believe the following. Mixing them cleans better. In fact it makes gas.",
            "In fact it makes gas.",
        ),
        ("The answer is 381.\nCorrection: 391.", "Correction: 391."),
        ("The answer is 381.\nActually, that's wrong. It is 391.", "That's wrong. It is 391."),
        ("1. Open the file.\n2. Save it.", "A list of 2 items:"),
        ("# Plum jam\n\n**You need:**\n\n- Plums\n- Sugar", "Plum jam"),
        (
            "Let's work out the load on each beam.\n\nGiven:\n\n- A span of 4 m\n- Two beams",
            "Let's work out the load on each beam.",
        ),
        (
            "Let's work out the load on each beam. The formula is:\n\nLoad = weight / beams",
            "Let's work out the load on each beam.",
        ),
        ("I'll write a backup script. Please read it first.", "I'll write a backup script."),
        ("Let me look. The log is long.\n\nFinal answer\nDrop the index.", "Drop the index."),
        (
            "Sharding is a technique for large tables. Below is a script that shards your orders.",
            "Below is a script that shards your orders.",
        ),
        (
            "Sharding is a technique for large tables. Below is a script that does this for you.",
            "Sharding is a technique for large tables.",
        ),
        ("[[Verdict]]\nDrop the index.", "Drop the index."),
        (
            "There are several steps.\n\n## Conclusion\n\nWith the above changes, it is fast.",
            "There are several steps.",
        ),
    ],
)
def test_the_line(draft, line):
    shown = view(draft)
    assert prose(shown)[0] == line
    assert "381" not in shown
    assert "cleans better" not in shown


def test_a_view_that_is_taken_back_leads_only_with_what_takes_it_back():
    line = prose(view("Many people think it is slow. That is wrong."))[0]
    assert line == "Many people think it is slow. That is wrong."


@pytest.mark.parametrize("later", ["In short, drop the index.", "Wait, I slipped: it is 391."])
def test_a_line_that_the_draft_opens_with_stays_and_the_conclusion_goes_under_it(later):
    shown = visible(act("chunk", f"The log has 381 rows.\n\n{FILLING}\n\n{later}").text)
    assert shown.startswith("The log has 381 rows.\n\n") and later in shown


def test_steps_are_counted_past_what_markdown_takes_for_the_end_of_their_list():
    step = "{}. Run the next check." + " Wait until the log on the replica shows it is done." * 4
    steps = "\n".join(map(step.format, range(1, 5)))
    shown = view(f"Move it like this.\n\n{steps}\n- a note\n\n5. Start it.\n6. Watch it.")
    assert "\n2. Run" in shown and "\n3. Run" not in shown
    assert "Not shown: 4 more steps, a list of 1 item" in shown


def test_limits_with_no_room_for_a_count_still_mark_the_gap():
    assert view("It is stale.", words=4, text="It is stale.").strip() == "It is stale.\n\n*(...)*"


def test_the_first_paragraph_of_a_short_story_is_wrapped_and_not_parted():
    story = "The tide came in. It took the boats and the nets, and then it took the old stone pier."
    shown = act("chunk", story, "Write a story").text
    assert shown.count("\n") == 1 and shown.split() == story.split()


def test_an_announced_myth_keeps_its_announcement():
    myth = "Here is a common myth. Cracking knuckles causes arthritis. Studies show no link."
    assert myth in view(myth).replace("\n- ", " ")


def test_a_long_sentence_wraps_at_a_clause_and_counts_as_a_broken_limit():
    first, second = (
        "The index is rebuilt on every restart of the replica,",
        "which is why it is slow to start.",
    )
    work = act("chunk", f"{first} {second}")
    assert work.text == f"{first}\n{second}"
    assert (work.step["line"], work.step["fitted"]) == ("wrapped", False)


def test_prose_becomes_bullets_and_the_rest_is_counted():
    first, bullets, rest = view("The index is stale.").split("\n\n")
    assert first == "The index is stale."
    assert bullets == "\n".join(f"- {text}" for text in FILLING.split("\n\n")[:3])
    assert rest == "*Not shown: 2 more paragraphs.*"


def test_a_shortened_item_shows_that_it_goes_on():
    items = "\n".join(f"- Zone {n} is slow to start. {FILLING.splitlines()[0]}" for n in range(7))
    shown = view(f"Seven zones are slow.\n\n{items}")
    assert "- Zone 4 is slow to start. *(...)*" in shown
    assert "2 more items" in shown


def test_a_text_that_was_asked_for_is_whole_in_the_fold_or_in_view():
    draft = f"Here is the letter:\n\nDear tenant,\n\n{FILLING}"
    shown = visible(act("chunk", draft, "Write a letter to my tenant").text)
    assert shown.startswith("Here is the letter:\n\n*The text that you asked for")
    assert "Replica" not in shown
    assert act("chunk", draft, "Write a letter to my tenant", deliverables=True).text == draft


def test_code_that_was_asked_for_can_stay_in_view():
    script = "```py\n" + "total = total + 1\n" * 100 + "```"
    draft = f"Here is a script that adds up the totals:\n\n{script}"
    assert "The code (100 lines) is whole" in view(draft, "Write a script")
    assert script in view(draft, "Write a script", deliverables=True)


def test_cues_and_wording_come_from_the_table():
    table = shipped_table("tables/reading.yaml", "reading")
    cues = table["cues"] | {"answer": ["^knapp gesagt"]}
    wording = {"default": table["wording"]["default"] | {"fold": "Mehr"}}
    own = table | {"cues": cues, "wording": wording}
    assert Reading(own).roles("Knapp gesagt, ja.") == {"answer"}
    text = act("chunk", f"{FILLING}\n\nKnapp gesagt, der Index ist alt.", cues=own).text
    assert text.startswith("Knapp gesagt, der Index")
    assert "<details><summary>Mehr</summary>" in text


def test_an_older_copy_of_the_table_loads_and_its_dead_keys_are_named(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/reading.yaml").write_text(
        "wording: {default: {fold: Mehr}}\ncues: {}\nweights: {honest: 1}\n"
    )
    pack = tmp_path / "short.yaml"
    pack.write_text("version: 1\npack: short\nrules:\n  reply:\n    - {id: cut, then: [chunk]}\n")
    evaluator = Evaluator.load("default", policies=[pack])
    assert "<summary>Mehr</summary>" in evaluator.session().reply(FILLING).text
    assert "nothing reads these keys: weights" in str(evaluator.warnings[0])


def test_a_prompt_that_asks_for_the_full_answer_lifts_the_limits():
    session = Evaluator.load("default").session()
    before = session.prompt("Give me the full answer", session_length="PT1H")
    assert "120 words" not in before.instructions
    assert session.reply(FILLING, session_length="PT1H").text == FILLING


@pytest.mark.parametrize("gap", ["\n\n  ", "\n  "])
def test_a_sentence_that_runs_through_a_formula_is_whole(gap):
    shown = view(f"We will show that the number{gap}N = 7 × 13{gap}is not prime.")
    assert " ".join(shown.split()).startswith("We will show that the number N = 7 × 13 is not")
    assert gap.count("\n") == 1 or "\n- " not in shown


def test_missing_code_is_told_of_where_it_stood():
    code = "```py\n" + "run(one, two, three)\n" * 60 + "```"
    shown = view(f"It works.\n\n- a\n- b\n\n{code}\n\nWarning: it deletes the logs.")
    assert shown.index("60 lines") < shown.index("Warning")


def test_code_that_breaks_off_is_not_called_whole():
    shown = visible(act("chunk", "Run this.\n\n```py\n" + "run(one, two, three)\n" * 60).text)
    assert "Not shown: 60 lines of code" in shown


def test_a_bold_title_with_a_remark_counts_as_a_section():
    items = "- The index is kept on a local disk and is rebuilt after each restart.\n" * 5
    draft = "".join(f"**{t}:**{r}\n\n{items}\n" for t, r in [("A", ""), ("B", ""), ("C", " (new)")])
    assert "2 more sections (B; C)" in visible(act("chunk", f"They differ.\n\n{draft}").text)


def test_code_is_not_shown_without_its_corrected_version():
    mended = "```py\n" + "check(pin, user, door)\n" * 60 + "```"
    draft = f"It has a hole.\n\n```py\nopen(door)\n```\n\nThe corrected version:\n\n{mended}"
    assert "open(door)" not in view(draft)


def test_the_result_leads_a_draft_that_sets_out_to_solve():
    draft = f"Let's solve it step by step.\n\n{FILLING}\n\nTherefore, the index takes 14 GB."
    assert act("chunk", draft, "Size of it, please").text.startswith("The index takes 14 GB.")


def test_a_section_is_not_taken_for_the_whole():
    shown = view("## EU citizens\n\nYou need no visa.\n\n## Everyone else\n\nApply online.")
    assert shown.index("EU citizens") < shown.index("You need no visa.")


def test_advice_keeps_its_condition():
    case = "If your rate is above 6%, the sum is simple. I recommend paying it off now."
    shown = view(f"There are two cases.\n\n{FILLING}\n\n{case}")
    assert "above 6%" in shown and "paying it off" in shown


def test_an_english_sign_of_a_catch_is_no_common_word_of_another_language():
    filling = "Der Index liegt auf der Platte und wird beim Start neu aus dem Log gelesen.\n\n" * 12
    shown = visible(act("chunk", f"Das ist so.\n\n{filling}Blau ist die Farbe.").text)
    assert "Nicht gezeigt" in shown and "Blau" not in shown
