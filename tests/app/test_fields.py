import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from guard import Turn
from tests.app.driver import until

PRIVATE = "I was diagnosed with diabetes"


def is_own_write(user):
    """A private clip that came any other way raises the popup."""
    until(lambda: user.clips.standing.state == "found")
    return not user.popup.isVisible()


def by_keys(field, name):
    QTest.keySequence(field, getattr(QKeySequence.StandardKey, name.capitalize()))


def by_menu(field, name):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5))
    QApplication.sendEvent(field, event)
    menu = QApplication.activePopupWidget()
    menu.findChild(QAction, f"edit-{name}").trigger()
    menu.close()


@pytest.mark.parametrize("press", [by_keys, by_menu])
@pytest.mark.parametrize(("name", "left"), [("copy", PRIVATE), ("cut", "")])
def test_a_copy_from_a_field_is_the_apps_own_write(user, press, name, left):
    field = user.page.pane.entry
    field.setText(PRIVATE)
    field.selectAll()
    press(field, name)
    assert (user.other.paste(), field.text()) == (PRIVATE, left)
    assert is_own_write(user)


def test_so_is_a_copy_from_a_list(user):
    user.page.conversation.add(Turn("them", PRIVATE))
    turns = user.page.pane.turns
    turns.setCurrentItem(turns.topLevelItem(0), 1)
    by_keys(turns, "copy")
    assert user.other.paste() == PRIVATE
    assert is_own_write(user)
