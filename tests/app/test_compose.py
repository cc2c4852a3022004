import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
)

from app.checking.worker import Lane, Urgency
from app.compose.fixes import Fix
from app.compose.preview import Preview
from app.compose.restore import RestoreDialog
from app.shell.window import Tab
from guard import Turn
from guard.settings import ManagedPolicy
from tests.app.driver import until

CTRL = Qt.KeyboardModifier.ControlModifier
ILL = "I was diagnosed with diabetes last week."
CARD = "My card number is 4111 1111 1111 1111."
MAIL = "My private email is dana.whitlock@gmail.com."
HARMLESS = "Did you see the game?"
GERMAN = (
    "Ich habe gestern mit meiner Schwester über die neue Wohnung gesprochen und wir sind uns einig."
)


def restored(user, reply):
    user.page.restore_button.click()
    dialog = user.page.findChildren(RestoreDialog)[-1]
    dialog.reply.replace_all(reply)
    words = dialog.notice.words
    dialog.copy_button.click()
    return user.other.paste(), words


def test_a_newcomer_types_a_question_and_a_reply(start):
    user = start(skip_welcome=False)
    user.window.welcome.start_button.click()
    QTest.keyClicks(user.page.pane.entry, "how's your son?")
    QTest.keyClick(user.page.pane.entry, Qt.Key.Key_Return)
    QTest.keyClicks(user.editor, "got flu")
    user.settle()
    assert user.underlined() == ["got flu"]
    assert "Health" in user.page.cards.cards[0].accessibleName()
    assert user.page.status.words.text() == "1 private detail"
    assert start(skip_welcome=False).page.isVisible(), "the welcome shows only once"


def test_the_sample_has_findings(start):
    user = start(skip_welcome=False)
    assert not user.page.isVisible()
    user.window.welcome.sample_button.click()
    user.settle()
    assert "got flu." in user.underlined()


def test_underlines_and_fixes_are_right_after_emoji(user):
    lead = "👨‍👩‍👧 🎉🎉 nice\u00a0one 𝒳\n"
    user.write(f"{lead}{CARD}\n🎉 ok")
    assert user.underlined() == [CARD]
    user.editor.move_caret(0)
    user.editor.insertPlainText("🎉")
    user.page.cards.cards[0].buttons[Fix.MASK].click()  # before the next check has run
    assert user.editor.text.startswith(f"🎉{lead}My ")
    assert user.editor.text.endswith("[VALUE_1].\n🎉 ok")


def test_odd_characters_shift_nothing(user):
    for lead in ("a\ud800b", "\ufeffHi", "a\0b\r\n\ufffc\u2028", "\ufffe"):
        user.write(f"{lead}\n{CARD}")
        assert user.underlined()[-1] == CARD, ascii(lead)


def test_typing_does_not_wait_and_unread_text_is_never_clear(user):
    user.write(HARMLESS)
    assert user.draft.standing.state == "clear"
    busy, release = threading.Event(), threading.Event()

    def hold(_):
        busy.set()
        yield release.wait(60) and None

    Lane(user.app.services.worker, Urgency.OTHER).submit(hold, 0)
    until(busy.is_set)
    QTest.keyClicks(user.editor, f" {CARD}")
    assert user.editor.text.endswith(CARD)
    assert user.draft.standing.state == "checking"
    release.set()
    user.settle()
    assert user.underlined() == [CARD]
    user.write(GERMAN)
    assert user.page.status.words.text() == "Could not check: not English"
    assert user.copy_masked() == GERMAN
    assert "not checked (not English)" in user.page.notice.words


def test_each_fix_is_one_undo_step(user):
    text = f"{HARMLESS} I am 33 years old and I earn $62,000 a year. See you there."
    for fix, gone in [(Fix.MASK, "62,000"), (Fix.SOFTEN, "62,000"), (Fix.REMOVE, "earn")]:
        user.write(text)
        user.fix(fix)
        assert gone not in user.editor.text
        assert user.editor.text.startswith(HARMLESS) and "  " not in user.editor.text
        QTest.keyClick(user.editor, Qt.Key.Key_Z, CTRL)
        assert user.editor.text == text


def test_an_ignore_survives_edits_elsewhere_and_can_be_undone(user):
    user.write(f"{CARD} {MAIL}")
    user.fix(Fix.IGNORE)
    assert user.underlined() == [MAIL]
    QTest.keyClick(user.editor, Qt.Key.Key_Z, CTRL)
    until(lambda: user.underlined() == [CARD, MAIL])
    user.fix(Fix.IGNORE)
    user.editor.move_caret(0)
    QTest.keyClicks(user.editor, "Hello there. ")
    user.settle()
    assert user.underlined() == [MAIL]
    copied = user.copy_masked()
    assert CARD in copied and "whitlock" not in copied


