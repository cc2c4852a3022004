import re

import pytest

from guard import Category, Finding, Span, SpanKind, Subject
from guard.masking.masker import replace_ranges
from guard.masking.soften import soften


def softened(marked, category=Category.IDENTITY):
    """`marked` has one span, written {kind:words}."""
    before, kind, words, after = re.fullmatch(r"(.*)\{(\w+):(.*)\}(.*)", marked).groups()
    text = f"Well. {before}{words}{after}"
    span = Span(6 + len(before), len(text) - len(after), SpanKind(kind))
    offers = soften(text, Finding(6, len(text), (category,), Subject.SELF, 1.0, (span,)))
    return replace_ranges(text, offers)[6:] if offers else None


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("I'm {value:33}.", "I'm in my thirties."),
        ("I’m {value:48 years old} and tired", "I’m in my forties and tired"),
        ("My wife is {value:61}, so no", "My wife is in her sixties, so no"),
        ("my partner is {value:29}", "my partner is twenty-something"),
        ("He's {value:15}", "He's a teenager"),
        ("My son is {value:7 years old}.", "My son is under ten."),
        ("As an {value:85-year-old} man", "As an eighty-something man"),
        ("I earn {money:$62,000 a year}.", "I earn $60,000–$70,000 a year."),
        ("about {money:62k}", "60k–70k"),
        ("I owe {money:£10k}", "I owe £5k–£20k"),
        ("We raised {money:$2.5 million}", "We raised $2–$3 million"),
        ("Rent is {money:950 euros}", "Rent is 900–1,000 euros"),
        ("My surgery is on {time:March 14th} at 3pm.", "My surgery is in March."),
        ("On {time:Friday, 2 Oct 2026} we fly", "In October 2026 we fly"),
        ("Away {time:until 25 May}.", "Away until late May."),
        ("Away {time:until the 14th}.", "Away until around the middle of the month."),
        ("I was born on {time:3 May 1990}.", "I was born in 1990."),
        ("My birthday is {time:June 5}", "My birthday is in June"),
        ("I live at {place:12 Elm Street}, Leeds.", "I live on Elm Street, Leeds."),
        ("My address is {place:4b Old Mill Rd, Apt 3}", "My address is on Old Mill Rd"),
    ],
)
def test_vaguer_wordings(marked, expected):
    assert softened(marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "I'm {detail:33 weeks} pregnant",
        "I'm {value:6'2}",
        "My BMI is {value:33}.",
        "I turn {value:33} on Friday",
        "I got an {money:$80k} offer",
        "I earn over {money:$62k}",
        "I earn {money:$62k to $65k}",
        "I earn {money:62-65k}",
        "I earn {money:€62.000}",
        "I emptied my {money:401k}",
        "I ran {detail:10k}",
        "I live on {time:the 14th} floor",
        "Away from {time:3 May to 5 May}",
        "The {time:March 14} hearing",
        "I have {detail:lupus} and he is 33",
    ],
)
def test_nothing_is_offered_when_it_could_be_wrong(marked):
    assert softened(marked) is None


def test_a_secret_is_never_softened():
    assert softened("The code is {money:$62k}", Category.SECRET) is None
