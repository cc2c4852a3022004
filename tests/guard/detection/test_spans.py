import pytest

from guard.detection.model import Token
from guard.detection.spans import spans_of
from guard.taxonomy import SpanKind


@pytest.mark.parametrize(
    ("sentence", "telling", "kind", "hidden"),
    [
        ("diagnosed with Crohn's in May", "with Crohn's", SpanKind.DETAIL, "Crohn's"),
        ("treated at St Mary's today", "St Mary's", SpanKind.ORG, "St Mary's"),
        ("it was Dana's idea", "Dana's", SpanKind.PERSON, "Dana"),
        ("away until the 14th", "the 14th", SpanKind.TIME, "the 14th"),
        ("I owe 12,000 now", "12", SpanKind.MONEY, "12,000"),
    ],
)
def test_telling_tokens_grow_into_the_words_to_hide(sentence, telling, kind, hidden):
    start = sentence.index(telling)
    [span] = spans_of(sentence, [Token(start, start + len(telling), kind)])
    assert sentence[span.start : span.end] == hidden
