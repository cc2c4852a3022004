from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard import Category, Finding, Masker, Report, Span, SpanKind, Subject


def report_on(text, sentence=None, **kinds):
    """A report with one finding, whose spans are the first occurrences of the given words."""
    spans = [Span(text.index(w), text.index(w) + len(w), SpanKind(k)) for k, w in kinds.items()]
    end = len(sentence or text)
    return Report((Finding(0, end, (Category.HEALTH,), Subject.OTHER, 0.9, tuple(spans)),))


def test_hides_spans_and_every_other_occurrence_of_a_name():
    text = "Will Okoro has asthma.  Asthma is rare; OKORO or Will will know."
    masked = Masker().mask(text, report_on(text, person="Will Okoro", detail="asthma"))
    assert (
        masked == "[PERSON_1] has [DETAIL_1].  Asthma is rare; [PERSON_2] or [PERSON_3] will know."
    )


def test_a_masked_number_is_not_found_inside_another():
    text = "I'm 33. It is 12:33, not 33.5 or 133, and yes 33"
    assert Masker().mask(text, report_on(text, value="33")).count("33") == 3


def test_a_sentence_with_no_span_is_replaced_whole():
    text = "yes, me too. Bye"
    assert Masker().mask(text, report_on(text, "yes, me too.")) == "[DETAIL_1] Bye"


def test_hide_who_keep_what():
    text = "Dana owes $900 since May"
    report = report_on(text, person="Dana", money="$900", time="May")
    assert Masker().mask(text, report, identifiers_only=True) == "[PERSON_1] owes $900 since May"


@pytest.mark.parametrize(
    "form",
    [
        "[PERSON_1]",
        "[person_1]",
        "{PERSON_1}",
        "<Person_1>",
        "PERSON_1",
        "[Person 1]",
        r"\[PERSON\_1\]",
        "{{PERSON_1}}",
    ],
)
def test_restores_a_placeholder_that_the_bot_altered(form):
    masker = Masker()
    masker.mask("Dana is ill", report_on("Dana is ill", person="Dana"))
    assert (
        masker.restore(f"Tell {form}, or person 1 (or [PERSON_1]).").text
        == "Tell Dana, or person 1 (or Dana)."
    )


def test_names_a_placeholder_that_it_does_not_know():
    restored = Masker().restore("Dear [PERSON_7]")
    assert (restored.text, restored.unknown) == ("Dear [PERSON_7]", ("[PERSON_7]",))


def test_a_typed_look_alike_is_left_alone():
    masker, text = Masker(), "Dana wrote [PERSON_1] in the template"
    masked = masker.mask(text, report_on(text, person="Dana"))
    assert masked == "[PERSON_2] wrote [PERSON_1] in the template"
    assert masker.restore(masked).text == text


def test_the_first_reply_never_gets_the_second_customer():
    numbers = count(41)
    masker = Masker(lambda kind: next(numbers))
    first = masker.mask("Ana is ill", report_on("Ana is ill", person="Ana"))
    masker.new_conversation()
    second = masker.mask("Bo is ill", report_on("Bo is ill", person="Bo"))
    assert (first, second) == ("[PERSON_41] is ill", "[PERSON_42] is ill")
    assert masker.restore(first).text == "Ana is ill"


PIECES = st.sampled_from(
    [
        "kit@post.example",
        "KIT@post.example",
        "I have lupus.",
        "[VALUE_1]",
        "value_2",
        *" \n[]\\(){}😭",
    ]
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(PIECES, max_size=10).map("".join))
def test_masking_round_trips_and_no_masked_value_survives(guard, text):
    masker, report = Masker(), guard.check(text)
    masked = masker.mask(text, report)
    assert masker.restore(masked).text == text
    values = [text[s.start : s.end] for f in report.findings for s in f.spans if s.kind == "value"]
    assert [value for value in values if "@" in value and value in masked.split()] == []


@pytest.mark.parametrize(
    ("value", "again"),
    [("6041 8275", "60-41-82-75"), ("60418275", "6041 8275"), ("hunter22", "x%3Ahunter22y")],
)
def test_a_masked_value_is_hidden_however_it_is_written_again(value, again):
    text = f"It is {value}. Try {again} then"
    masked = Masker().mask(text, report_on(text, value=value))
    assert masked.count("[VALUE_") == 2
    assert not any(part in masked for part in ("60", "75", "hunter"))


def test_a_name_that_was_found_in_lower_case_is_hidden_in_lower_case():
    text = "mark has asthma. ask mark"
    assert "mark" not in Masker().mask(text, report_on(text, person="mark"))


@pytest.mark.parametrize(
    ("categories", "spans"),
    [
        ((Category.HEALTH, Category.SECRET), (Span(0, 6, SpanKind.DETAIL),)),
        ((Category.CONTACT,), (Span(0, 6, SpanKind.DETAIL),)),
        ((Category.IDENTITY,), ()),
    ],
)
def test_hide_who_hides_an_identifier_that_was_taken_for_a_detail(categories, spans):
    report = Report((Finding(0, 6, categories, Subject.SELF, 0.9, spans),))
    assert Masker().mask("sesame", report, identifiers_only=True) == "[DETAIL_1]"


def test_code_and_figures_in_a_reply_are_not_taken_for_placeholders():
    masker = Masker()
    masker.mask("sesame", report_on("sesame", value="sesame"))
    reply = "max_value_1, value_1_old, VALUE 1.5, T\u0130ME_1"
    assert masker.restore(f"{reply}, open(VALUE_1)").text == f"{reply}, open(sesame)"


@pytest.mark.parametrize(
    ("kind", "found", "again", "masked"),
    [
        ("person", "Dana Whitlock", "site.example/danawhitlock", "site.example/[PERSON_2]"),
        ("person", "Whitlock, Dana", "/home/dwhitlock/cv", "/home/[PERSON_2]/cv"),
        ("person", "Dana Whitlock", "DanaWhitlock_CV.pdf", "[PERSON_2]_CV.pdf"),
        ("person", "Tom Rain", "the train", "the train"),
        ("person", "Ruiz, Ana (External)", "an external disk", "an external disk"),
        ("person", "Ana Guest", "Ms Guest", "Ms [PERSON_2]"),
        ("value", "+44 7911 123456", "or 07911 123456", "or [VALUE_2]"),
        ("value", "415-555-0163", "or 14155550163", "or [VALUE_2]"),
    ],
)
def test_other_forms_of_a_name_or_number(kind, found, again, masked):
    text = f"{found}\n{again}"
    assert Masker().mask(text, report_on(text, **{kind: found})).split("\n")[1] == masked


@pytest.mark.parametrize(
    ("reply", "restored"), [("请联系VALUE_1吧", "请联系sesame吧"), ("row[value1]", "row[value1]")]
)
def test_restores_in_unspaced_prose_but_not_in_an_index(reply, restored):
    masker = Masker()
    masker.mask("sesame", report_on("sesame", value="sesame"))
    assert masker.restore(reply).text == restored


def test_a_variable_in_a_replys_code_keeps_its_name():
    masker = Masker()
    masker.mask("sesame", report_on("sesame", value="sesame"))
    reply = 'Set `value_1` to value_1:\n```py\nvalue_1 = "[VALUE_1]"\n```'
    assert masker.restore(reply).text == 'Set `value_1` to sesame:\n```py\nvalue_1 = "sesame"\n```'
