"""Hotkeys that the system grants at once, pressed by a tool that fakes the keyboard."""

import ctypes
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from app.platform import DesktopError, Hotkey, create_desktop
from app.platform.keys import Chord

pytestmark = pytest.mark.qt_log_ignore("Unable to open monitor interface", extend=True)  # Wine
granted_at_once = pytest.mark.parametrize(
    "system", {"linux": ["X11"], "win32": ["Windows"]}.get(sys.platform, []), indirect=True
)


@pytest.fixture
def foreground(qtbot):
    """Takes the faked keys that are no hotkey, so that no other program gets them."""
    window = QWidget()
    qtbot.addWidget(window)
    with qtbot.waitExposed(window, timeout=30_000):
        window.show()
    window.activateWindow()
    return window


def press(letter):
    """Ctrl+Alt and a letter."""
    if sys.platform != "win32":
        subprocess.run(["xdotool", "key", f"ctrl+alt+{letter}"], check=True)
        return
    keys, key_up = [0x11, 0x12, ord(letter.upper())], 2
    for key, flags in [*((key, 0) for key in keys), *((key, key_up) for key in keys[::-1])]:
        ctypes.windll.user32.keybd_event(key, 0, flags, 0)


def register(desktop, *combinations):
    """Returns a list that collects the presses and the failures."""
    events = []
    hotkeys = [Hotkey(k, k, k, lambda k=k: events.append(k)) for k in combinations]
    desktop.hotkeys.register(hotkeys, lambda hotkey, reason: events.append(reason))
    return events


@granted_at_once
def test_each_hotkey_calls_back_once(desktop, until, foreground):
    events = register(desktop, "Ctrl+Alt+R", "Ctrl+Alt+M", "Meta+F5", "Ctrl+Shift+Space", "")
    press("r")
    until(lambda: events)
    press("x")
    press("m")
    until(lambda: events[1:])
    assert events == ["Ctrl+Alt+R", "Ctrl+Alt+M"]


@granted_at_once
def test_registering_again_replaces_the_old_keys(desktop, until, foreground):
    old = register(desktop, "Ctrl+Alt+R", "Ctrl+Alt+M")
    new = register(desktop, "Ctrl+Alt+M")
    press("r")
    press("m")
    assert (until(lambda: new), old) == (["Ctrl+Alt+M"], [])


@granted_at_once
def test_keys_in_use_are_reported_until_they_are_released(desktop):
    rival = create_desktop()
    register(rival, "Ctrl+Alt+R")
    taken = ["Ctrl+Alt+R is already in use. Choose other keys."]
    assert register(desktop, "Ctrl+Alt+R") == taken
    rival.close()
    assert register(desktop, "Ctrl+Alt+R") == []
    assert register(desktop, "Ctrl+Alt+R", "alt+ctrl+r") == taken


@pytest.mark.skipif(sys.platform != "linux", reason="X11 counts locks as modifiers")
@granted_at_once
@pytest.mark.parametrize("lock", ["Num_Lock", "Caps_Lock"])
def test_a_lock_key_makes_no_difference(desktop, until, lock):
    events = register(desktop, "Ctrl+Alt+R")
    subprocess.run(["xdotool", "key", lock, "ctrl+alt+r", lock], check=True)
    assert until(lambda: events) == ["Ctrl+Alt+R"]


@pytest.mark.skipif(sys.platform != "linux", reason="Windows drops the repeats itself")
@granted_at_once
def test_a_held_hotkey_counts_once(desktop, until):
    events = register(desktop, "Ctrl+Alt+R", "Ctrl+Alt+M")
    keys = "keydown ctrl+alt+r sleep 1 keyup ctrl+alt+r key ctrl+alt+m"
    with subprocess.Popen(["xdotool", *keys.split()]):
        until(lambda: "Ctrl+Alt+M" in events)
    assert events == ["Ctrl+Alt+R", "Ctrl+Alt+M"]


@pytest.mark.parametrize("keys", ["R", "Shift+R", "Ctrl+", "Ctrl++", "Ctrl+K, Ctrl+R", "nonsense"])
def test_unusable_keys_are_refused_with_a_sentence(keys):
    with pytest.raises(DesktopError, match=r"^A hotkey"):
        Chord.parse(keys)
