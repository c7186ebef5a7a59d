"""The one error that users are meant to read."""


class BelvedereError(Exception):
    """A failure that is not a bug. Its message is one line: the thing, the cause and the next step."""
