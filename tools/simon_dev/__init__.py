"""What only maintainers run, from a checkout. The wheel leaves it out."""

import sys
from types import TracebackType

from simon_tools.common.errors import SimonError


def _explain(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Only a bug gets a traceback."""
    if isinstance(error, SimonError | KeyboardInterrupt):
        print(str(error) or "Interrupted.", file=sys.stderr)
    elif isinstance(error, ModuleNotFoundError) and "simon" not in str(error.name):
        print(f'This needs {error.name}. Run: pip install -e ".[dev,voice]"', file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, trace)


# A command's imports read wiring.py, and so can fail before any `try` of its own.
sys.excepthook = _explain
