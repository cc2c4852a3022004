"""Errors that are shown to the user. Their messages never hold the user's text."""


class GuardError(Exception):
    """Something went wrong for a reason that the message names in one line."""


class InputError(GuardError):
    """The input cannot be read: too large, binary or malformed."""


class ModelError(GuardError):
    """The model is missing or damaged."""


def describe(error: BaseException) -> str:
    """Name a failure without a foreign exception's message, which may quote the user's text."""
    if isinstance(error, GuardError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"internal error ({type(error).__name__})"
