"""What the commands print: no user's text steers the terminal, and `| head` stops no work."""

import errno
import os
import re
import sys
from typing import Any

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # the second is Windows' word for it
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class TextOnly:
    """A stream that shows a control code, or what its encoding lacks, as a question mark."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.failure: OSError | None = None  # anything but the reader having left

    def write(self, text: str) -> int:
        shown, encoding = _CONTROL.sub("?", text.replace("\r\n", "\n")), self.encoding or "utf-8"
        try:
            self.stream.write(shown.encode(encoding, "replace").decode(encoding))
            self.stream.flush()
        except OSError as error:
            # Or what is left in the buffer would fail again, even as Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            self.failure = None if error.errno in _READER_LEFT else error
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def screen() -> Any:
    """Standard output for our own drawing, which needs control codes."""
    return sys.stdout.stream if isinstance(sys.stdout, TextOnly) else sys.stdout
