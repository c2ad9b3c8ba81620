"""Which wiring a connected toy is to have. Its own stays, unless this copy's was edited too."""

from simon_tools.common import backups, facts, wiring_file
from simon_tools.common.errors import SimonError
from simon_tools.common.wiring_file import STANDARD, Wiring
from simon_tools.device.link import Link


def read_and_unlatch(link: Link) -> Wiring:
    """The link must have loaded on_pico/files.py. What the toy does not say is the standard.

    The releases before 2.0 keep their power latch set when they are stopped, and would drain
    their cells if the cable were pulled. The toy sets the latch again when it starts.
    """
    found = link.call("wiring", list(vars(STANDARD)))
    if found.get("POWER_LATCH") in wiring_file.ON_THE_HEADER:
        link.call("drive_low", found["POWER_LATCH"])
    return Wiring(**vars(STANDARD) | found)


def choose(on_toy: Wiring, standard: bool = False) -> Wiring:
    """Says so if either is not the standard."""
    if standard or facts.wiring != STANDARD:
        wanted = STANDARD if standard else facts.wiring
        print(f"Wiring: {wiring_file.changes(wanted) or 'the standard'}.")
        if on_toy not in (STANDARD, wanted):
            copy = backups.save("wiring", ".py", wiring_file.as_source(on_toy).encode())
            print(f"The toy's earlier wiring: saved on this computer, in {copy}.")
        return wanted
    if on_toy != STANDARD:
        advice = "To replace it, edit wiring.py, or run `simon flash --standard-wiring`."
        try:
            on_toy = wiring_file.checked(vars(on_toy), "The toy's own wiring")
        except SimonError as error:
            raise SimonError(f"{error}\n{advice}") from error
        print(f"The toy keeps its own wiring: {wiring_file.changes(on_toy)}. {advice}")
    return on_toy
