"""Finds what is wrong with the voice chip, its wires, its card or its speaker."""

from simon_tools.common.facts import Track, lines, tracks
from simon_tools.common.importer import Importer
from simon_tools.common.wiring_file import Wiring
from simon_tools.device import questions
from simon_tools.device.checks.report import Report, pin
from simon_tools.device.link import Link

dfplayer = Importer().load("simon.drivers.voices.dfplayer_frames")

# Each allows for the slowest clone known.
_BOOT_MS, _GAP_MS, _START_MS, _REPLY_MS = 3500, 400, 2800, 1200
_CLIP_MS = 1500  # enough of one to recognize it
_NOT_ABOUT_A_CLIP = (dfplayer.CARD_IN, dfplayer.CARD_OUT, dfplayer.ONLINE, dfplayer.ERROR)
_MODERATE_VOLUME = 14  # the toy's default
_CARD_ERRORS = {1, 8}  # "still starting", long after it should have, and "card unreadable"

_WRITE_CARD = "Write it with `simon card`, on a FAT32 card of 32 GB or less."


class _VoiceChip:
    """Talks to any DFPlayer clone through the probe, and keeps its replies."""

    def __init__(self, link: Link, wiring: Wiring) -> None:
        """Turns it on."""
        self._link, self._wiring = link, wiring
        self._parser = dfplayer.ReplyParser()
        self._checksums = True
        self.replies: list[tuple[int, int]] = []
        self.busy_fell = False  # during a clip that we asked for
        link.call(
            "open_voice", wiring.VOICE_POWER, wiring.VOICE_UART, wiring.VOICE_TX, wiring.VOICE_RX
        )
        self._exchange(b"", _BOOT_MS)

    @property
    def errors(self) -> set[int]:
        return {code for command, code in self.replies if command == dfplayer.ERROR}

    @property
    def has_played(self) -> bool:
        """Clones say "finished" in several ways, so any reply about a clip counts."""
        return self.busy_fell or any(reply not in _NOT_ABOUT_A_CLIP for reply, _ in self.replies)

    def busy_level(self, pull_up: bool) -> bool:
        return bool(self._link.call("level", self._wiring.VOICE_BUSY, pull_up))

    def say(self, track: Track) -> None:
        """Try frames with a checksum and without, twice each, since some clones drop a Play."""
        for checksums in (True, False, True, False):
            self._checksums = checksums
            self._set_volume(_MODERATE_VOLUME)
            self.busy_fell = self._play(track, _START_MS + _CLIP_MS, busy_edges=2)
            self._stop(_REPLY_MS)
            if self.has_played or self.errors & set(dfplayer.NO_SUCH_TRACK):
                return

    def lacks(self, tracks: list[Track]) -> list[Track]:
        """The tracks that will not start, tried at volume 0. Only for a chip whose BUSY works."""
        self._set_volume(0)
        return [track for track in tracks if not (self._starts(track) or self._starts(track))]

    def _set_volume(self, volume: int) -> None:
        for _ in range(2):  # a chip starts at its loudest, and some clones drop a command
            self._send(dfplayer.VOLUME, 0, volume)

    def _starts(self, track: Track) -> bool:
        started = self._play(track, _START_MS, busy_edges=1)
        self._exchange(b"", _GAP_MS)
        self._stop(_GAP_MS)
        return started

    def _stop(self, ms: int) -> None:
        if not self.busy_level(pull_up=True):
            self._send(dfplayer.PAUSE)  # some clones hold BUSY low after a clip until then
        self._send(dfplayer.STOP, ms=ms)

    def _play(self, track: Track, ms: int, busy_edges: int) -> bool:
        frame = dfplayer.frame(dfplayer.PLAY, track.folder, track.number, self._checksums)
        return self._exchange(frame, ms, busy_edges)

    def _send(self, command: int, high: int = 0, low: int = 0, ms: int = _GAP_MS) -> None:
        self._exchange(dfplayer.frame(command, high, low, self._checksums), ms)

    def _exchange(self, frame: bytes, ms: int, busy_edges: int = 0) -> bool:
        heard, fell = self._link.call("exchange", frame, self._wiring.VOICE_BUSY, ms, busy_edges)
        self.replies += self._parser.feed(heard)
        return bool(fell)


