"""The playground in a real browser, against the real command. The tests share one server."""

import http.client
import json
import os
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from support import ROOT
from support.replaying import AFTERNOON

pytest.importorskip("nicegui", reason="needs the playground extra")
expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect
PROFILE = """# My own notes.
policies: [answer_first, touch_grass]
params:
  answer_first:
    tier_b_minutes: 30 # It suits me.
"""
WAIT = {"timeout": 30_000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playground")
    (folder / "profile.yaml").write_text(PROFILE)
    argv = [sys.executable, "-m", "pacekeeper", "playground", "--profile", "profile.yaml"]
    own = {"HOME": str(folder), "PATH": os.defpath}
    with subprocess.Popen(argv, cwd=folder, env=own, stdout=subprocess.PIPE, text=True) as child:
        try:
            child.stdout.readline()
            url = child.stdout.readline().strip()
            yield SimpleNamespace(url=url, child=child, file=folder / "profile.yaml")
        finally:
            child.kill()


@pytest.fixture(scope="module")
def context(browser):
    """The tabs share one cache, so that NiceGUI's scripts are fetched and compiled once."""
    return browser.new_context()


@pytest.fixture
def visit(context, server):
    """Open the page. A script's error, or a request to any other place, fails the test."""
    server.file.write_text(PROFILE)
    requests, errors = [], []

    def open_page(viewport=None, color_scheme="light"):
        page = context.new_page()
        page.emulate_media(color_scheme=color_scheme)
        if viewport:
            page.set_viewport_size(viewport)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(server.url)
        says(page, "profile.yaml: no edits")
        return page

    yield open_page
    for page in context.pages:
        page.close()
    assert not errors
    assert {urlsplit(url).netloc for url in requests} - {""} == {urlsplit(server.url).netloc}


def says(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible(**WAIT)


def tab_to(page, target, key="Tab"):
    handle = target.element_handle()
    for _ in range(80):
        if handle.evaluate("one => one === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail("the keyboard never reaches it")


def test_edit_try_save_and_reload_by_keyboard_on_a_dark_phone(visit, server, run):
    page = visit(color_scheme="dark", viewport={"width": 390, "height": 800})
    fold = page.locator(".result details")
    expect(fold).to_have_count(1, **WAIT)
    tab_to(page, page.get_by_label("Tier b minutes"))
    page.keyboard.type("50")
    expect(fold).to_have_count(0, **WAIT)
    assert server.file.read_text() == PROFILE
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 22, 26)"

    page.reload()
    says(page, "not saved yet")
    tab_to(page, page.get_by_role("button", name="Save"))
    page.keyboard.press("Enter")
    says(page, "Saved. The old text is in")
    assert server.file.read_text() == PROFILE.replace("30", "50")
    assert [file.read_text() for file in server.file.parent.glob("profile.yaml.*")] == [PROFILE]
    page.reload()
    expect(page.get_by_label("Tier b minutes")).to_have_value("50", **WAIT)

    page.get_by_label("Name of a test").fill("../No fold yet")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    says(page, "no_fold_yet.test.yaml")
    assert run("test", server.file.parent)[0] == 0
    server.file.write_text(PROFILE)
    assert run("test", server.file.parent)[0] == 1


def test_a_broken_edit_and_a_file_that_changed_are_not_saved(visit, server):
    page = visit()
    page.get_by_role("tab", name="Files").click()
    page.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("clock: nobody")
    says(page, "profile.yaml, line 6")
    expect(page.locator(".cm-line.error")).to_contain_text("nobody", **WAIT)
    page.keyboard.press("Escape")
    tab_to(page, page.get_by_role("button", name="Save"), "Shift+Tab")
    page.keyboard.press("Enter")
    says(page, "Not saved: the policy has a fault")
    assert server.file.read_text() == PROFILE

    page.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("policies: [touch_grass]\n")
    expect(page.locator(".fault")).to_have_count(0, **WAIT)
    server.file.write_text("# From another editor.\n")
    page.get_by_role("button", name="Save").click()
    says(page, "changed meanwhile")
    assert server.file.read_text() == "# From another editor.\n"


def test_an_edit_is_tried_on_transcripts_whose_text_stays_text(visit, server):
    marked = "<img src=x onerror=\"document.title='run'\"> {{ 7*7 }} `${1}` </script>"
    rows = list(map(json.loads, (ROOT / AFTERNOON).read_text().splitlines()))
    log = server.file.parent / "log.jsonl"
    lines = [json.dumps(row | {"content": f"{marked}\n\n{row['content']}"}) for row in rows]
    log.write_text("\n".join(["{broken", *lines]))
    page = visit()
    page.get_by_label("Tier b minutes").fill("40")
    says(page, "not saved yet")
    page.get_by_role("tab", name="Your transcripts").click()
    page.get_by_role("button", name="Compare").click()
    says(page, "no agent has a recent log")
    page.get_by_label("A file or folder").fill(str(log))
    page.keyboard.press("Enter")
    says(page, "changes 1 of 6 turns")
    says(page, "this line is not valid JSON")
    page.get_by_text("Before and after").click()
    says(page, "With your edit")
    says(page, marked)
    assert (page.locator("img").count(), page.title()) == (0, "Pacekeeper playground")
    assert server.file.read_text() == PROFILE


def test_only_its_own_address_and_page_are_answered(server):
    address = urlsplit(server.url)

    def ask(path=address.path, **headers):
        connection = http.client.HTTPConnection(address.netloc, timeout=30)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    socket = f"{address.path}_nicegui_ws/socket.io/?EIO=4&transport=polling"
    assert address.hostname == "127.0.0.1"
    assert (ask(), ask(socket)) == (200, 200)
    assert ask("/") == ask("/wrong/") == ask(Host="example.org") == 403
    assert ask(socket, Origin="http://localhost:1") == ask(**{"Sec-Fetch-Site": "same-site"}) == 403


def test_undo_brings_no_other_files_text(visit, server):
    (server.file.parent / "base.yaml").write_text("# The base.\nextends: default\n")
    server.file.write_text("# Mine.\nextends: base.yaml\n")
    page = visit()
    page.get_by_role("tab", name="Files").click()
    for name, text in (("base.yaml", "The base."), ("profile.yaml", "Mine.")):
        page.get_by_label("File", exact=True).click()
        page.get_by_role("option", name=name).click()
        expect(page.locator(".editor")).to_contain_text(text, **WAIT)
    page.locator(".cm-content").click()
    page.keyboard.press("Control+z")
    page.keyboard.type("# Typed.")
    says(page, "not saved yet")
    expect(page.locator(".editor")).to_contain_text("Mine.")


def test_a_stopped_server_is_named_and_leaves_the_files_whole(visit, server):
    """It ends the server, so it comes last."""
    page = visit()
    page.get_by_label("Tier b minutes").fill("40")
    says(page, "not saved yet")
    server.child.terminate()
    server.child.wait(30)
    expect(page.locator("#popup")).to_have_attribute("aria-hidden", "false", **WAIT)
    expect(page.locator("#popup")).to_contain_text("The playground has stopped")
    expect(page.locator(".editor")).to_be_visible()
    expect(page.locator(".editor")).to_contain_text("tier_b_minutes: 40")
    assert server.file.read_text() == PROFILE
