import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.checking.failures import keep_messages_out_of_tracebacks
from app.compose.edits import Edit
from app.compose.fixes import removal
from app.compose.utf16 import Offsets
from guard import Category, Finding, Report, Span, SpanKind, Subject
from guard.masking.masker import replace_ranges

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def finding(start, end, *spans):
    return Finding(start, end, (Category.HEALTH,), Subject.SELF, 1.0, spans)


@seeded
@given(st.text("a\n🎉é\U0001d4b3", max_size=12))
def test_offsets_agree_with_the_codec(text):
    offsets = Offsets(text)
    for point in range(len(text) + 1):
        units = len(text[:point].encode("utf-16-le")) // 2
        assert (offsets.to_units(point), offsets.to_points(units)) == (units, point)


@seeded
@given(st.integers(0, 20), st.integers(0, 6), st.text("xy", max_size=4))
def test_a_carried_span_keeps_its_words(start, removed, added):
    text = "Hi. I have flu. Bye."
    end = min(len(text), start + removed)
    edited = text[:start] + added + text[end:]
    report = Report((finding(4, 15, Span(11, 14, SpanKind.DETAIL)),))
    carried = Edit(start, end, len(edited) - len(text)).carry(report).findings
    words = [edited[span.start : span.end] for found in carried for span in found.spans]
    assert words == ["flu"] or (words == [] and start < 15 and end > 4)


@pytest.mark.parametrize(
    ("text", "left"),
    [("a. X b.", "a. b."), ("a. X", "a."), ("a\nX\nb", "a\nb"), ("a\nX", "a"), ("X", "")],
)
def test_removing_leaves_no_gap(text, left):
    at = text.index("X")
    assert replace_ranges(text, [removal(text, finding(at, at + 1))]) == left


def test_tracebacks_hold_no_message(monkeypatch, capsys):
    for hook in ("sys.excepthook", "sys.unraisablehook", "threading.excepthook"):
        monkeypatch.setattr(hook, None)
    keep_messages_out_of_tracebacks()
    typed = "my diagnosis"
    try:
        raise KeyError(typed)
    except KeyError:
        sys.excepthook(*sys.exc_info())
    printed = capsys.readouterr().err
    assert "KeyError" in printed and "test_text.py" in printed and typed not in printed
