import json
import subprocess
import sys
from pathlib import Path

import pytest

from app.platform import create_desktop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sway")

TYPING_THEN_POPUP = """
from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication, QWidget
from app.clips.popup import Popup

qt = QApplication([])
typing, popup = QWidget(windowTitle="typing"), Popup()
typing.show()
told = QSocketNotifier(0, QSocketNotifier.Type.Read)
told.activated.connect(lambda: (told.setEnabled(False), popup.tell("found", "Found", "")))
qt.exec()
"""


def focus_by_title(node=None):
    node = node or json.loads(subprocess.check_output(["swaymsg", "-t", "get_tree"]))
    found = {node["name"]: node["focused"]} if node.get("pid") else {}
    for child in node["nodes"] + node["floating_nodes"]:
        found |= focus_by_title(child)
    return found


def test_the_popup_takes_no_focus(qapp, sway, until, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", sway)
    monkeypatch.setenv("SWAYSOCK", str(next(Path(sway).parent.glob("sway-ipc.*"))))
    desktop = create_desktop()
    desktop.keep_focus_from("ChatGuard popup")
    desktop.close()
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    command = [sys.executable, "-c", TYPING_THEN_POPUP]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as program:
        try:
            until(focus_by_title)
            program.stdin.close()
            until(lambda: len(focus_by_title()) == 2)
            assert focus_by_title() == {"typing": True, "ChatGuard popup": False}
        finally:
            program.kill()
