"""What a desktop can refuse. The messages are sentences for the user."""

from guard.errors import GuardError


class DesktopError(GuardError):
    """The desktop did not do what was asked."""


class ClipChangedError(DesktopError):
    """Something else was copied after the clip that was to be replaced."""

    def __init__(self) -> None:
        super().__init__("Something else has been copied since, so the clipboard was left alone.")


class UnreachableError(DesktopError):
    """The clipboard or its owner gave no answer."""

    def __init__(self) -> None:
        super().__init__("The clipboard did not answer.")


class TooLargeError(DesktopError):
    """A clip passed the limit that it was read with."""

    def __init__(self) -> None:
        super().__init__("The copied item is too large.")
