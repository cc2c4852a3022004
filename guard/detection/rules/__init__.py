"""Values that have a shape, in any language: a pattern, then a checksum or the words nearby."""

from guard.detection.rules import contacts, credentials, forms, numbers, places
from guard.detection.rules.value import Proof, Value

__all__ = ["Proof", "Value", "find_values"]


def find_values(sentence: str, before: str = "", region: str = "US") -> list[Value]:
    """Search a folded sentence; `before` is the one before it, which may say what a number is."""
    found = [
        *credentials.find(sentence, before),
        *places.find(sentence),
        *numbers.find(sentence, before),
        *contacts.find(sentence, before, region),
        *forms.find(sentence),
    ]
    # Where two readings overlap, the earlier rule is the more specific one.
    kept: list[Value] = []
    taken = bytearray(len(sentence))
    for value in found:
        if taken.find(1, value.start, value.end) < 0:
            taken[value.start : value.end] = b"\1" * (value.end - value.start)
            kept.append(value)
    return sorted(kept)
