"""The pages in a real browser."""

import json
import re
import shutil

import pytest

from support import ROOT
from support.replaying import AFTERNOON, HOUSE_STYLE, MIGRATION, NO_WARNINGS

OWN_PACK = ("replay", AFTERNOON, "--policy", HOUSE_STYLE)
PHONE = {"viewport": {"width": 390, "height": 700}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture(scope="module")
def tab(browser):
    """A new tab costs more than most tests, so they share one. It gives the page and its events."""
    page, noticed = browser.new_page(), []
    page.on("request", lambda request: noticed.append(request.url))
    page.on("console", lambda message: noticed.append(message.text))
    page.on("pageerror", noticed.append)
    return page, noticed


@pytest.fixture
def visit(tab, run, tmp_path):
    """Open a command's page. Any request, script error or policy violation fails the test."""
    file, (page, noticed) = tmp_path / "report.html", tab

    def open_page(*argv, viewport=DESKTOP["viewport"], color_scheme="light"):
        assert run(*argv, "--html", file)[0] in (0, 1)
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        page.goto(file.as_uri())
        return page

    noticed.clear()
    yield open_page
    assert {re.split("[?#]", str(item))[0] for item in noticed} == {file.as_uri()}


def shown(page):
    return page.locator(".turn:visible h3").all_text_contents()


def focused(page):
    return page.evaluate("document.activeElement.id")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


def in_view(page):
    """The turn that opens the screen, once it has been drawn, and its distance from the top."""
    return page.evaluate("""async () => {
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
        const top = Math.max(document.querySelector(".filters").getBoundingClientRect().bottom, 0);
        const turn = [...document.querySelectorAll(".turn")]
            .find((turn) => turn.getBoundingClientRect().bottom > top);
        return [turn.id, Math.round(turn.getBoundingClientRect().top - top)];
    }""")


def test_the_timeline_comes_from_the_users_own_pack(visit):
    page = visit(*OWN_PACK)
    assert page.locator(".legend li").all_text_contents() == [
        "Early 2 turns",
        "Late 4 turns",
        "On a break 1 turn",
        "A gap 2 times",
    ]
    assert page.locator(".timeline .resting").get_attribute("href") == "#t5"
    assert page.text_content("#t3 .reason") == "Why: The session had run 35 min."
    assert "house_style.late_minutes, now 30" in page.text_content("#t3 .setting")
    assert "session.minutes = 35, late_minutes = 30" in page.text_content("#t3 .because")
    assert page.text_content("#t3 .added") == "Cheers, after 35 minutes."
    assert "python export.py" in page.text_content("#t5 .side .aside")


def test_filters(visit):
    page = visit(*OWN_PACK)
    page.check("#changed")
    assert shown(page) == [f"Turn {number}" for number in range(2, 7)]
    page.click(".rules summary")
    page.click("button[data-rule='house_style.early']")
    assert (shown(page), page.text_content("#shown")) == (["Turn 2"], "Showing 1 of 6 turns")
    page.click(".timeline a[href='#t6']")
    assert len(shown(page)) == 6


def test_by_keyboard_alone(visit):
    page = visit(*OWN_PACK)
    tab_to(page, ".timeline a")
    press(page, "ArrowRight", "ArrowRight", "Enter")
    assert focused(page) == "t3"
    press(page, *"jjk")
    assert focused(page) == "t4"


def test_the_fold_opens_beside_the_draft(visit):
    page = visit("replay", AFTERNOON)
    draft, result = (side.bounding_box() for side in page.locator("#t3 .side").all())
    assert draft["y"] == result["y"]
    folded = page.locator("#t3 .text details p").first
    assert not folded.is_visible()
    page.click("#t3 .text summary")
    assert folded.is_visible()


def test_on_a_phone_in_the_dark(visit):
    page = visit("replay", AFTERNOON, viewport={"width": 360, "height": 700}, color_scheme="dark")
    page.click(".rules summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(json.loads(f"[{colour[4:-1]}]")) < 60


def test_it_reads_without_script(browser, run, tmp_path):
    run(*OWN_PACK, "--html", file := tmp_path / "report.html")
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(file.as_uri())
        assert (len(shown(page)), page.is_visible(".filters")) == (6, False)


@pytest.mark.parametrize("argv", [("replay",), ("diff", "conventional", "default")])
def test_transcript_text_stays_text(visit, tmp_path, argv):
    markup = (
        '"></p></script><script>document.title = "ran"</script>\n\n'
        '<img src="a.png" onerror="document.title = 1"> ![a](b.png) [c](javascript:void(0))\n\n'
        '<details open ontoggle="document.title = 2"><summary><svg onload="x()"></summary>\n\n'
        '<link rel="stylesheet" href="c.css"><meta http-equiv="refresh" content="0;url=d.html">\n\n'
    )
    turn = [{"role": "user", "content": markup}, {"role": "assistant", "content": markup * 6}]
    file = tmp_path / "<img src=e.png>.jsonl"
    file.write_text(json.dumps({"title": markup, "messages": turn * 3}))
    page = visit(*argv, file, "--pace", "50m", "--intent", "<img src=f.png>")
    assert page.title() == f"Pacekeeper {argv[0]}"
    foreign = "main :is(script, img, svg, link, meta, [ontoggle], a:not([href^='#']))"
    assert page.locator(foreign).count() == 0
    assert page.text_content(".prompt") == markup.strip()


def test_the_policy_stops_a_script_that_got_past_the_escaping(tab, run, tmp_path):
    file = tmp_path / "report.html"
    run(*OWN_PACK, "--html", file)
    added = '<script>document.title = "ran"</script></main>'
    file.write_text(file.read_text("utf-8").replace("</main>", added), "utf-8")
    tab[0].goto(file.as_uri())
    assert tab[0].title() == "Pacekeeper replay"


def test_the_diff_page(visit):
    page = visit(
        "diff", HOUSE_STYLE, HOUSE_STYLE, AFTERNOON, "--try", "house_style.late_minutes=40"
    )
    assert shown(page) == ["Turn 3"]
    assert page.locator(".lines del").all_text_contents() == [
        "- Cheers, after 35 minutes.",
        "- Be brief.",
    ]


@pytest.fixture
def folder(tmp_path):
    (talks := tmp_path / "talks").mkdir()
    for name, file in (("a", AFTERNOON), ("b", MIGRATION), ("c", AFTERNOON)):
        shutil.copy(ROOT / file, talks / f"{name}.jsonl")
    return talks


def test_finding_a_lost_warning_on_a_phone(visit, folder):
    page = visit("replay", folder, "--policy", "answer_first", "--policy", NO_WARNINGS, **PHONE)
    tab_to(page, "#alarm")
    press(page, "Space", "j")
    assert (shown(page), in_view(page)) == (["Turn 4"], ["t10", 8])
    assert "Warning removed" in page.inner_text("#t10 .losses")
    assert {"Shown", "Folded", "Warning removed"} <= {*page.locator("#t10 .fate").all_inner_texts()}
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_finding_withheld_code_on_a_phone(visit, folder):
    page = visit("replay", folder, "--profile", "long_session", **PHONE)
    tab_to(page, "#withheld")
    press(page, "Space", "j")
    assert (shown(page), in_view(page)) == (["Turn 6"], ["t12", 8])
    assert re.match(r"Withheld\s+CREATE INDEX", page.inner_text("#t12 .side pre"))
    assert "touch_grass.work_minutes, now 60" in page.inner_text("#t12 .why")


def test_finding_the_setting_behind_a_difference_on_a_phone(visit):
    tried = ("--try", "answer_first.tier_b_minutes=30", "--set", "answer_first.tier_b_minutes=40")
    page = visit("diff", "default", "default", MIGRATION, *tried, **PHONE)
    assert "answer_first.tier_b_minutes: 40 → 30" in page.inner_text(".settings")
    press(page, "j")
    assert (shown(page), in_view(page)) == (["Turn 4"], ["t1", 8])
    assert "had run 36 min.\nSetting: answer_first.tier_b_minutes, 40 → 30" in page.inner_text(
        ".why"
    )


def test_back_and_reload_keep_the_index_and_its_filter(visit, folder):
    page = visit("replay", folder, **PHONE)
    rows = page.locator("#index li:visible")
    tab_to(page, "#find")
    page.keyboard.type("nightly export")
    tab_to(page, "#index li:last-child a")
    press(page, "Enter")
    assert (focused(page), in_view(page)[0], rows.count()) == ("c3", "t14", 2)
    page.reload()
    assert (page.input_value("#find"), in_view(page)[0]) == ("nightly export", "t14")
    page.go_back()
    assert (page.input_value("#find"), rows.count()) == ("nightly export", 2)
    page.go_back()
    assert (page.input_value("#find"), rows.count()) == ("", 3)


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_enter_on_the_timeline_lands_on_its_turn(visit, tmp_path, screen):
    rows = [json.loads(line) for line in (ROOT / MIGRATION).read_text().splitlines()]
    file = tmp_path / "long.json"
    file.write_text(json.dumps([{"role": r["role"], "content": r["content"]} for r in rows] * 9))
    page = visit("replay", file, **screen)
    for turn in ("t54", "t33", "t12"):
        page.focus(f".timeline a[href='#{turn}']")
        press(page, "Enter")
        assert (in_view(page), focused(page)) == ([turn, pytest.approx(8, abs=1)], turn)
    page.go_back()
    assert in_view(page)[0] == "t33"


def test_a_large_page_is_packed_and_works_the_same(visit, monkeypatch, tmp_path):
    plain = visit(*OWN_PACK).inner_html(".conversation")
    monkeypatch.setattr("pacekeeper.workbench.report.pages._CHUNK", 1_000)
    page = visit(*OWN_PACK, viewport={"width": 375, "height": 700})
    assert "<article" not in (tmp_path / "report.html").read_text("utf-8")
    page.locator(".rules summary").click()
    page.wait_for_selector(".filters:visible")
    assert page.inner_html(".conversation") == plain
    page.get_by_role("button", name="house_style.no_code").click()
    assert 0 < len(shown(page)) < 6
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
