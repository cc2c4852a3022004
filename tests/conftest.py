"""Every test gets an empty home, so that none reads or writes the developer's settings."""

import os
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for name in ("CONFIG_HOME", "DATA_HOME", "CACHE_HOME", "STATE_HOME", "RUNTIME_DIR"):
        (folder / name.lower()).mkdir(mode=0o700)
        monkeypatch.setenv(f"XDG_{name}", str(folder / name.lower()))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={folder}/no-bus")
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP", "LC_ALL"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(scope="session")
def guard():
    from guard import Guard

    return Guard()


@pytest.fixture
def chatguard():
    """Run the real command: `chatguard("check", stdin=b"...")`."""

    def run(*arguments, stdin=b""):
        command = [sys.executable, "-m", "guard", *map(str, arguments)]
        given = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(command, input=given, capture_output=True, timeout=120)
        return subprocess.CompletedProcess(
            command, done.returncode, done.stdout.decode(), done.stderr.decode()
        )

    return run


@pytest.fixture(scope="session")
def x_display():
    """A private X server. It dies with this process, as Qt aborts if it goes any earlier."""
    command = (
        "setpriv --pdeathsig TERM Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1400x900x24"
    )
    server = subprocess.Popen(command.split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    os.environ["QT_QPA_PLATFORM"] = "xcb"
    return os.environ["DISPLAY"]


@pytest.fixture(scope="session")
def qapp_args(x_display):
    return ["chatguard-tests"]
