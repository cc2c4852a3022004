"""Terms on the always-hide list make the spans exact, whatever the model thinks."""

from datetime import UTC, date, datetime, timedelta

import pytest

from guard import Audience, Category, Finding, Policy, Report, Span, SpanKind, Subject, Terms
from guard.errors import InputError
from guard.exposure.analysis import Monitor, Stopped, from_messages
from guard.exposure.summary import TimedMessage
from guard.exposure.terms import mentions_in

START = datetime(2025, 3, 1, 9)
MONTH = timedelta(days=30)
POLICY = Policy(terms=Terms(hide=("Larkfield", "Oxcombe", "Brindle")))


def said(day, text, speaker="Ana"):
    return TimedMessage(START + timedelta(days=day), speaker, text)


def report_on(text, *words, kind=SpanKind.PLACE):
    spans = tuple(Span(text.index(w), text.index(w) + len(w), kind) for w in words)
    return Report((Finding(0, len(text), (Category.HEALTH,), Subject.SELF, 1, spans),))


def counts(patterns):
    return {pattern.terms: pattern.messages for pattern in patterns}


@pytest.fixture
def analyse(guard):
    return lambda messages, **options: from_messages(
        messages, guard, MONTH, policy=POLICY, **options
    )


CHAT = [
    *(said(day, "Brindle") for day in range(4)),
    *(said(day, "Larkfield, Oxcombe") for day in (50, 57, 64)),
    *(said(day, "Brindle", "Ben") for day in (65, 66, 67)),
    said(70, "LARKFIELD"),
    said(71, "ok"),
]


def test_only_my_messages_in_the_last_window_count(analyse):
    found = analyse(CHAT, me="ana")
    assert counts(found.patterns) == {
        ("larkfield",): 4,
        ("oxcombe",): 3,
        ("larkfield", "oxcombe"): 3,
    }
    assert (found.messages, found.threshold, found.speakers) == (5, 0.6, ("Ana", "Ben"))


def test_without_a_name_everyone_counts_in_any_order(analyse):
    assert counts(analyse(CHAT).patterns)["brindle",] == 3
    assert counts(analyse(CHAT[::-1]).patterns) == counts(analyse(CHAT).patterns)


def test_history_slides_to_the_same_end_and_keeps_earlier_peaks(analyse):
    found = analyse(CHAT, me="Ana", history=True)
    assert counts(found.earlier) == {("brindle",): 4}
    assert found.patterns == analyse(CHAT, me="Ana").patterns


def test_the_window_ends_at_anyones_newest_message(analyse):
    found = analyse([*CHAT, said(200, "hello?", "Ben")], me="Ana")
    assert (found.messages, found.patterns) == (0, ())


def test_two_mentions_are_no_pattern(analyse):
    assert analyse([said(0, "Larkfield, Larkfield")] * 2).patterns == ()


def test_a_name_that_is_not_in_the_chat_is_an_error(analyse):
    with pytest.raises(InputError, match="nobody in the chat"):
        analyse(CHAT, me="Anna")


def test_unchecked_messages_are_counted(analyse):
    german = "Ich habe seit drei Jahren Diabetes und muss jeden Morgen meine Medikamente nehmen."
    assert analyse([said(0, german), said(1, "ok")]).unchecked == 1


def test_times_with_and_without_a_zone_mix(analyse):
    assert (
        analyse([said(0, "ok"), TimedMessage(START.replace(tzinfo=UTC), "Ana", "ok")]).messages == 2
    )


def test_nothing_is_let_pass_for_an_audience(guard):
    messages = [said(day, "My email is dana.whitlock@gmail.com") for day in range(3)]
    found = from_messages(messages, guard, policy=Policy(audience=Audience.FRIENDS))
    assert counts(found.patterns)["dana.whitlock@gmail.com",] == 3


def test_it_stops_between_messages(analyse):
    calls = []

    def progress(done, total):
        calls.append((done, total))
        return total and done == 2

    with pytest.raises(Stopped):
        analyse(CHAT, progress=progress)
    assert calls[-1] == (2, 8)


def test_a_monitor_gives_spellings_highlights_and_a_timeline():
    monitor = Monitor(MONTH)
    for day, weekday in [(0, "Tuesday"), (2, "Tuesdays"), (2, "tuesday")]:
        text = f"dialysis at the Elm Clinic on {weekday}"
        report = report_on(text, "dialysis", "the Elm Clinic", weekday)
        monitor.add(START + timedelta(days=day), text, report)
    found = monitor.summary()
    assert len(found.patterns) == 7
    assert [len(pattern.terms) for pattern in found.highlights] == [1, 1, 1, 3]
    assert found.highlights[-1].spellings == ("dialysis", "Elm Clinic", "Tuesday", "Tuesdays")
    assert [(bar.start, bar.total) for bar in found.timeline] == [
        (date(2025, 3, 1), 1),
        (date(2025, 3, 2), 0),
        (date(2025, 3, 3), 2),
    ]
    monitor.advance(START + MONTH)
    assert (monitor.summary().messages, monitor.summary().patterns) == (2, ())


@pytest.mark.parametrize(
    ("words", "kind", "terms"),
    [
        ("at the  Café Rouge.", SpanKind.PLACE, ["cafe rouge"]),
        ("Dana’s", SpanKind.PERSON, ["dana"]),
        ("every Tuesday at 3pm", SpanKind.TIME, ["tuesday", "3pm"]),
        ("Mondays and Fridays", SpanKind.TIME, ["monday", "friday"]),
        ("Tues", SpanKind.TIME, ["tuesday"]),
        ("next week", SpanKind.TIME, []),
        ("friday@mail.org", SpanKind.VALUE, ["friday@mail.org"]),
    ],
)
def test_terms_are_normalised(words, kind, terms):
    assert [m.term for m in mentions_in(words, report_on(words, words, kind=kind))] == terms
