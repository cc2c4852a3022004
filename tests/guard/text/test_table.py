import pytest

from guard.text.table import sniff_delimiter


@pytest.mark.parametrize(
    ("sample", "delimiter"),
    [
        ("a;b\n1,5;well, yes, no\n2,5;so, so, so\n", ";"),
        ('Report; final\n\na,b\n1,"x;\ny; z"\n2,w\n', ","),
        ("a\tb\r\n1\tx, y\r\n", "\t"),
        ("one column\nof text\n", ","),
        ("", ","),
    ],
)
def test_the_delimiter_is_found_among_titles_and_prose(sample, delimiter):
    assert sniff_delimiter(sample) == delimiter
