"""The desk's readers and notifications, and the watcher through a day."""

import ctypes
import json
import os
import pty
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pacekeeper.hosts.agents import presence
from pacekeeper.hosts.desk import idle, notify, watcher
from support.claude_code import Host
from support.days import moved_by_hand

DAILY = ("--profile", "daily", "--set", "answer_first.revise=false")
AWKWARD = "a <b> & \"c\" \\n $(d) 'e'"


class Desk:
    """A person at a stand-in desktop. `rings` holds each notification, with its time."""

    def __init__(self, clock, monkeypatch):
        self.clock, self.watcher, self.rings, self.touched = clock, watcher.Watcher(), [], clock.now
        monkeypatch.setattr(idle, "open_desktop", lambda _: lambda: clock.now - self.touched)
        monkeypatch.setattr(watcher, "notify", self.ring)
        presence.SEATS.clear()

    def ring(self, text, *_, **__):
        self.rings.append((round((self.clock.now - self.began) / 60), text))

    def spend(self, minutes, *, typing):
        for _ in range(minutes):
            self.clock.wait(1)
            self.touched = self.clock.now if typing else self.touched
            self.watcher.look()


@pytest.fixture
def desk(monkeypatch):
    with moved_by_hand(monkeypatch) as clock:
        desk = Desk(clock, monkeypatch)
        desk.began = clock.now
        yield desk


def today(run):
    (day,) = json.loads(run("today", "--json")[1])["days"]
    return day["worked_minutes"], [(one["result"], one["minutes"]) for one in day["breaks"]]


def test_a_reminder_comes_by_itself_returns_and_rings_at_its_end(desk, run, tmp_path):
    asking, busy = Host(*DAILY), Host(*DAILY)
    asking.prompt(cwd=str(tmp_path / "shop"))
    asking.stop("It is the cache.\n\nShall I clear it?")
    busy.prompt(cwd=str(tmp_path / "docs"))
    desk.spend(78, typing=True)
    desk.spend(9, typing=False)
    desk.spend(3, typing=True)
    assert [minute for minute, _ in desk.rings] == [61, 76, 83]
    assert desk.rings[1][1].endswith("Let’s take 5. Time since your last break: 1h16.")
    assert desk.rings[2][1] == "Break complete. Ready when you are. Waiting for you: shop."
    assert busy.status_line() == "1h30 · break in 58m\n"
    assert today(run) == (80, [("skipped", 0), ("taken", 10)])


def test_slow_review_is_work_and_an_ignored_ring_shows_in_the_next_window(desk, run):
    host, shown = Host(*DAILY), []
    for _ in range(6):
        shown.append(desk.clock.turn(host, takes=0))
        desk.spend(16, typing=True)
    assert ["take 5" in text for text in shown] == [False] * 4 + [True] * 2
    assert today(run)[0] == 96


def test_nothing_rings_for_someone_who_is_away_and_the_watch_ends(desk):
    Host(*DAILY).prompt()
    desk.spend(59, typing=True)
    desk.spend(59, typing=False)
    assert (desk.rings, desk.watcher.is_watching) == ([], True)
    desk.spend(1, typing=False)
    assert not desk.watcher.is_watching


def test_the_watch_ends_once_no_agent_is_in_use(desk):
    Host(*DAILY).prompt()
    for _ in range(4):
        assert not desk.rings or desk.watcher.is_watching
        desk.clock.wait(50)
        desk.spend(1, typing=True)
    assert not desk.watcher.is_watching


@pytest.mark.parametrize("flags", [(*DAILY, "--set", "session.watch_desk=false"), ()])
def test_the_desk_is_not_read_unless_the_profile_says_so(desk, monkeypatch, flags):
    monkeypatch.setattr(idle, "open_desktop", lambda _: pytest.fail("it was read"))
    host = Host(*flags)
    desk.clock.work(host, 60)
    host.prompt()
    desk.spend(7, typing=False)
    assert [minute for minute, _ in desk.rings] == ([61, 66] if flags else [])
    assert "take 5" not in desk.clock.turn(host)


def test_nothing_rings_for_someone_who_left_with_their_first_prompt(desk):
    Host(*DAILY, "--set", "touch_grass.work_minutes=1").prompt()
    desk.spend(3, typing=False)
    assert desk.rings == []


def test_nothing_rings_while_pacekeeper_is_off(desk, run):
    Host(*DAILY).prompt()
    run("off")
    desk.spend(65, typing=True)
    assert desk.rings == []


def test_nothing_rings_while_the_window_in_use_is_switched_off(desk):
    Host(*DAILY).prompt("pacekeeper off")
    desk.spend(65, typing=True)
    Host(*DAILY).prompt()
    assert desk.rings == []
    desk.spend(16, typing=True)
    assert len(desk.rings) == 1


def test_where_only_the_terminal_is_read_work_in_another_program_is_no_break(desk, monkeypatch):
    monkeypatch.setattr(idle, "open_desktop", lambda _: None)
    monkeypatch.setattr(idle, "read_terminal", lambda _: desk.clock.now - desk.touched)
    Host(*DAILY).prompt()
    for _ in range(6):
        desk.spend(8, typing=False)
        desk.spend(2, typing=True)
    desk.spend(9, typing=False)
    assert [minute for minute, _ in desk.rings] == [61, 66]


