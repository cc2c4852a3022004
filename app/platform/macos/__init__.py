"""macOS: NSPasteboard, Carbon hot keys and a launch agent. Never run on a Mac so far."""

from app.platform.adapter import Adapter
from app.platform.clipboard import SystemClipboard
from app.platform.keys import GrabbedHotkeys
from app.platform.macos.autostart import LaunchAgent


def create() -> Adapter:
    # Imported late, so that the launch agent can be tested on any system.
    from app.platform.macos.board import MacBoard
    from app.platform.macos.hotkeys import grab

    return Adapter("macOS", SystemClipboard(MacBoard()), GrabbedHotkeys(grab), LaunchAgent())
