"""A control for each kind of setting, made from its declaration."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QKeySequenceEdit, QWidget

from app.look.widgets import STRETCH, column, icon_button, label, named, row
from app.preferences import Preferences
from guard.settings import AUTO, MANAGED, Choice, Hotkey, Number, Setting, Switch
from guard.wording import counted

_FIELD_WIDTH = 220
_MINUTES = (5, 15, 30, 60, 240, 1440)
Save = Callable[[Any], None]
Show = Callable[[Any], None]


class _List(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a setting


class _HotkeyField(QWidget):
    def __init__(self, name: str, save: Save) -> None:
        super().__init__()
        self._save, self._keys = save, ""
        self.edit = named(QKeySequenceEdit(maximumSequenceLength=1), name)
        self.edit.editingFinished.connect(self._finish)
        off = icon_button("close", "Use no hotkey", partial(save, ""))
        self.setLayout(row(self.edit, off, gap=2))

    def show_keys(self, keys: str) -> None:
        self._keys = keys
        self.edit.setKeySequence(QKeySequence(keys))

    def _finish(self) -> None:
        keys = self.edit.keySequence().toString()
        if keys and keys != self._keys:
            self._save(keys)
        else:  # Qt empties the field at any key, even the Shift of Shift+Tab
            self.show_keys(self._keys)


class SettingRow(QWidget):
    def __init__(self, setting: Setting[Any], preferences: Preferences) -> None:
        super().__init__()
        self._setting, self._settings = setting, preferences.settings
        self.control, self._show = _control(setting, partial(preferences.set, setting))
        self.control.setAccessibleName(setting.label)
        self.managed = label(MANAGED.capitalize(), "low")
        explanation = label(setting.help, "caption", wrap=True)
        if isinstance(setting, Switch):
            explanation.setContentsMargins(24, 0, 0, 0)
            self.setLayout(
                column(row(self.control, self.managed, STRETCH), explanation, None, gap=2)
            )
        else:
            self.control.setFixedWidth(_FIELD_WIDTH)
            words = column(row(label(setting.label), self.managed, STRETCH), explanation, gap=2)
            layout = row(words, self.control, gap=24)
            layout.setStretch(0, 1)
            self.setLayout(layout)
        preferences.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        locked = self._settings.is_locked(self._setting)
        self._show(self._settings[self._setting])
        self.control.setEnabled(not locked)
        self.control.setAccessibleDescription(MANAGED if locked else self._setting.help)
        self.managed.setVisible(locked)


def _control(setting: Setting[Any], save: Save) -> tuple[QWidget, Show]:
    if isinstance(setting, Switch):
        box = QCheckBox(setting.label)
        box.clicked.connect(lambda: save(box.isChecked()))
        return box, box.setChecked
    if isinstance(setting, Hotkey):
        field = _HotkeyField(setting.label, save)
        return field, field.show_keys
    if isinstance(setting, Choice):
        return _list({str(value): words for value, words in setting.choices.items()}, str, save)
    if isinstance(setting, Number):
        return _list({str(value): _duration(value) for value in _MINUTES}, _duration, save)
    return _list({AUTO: "Automatic", **_countries()}, str, save)


def _list(choices: dict[str, str], name: Callable[[Any], str], save: Save) -> tuple[QWidget, Show]:
    made = _List()
    for value, words in choices.items():
        made.addItem(words, value)
    made.activated.connect(lambda: save(made.currentData()))

    def show(value: object) -> None:
        if made.findData(str(value)) < 0:  # set by hand, or by a policy
            made.addItem(name(value), str(value))
        made.setCurrentIndex(made.findData(str(value)))

    return made, show


def _duration(minutes: int) -> str:
    return counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")


def _countries() -> dict[str, str]:
    from phonenumbers import SUPPORTED_REGIONS

    names = {c: QLocale.territoryToString(QLocale.codeToTerritory(c)) for c in SUPPORTED_REGIONS}
    return dict(sorted(names.items(), key=lambda item: item[1]))
