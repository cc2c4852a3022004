"""Coordinates that are exact enough to find a house."""

import re
from collections.abc import Iterator

from guard.detection.rules.value import Proof, Value, lead
from guard.taxonomy import Category

_COORDINATES = re.compile(
    r"(?<![\w.-])-?[1-8]?\d\.\d{4,17}+(?:, ?|%2C)-?(?:1[0-7]\d|\d\d?)\.\d{4,17}+", re.IGNORECASE
)
# What chat programs write for a dropped pin. Elsewhere a pair may be a landmark, or mere data.
_SHARED_PIN = re.compile(r"(?:maps\.\w+\.com/(?:maps)?\?(?:q|ll)=(?:loc:)?|\bgeo:)$", re.IGNORECASE)


def find(sentence: str) -> Iterator[Value]:
    for match in _COORDINATES.finditer(sentence):
        is_pin = _SHARED_PIN.search(lead(sentence, match.start(), ""))
        yield Value(*match.span(), Category.LOCATION, Proof.CERTAIN if is_pin else Proof.IF_FLAGGED)
