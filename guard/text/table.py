"""What every reader and writer of delimited tables needs."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from guard.text.limits import MAX_INPUT_BYTES

SAMPLE_CHARACTERS = 65_536
_SAMPLE_ROWS = 200
_DELIMITERS = ",;\t|"
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)*")

csv.field_size_limit(MAX_INPUT_BYTES)


def sniff_delimiter(sample: str) -> str:
    """Choose the delimiter that cuts the most rows to one width.

    `csv.Sniffer` is misled by title rows and by prose, which is what our tables hold.
    """

    def regularity(delimiter: str) -> tuple[int, int]:
        rows = csv.reader(
            io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        widths = Counter(len(row) for row in islice(rows, _SAMPLE_ROWS) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(_DELIMITERS, key=regularity)


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