def test_a_ring_that_finds_nobody_is_not_complete_two_minutes_later(desk, monkeypatch):
    monkeypatch.setattr(idle, "open_desktop", lambda _: None)
    host = Host(*DAILY)
    desk.clock.work(host, 50)
    desk.clock.wait(-2)
    host.prompt()
    desk.spend(20, typing=False)
    assert [minute for minute, _ in desk.rings] == [61, 66]


def test_a_terminal_tells_of_input_and_not_of_output():
    outer, inner = pty.openpty()
    path = os.ttyname(inner)
    os.utime(path, (1, 1))
    os.write(inner, b"output\n")
    assert idle.read_terminal(path) > 1000
    os.write(outer, b"input\n")
    os.read(inner, 100)
    assert idle.read_terminal(path) < 60
    notify.notify("Rest.\x1b[2J", {}, path, takes_text=True)
    seen = b""
    while not seen.endswith(b"\a"):
        seen += os.read(outer, 100)
    assert seen.endswith(b"\x1b]9;Pacekeeper: Rest.[2J\a")
    os.close(outer), os.close(inner)


def test_the_agents_terminal_is_found_if_its_process_can_be_read():
    outer, inner = pty.openpty()
    with subprocess.Popen(["sleep", "60"], stdin=inner) as agent:
        host = Host(*DAILY, env={"PACEKEEPER_PARENT": str(agent.pid), "SSH_TTY": "over ssh"})
        host.prompt()
        agent.kill()
    host.prompt()
    wanted = os.ttyname(inner) if sys.platform == "linux" else "over ssh"
    assert [seat.terminal for seat in presence.SEATS][-2:] == [wanted, "over ssh"]
    os.close(outer), os.close(inner)


def stand_in(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o700)
    return {"PATH": str(folder)}


@pytest.mark.parametrize(("script", "wanted"), [("echo '(uint64 4500,)'", 4.5), ("exit 1", None)])
def test_gnome_is_asked_on_wayland(tmp_path, monkeypatch, script, wanted):
    monkeypatch.setattr(sys, "platform", "linux")
    read = idle.open_desktop(stand_in(tmp_path, "gdbus", script) | {"WAYLAND_DISPLAY": "w"})
    assert (read and read()) == wanted


def test_macos_against_a_stand_in(monkeypatch):
    kind = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int32, ctypes.c_uint32)
    since = kind(lambda source, events: 7.5 if (source, events) == (1, 2**32 - 1) else -1)
    quartz = SimpleNamespace(CGEventSourceSecondsSinceLastEventType=since)
    monkeypatch.setattr(ctypes, "CDLL", lambda _: quartz)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert idle.open_desktop({})() == 7.5
    assert idle.open_desktop({"SSH_CONNECTION": "remote"}) is None


@pytest.mark.parametrize(
    ("last", "ticks"), [(1000, 4000), (2**32 - 1000, 2000), (2**31, 3000 - 2**31)]
)
def test_windows_against_a_stand_in(monkeypatch, last, ticks):
    def fill(reference):
        reference._obj.time = last
        return reference._obj.size == 8

    user32, kernel32 = SimpleNamespace(GetLastInputInfo=fill), SimpleNamespace()
    kernel32.GetTickCount = lambda: ticks
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32, kernel32=kernel32), False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert idle.open_desktop({})() == 3


@pytest.mark.parametrize(
    ("platform", "program", "last"),
    [("darwin", "osascript", '"$8"'), ("win32", "powershell", '"$PACEKEEPER_NOTICE"')],
)
def test_a_notifications_text_is_never_script(tmp_path, monkeypatch, platform, program, last):
    environ = stand_in(tmp_path, program, f"printf %s {last} > {tmp_path}/said")
    monkeypatch.setattr(sys, "platform", platform)
    notify.notify(AWKWARD, environ, "", takes_text=False)
    assert (tmp_path / "said").read_text() == AWKWARD


def test_with_no_resident_one_process_watches_until_the_session_is_over(monkeypatch):
    started = []
    monkeypatch.delenv("PACEKEEPER_RESIDENT")
    monkeypatch.setattr(presence, "HAS_RESIDENT", False)
    with monkeypatch.context() as patch, moved_by_hand(monkeypatch):  # A session of long ago.
        patch.setattr(subprocess, "Popen", lambda command, **_: started.append(command))
        Host(*DAILY).prompt()
        with presence.lock_watcher():
            Host(*DAILY).prompt()
    (command,) = started
    done = subprocess.run(command, capture_output=True, timeout=120, cwd=Path.home())
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("prompts", "until", "skips"),
    [
        (["Why?"], 80, 1),
        (["Why?", "skip the break"], 80, 1),
        (["skip the break", "skip the break"], 80, 1),
        (["Why?"], 95, 2),
    ],
)
def test_a_ring_and_its_line_under_a_reply_are_one_skip(desk, run, prompts, until, skips):
    host = Host(*DAILY)
    desk.clock.turn(host, takes=0)
    desk.spend(68, typing=True)
    for prompt in prompts:
        desk.clock.turn(host, prompt, takes=0)
    desk.spend(until - 68, typing=True)
    assert len(desk.rings) == skips
    assert today(run) == (until, [("skipped", 0)] * skips)
