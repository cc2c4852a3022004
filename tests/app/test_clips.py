import json
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from app.clips.triage import is_code_or_table
from app.platform import Clip, create_desktop
from app.shell.instance import Wish
from guard import Audience, Category
from guard.detection import model
from guard.settings import AUDIENCE, CATEGORIES, CLIP_ACTION, ClipAction, ManagedPolicy
from tests.app.driver import until

PRIVATE = "I was diagnosed with diabetes and my card number is 4111 1111 1111 1111."
MAIL = "My private email is dana.whitlock@gmail.com."
HARMLESS = "The meeting notes are in the shared folder."


@contextmanager
def copied_formats(formats, fault=None):
    """xclip offers one format only, so several take a Qt program."""
    program = Path(__file__).with_name("platform") / "other_program.py"
    with subprocess.Popen([sys.executable, program], stdin=subprocess.PIPE, text=True) as other:
        print(json.dumps(["copy", formats, fault]), file=other.stdin, flush=True)
        yield other


def test_only_a_private_message_raises_the_popup(user):
    for text, kind, state in [
        (HARMLESS, "UTF8_STRING", "clear"),
        ("+1 415 555 2671", "UTF8_STRING", "found"),
        ("dana.whitlock@gmail.com", "UTF8_STRING", "found"),
        ("pixels", "image/png", "unchecked"),
    ]:
        user.copy(text, kind)
        assert (user.app.tray.icon_name, user.popup.isVisible()) == (state, False), text
    user.copy(PRIVATE)
    assert user.popup.isVisible() and list(user.popup.buttons) == ["Review", "Mask", "Dismiss"]
    shown = f"{user.popup.title.text()} {user.popup.detail.text()} {user.app.tray.toolTip()}"
    assert "1 private detail" in shown
    assert not any(word in shown.lower() for word in ("diabetes", "4111", "health", "secret"))
    user.popup.expiry.start(1)
    until(user.popup.isHidden)


def test_a_long_clip_shows_first_findings_and_holds_nothing_up(user):
    lines = (f"Write to dana{number}@gmail.com about it." for number in range(20_000))
    user.other.copy("\n".join(lines))
    until(user.popup.isVisible)
    assert "Still checking" in user.popup.detail.text()
    user.write(PRIVATE)
    assert user.underlined() == [PRIVATE]
    user.press("Review")
    until(lambda: user.window.review.cards.cards)
    assert user.clips.standing.words.endswith("…") and not user.popup.isVisible()


def test_the_last_verdict_does_not_stand_while_an_owner_hangs(user, monkeypatch):
    for module in ("reading", "x11.board"):
        monkeypatch.setattr(f"app.platform.{module}.PATIENCE_SECONDS", 60)
    user.copy(HARMLESS)
    with copied_formats({"text/plain": PRIVATE}, "hang") as owner:
        until(lambda: user.app.tray.icon_name == "checking", 50)
        owner.kill()
    until(lambda: user.app.tray.icon_name == "unchecked")


def test_what_an_audience_let_pass_is_not_clear_on_the_clipboard(user):
    for way_out in (user.page.as_is_button, user.page.masked_button):
        user.page.conversation.choose_audience(Audience.FRIENDS)
        user.write(MAIL)
        assert user.draft.standing.state == "clear"
        way_out.click()
        until(lambda: not user.editor.text)
        assert user.app.tray.icon_name == "found"


def test_stricter_settings_withdraw_a_clear_verdict(user):
    switches = [CATEGORIES[category] for category in Category]
    for copy in (user.copy, lambda text: (user.write(text), user.copy_masked())):
        for switch in switches:
            user.settings.set(switch, False)
        copy(MAIL)
        assert user.app.tray.icon_name == "clear"
        user.preferences.set(CATEGORIES[Category.CONTACT], True)
        assert user.app.tray.icon_name == "checking"
        until(lambda: user.app.tray.icon_name == "found")
        assert not user.popup.isVisible()


def test_review_shows_what_the_popup_counted_under_a_locked_audience(start):
    user = start(ManagedPolicy(locked={AUDIENCE.key: Audience.FRIENDS}))
    user.copy(MAIL)
    user.app.commands.review.trigger()
    review = user.window.review
    until(lambda: review.editor.text)
    assert "whitlock" not in user.copy_masked(review)


def test_edits_to_a_clip_outlive_the_next_review(user):
    review = user.window.review
    user.window.review_clip(Clip(1, PRIVATE))
    user.window.review_clip(Clip(2, HARMLESS))
    assert not review.set_aside.isVisible()
    review.editor.insertPlainText("My own words. ")
    user.window.review_clip(Clip(3, PRIVATE))
    assert review.editor.text == PRIVATE
    review.set_aside.offer_button.click()
    assert review.editor.text == f"My own words. {HARMLESS}"


def test_forgetting_drops_the_unmasked_clip(user):
    user.copy(PRIVATE)
    user.press("Mask")
    until(user.app.commands.undo.isVisible)
    user.preferences.forgotten.emit()
    user.app.commands.undo.trigger()
    assert "4111" not in user.other.paste() and not user.popup.isVisible()


def test_a_dismissed_clip_never_asks_again(user):
    user.copy(PRIVATE)
    user.press("Dismiss")
    user.copy(HARMLESS)
    user.copy(PRIVATE)
    assert (user.app.tray.icon_name, user.popup.isVisible()) == ("found", False)


