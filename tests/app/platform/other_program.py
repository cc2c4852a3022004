"""Another program on the desktop. It answers each JSON line on stdin with one on stdout."""

import json
import os
import sys
import threading
import time

from PySide6.QtCore import QByteArray, QMimeData, QObject, QUrl, Signal
from PySide6.QtGui import QGuiApplication


class Content(QMimeData):
    """Notes which formats are asked for, and can hang or die over its text."""

    def __init__(self, formats, fault):
        super().__init__()
        self.content, self.fault, self.asked = formats, fault, []

    def formats(self):
        # Unless it finds this second name, Qt on Wayland fetches the text at once to make it.
        utf8 = "text/plain" in self.content and QGuiApplication.platformName() == "wayland"
        return [*self.content, *["text/plain;charset=utf-8"] * utf8]

    def hasFormat(self, name):
        return name in self.formats()

    def retrieveData(self, name, _):
        name = name.removesuffix(";charset=utf-8")
        if name not in self.content:
            return None
        self.asked.append(name)
        if name == "text/plain" and self.fault == "hang":
            time.sleep(600)
        if name == "text/plain" and self.fault == "die":
            os._exit(1)
        if name == "text/uri-list":
            return QUrl(self.content[name].strip())
        return QByteArray(self.content[name].encode())


class Program(QObject):
    line = Signal(str)

    def answer(self, line):
        command, *arguments = json.loads(line)
        print(json.dumps(getattr(self, command)(*arguments)), flush=True)

    def copy(self, formats, fault):
        self.content = Content(formats, fault)
        QGuiApplication.clipboard().setMimeData(self.content)

    def clear(self):
        QGuiApplication.clipboard().clear()

    def owns(self):
        return QGuiApplication.clipboard().ownsClipboard()

    def asked(self):
        return self.content.asked

    def paste(self):
        content = QGuiApplication.clipboard().mimeData()
        names = content.formats() if content else []
        return {name: bytes(content.data(name).data()).decode(errors="replace") for name in names}

    def listen(self):
        for line in sys.stdin:
            self.line.emit(line)
        os._exit(0)


if __name__ == "__main__":
    application = QGuiApplication([])
    program = Program()
    program.line.connect(program.answer)
    threading.Thread(target=program.listen, daemon=True).start()
    application.exec()
