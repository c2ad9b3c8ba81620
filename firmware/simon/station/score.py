"""The points of a two-pilot battle, and what is said about them."""

from micropython import const

from simon.station import script
from simon.station.layout import other

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.station.station import Station

DEAD_HEAT_US = const(250)  # a press made during another's interrupt is stamped up to this late


class Score:
    def __init__(self, station: "Station", to_win: int) -> None:
        self._station = station
        self._to_win = to_win
        self._points = [0, 0]
        station.note_score(self._points)

    def is_final(self) -> bool:
        return self._to_win in self._points

    async def award(self, pilot: int) -> None:
        self._points[pilot] += 1
        self._station.note_score(self._points)
        await self._station.say(
            script.score(pilot, self._points[pilot], self._points[other(pilot)])
        )
        if self.is_final():
            await self._station.say(script.MUSIC, script.WINS[pilot])