def test_fixes_from_the_keyboard_the_menu_and_the_hover(user):
    user.write(f"{CARD}\n{MAIL}\n{ILL}")
    until(user.window.isActiveWindow)
    first, second, _ = user.page.cards.cards
    first.setFocus()
    QTest.keyClick(first, Qt.Key.Key_Down)
    assert second.hasFocus() and user.editor.caret == len(CARD) + 1
    user.editor.move_caret(len(user.editor.text))
    QTest.keyClick(user.editor, Qt.Key.Key_F8)
    assert user.editor.caret == 0
    QTest.keyClick(user.editor, Qt.Key.Key_Period, CTRL)
    QTest.keyClick(until(QApplication.activePopupWidget), Qt.Key.Key_R)
    user.settle()
    assert user.editor.text == f"{MAIL}\n{ILL}"

    QTest.mouseMove(user.editor.viewport(), user.editor.rect_at(3).center() + QPoint(1, 0))
    until(lambda: user.page.underlines.hover_card).buttons[Fix.REMOVE].click()
    user.settle()
    assert user.editor.text == ILL

    QTest.keyClick(user.editor, Qt.Key.Key_Tab)
    assert user.page.cards.cards[0].hasFocus()
    QTest.keyClick(user.page.cards.cards[0], Qt.Key.Key_M)
    assert "diabetes" not in user.editor.text


def test_spans_can_be_kept_and_the_result_previewed(user):
    user.write("Email me at dana.whitlock@gmail.com or dana77@yahoo.com.")
    user.page.cards.cards[0].ticks["dana77@yahoo.com"].click()
    user.page.preview_button.click()
    preview = until(lambda: user.page.findChild(Preview))
    shown = preview.view.text
    assert "dana77@yahoo.com" in shown and "whitlock" not in shown
    preview.accept()
    assert user.other.paste() == shown


def test_hide_who_keep_what(user):
    user.write(f"{ILL} {MAIL}")
    user.page.who_only.click()
    copied = user.copy_masked()
    assert "diabetes" in copied and "whitlock" not in copied


def test_copy_masked_reads_the_text_as_it_is_now(user):
    user.write(HARMLESS)
    user.editor.replace_all(CARD)
    assert "4111" not in user.copy_masked()
    assert not user.popup.isVisible()


def test_a_value_masked_before_does_not_get_through_later(user):
    user.write(MAIL)
    user.fix(Fix.MASK)
    user.editor.replace_all(f"{user.editor.text}\n{MAIL}")
    user.settle()
    user.fix(Fix.IGNORE, card=-1)
    assert "whitlock" not in user.copy_masked()


def test_a_copied_message_joins_the_conversation_and_can_be_taken_back(user):
    user.write(CARD)
    copied = user.copy_masked()
    assert (user.editor.text, user.page.conversation.turns) == ("", (Turn("me", copied),))
    user.page.notice.offer_button.click()
    assert (user.editor.text, user.page.conversation.turns) == (CARD, ())


def test_copying_a_selection_raises_no_popup_and_no_false_clear(user):
    user.write(ILL)
    user.editor.selectAll()
    QTest.keyClick(user.editor, Qt.Key.Key_C, CTRL)
    assert user.other.paste() == ILL
    assert "text/html" not in user.other.paste("TARGETS")
    assert user.clips.standing.state == "found" and not user.popup.isVisible()
    user.editor.replace_all("")
    QTest.keyClick(user.editor, Qt.Key.Key_V, CTRL)
    assert user.editor.text == ILL


def test_restoring_never_inserts_another_customer(start):
    user = start()
    user.write("Write to ana.ruiz@gmail.com, not to [VALUE_1].")
    assert "[VALUE_2]" in user.copy_masked()
    user.page.pane.clear_button.click()
    user.write("Write to ben.okafor@gmail.com please.")
    assert "[VALUE_3]" in user.copy_masked()
    text, _ = restored(user, "Sent to {value_2}, not [VALUE_1].")
    assert text == "Sent to ana.ruiz@gmail.com, not [VALUE_1]."

    user = start()
    user.write("Write to carla.diaz@gmail.com please.")
    user.copy_masked()
    text, words = restored(user, "Sent to [VALUE_2].")
    assert text == "Sent to [VALUE_2]." and "left in: [VALUE_2]" in words


def test_a_look_alike_in_a_copied_selection_is_never_given_out(user):
    user.write("Dear [VALUE_1], hello.")
    user.editor.selectAll()
    QTest.keyClick(user.editor, Qt.Key.Key_C, CTRL)
    user.write(MAIL)
    assert "[VALUE_1]" not in user.copy_masked()


def test_many_findings_come_in_pages(user):
    user.write("\n".join(f"Write to dana{number}@gmail.com please." for number in range(14)))
    user.editor.move_caret(0)
    until(lambda: len(user.page.cards.cards) == 12)
    user.editor.move_caret(len(user.editor.text))
    until(lambda: len(user.page.cards.cards) == 2)
    assert "dana13@gmail.com" in user.page.cards.cards[-1].ticks


def test_controls_are_named_and_user_text_is_never_markup(start):
    user = start(ManagedPolicy(hide=("<b>R&D</b>",)))
    user.page.conversation.add(Turn("<i>Sam</i>", "<img src=x> what is it called?"))
    user.write("It is called <b>R&D</b> for now.")
    assert "R&&D" in next(iter(user.page.cards.cards[0].ticks.values())).text()
    for tab in (Tab.EXPOSURE, Tab.SETTINGS):
        user.window.open_tab(tab)
    labels = user.window.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    for kind in (QComboBox, QLineEdit, QPlainTextEdit, QAbstractButton):
        for control in user.window.findChildren(kind):
            if control.isVisibleTo(control.parent()) and not control.objectName():
                words = control.text() if kind is QAbstractButton else ""
                assert words or control.accessibleName(), control
