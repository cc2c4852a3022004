"""The same promises on every system, against a clipboard that another process owns."""

import threading

import pytest

from app.platform import ClipChangedError, Unread, reading

pytestmark = pytest.mark.qt_log_ignore("Unable to open monitor interface", extend=True)  # Wine

RICH = {
    "text/plain": "see my results",
    "text/html": 'see <a href="https://clinic.example/r?id=7&amp;n=ana">my results</a>',
    "application/x-editor": "private\0layout",
}


def test_a_copy_is_reported_once_with_its_text(desktop, copy, clips):
    assert desktop.clipboard.why_not_watching is None
    clip = copy("café 🙂 שלום")
    assert (clip.text, clip.unread, clips) == ("café 🙂 שלום", None, [clip])
    assert "café" not in repr(clip)


def test_links_that_only_the_html_holds_are_handed_over(copy):
    assert copy(RICH).links == ("https://clinic.example/r?id=7&n=ana",)


def test_a_concealed_clip_is_never_asked_for_its_text(desktop, system, copy, other, answer):
    marker = "Clipboard Viewer Ignore" if system == "Windows" else "x-kde-passwordManagerHint"
    clip = copy({"text/plain": "hunter2", marker: "secret"})
    assert (clip.text, clip.unread) == ("", Unread.CONCEALED)
    assert answer(desktop.clipboard.read).unread is Unread.CONCEALED
    assert answer(desktop.clipboard.snapshot, clip) is None
    assert "text/plain" not in other("asked")


def test_pictures_and_files_are_not_text(copy):
    assert copy({"application/x-drawing": "pixels"}).unread is Unread.NOT_TEXT
    files = {"text/uri-list": "file:///tmp/tax.pdf\r\n", "text/plain": "/tmp/tax.pdf"}
    assert copy(files).unread is Unread.NOT_TEXT


def test_a_cleared_clipboard_is_empty(copy, other, clips, until):
    copy("soon gone")
    other("clear")
    assert until(lambda: clips[1:])[0].unread is Unread.EMPTY


def test_a_megabyte_arrives_whole_and_is_read_off_the_ui_thread(copy, monkeypatch):
    threads, find_links = [], reading.hidden_links
    monkeypatch.setattr(
        reading,
        "hidden_links",
        lambda *content: threads.append(threading.current_thread()) or find_links(*content),
    )
    text = " ".join(map(str, range(170_000)))
    assert copy(text).text == text
    assert threads and threading.main_thread() not in threads


def test_a_clip_past_the_limit_is_refused(copy):
    assert copy("x" * (reading.MAX_TEXT_BYTES + 1)).unread is Unread.TOO_LARGE
    assert copy("small again").text == "small again"


def test_a_hanging_owner_is_unreachable(copy, patience):
    copy("the other program is up")
    patience(0.5)
    assert copy("never sent", "hang").unread is Unread.UNREACHABLE


def test_a_dying_owner_is_unreachable(desktop, copy, clips, answer):
    copy("never sent", "die")
    answer(desktop.clipboard.read)
    assert {clip.unread for clip in clips} == {Unread.UNREACHABLE}


def test_the_last_of_many_quick_copies_is_reported_last(desktop, other, clips, until, answer):
    for number in range(30):
        other("copy", {"text/plain": f"copy {number}"}, None)
    while not other("owns"):  # Windows refuses a copy while anyone is reading
        other("copy", {"text/plain": "copy 29"}, None)
    until(lambda: clips and clips[-1].text == "copy 29")
    assert answer(desktop.clipboard.read) == clips[-1]


def test_a_write_replaces_every_format_and_is_not_reported(desktop, copy, other, clips, until):
    clip = copy(RICH)
    desktop.clipboard.write("see [DETAIL_1] 🙂", replacing=clip)
    until(lambda: other("paste").get("text/plain") == "see [DETAIL_1] 🙂")
    assert not [name for name in other("paste") if "html" in name or "editor" in name]
    assert clips == [clip]


def test_our_own_clip_can_be_read_on_demand(desktop, clips, answer):
    written = desktop.clipboard.write("mine")
    assert (answer(desktop.clipboard.read), clips) == (written, [])


def test_a_clipboard_manager_taking_over_our_clip_is_no_new_copy(
    desktop, other, clips, answer, until
):
    written = desktop.clipboard.write("mine")
    other("copy", {"text/plain": "mine"}, None)
    until(lambda: other("asked"))
    until(lambda: answer(desktop.clipboard.snapshot, written))
    desktop.clipboard.write("mine, changed", replacing=written)
    assert clips == []


def test_a_clip_that_changed_is_not_overwritten(desktop, copy, answer):
    first = copy("first")
    snapshot = answer(desktop.clipboard.snapshot, first)
    copy("second")
    with pytest.raises(ClipChangedError):
        desktop.clipboard.write("masked", replacing=first)
    with pytest.raises(ClipChangedError):
        desktop.clipboard.restore(snapshot, replacing=first)
    assert answer(desktop.clipboard.snapshot, first) is None
    assert answer(desktop.clipboard.read).text == "second"


def test_undo_restores_every_format(desktop, copy, other, clips, answer, until):
    clip = copy(RICH)
    snapshot = answer(desktop.clipboard.snapshot, clip)
    masked = desktop.clipboard.write("masked", replacing=clip)
    desktop.clipboard.restore(snapshot, replacing=masked)
    until(lambda: not other("owns") and other("paste").get("text/plain") == RICH["text/plain"])
    pasted = "".join(other("paste").values())
    assert all(content in pasted for content in RICH.values())
    assert clips == [clip]


def test_nothing_is_read_while_watching_is_off(desktop, copy, other, clips):
    copy("watched")
    desktop.clipboard.watch(None)
    other("copy", {"text/plain": "paused"}, None)
    assert "text/plain" not in other("asked")
    assert [clip.text for clip in clips] == ["watched"]
