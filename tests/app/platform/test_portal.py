"""Wayland hotkeys, against a stand-in for the portal on a private bus."""

import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from app.platform import Hotkey

if sys.platform != "linux":
    pytest.skip("needs Linux", allow_module_level=True)

jeepney = pytest.importorskip("jeepney")
blocking = pytest.importorskip("jeepney.io.blocking")
pytestmark = pytest.mark.parametrize("system", ["Wayland"], indirect=True)

SESSION = "/org/freedesktop/portal/desktop/session/1/chatguard"
BUS_CONFIG = """<busconfig><listen>unix:dir={}</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


class Portal:
    """Grants every shortcut but those with an M."""

    def __init__(self):
        self.bus = blocking.open_dbus_connection()
        self.bus.send_and_get_reply(
            jeepney.message_bus.RequestName("org.freedesktop.portal.Desktop")
        )
        self.granted = {}
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        with suppress(OSError), self.bus:
            while message := self.bus.receive():
                if message.header.message_type is jeepney.MessageType.method_call:
                    self.answer(message, message.header.fields[jeepney.HeaderFields.member])

    def answer(self, call, method):
        if method == "Get":
            self.bus.send(jeepney.new_method_return(call, "v", (("u", 1),)))
            return
        if method == "Register":
            self.bus.send(jeepney.new_error(call, "org.freedesktop.DBus.Error.UnknownMethod"))
            return
        results = {"session_handle": ("s", SESSION)}
        if method == "BindShortcuts":
            triggers = {options["preferred_trigger"][1]: name for name, options in call.body[1]}
            self.granted = {keys: name for keys, name in triggers.items() if keys[-1] != "m"}
            results = {"shortcuts": ("a(sa{sv})", [(name, {}) for name in self.granted.values()])}
        self.bus.send(jeepney.new_method_return(call, "o", ("/request",)))
        self.emit("/request", "Request", "Response", "ua{sv}", 0, results)

    def press(self, keys):
        body = (SESSION, self.granted[keys], 0, {})
        self.emit(
            "/org/freedesktop/portal/desktop", "GlobalShortcuts", "Activated", "osta{sv}", *body
        )

    def emit(self, path, interface, member, signature, *body):
        sender = jeepney.DBusAddress(path, interface=f"org.freedesktop.portal.{interface}")
        self.bus.send(jeepney.new_signal(sender, member, signature, body))


@pytest.fixture
def bus(tmp_path, monkeypatch):
    (tmp_path / "bus.conf").write_text(BUS_CONFIG.format(tmp_path))
    command = ["dbus-daemon", f"--config-file={tmp_path}/bus.conf", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        yield
        daemon.terminate()


def bind(desktop, *combinations):
    pressed, failed = [], {}
    hotkeys = [Hotkey("review", "Review", k, lambda k=k: pressed.append(k)) for k in combinations]
    desktop.hotkeys.register(hotkeys, lambda hotkey, reason: failed.update({hotkey.keys: reason}))
    return pressed, failed


def test_granted_keys_work_and_declined_ones_are_reported(bus, desktop, until):
    portal = Portal()
    assert desktop.hotkeys.why_unavailable() is None
    for keys, trigger in (("Ctrl+Alt+R", "CTRL+ALT+r"), ("Meta+F9", "LOGO+F9")):
        pressed, failed = bind(desktop, keys, "Ctrl+Alt+M")
        assert until(failed.copy) == {"Ctrl+Alt+M": "The desktop did not grant this hotkey."}
        portal.press(trigger)
        assert until(pressed.copy) == [keys]


@pytest.mark.parametrize("has_bus", [True, False])
def test_without_a_portal_the_user_is_told_what_to_bind(desktop, until, has_bus, request):
    if has_bus:
        request.getfixturevalue("bus")
    _, failed = bind(desktop, "Ctrl+Alt+R")
    assert "chatguard review" in until(failed.copy)["Ctrl+Alt+R"]
    assert desktop.hotkeys.why_unavailable() == failed["Ctrl+Alt+R"]
