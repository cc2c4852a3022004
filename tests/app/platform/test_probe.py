import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
SCRIPT = "import json, app.platform.probe as probe; print(json.dumps(probe.describe_desktop()))"


def probe(**variables):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=environment | variables, capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return {label: ok for label, _, ok in json.loads(done.stdout)}


@pytest.mark.parametrize("variables", [{}, {"WAYLAND_DISPLAY": "gone", "QT_QPA_PLATFORM": "xcb"}])
def test_no_display_is_a_finding_and_no_crash(variables):
    assert probe(**variables) == {"Clipboard": False, "Tray": False, "Hotkeys": False}


def test_wayland(sway):
    assert probe(WAYLAND_DISPLAY=sway) == {"Clipboard": True, "Tray": False, "Hotkeys": False}


def test_x11_finds_a_tray_once_there_is_one(x_display, until):
    assert probe(DISPLAY=x_display) == {"Clipboard": True, "Tray": False, "Hotkeys": True}
    with subprocess.Popen(["trayer"], stderr=subprocess.DEVNULL) as tray:
        try:
            until(lambda: probe(DISPLAY=x_display)["Tray"])
        finally:
            tray.terminate()
