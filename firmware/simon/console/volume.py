"""The one volume, for the tones and every voice."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from simon.console.settings import Settings
    from simon.drivers.speaker import Speaker
    from simon.drivers.voices import Voice


class Volume:
    def __init__(self, settings: "Settings", outputs: "Sequence[Speaker | Voice]") -> None:
        self._settings = settings
        self._outputs = outputs
        self.change(0)

    def change(self, steps: int) -> None:
        self._settings.change_volume(steps)
        for output in self._outputs:
            output.set_volume(self._settings.volume)
