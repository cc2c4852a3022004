"""Asking for a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def choose_file(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.finished.connect(lambda: _forget_folders(dialog))
    dialog.open()


def _forget_folders(dialog: QFileDialog) -> None:
    """Qt saves them in a file of its own, and a folder's name can tell as much as a message."""
    dialog.setDirectory(str(Path.home()))
    dialog.setHistory([])
