"""The `chatguard` command itself, on a desktop with a window manager and a tray."""

import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from PySide6.QtWidgets import QLineEdit

from app.look.theme import icon
from app.shell.instance import Wish
from tests.app.driver import OtherProgram, until

PRIVATE = "I was diagnosed with diabetes and my card number is 4111 1111 1111 1111."
TRAYER = "trayer --edge top --align left --widthtype pixel --width 64 --height 32"


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True)
    return done.stdout.split()


def windows(title):
    return xdotool("search", "--onlyvisible", "--name", f"^{title}$")


@pytest.fixture
def run(prepared, home):
    with ExitStack() as stack:

        def start(*command):
            quiet = command[0] != sys.executable
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL if quiet else None)
            stack.callback(process.wait)
            stack.callback(process.terminate)
            return process

        yield start


@pytest.fixture
def launch(run):
    return lambda *arguments: run(sys.executable, "-m", "guard", *arguments)


@pytest.fixture
def other():
    with closing(OtherProgram()) as program:
        yield program


def tray_shows(qapp, state):
    wanted = icon(state).pixmap(64).toImage().pixelColor(14, 20)
    panel = qapp.primaryScreen().grabWindow(0, 0, 0, 64, 32).toImage()
    return any(panel.pixelColor(x, y) == wanted for x in range(64) for y in range(32))


def test_in_the_tray_with_a_popup_that_takes_no_focus(run, launch, other, qtbot, qapp, capfd):
    run("openbox")
    until(lambda: xdotool("get_num_desktops"))
    run(*TRAYER.split())
    # Openbox can sleep on a window that came while it started, until some other event wakes it.
    until(lambda: xdotool("set_desktop", 0) or windows("panel"))
    qtbot.addWidget(typing := QLineEdit())
    typing.show()
    until(lambda: typing.isActiveWindow() or xdotool("windowactivate", typing.winId()))
    other.copy("The meeting notes are in the shared folder.")
    launch("--tray")
    until(lambda: tray_shows(qapp, "clear"))
    assert not windows("ChatGuard")

    other.copy(PRIVATE)
    (popup,) = until(lambda: windows("ChatGuard popup"))
    until(lambda: tray_shows(qapp, "found"))
    xdotool("mousemove", "--window", popup, 8, 8, "click", 1, "mousemove", 700, 5)
    xdotool("type", "still here")
    until(lambda: typing.text() == "still here")

    xdotool("key", "super+shift+x")
    until(lambda: "[VALUE_1]" in other.paste())
    assert not windows("ChatGuard")
    xdotool("key", "super+shift+g")
    until(lambda: windows("ChatGuard"))
    assert "diabetes" not in "".join(capfd.readouterr())


def test_two_launches_at_once_leave_one_app_and_a_crash_leaves_no_lock(launch, other):
    first, second = launch(), launch()
    until(lambda: (first.poll(), second.poll()) != (None, None) and windows("ChatGuard"))
    survivor, ended = sorted((first, second), key=lambda process: process.poll() is not None)
    assert (survivor.poll(), ended.poll(), len(windows("ChatGuard"))) == (None, 0, 1)
    survivor.kill()
    survivor.wait()
    until(lambda: not windows("ChatGuard"))

    app = launch()
    (window,) = until(lambda: windows("ChatGuard"))
    other.copy(PRIVATE)
    until(lambda: other.paste() == PRIVATE)
    assert launch("review", "--mask").wait(60) == 0
    until(lambda: "[VALUE_1]" in other.paste())
    xdotool("windowfocus", "--sync", window, "key", "ctrl+q")
    assert app.wait(60) == 0


def test_with_no_tray_the_window_opens_instead(start, monkeypatch):
    monkeypatch.setattr("app.application.TRAY_WAIT_MS", 0)
    user = start(wish=Wish.TRAY)
    until(user.window.isVisible)
    assert user.app.commands.quit in user.window.menu.actions()


def test_with_no_display_there_is_a_plain_error(chatguard, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = chatguard()
    assert done.returncode == 2 and "no display" in done.stderr
