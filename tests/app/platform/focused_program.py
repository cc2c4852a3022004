"""Uses the Wayland adapter as under GNOME, which has no data-control, and prints what it sees."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtWidgets import QApplication, QLineEdit

from app.platform import DesktopError, create_desktop, wayland


def until(condition):
    while not (value := condition()):
        QApplication.processEvents()
        time.sleep(0.002)
    return value


def read(clipboard):
    clips = []
    clipboard.read(clips.append)
    [clip] = until(lambda: clips)
    print(clip.unread.value if clip.unread else clip.text, flush=True)
    return clip


def write(clipboard, text):
    try:
        clipboard.write(text, replacing=read(clipboard))
    except DesktopError:
        print("refused", flush=True)


if __name__ == "__main__":
    wayland.MANAGERS = ()
    application = QApplication([])
    clipboard = create_desktop().clipboard
    print(clipboard.why_not_watching)
    write(clipboard, "without the focus")
    window = QLineEdit()
    window.show()
    until(window.isActiveWindow)
    write(clipboard, "without a key press")
    subprocess.run(["wtype", "a"], check=True)
    until(window.text)
    write(clipboard, "masked")
    until(ThreadPoolExecutor().submit(subprocess.run, ["wl-paste"]).done)
