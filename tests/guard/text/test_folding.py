import pytest

from guard.text.folding import Folded


@pytest.mark.parametrize(
    ("original", "word", "as_written"),
    [
        ("the cafe\u0301 shut", "cafe", "cafe\u0301"),
        ("the café shut", "shut", "shut"),
        ("can\u200bcer \ufeffward", "cancer", "can\u200bcer"),
        ("can\u200bcer \ufeffward", "ward", "ward"),
        ("I\u2019m out", "I'm", "I\u2019m"),
        ("wait\u2026 \ufb01red up", "fired", "\ufb01red"),
        ("one\r\ntwo\r\nthree", "three", "three"),
        ("ring ４１５ now", "415", "４１５"),
        ("a\ud800b lone", "lone", "lone"),
    ],
    ids=ascii,
)
def test_a_folded_word_maps_back_to_the_word_as_written(original, word, as_written):
    folded = Folded(original)
    at = folded.text.index(word)
    start, end = folded.original_range(at, at + len(word))
    assert original[start:end] == as_written
