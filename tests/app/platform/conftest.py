"""Real desktops: Xvfb and headless sway on Linux, and the session itself on Windows."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from app.platform import create_desktop

SYSTEMS = {"linux": ["X11", "Wayland"], "win32": ["Windows"]}.get(sys.platform, [])
NOBODY = 65534

if sys.platform == "win32":

    @pytest.fixture(scope="session")
    def qapp_args():
        return ["chatguard-tests"]


@pytest.fixture(scope="session")
def sway():
    """The socket of a private compositor. sway will not run as root."""
    folder = Path(tempfile.mkdtemp())
    (folder / "config").write_text("xwayland disable\nswaybg_command -\n")
    command = ["setpriv", "--pdeathsig", "TERM"]
    if os.getuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
        command += [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    environment = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": folder}
    environment |= {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
    command += ["sway", "--unsupported-gpu", "-c", folder / "config"]
    server = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
    deadline = time.monotonic() + 60
    while not list(folder.glob("sway-ipc.*")):
        assert server.poll() is None and time.monotonic() < deadline, "sway did not start"
        time.sleep(0.02)
    yield str(folder / "wayland-1")
    server.terminate()
    server.wait()
    shutil.rmtree(folder)


@pytest.fixture(params=SYSTEMS)
def system(request, qapp, home, monkeypatch):
    if request.param == "Wayland":
        monkeypatch.setenv("WAYLAND_DISPLAY", request.getfixturevalue("sway"))
    return request.param


@pytest.fixture
def desktop(system, patience):
    desktop = create_desktop()
    assert desktop.name == system
    patience(20)
    yield desktop
    desktop.close()


@pytest.fixture
def until(qapp):
    """Run the event loop until a condition holds. qtbot's wait would starve worker threads."""

    def wait(condition):
        deadline = time.monotonic() + 30
        while not (value := condition()):
            assert time.monotonic() < deadline, "the condition never held"
            qapp.processEvents()
            time.sleep(0.002)
        return value

    return wait


@pytest.fixture
def answer(until):
    """The value that a call hands to its callback: `answer(clipboard.read)`."""

    def call(function, *arguments):
        answers = []
        function(*arguments, answers.append)
        return until(lambda: answers)[0]

    return call


@pytest.fixture
def patience(monkeypatch):
    """Set how long an owner may take: long for a busy machine, short to test a hang."""

    def set_to(seconds):
        for name, module in list(sys.modules.items()):
            if name.startswith("app.platform.") and hasattr(module, "PATIENCE_SECONDS"):
                monkeypatch.setattr(module, "PATIENCE_SECONDS", seconds)

    return set_to


class OtherProgram:
    def __init__(self, system):
        environment = dict(os.environ)
        if system == "Wayland":
            environment |= {"QT_QPA_PLATFORM": "wayland", "QT_WAYLAND_USE_DATA_CONTROL": "1"}
        self.process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("other_program.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            text=True,
        )

    def ask(self, *command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or "null")

    def end(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def programs():
    running = {}
    yield running
    for program in running.values():
        program.end()


@pytest.fixture
def other(system, programs, until):
    """Tell another process what to do: `other("paste")`. It is kept until it hangs or dies."""
    if system not in programs:
        programs[system] = OtherProgram(system)
    faults = []

    def tell(*command):
        faults.append(command[-1] in ("hang", "die"))
        reply = pool.submit(programs[system].ask, *command)
        until(reply.done)  # it may need our event loop in order to finish
        return reply.result()

    with ThreadPoolExecutor(1) as pool:
        yield tell
        if any(faults):
            programs.pop(system).end()


@pytest.fixture
def clips(desktop):
    reported = []
    desktop.clipboard.watch(reported.append)
    return reported


@pytest.fixture
def copy(other, clips, until):
    """Copy text, or formats by MIME type, in another program; return the reported clip."""

    def run(content, fault=None):
        clips.clear()
        other("copy", {"text/plain": content} if isinstance(content, str) else content, fault)
        return until(lambda: clips)[-1]

    return run
