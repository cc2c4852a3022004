"""Values that have a shape, in any language: a pattern, then a checksum or the words nearby."""

from guard.detection.rules import contacts, credentials, numbers
from guard.detection.rules.value import Proof, Value

__all__ = ["Proof", "Value", "find_values"]


def find_values(sentence: str, before: str = "", region: str = "US") -> list[Value]:
    """Search a folded sentence; `before` is the one before it, which may say what a number is."""
    found = [
        *credentials.find(sentence),
        *numbers.find(sentence, before),
        *contacts.find(sentence, before, region),
    ]
    # Where two readings overlap, the earlier rule is the more specific one.
    kept: list[Value] = []
    for value in found:
        if not any(value.start < other.end and other.start < value.end for other in kept):
            kept.append(value)
    return sorted(kept)
