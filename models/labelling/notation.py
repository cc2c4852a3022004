"""The terse notation in which labels are written: `health,work s`, `-`, `finance ?`."""

from typing import Any

from guard.taxonomy import Category, SpanKind, Subject

SUBJECTS = {"s": Subject.SELF, "o": Subject.OTHER, "g": Subject.ORG}
SPAN_KINDS = {
    "n": SpanKind.PERSON,
    "p": SpanKind.PLACE,
    "o": SpanKind.ORG,
    "t": SpanKind.TIME,
    "m": SpanKind.MONEY,
    "v": SpanKind.VALUE,
    "d": SpanKind.DETAIL,
}
HARMLESS, UNSURE = "-", "?"


def parse_label(label: str) -> dict[str, Any]:
    """Return the `categories`, `subject` and `unsure` fields of a row."""
    if label.strip() == HARMLESS:
        return {"categories": [], "subject": None, "unsure": False}
    names, _, subject = label.strip().rpartition(" ")
    if subject not in (*SUBJECTS, UNSURE):
        raise ValueError("a label is '-', or categories and then one of s, o, g, ?")
    return {
        "categories": [Category(name.strip()) for name in names.split(",")],
        "subject": SUBJECTS.get(subject),
        "unsure": subject == UNSURE,
    }


def span(start: int, words: str, kind: str) -> dict[str, Any]:
    if kind not in SPAN_KINDS:
        raise ValueError(f"unknown span kind {kind!r}")
    return {"start": start, "end": start + len(words), "kind": SPAN_KINDS[kind]}
