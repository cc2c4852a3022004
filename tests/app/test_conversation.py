import time

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from app.compose.conversation_pane import IN_WINDOW
from guard import Audience, Turn
from tests.app.driver import until

CHAT = """[09/03/2025, 4:01:12 PM] Ana: morning
[09/03/2025, 4:02:12 PM] Ben: hello
[09/03/2025, 4:03:12 PM] Ana: nice weather
[09/03/2025, 4:04:12 PM] Ben: it is
[09/03/2025, 4:05:12 PM] Ana: what do they pay you?"""


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def rows(user):
    turns = user.page.pane.turns
    items = map(turns.topLevelItem, range(turns.topLevelItemCount()))
    return [(item.text(0), item.text(2) == IN_WINDOW) for item in items]


def paste_chat(user, chat):
    before = user.page.conversation.turns
    user.copy(chat)
    user.page.pane.paste_button.click()
    until(lambda: user.page.conversation.turns != before)
    user.settle()


def test_a_pasted_chat_gives_context_and_the_finding_names_its_turn(user):
    user.write("about 62k")
    assert user.underlined() == []
    paste_chat(user, CHAT)
    choose(user.page.pane.who, "Ben")
    user.settle()
    assert rows(user) == [
        ("Ana", False),
        ("You", False),
        ("Ana", True),
        ("You", True),
        ("Ana", True),
    ]
    assert user.underlined() == ["about 62k"]
    assert "Answers “what do they pay you?”" in user.page.cards.cards[0].accessibleName()

    user.page.pane.clear_button.click()
    user.settle()
    assert (rows(user), user.underlined()) == ([], [])
    paste_chat(user, CHAT.replace("Ana", "Cy"))
    assert rows(user)[1][0] == "You", "who the user is was said once"


def test_a_chat_can_be_pasted_into_the_entry(user):
    user.copy(CHAT)
    user.page.pane.entry.paste()
    until(lambda: user.page.conversation.speakers == ["Ana", "Ben"])


def test_a_chat_in_the_editor_can_be_masked_or_replied_to(user):
    user.write(CHAT)
    assert user.underlined() == []
    user.page.notice.offer_button.click()
    until(lambda: len(user.page.conversation.turns) == 5)
    user.write(CHAT)
    copied = user.copy_masked()
    assert "Ana" not in copied and "4:05:12 PM" in copied


def test_the_audience_belongs_to_one_conversation(user):
    user.write("My private email is dana.whitlock@gmail.com.")
    choose(user.page.audience, "friends")
    user.settle()
    assert user.underlined() == []
    assert "1 detail let pass" in user.page.audience_note.text()
    user.page.pane.clear_button.click()
    user.settle()
    assert user.page.audience.currentData() == "public" and user.underlined()


def test_context_expires_also_across_sleep(user, monkeypatch):
    talk = user.page.conversation
    talk.add(Turn("them", "what do they pay you?"))
    talk.choose_audience(Audience.WORK)
    an_hour_on = time.time() + 3600
    monkeypatch.setattr("app.compose.conversation.time.time", lambda: an_hour_on)
    user.write("about 62k")
    assert (talk.turns, talk.policy.audience, user.underlined()) == ((), Audience.PUBLIC, [])
    assert "idle" in user.page.notice.words


def test_an_earlier_message_counts_without_enter(user):
    user.write("got flu")
    user.page.pane.entry.setText("how's your son?")
    user.copy_masked()
    assert user.page.conversation.turns[0] == Turn("them", "how's your son?")


def test_a_message_copied_by_hand_joins_once_the_next_is_begun(user):
    user.write("how's your son?")
    user.editor.selectAll()
    QTest.keySequence(user.editor, QKeySequence.StandardKey.Copy)
    assert (user.other.paste(), user.page.conversation.turns) == ("how's your son?", ())
    QTest.keyClicks(user.editor, "mine is fine")
    assert user.page.conversation.turns == (Turn("me", "how's your son?"),)

    user.editor.selectAll()
    QTest.keySequence(user.editor, QKeySequence.StandardKey.Cut)
    assert user.page.conversation.turns[1:] == (Turn("me", "mine is fine"),)


def test_a_copied_part_or_a_message_of_a_cleared_conversation_does_not_join(user):
    user.write("see you soon")
    user.editor.copy_requested.emit(0, 3)
    user.write("another thing")
    user.editor.copy_requested.emit(0, len(user.editor.text))
    user.page.pane.clear_button.click()
    user.write("")
    assert user.page.conversation.turns == ()
