"""Drives the real app as a user would. The tests and the benchmarks share it."""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from app.application import Application
from app.compose.cards import PAGE
from app.platform import create_desktop
from app.shell.instance import Wish
from app.shell.window import Tab
from guard.settings import ManagedPolicy, Settings

XCLIP = ["xclip", "-selection", "clipboard"]


def spin(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        spin(2)
    return value


class OtherProgram:
    """xclip, owning the clipboard or pasting from it."""

    def __init__(self):
        self._owners = []

    def copy(self, text, kind="UTF8_STRING"):
        self._owners = [owner for owner in self._owners if owner.poll() is None]
        with tempfile.TemporaryFile() as source:
            source.write(text.encode())
            source.seek(0)
            command = [*XCLIP, "-quiet", "-t", kind]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            self._owners.append(subprocess.Popen(command, stdin=source, **quiet))

    def paste(self, kind="UTF8_STRING"):
        with ThreadPoolExecutor(1) as pool:  # the owner may need this thread's event loop
            command = [*XCLIP, "-o", "-t", kind]
            pasting = pool.submit(subprocess.run, command, capture_output=True, timeout=60)
            until(pasting.done)
        return pasting.result().stdout.decode()

    def close(self):
        for owner in self._owners:
            owner.kill()
            owner.wait()


class Driver:
    def __init__(self, managed=None, desktop=None, *, wish=Wish.WINDOW, skip_welcome=True):
        self.other = OtherProgram()
        self.settings = Settings(managed=managed or ManagedPolicy())
        self.app = Application(desktop or create_desktop(), self.settings)
        self.window, self.popup = self.app.window, self.app.popup
        self.clips, self.preferences = self.app.services.clips, self.app.services.preferences
        self.page = self.window.compose
        self.editor, self.draft = self.page.editor, self.page.draft
        self._clips_seen = 0
        self.clips.replaced.connect(self._count_clip)
        loaded = []
        self.preferences.changed.connect(lambda: loaded.append(True))
        self.app.start(wish)
        until(lambda: loaded and self.clips.standing.state != "checking")
        if skip_welcome:
            self.window.open_tab(Tab.COMPOSE)
        self.settle()

    def _count_clip(self):
        self._clips_seen += 1

    def settle(self, page=None):
        """Wait until the text is checked and its cards and underlines are drawn."""
        page = page or self.page
        until(lambda: page.draft.is_checked or page.draft.failure)
        for _ in range(PAGE):  # each turn of the event loop builds some more
            spin(0)

    def write(self, text):
        self.editor.replace_all(text)
        self.draft.check()
        self.settle()

    def underlined(self):
        return [cursor.selectedText() for cursor, _ in self.editor.underlined]

    def fix(self, fix, card=0):
        self.page.cards.cards[card].buttons[fix].click()
        self.settle()

    def copy_masked(self, page=None):
        page = page or self.page
        page.masked_button.click()
        until(lambda: page.notice.words.startswith("Copied"))
        return self.other.paste()

    def copy(self, text, kind="UTF8_STRING"):
        """Copy in another program, and wait for the verdict."""
        seen = self._clips_seen
        self.other.copy(text, kind)
        until(lambda: self._clips_seen > seen and not self.clips.standing.words.endswith("…"), 600)

    def press(self, words):
        until(lambda: self.popup.isVisible() and words in self.popup.buttons)
        self.popup.buttons[words].click()

    def close(self):
        self.app.stop()
        self.other.close()
        for made in (self.window, self.popup, self.app):
            made.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
