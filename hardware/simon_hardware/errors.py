"""The one kind of failure that the commands expect."""


class HardwareError(Exception):
    """A failure that is explained to the user, with no traceback."""
