"""Windows: the Win32 clipboard, RegisterHotKey and the Run key."""

import sys

from app.platform.adapter import Adapter
from app.platform.clipboard import SystemClipboard
from app.platform.keys import GrabbedHotkeys
from app.platform.windows import autostart
from app.platform.windows.board import WindowsBoard
from app.platform.windows.hotkeys import grab

assert sys.platform == "win32"


def create() -> Adapter:
    return Adapter(
        "Windows", SystemClipboard(WindowsBoard()), GrabbedHotkeys(grab), autostart.RunKey()
    )