def check(report: Report) -> None:
    line = lines.SELECT_GAME
    print(f'\nVoice chip\n  Listen for "{line.words}" This can take half a minute.', flush=True)
    amplifier = [report.wiring.AMPLIFIER]
    report.link.call("drive", amplifier, amplifier)  # the chip is heard through it too
    chip = _VoiceChip(report.link, report.wiring)
    chip.say(line)

    from_chip = f"the wire from the chip's TX to {pin(report.wiring.VOICE_RX)}"
    if not chip.has_played and (chip.errors & _CARD_ERRORS or (dfplayer.ONLINE, 0) in chip.replies):
        report.fault(
            "No card: the voice chip answers, but can read none. Push it in until it clicks. "
            f"If it is in: {_WRITE_CARD}"
        )
        return
    if not chip.has_played and chip.errors & set(dfplayer.NO_SUCH_TRACK):
        report.fault(f"Wrong card: the voice chip finds no {line.file} on it. {_WRITE_CARD}")
        return
    if questions.confirm(f'  Did it say "{line.words}"?'):
        if chip.busy_fell:
            _check_card_is_whole(chip, report)
    elif questions.confirm("  Did it play anything else?"):
        report.fault(f"Wrong card: its {line.file} is not the toy's. {_WRITE_CARD}")
    elif chip.has_played:
        report.fault(
            "The voice chip plays, but is not heard. Check the resistor and wire from its DAC_L "
            "to the amplifier, or its own speaker if it has one."
        )
    else:
        _explain_silence(chip, report, from_chip)
        return

    busy = f"The voice chip's BUSY ({pin(report.wiring.VOICE_BUSY)})"
    if not chip.busy_fell and chip.busy_level(pull_up=True):
        report.fault(f"{busy} is missing: it does not fall when a clip plays. Check that wire.")
    elif not chip.busy_fell:
        report.fault(f"{busy} is stuck low. Look for a short to ground, or the wrong chip pin.")
    if not chip.replies:
        report.note(
            f"The chip never replies. Some clones do not; otherwise check {from_chip}. "
            "The toy can do without."
        )


def _check_card_is_whole(chip: _VoiceChip, report: Report) -> None:
    """A card that is old, or was pulled out too soon, lacks the end of some folder."""
    print("  Checking the rest of the card, in silence.", flush=True)
    missing = chip.lacks(list({track.folder: track for track in tracks()}.values()))
    if missing:
        files = ", ".join(track.file for track in missing)
        report.note(
            f"The card is old or incomplete, and lacks {files}. The built-in voice says what it "
            "lacks. To have every line on the card, write it again with `simon card`."
        )


def _explain_silence(chip: _VoiceChip, report: Report, from_chip: str) -> None:
    wiring = report.wiring
    to_chip = f"the wire from {pin(wiring.VOICE_TX)} through 1 kΩ to the chip's RX"
    if chip.replies:
        report.fault(f"The voice chip talks, but obeys nothing. Check {to_chip}.")
    elif chip.busy_level(pull_up=False):  # only a powered chip holds it high
        report.fault(
            f"The voice chip is silent, though it has power. Check {to_chip}, and {from_chip}: "
            "the two are often swapped. A clone that never replies may just lack its card."
        )
    elif questions.confirm("  Is the voice chip fitted?"):
        report.fault(
            "The voice chip is silent, and seems to have no power. Check its GND, and its VCC: "
            f"from VSYS, pin 39, or from the switch that {pin(wiring.VOICE_POWER)} turns on."
        )
    else:
        report.skipped.append("the voice chip")
