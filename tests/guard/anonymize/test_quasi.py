import numpy as np
import pytest

from guard.anonymize.quasi import Quasi


@pytest.mark.parametrize(
    ("cells", "label"),
    [
        (["9", "100", "31"], "9 to 100"),
        (["-4", "3", "-12"], "-12 to 3"),
        (["10,5", "9,25"], "9,25 to 10,5"),
        (["1,200.50", "950"], "950 to 1,200.50"),
        (["1,200", "950"], "950 | 1,200"),
        (["$90", "$1,200.00"], "$90 to $1,200.00"),
        (["$5", "€5"], "$5 | €5"),
        (["1.2E+02", "95"], "95 to 1.2E+02"),
        (["01234", "02000"], "01234 to 02000"),
        (["1990-05-01", "1984-12-31", "1988-01-01"], "1984-12-31 to 1990-05-01"),
        (["30", "", "41", "n/a"], "30 to 41 | (blank) | n/a"),
        (["York", "Leeds", "LEEDS", "Leeds"], "Leeds | York"),
        (["34", "34.0", "34"], "34"),
    ],
)
def test_a_label_covers_its_group(cells, label):
    assert Quasi(cells).generalise(np.zeros(len(cells), int))[0] == [label]


def test_detail_lost_is_the_average_share_of_the_range():
    groups = np.array([0, 0, 1, 1])
    assert Quasi(["0", "10", "70", "100"]).generalise(groups)[1] == pytest.approx(0.2)
    assert Quasi(["a", "a", "b", "c"]).generalise(groups)[1] == pytest.approx(0.25)
