"""What only Windows has. These change the clipboard of the session that runs them."""

import sys

import pytest

from app.platform import Snapshot, Unread

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.mark.parametrize(
    ("marker", "value", "unread"),
    [
        ("ExcludeClipboardContentFromMonitorProcessing", "1", Unread.CONCEALED),
        ("CanIncludeInClipboardHistory", "\0\0\0\0", Unread.CONCEALED),
        ("CanUploadToCloudClipboard", "\0\0\0\0", Unread.CONCEALED),
        ("CanIncludeInClipboardHistory", "\1\0\0\0", None),
    ],
)
def test_markers(copy, marker, value, unread):
    assert copy({"text/plain": "hunter2", marker: value}).unread is unread


def test_our_clips_stay_out_of_the_cloud_and_have_windows_line_ends(desktop, other, answer):
    desktop.clipboard.write("one\ntwo\r\n")
    [flag] = [data for name, data in other("paste").items() if "CanUploadToCloud" in name]
    assert flag == "\0\0\0\0"
    assert answer(desktop.clipboard.read).text == "one\r\ntwo\r\n"


def test_leftovers_after_the_terminator_are_not_text(desktop, answer):
    desktop.clipboard.restore(Snapshot((("#13", "new\0old secret".encode("utf-16-le")),)))
    assert answer(desktop.clipboard.read).text == "new"


def test_the_run_key(desktop, monkeypatch):
    import winreg

    from app.platform.windows import autostart

    name = "ChatGuard test"
    monkeypatch.setattr(autostart, "_NAME", name)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", r"C:\Program Files\ChatGuard\chatguard.exe")
    desktop.autostart.set_enabled(True, ["--tray"])
    try:
        assert desktop.autostart.is_enabled()
        command = r'"C:\Program Files\ChatGuard\chatguard-app.exe" --tray'
        assert autostart._value(autostart._RUN) == command
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, autostart._APPROVED) as key:
            winreg.SetValueEx(key, name, 0, winreg.REG_BINARY, b"\3" + bytes(11))
        assert not desktop.autostart.is_enabled()
        desktop.autostart.set_enabled(True)
        assert desktop.autostart.is_enabled()
    finally:
        desktop.autostart.set_enabled(False)
    assert not desktop.autostart.is_enabled()
