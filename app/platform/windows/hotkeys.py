"""RegisterHotKey on a thread of its own, so that Python need not filter Qt's every message."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes.wintypes import MSG

from app.platform.keys import FUNCTION_KEYS, Chord, Release, TakenError
from app.platform.threads import UiThread
from app.platform.windows.api import message_window, user32

_MODIFIERS = {"Alt": 1, "Ctrl": 2, "Shift": 4, "Meta": 8}
_MOD_NOREPEAT = 0x4000
_VK_F1 = 0x70
_WM_QUIT, _WM_HOTKEY = 0x12, 0x312
_ID = 1  # each window has ids of its own


def grab(chord: Chord, on_press: Callable[[], None]) -> Release:
    ui = UiThread()
    granted: Future[bool] = Future()
    modifiers = sum(_MODIFIERS[name] for name in chord.modifiers) | _MOD_NOREPEAT

    def listen() -> None:
        window = message_window()  # Wine 10 crashes on a hotkey that has no window
        granted.set_result(bool(user32.RegisterHotKey(window, _ID, modifiers, _virtual_key(chord))))
        if granted.result():
            message = MSG()
            while user32.GetMessageW(message, None, 0, 0) > 0:
                if message.message == _WM_HOTKEY:
                    ui.post(on_press)
            user32.UnregisterHotKey(window, _ID)
        user32.DestroyWindow(window)

    def release() -> None:
        ui.close()
        if user32.PostThreadMessageW(thread.native_id, _WM_QUIT, 0, 0):
            thread.join()

    thread = threading.Thread(target=listen, name="hotkey", daemon=True)
    thread.start()
    if not granted.result():
        raise TakenError(chord)
    return release


def _virtual_key(chord: Chord) -> int:
    if chord.key in FUNCTION_KEYS:
        return _VK_F1 + FUNCTION_KEYS.index(chord.key)
    return ord(" " if chord.key == "Space" else chord.key)
