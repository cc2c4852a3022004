"""After a tour of the app, a private word is nowhere on disk, in its output or on the bus."""

import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from tests.app.driver import until
from tests.app.tour import NOTIFICATION

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs D-Bus")

WORD = "vexlornquib"
ANSWERS = {"Get": ("v", (("b", True),)), "Notify": ("u", (1,))}


@pytest.fixture
def panel(keyring):
    """A tray and a notification server on the private bus, without which Qt would send nothing."""
    from jeepney import HeaderFields, MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    def serve():
        while not done.is_set():
            with suppress(TimeoutError):
                call = bus.receive(timeout=0.1)
                if call.header.message_type is MessageType.method_call:
                    answer = ANSWERS.get(call.header.fields[HeaderFields.member], ())
                    bus.send(new_method_return(call, *answer))

    with open_dbus_connection() as bus:
        for name in ("org.kde.StatusNotifierWatcher", "org.freedesktop.Notifications"):
            bus.send_and_get_reply(message_bus.RequestName(name))
        done, server = threading.Event(), threading.Thread(target=serve)
        server.start()
        yield
        done.set()
        server.join()


@pytest.fixture
def bus_log(panel, qapp, tmp_path):
    log = tmp_path / "bus.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(["dbus-monitor", "--binary"], stdout=output) as monitor,
    ):
        try:
            until(log.read_bytes)
            yield log
        finally:
            monitor.kill()


def holds_word(content):
    return any(WORD.encode(encoding) in content.lower() for encoding in ("utf-8", "utf-16-le"))


def test_a_private_word_leaves_no_trace(bus_log, home, tmp_path, monkeypatch):
    temporary, documents = tmp_path / "temporary", tmp_path / f"{WORD} papers"
    for folder in (temporary, documents):
        folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    tour = subprocess.run(
        [sys.executable, "-m", "tests.app.tour", WORD, documents],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        timeout=300,
    )
    assert tour.returncode == 0, tour.stderr.decode()
    assert tour.stderr.count(b"internal error (ValueError)") == 2
    until(lambda: NOTIFICATION.encode() in bus_log.read_bytes())

    left = [*home.rglob("*"), *temporary.rglob("*"), bus_log]
    assert "terms.enc" in [path.name for path in left]
    places = {path: bytes(path) + (path.read_bytes() if path.is_file() else b"") for path in left}
    places |= {"stdout": tour.stdout, "stderr": tour.stderr}
    assert [place for place, content in places.items() if holds_word(content)] == []
