"""Qt counts UTF-16 units and the engine counts code points. This is the only place they meet."""

import re
from bisect import bisect_left

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_NO_CHARACTER = re.compile("[\ud800-\udfff\ufffe]")


def storable(text: str) -> str:
    """Qt may not hand back lone surrogates and byte order marks, which would shift offsets."""
    if text.isascii():
        return text
    return _NO_CHARACTER.sub("\ufffd", text).replace("\ufeff", "")


class Offsets:
    def __init__(self, text: str) -> None:
        wide = () if text.isascii() else _TWO_UNITS.finditer(text)
        self._points = [match.start() for match in wide]
        self._units = [point + before for before, point in enumerate(self._points)]

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def to_points(self, unit: int) -> int:
        return unit - bisect_left(self._units, unit)
