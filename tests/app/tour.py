"""Takes a private word through the app's features and failures: `tour WORD FOLDER`."""

import sys
import threading
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from app.checking.failures import keep_messages_out_of_tracebacks
from app.compose.fixes import Fix
from app.compose.preview import Preview
from app.compose.restore import RestoreDialog
from app.launch import prepare
from app.shell.window import Tab
from guard.settings import CLIP_ACTION, START_AT_LOGIN, ClipAction
from tests.app.driver import Driver, spin, until
from tests.guard.settings.conftest import GnomeKeyring

NOTIFICATION = "a notification from the tour"


def chat(text):
    return "".join(f"[2{day}/03/2025, 4:05:12 PM] Ben: {text}\n" for day in range(4))


def compose(user, text, word):
    user.page.pane.read(chat(text))
    until(lambda: user.page.conversation.turns)
    for fix in (Fix.MASK, Fix.REMOVE, Fix.IGNORE):
        user.write(text)
        user.fix(fix)
    user.page.as_is_button.click()
    user.write(text)
    user.page.preview_button.click()
    until(lambda: user.page.findChild(Preview)).accept()
    user.page.open_restore()
    dialog = user.page.findChild(RestoreDialog)
    until(lambda: word in dialog.restored.text)
    dialog.copy_button.click()


def clipboard(user, text):
    user.copy(f"{text} See you.")
    user.press("Review")
    user.copy_masked(user.window.review)
    user.preferences.set(CLIP_ACTION, ClipAction.MASK)
    user.copy(f"{text} Thank you.")
    user.press("Undo")


def files(user, text, folder):
    review = user.window.review
    (export := folder / "chat.txt").write_text(chat(text))
    user.window.choose_file()
    dialog = user.window.findChild(QFileDialog)
    dialog.setDirectory(str(folder))
    dialog.selectFile(export.name)
    dialog.accept()
    until(lambda: review.editor.text == chat(text))
    user.window.open_tab(Tab.EXPOSURE)
    until(lambda: user.window.exposure.exposure)
    user.window.exposure.open_export(export)
    until(lambda: user.window.exposure.exposure)
    for name, start in [("a.docx", "PK\x03\x04\0"), ("a.pdf", "%PDF-1.7\n"), ("a.bin", "\0\0")]:
        (broken := folder / name).write_text(start + text)
        user.window.review_file(broken)
        until(lambda: "not read" in review.draft.standing.words)
    user.window.exposure.open_export(broken)
    until(lambda: user.window.exposure.notice.words)


def terms(user, text, word):
    user.preferences.set(START_AT_LOGIN, True)
    user.write(text)
    user.fix(Fix.ALLOW)
    until(lambda: user.settings.terms.allow)
    hidden = user.window.settings.hidden
    hidden.entry.setText(word)
    hidden.entry.returnPressed.emit()
    until(lambda: user.settings.terms.hide)
    GnomeKeyring().lock()
    hidden.entry.setText(f"{word} again")
    hidden.entry.returnPressed.emit()
    until(lambda: user.app.integration.refusals.words)


def failures(user, text):
    def fail(*_, **__):
        raise ValueError(text)

    with patch("guard.engine.Guard.stream", fail):
        user.copy(f"{text} Once more.")
        user.write(f"{text} Once more.")
        user.page.masked_button.click()
        until(lambda: user.page.notice.words.startswith("Nothing was copied"))
    QTimer.singleShot(0, fail)
    spin(20)
    (thread := threading.Thread(target=fail)).start()
    thread.join()


def main(word, folder):
    keep_messages_out_of_tracebacks()
    prepare(QApplication(["chatguard"]))
    user = Driver()
    # Anyone who sees the screen can read these, so they count as output.
    user.clips.changed.connect(lambda: print(user.app.tray.toolTip(), user.window.windowTitle()))
    tell = user.popup.tell
    user.popup.tell = lambda *words: (print(words[:3]), tell(*words))
    text = f"I have diabetes and my private email is {word}@gmail.com."
    try:
        compose(user, text, word)
        clipboard(user, text)
        files(user, text, Path(folder))
        terms(user, text, word)
        failures(user, text)
        user.app.tray.showMessage("ChatGuard", NOTIFICATION)
        spin(20)
    finally:
        user.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
