"""A long text keeps the window quick, and keeps every character."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.compose import folds
from app.compose.editor import Editor
from app.compose.edits import CARRIED, Edit
from app.compose.fixes import Fix
from guard import Category, Finding, Report, Subject
from guard.masking.masker import Replacement
from tests.app.driver import until

Key = Qt.Key
CARD = "My card number is 4111 1111 1111 1111."


@pytest.fixture
def editor(prepared, qtbot):
    qtbot.addWidget(made := Editor("Text"))
    made.show()
    return made


@pytest.fixture
def short_lines(monkeypatch):
    monkeypatch.setattr(folds, "LONGEST_LINE", 10)


@pytest.mark.parametrize("piece", ["word 🎉 ", "aGk/"])
def test_qt_is_never_given_a_long_paragraph(editor, piece):
    text = piece * 50_000
    for load in (editor.start_over, editor.replace_all):
        editor.start_over()
        load(text)
        assert editor.text == text
        assert max(map(len, editor.toPlainText().split("\n"))) <= folds.LONGEST_LINE + 1


def test_offsets_pass_over_folds(editor, short_lines):
    text = "🎉 one two three\n0123456789🎉abcdefghijklm"
    editor.start_over(text)
    for point in range(len(text) - 1):
        editor.move_caret(point)
        assert editor.caret == point
        editor.apply([Replacement(point, point + 2, "#")])
        assert editor.text == f"{text[:point]}#{text[point + 2 :]}"
        editor.undo()
        assert editor.text == text


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([Key.Key_End, Key.Key_X], "0123456789xabcdef"),
        ([Key.Key_End, Key.Key_Delete], "0123456789bcdef"),
        ([Key.Key_End, Key.Key_Right, Key.Key_X], "0123456789axbcdef"),
        ([Key.Key_End, Key.Key_Return], "0123456789\nabcdef"),
        ([Key.Key_Down, Key.Key_Backspace], "012345678abcdef"),
        ([Key.Key_Down, Key.Key_Left, Key.Key_X], "012345678x9abcdef"),
    ],
)
def test_typing_at_a_fold_adds_no_line_break(editor, short_lines, keys, expected):
    editor.start_over("0123456789abcdef")
    for key in keys:
        QTest.keyClick(editor, key)
    assert editor.text == expected


def test_a_finding_across_folds_is_masked_off_the_ui_thread(user, short_lines, monkeypatch):
    monkeypatch.setattr("app.compose.fixes.LONG_TEXT", 10)
    user.write(f"{CARD} See you there.")
    user.page.cards.cards[0].buttons[Fix.MASK].click()
    assert "4111" in user.editor.text
    until(lambda: "4111" not in user.editor.text)
    assert user.copy_masked().endswith("[VALUE_1]. See you there.")


def test_a_keystroke_moves_only_the_findings_near_it():
    findings = tuple(
        Finding(at, at + 5, (Category.HEALTH,), Subject.SELF, 1.0, ()) for at in range(0, 9000, 10)
    )
    carried = Edit(27, 27, 1).carry(Report(findings)).findings
    assert carried[:3] == findings[:3] and carried[3].start == 31
    assert len(carried) == 3 + CARRIED
