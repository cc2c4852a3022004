"""Errors that are shown to the user. Their messages never hold the user's text."""


class GuardError(Exception):
    """Something went wrong for a reason that the message names in one line."""


class InputError(GuardError):
    """The input cannot be read: too large, binary or malformed."""


class ModelError(GuardError):
    """The model is missing or damaged."""
