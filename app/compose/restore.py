"""Put the originals back into a chatbot's reply."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from app.checking.standing import Standing, State
from app.compose.editor import Editor
from app.look.notice import Notice
from app.look.widgets import STRETCH, button, column, label, row, shortened
from app.platform import Clip, DesktopError
from app.services import Services
from guard.masking.placeholders import ALTERED_PLACEHOLDER
from guard.wording import counted

_RESTORED = Standing(State.FOUND, "A restored reply, with its private details")


class RestoreDialog(QDialog):
    def __init__(self, services: Services, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Restore reply")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._services = services
        self._closed = False
        self.reply = Editor("The reply", "Paste a reply with placeholders such as [PERSON_1]")
        self.restored = Editor("The reply with the originals put back")
        self.restored.setReadOnly(True)
        self.notice = Notice()
        self.copy_button = button("Copy restored", self._copy_and_close, "primary")
        self.copy_button.setEnabled(False)
        self.copy_button.setDefault(True)
        self.setLayout(
            column(
                label("The reply", "heading"),
                self.reply,
                label("With the originals put back", "heading"),
                self.restored,
                self.notice,
                row(STRETCH, button("Close", self.reject), self.copy_button),
                gap=10,
                margin=16,
            )
        )
        self.resize(620, 500)
        self.reply.edited.connect(self._restore)
        self.reply.copy_requested.connect(lambda a, b: self._copy(self.reply.text[a:b]))
        self.restored.copy_requested.connect(lambda a, b: self._copy(self.restored.text[a:b]))
        services.clips.read(self._start_with)

    def done(self, result: int) -> None:
        self._closed = True
        super().done(result)

    def _start_with(self, clip: Clip) -> None:
        if not self._closed and not self.reply.text and ALTERED_PLACEHOLDER.search(clip.text):
            self.reply.replace_all(clip.text)

    def _restore(self) -> None:
        result = self._services.originals.restore(self.reply.text)
        self.restored.start_over(result.text)
        self.copy_button.setEnabled(bool(result.text))
        words = f"{counted(result.restored, 'placeholder')} restored."
        if result.unknown:
            unknown = shortened(", ".join(result.unknown), 200)
            why = "Originals are kept only until ChatGuard quits."
            self.notice.warn(f"{words} Not known, and left in: {unknown}. {why}")
        elif result.text:
            self.notice.say(words)
        else:
            self.notice.clear()

    def _copy(self, text: str) -> bool:
        try:
            self._services.clips.write(text, _RESTORED)
        except DesktopError as error:
            self.notice.warn(str(error))
            return False
        return True

    def _copy_and_close(self) -> None:
        if self._copy(self.restored.text):
            self.accept()
