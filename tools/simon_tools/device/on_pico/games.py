"""MicroPython, sent to the Pico's RAM: loads each of a builder's games, as the toy would."""

import io
import sys

# As main.py does: find our package, and then look nowhere else.
sys.path.append("")
__import__("simon")
sys.path.pop()

from simon.drivers.watchdog import Watchdog  # noqa: E402
from simon.toy import own_games  # noqa: E402
from simon.toy.loader import Loader, NoGameError  # noqa: E402

_watchdog = Watchdog()
_loader = Loader(_watchdog.feed)


def own_files() -> "list[str]":
    return _loader.own_keys()


def try_loading(key: str) -> "str | None":
    """The traceback, "" for a game that loads, or None for a file that is no game."""
    _watchdog.feed()  # which interrupts a file that hangs
    text = io.StringIO()
    try:
        _loader.load(key)
    except NoGameError:
        return None
    except BaseException as error:
        sys.print_exception(error, text)
    finally:
        _watchdog.stop()
        _loader.unload()
        print()  # the file may have printed part of a line
    return str(text.getvalue())


def left_out_for(key: str) -> "str | None":
    """The toy has less RAM to spare than this trial, so it may have failed where this did not."""
    return own_games.left_out().get(key)
