import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from app.compose.fixes import Fix
from app.look.theme import DARK, LIGHT
from app.shell.window import Tab
from guard import Audience, Category
from guard.settings import (
    ALLOW_PAUSE,
    AUDIENCE,
    CATEGORIES,
    REVIEW_HOTKEY,
    START_AT_LOGIN,
    ManagedPolicy,
    Settings,
)
from tests.app.driver import until

# The replacement for this constructor is missing from the oldest supported Qt.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")

MAIL = "Write to dana.whitlock@gmail.com please."


def settings_page(user):
    user.window.open_tab(Tab.SETTINGS)
    return user.window.settings


def add_term(terms, term):
    terms.entry.setText(term)
    QTest.keyClick(terms.entry, Qt.Key.Key_Return)


def drop(target, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    position = target.mapTo(target.window(), target.rect().center())
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(target.window().windowHandle(), event(position, *how))


def click(parent, words):
    next(b for b in parent.findChildren(QPushButton) if b.text() == words).click()


def test_a_setting_applies_at_once_and_is_saved(user, home):
    user.write(MAIL)
    rows = settings_page(user).rows
    for category in (Category.CONTACT, Category.IDENTITY):
        rows[CATEGORIES[category]].control.click()
    user.settle()
    assert not user.draft.shown.findings
    assert Settings()[CATEGORIES[Category.CONTACT]] is False

    rows[START_AT_LOGIN].control.click()
    (entry,) = home.glob("*/autostart/*.desktop")
    assert "--tray" in entry.read_text()

    keys = rows[REVIEW_HOTKEY].control.edit
    QTest.keyClick(keys, Qt.Key.Key_A)
    assert user.settings[REVIEW_HOTKEY] == REVIEW_HOTKEY.default
    assert "Ctrl, Alt or Meta" in user.app.integration.refusals.words
    QTest.keyClick(keys, Qt.Key.Key_F7, Qt.KeyboardModifier.ControlModifier)
    assert user.settings[REVIEW_HOTKEY] == "Ctrl+F7"


def test_dark_follows_the_system(user, qapp):
    for scheme, expected in [(Qt.ColorScheme.Dark, DARK), (Qt.ColorScheme.Light, LIGHT)]:
        qapp.styleHints().colorSchemeChanged.emit(scheme)
        assert user.editor.grab().toImage().pixelColor(100, 100).name() == expected.surface


def test_locked_controls_say_so(start):
    user = start(ManagedPolicy(locked={AUDIENCE.key: Audience.WORK, ALLOW_PAUSE.key: False}))
    assert not user.page.audience.isEnabled()
    assert "managed by your organisation" in user.page.audience_note.text()
    pause = user.app.commands.pause
    assert not pause.isEnabled() and "managed by your organisation" in pause.text()
    rows = settings_page(user).rows
    assert not rows[AUDIENCE].control.isEnabled() and rows[AUDIENCE].managed.isVisible()
    assert not rows[START_AT_LOGIN].managed.isVisible()


def test_without_a_keyring_the_app_says_so_and_keeps_the_term(user):
    hidden = settings_page(user).hidden
    add_term(hidden, "Kestrel")
    assert "not saved" in until(lambda: user.app.integration.refusals.words)
    assert (hidden.entry.text(), hidden.terms.count()) == ("Kestrel", 0)


def test_terms_from_adding_to_forgetting(keyring, start, home):
    user = start()
    user.write(MAIL)
    user.fix(Fix.ALLOW)
    until(lambda: "dana.whitlock@gmail.com" in user.settings.terms.allow and not user.underlined())
    user.editor.step_back()
    until(lambda: not user.settings.terms.allow and user.underlined())
    add_term(settings_page(user).hidden, "Kestrel")
    until(lambda: user.settings.terms.hide)

    keyring.lock()
    user = start()
    user.write("Did you see the game?")
    assert user.draft.standing.state == "unchecked"
    assert "Your terms cannot be read" in user.app.integration.problems.words
    keyring.stop()
    keyring.start()
    user.app.integration.problems.offer_button.click()
    until(lambda: user.settings.terms)
    user.write("The kestrel is ready.")
    assert user.underlined() == ["The kestrel is ready."]
    masked = user.copy_masked()

    page = settings_page(user)
    page.forget_button.click()
    click(page.findChild(QMessageBox), "Forget everything")
    until(lambda: page.notice.words)
    assert keyring.secrets() == [] and not list(home.rglob("terms.enc"))
    assert user.page.conversation.turns == ()
    assert user.app.services.originals.restore(masked).restored == 0


def test_a_dropped_file_is_checked_and_a_bad_one_is_not_clear(user, tmp_path):
    user.write("my unsent draft")
    letter = tmp_path / "letter.txt"
    letter.write_bytes(f"\ufeffHello there.\r\n{MAIL}\r\n".encode())
    drop(user.editor, letter)
    review = user.window.review
    until(lambda: [cursor.selectedText() for cursor, _ in review.editor.underlined] == [MAIL])
    assert review.isVisible() and user.editor.text == "my unsent draft"

    (broken := tmp_path / "broken.docx").write_bytes(b"PK\x03\x04\x00 not a document")
    drop(review.cards, broken)
    until(lambda: review.notice.words)
    assert (review.draft.standing.state, review.editor.text) == ("unchecked", "")


def test_exposure_of_sent_messages_and_of_an_export(keyring, user, tmp_path):
    for _ in range(3):
        user.write("My card number is 4111 1111 1111 1111.")
        user.page.as_is_button.click()
    user.window.open_tab(Tab.EXPOSURE)
    page = user.window.exposure
    assert until(lambda: page.exposure).patterns[0].messages == 3
    click(page, "Always hide")
    until(lambda: user.settings.terms.hide)

    export = tmp_path / "chat.txt"
    lines = (f"[0{day}/03/2025, 4:05:12 PM] Ben: I have diabetes.\n" for day in range(4, 8))
    export.write_text("".join(lines))
    drop(page, export)
    until(page.date_order.isVisible)
    page.date_order.setCurrentIndex(0)
    page.date_order.activated.emit(0)
    assert ("diabetes",) in [pattern.terms for pattern in until(lambda: page.exposure).patterns]
    assert page.chart.accessibleDescription() == "health: 4"


def test_enter_presses_the_button_that_has_the_focus(start):
    user = start(skip_welcome=False)
    QTest.keyClick(user.window.welcome.sample_button, Qt.Key.Key_Return)
    assert user.editor.text.startswith("got flu")
