"""X11 and Wayland against their usual tools, and what differs under GNOME."""

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from app.platform import DesktopError, create_desktop
from app.platform.launch import launch_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
on_wayland = pytest.mark.parametrize("system", ["Wayland"], indirect=True)

COPY = {"X11": "xclip -quiet -selection clipboard", "Wayland": "wl-copy --foreground"}
PASTE = {"X11": "xclip -o -selection clipboard", "Wayland": "wl-paste --no-newline"}
MEDIA_KEYS = "org.gnome.settings-daemon.plugins.media-keys"


@pytest.mark.parametrize("text", ["naïve 🙂", "naïve 🙂 " * 150_000], ids=["short", "in pieces"])
def test_there_and_back_with_the_usual_tools(system, desktop, clips, until, text):
    command = COPY[system].split()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        try:
            owner.stdin.write(text.encode())
            owner.stdin.close()
            assert until(lambda: clips)[0].text == text
            desktop.clipboard.write(text.upper(), replacing=clips[0])
        finally:
            owner.terminate()
    with ThreadPoolExecutor(1) as pool:
        pasted = pool.submit(subprocess.check_output, PASTE[system].split(), timeout=30)
        until(pasted.done)
    assert pasted.result().decode() == text.upper()


@on_wayland
def test_without_data_control_the_clipboard_is_read_with_the_focus(system):
    script = Path(__file__).with_name("focused_program.py")
    environment = os.environ | {"QT_QPA_PLATFORM": "wayland"}
    # A headless seat has no keyboard, and so no focus, until wtype lends it one.
    with subprocess.Popen(["wtype", "-s", "120000"]) as keyboard:
        try:
            subprocess.run(["wl-copy", "copied earlier"], check=True)
            lines = subprocess.check_output(
                [sys.executable, script], env=environment, text=True, timeout=60
            ).splitlines()
        finally:
            keyboard.terminate()
    assert "does not let programs watch" in lines[0]
    assert lines[1:3] == ["unreachable", "refused"]
    assert lines[3:] == ["copied earlier", "refused", "copied earlier", "masked"]


def test_a_stale_wayland_variable_falls_back_to_x11(qapp, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "gone")
    desktop = create_desktop()
    desktop.close()
    assert desktop.name == "X11"


@pytest.fixture
def shortcut(system, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    monkeypatch.setenv("GSETTINGS_BACKEND", "keyfile")
    desktop = create_desktop()
    yield desktop.review_shortcut
    desktop.close()


def gsettings(*arguments):
    return subprocess.check_output(["gsettings", *arguments], text=True).strip()


@on_wayland
def test_the_gnome_shortcut_joins_the_users_own(shortcut, home, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/opt/My Apps/é/python")
    gsettings("set", MEDIA_KEYS, "custom-keybindings", "['/theirs/']")
    assert not shortcut.is_installed()
    shortcut.install("Meta+F9")
    shortcut.install("Ctrl+Alt+R")
    listed = gsettings("get", MEDIA_KEYS, "custom-keybindings")
    theirs, ours = listed.strip("[]").replace("'", "").split(", ")
    entry = f"{MEDIA_KEYS}.custom-keybinding:{ours}"
    assert (theirs, gsettings("get", entry, "binding")) == ("/theirs/", "'<Control><Alt>r'")
    assert shlex.split(gsettings("get", entry, "command")[1:-1]) == launch_command("review")
    shortcut.remove()
    assert gsettings("get", MEDIA_KEYS, "custom-keybindings") == "['/theirs/']"


@on_wayland
def test_gnome_settings_that_do_not_stick_are_reported(shortcut, monkeypatch):
    monkeypatch.setenv("GSETTINGS_BACKEND", "memory")
    with pytest.raises(DesktopError, match="could not be changed"):
        shortcut.install("Ctrl+Alt+R")