def test_review_leaves_the_draft_and_its_context_alone(user):
    user.write("my unsent draft")
    user.copy("what do they pay you?")
    user.copy("about 62k")
    assert user.clips.standing.state == "clear", "context never passes between clips"
    user.copy(PRIVATE)
    user.press("Review")
    review = user.window.review
    user.settle(review)
    assert review.isVisible() and review.editor.text == PRIVATE and review.cards.cards
    assert "4111" not in user.copy_masked(review)
    assert (user.editor.text, user.page.conversation.turns) == ("my unsent draft", ())


def test_masking_can_be_undone_after_the_popup_has_gone(user):
    user.copy(PRIVATE)
    user.press("Mask")
    user.press("OK")
    assert "4111" not in user.other.paste()
    user.app.commands.undo.trigger()
    assert user.other.paste() == PRIVATE and not user.app.commands.undo.isVisible()


def test_a_clip_that_changed_under_its_popup_is_not_overwritten(user):
    user.copy(PRIVATE)
    mask = user.popup.buttons["Mask"]
    user.copy(HARMLESS)
    assert not user.popup.isVisible()
    mask.click()  # a click that was already on its way
    until(lambda: user.popup.isVisible())
    assert user.popup.title.text() == "Nothing was masked"
    assert user.other.paste() == HARMLESS


def test_automatic_masking_announces_itself_and_undo_restores_every_format(user):
    user.preferences.set(CLIP_ACTION, ClipAction.MASK)
    html = f"<p>{PRIVATE}</p>"
    with copied_formats({"text/plain": PRIVATE, "text/html": html}):
        until(user.popup.isVisible)
        assert "masked on the clipboard" in user.popup.title.text()
        assert "4111" not in user.other.paste()
        assert "text/html" not in user.other.paste("TARGETS")
        user.press("Undo")
    assert (user.other.paste(), user.other.paste("text/html")) == (PRIVATE, html)
    until(lambda: user.clips.standing.state == "found")

    for text in ("+1 415 555 2671", "name,card\nDana,4111 1111 1111 1111\nBen,none"):
        user.copy(text)
        assert "Mask" in user.popup.buttons and user.other.paste() == text


def test_a_concealed_clip_is_not_read_and_not_clear(user):
    with copied_formats({"text/plain": PRIVATE, "x-kde-passwordManagerHint": "secret"}):
        until(lambda: "concealed" in user.clips.standing.words)
        user.app.commands.review.trigger()
        review = user.window.review
        until(lambda: "concealed" in review.status.words.text())
    assert (review.editor.text, user.popup.isVisible()) == ("", False)


def test_icon_only_and_pause(start):
    user = start()
    user.preferences.set(CLIP_ACTION, ClipAction.ICON)
    user.copy(PRIVATE)
    assert (user.app.tray.icon_name, user.popup.isVisible()) == ("found", False)
    user.preferences.set(CLIP_ACTION, ClipAction.POPUP)
    user.app.commands.pause_hour.trigger()
    user = start()
    user.other.copy(PRIVATE)
    until(lambda: user.other.paste() == PRIVATE)
    assert (user.app.tray.icon_name, user.popup.isVisible()) == ("paused", False)
    user.app.commands.resume.trigger()
    until(lambda: user.app.tray.icon_name == "found")


def test_a_missing_model_is_never_clear_and_loses_nothing(start, monkeypatch, tmp_path):
    monkeypatch.setattr("guard.engine.shipped_model", lambda: model.Model(tmp_path))
    user = start()
    assert user.app.tray.icon_name == "unchecked"
    user.copy(HARMLESS)
    user.write(PRIVATE)
    assert user.app.tray.icon_name == user.draft.standing.state == "unchecked"
    assert "model is missing" in user.page.status.words.text()
    user.page.masked_button.click()
    until(lambda: user.page.notice.words.startswith("Nothing was copied"))
    assert (user.editor.text, user.other.paste()) == (PRIVATE, HARMLESS)


class Shortcut:
    keys = None

    def is_installed(self):
        return self.keys is not None

    def install(self, keys):
        self.keys = keys


def test_where_watching_is_impossible(start, prepared, monkeypatch):
    desktop = replace(create_desktop(), review_shortcut=Shortcut())
    monkeypatch.setattr(type(desktop.clipboard), "why_not_watching", "Copies cannot be seen here.")
    quits = []
    monkeypatch.setattr("app.shell.commands.QCoreApplication.exit", lambda: quits.append(True))
    user = start(desktop=desktop, wish=Wish.TRAY)
    notice = user.app.integration.no_watching
    assert (notice.words, user.clips.standing.state) == ("Copies cannot be seen here.", "unchecked")
    notice.offer_button.click()
    assert desktop.review_shortcut.keys in notice.words

    user.other.copy(PRIVATE)
    until(lambda: user.other.paste() == PRIVATE)
    user.app.commands.review.trigger()
    until(lambda: user.window.review.editor.text == PRIVATE)
    user.window.close()
    assert quits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("DB_PASSWORD=hunter2\nDEBUG=1", True),
        ('{"name": "Dana", "phone": "415 555 2671"}', True),
        ("def main():\n    token = 'abc'\n    return token", True),
        ("curl -H 'Authorization: Bearer abc' localhost", True),
        ("Dana\t415 555 2671", True),
        ("| name | pay |\n|---|---|\n| Dana | 62k |", True),
        ("name;pay\nDana;62k", True),
        ("Hi Sam,\nI owe $12,000, sadly.\nBest,\nDana", False),
        ("I have diabetes; it is under control.", False),
        ("[09/03/2025, 4:05 PM] Ana: hi\n[09/03/2025, 4:06 PM] Ben: I have flu", False),
    ],
)
def test_code_and_tables(text, expected):
    assert is_code_or_table(text) is expected
