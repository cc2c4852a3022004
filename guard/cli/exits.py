"""Exit statuses."""

from collections.abc import Collection
from enum import IntEnum

from guard.report import Status


class Exit(IntEnum):
    CLEAR = 0
    FOUND = 1
    ERROR = 2
    UNCHECKED = 3


EXIT_FOR = {Status.CLEAR: Exit.CLEAR, Status.FOUND: Exit.FOUND, Status.UNCHECKED: Exit.UNCHECKED}


def worst(exits: Collection[Exit]) -> Exit:
    return next((e for e in (Exit.ERROR, Exit.FOUND, Exit.UNCHECKED) if e in exits), Exit.CLEAR)
