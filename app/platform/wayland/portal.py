"""Hotkeys through the GlobalShortcuts portal, which may first ask the user."""

import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from app.platform.board import PATIENCE_SECONDS
from app.platform.desktop import Hotkey
from app.platform.keys import Chord, usable
from app.platform.threads import UiThread

_PORTAL = DBusAddress(
    "/org/freedesktop/portal/desktop",
    "org.freedesktop.portal.Desktop",
    "org.freedesktop.portal.GlobalShortcuts",
)
_REGISTRY = _PORTAL.with_interface("org.freedesktop.host.portal.Registry")
_RESPONSE = MatchRule(type="signal", interface="org.freedesktop.portal.Request", member="Response")
_ACTIVATED = MatchRule(type="signal", interface=_PORTAL.interface, member="Activated")
_MODIFIERS = {"Ctrl": "CTRL", "Alt": "ALT", "Shift": "SHIFT", "Meta": "LOGO"}
# jeepney raises the last three for a bus address that is unset, unsupported or refuses us.
_BUS_ERRORS = (OSError, DBusErrorResponse, KeyError, RuntimeError, ValueError)

_NO_PORTAL = (
    "This desktop gives programs no global hotkeys. "
    "Bind the command “chatguard review” in its keyboard settings."
)
_DECLINED = "The desktop did not grant this hotkey."


class PortalHotkeys:
    def __init__(self) -> None:
        self._session: _Session | None = None

    def why_unavailable(self) -> str | None:
        try:
            with open_dbus_connection() as bus:
                _call(bus, Properties(_PORTAL).get("version"))
        except _BUS_ERRORS:
            return _NO_PORTAL
        return None

    def register(
        self, hotkeys: Sequence[Hotkey], on_failure: Callable[[Hotkey, str], None]
    ) -> None:
        if self._session:
            self._session.close()
            self._session = None
        wanted = usable(hotkeys, on_failure)
        try:
            self._session = _Session(wanted, on_failure) if wanted else None
        except _BUS_ERRORS:
            for hotkey, _ in wanted:
                on_failure(hotkey, _NO_PORTAL)


class _Session:
    """A session binds only once and ends with its connection, so each has a connection."""

    def __init__(
        self, wanted: Sequence[tuple[Hotkey, Chord]], on_failure: Callable[[Hotkey, str], None]
    ) -> None:
        # Desktops remember the keys of a known id and ignore new ones, so the id holds the keys.
        self._wanted = {f"{hotkey.name} {chord}": (hotkey, chord) for hotkey, chord in wanted}
        self._on_failure = on_failure
        self._ui = UiThread()
        self._bus = open_dbus_connection()
        threading.Thread(target=self._run, name="hotkey portal", daemon=True).start()

    def close(self) -> None:
        self._ui.close()
        with suppress(OSError):
            self._bus.sock.shutdown(socket.SHUT_RDWR)

    def _run(self) -> None:
        try:
            with self._bus, self._bus.filter(_ACTIVATED, bufsize=8) as presses:
                granted = self._bind()
                self._give_up(self._wanted.keys() - granted, _DECLINED)
                while self._wanted:
                    _, name, *_ = self._bus.recv_until_filtered(presses).body
                    if name in self._wanted:
                        self._ui.post(self._wanted[name][0].on_press)
        except _BUS_ERRORS:
            self._give_up(set(self._wanted), _NO_PORTAL)

    def _bind(self) -> set[str]:
        for rule in (_RESPONSE, _ACTIVATED):
            _call(self._bus, message_bus.AddMatch(rule))
        with suppress(DBusErrorResponse):  # older portals have no registry, and need none
            _call(self._bus, new_method_call(_REGISTRY, "Register", "sa{sv}", ("chatguard", {})))
        options = {"handle_token": ("s", "create"), "session_handle_token": ("s", "chatguard")}
        _, session = self._request("CreateSession", "a{sv}", options)["session_handle"]
        shortcuts = [
            (name, {"description": ("s", key.description), "preferred_trigger": _trigger(chord)})
            for name, (key, chord) in self._wanted.items()
        ]
        options = {"handle_token": ("s", "bind")}
        bound = self._request("BindShortcuts", "oa(sa{sv})sa{sv}", session, shortcuts, "", options)
        _, granted = bound.get("shortcuts", ("", []))
        return {name for name, _ in granted}

    def _request(self, method: str, signature: str, *body: object) -> dict[str, Any]:
        with self._bus.filter(_RESPONSE) as responses:
            _call(self._bus, new_method_call(_PORTAL, method, signature, body))
            code, results = self._bus.recv_until_filtered(responses).body  # waits for the user
        return dict(results) if code == 0 else {}

    def _give_up(self, names: set[str], reason: str) -> None:
        for name in sorted(names):
            hotkey, _ = self._wanted.pop(name)
            self._ui.post(partial(self._on_failure, hotkey, reason))


def _call(bus: Any, message: Any) -> None:
    unwrap_msg(bus.send_and_get_reply(message, timeout=PATIENCE_SECONDS))


def _trigger(chord: Chord) -> tuple[str, str]:
    return "s", "+".join([*(_MODIFIERS[name] for name in chord.modifiers), chord.keysym_name])
