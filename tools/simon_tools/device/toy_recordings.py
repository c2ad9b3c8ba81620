"""A family's recordings on a toy: reads them, and keeps them safe while voice.bin is replaced.

Two voices seldom fit the flash, so the old voice.bin has to go before the new one comes. Its
recordings wait meanwhile in a small voice file, which is both on the toy and among this computer's
backups, under one name. Where even that does not fit, the toy's is empty and only names the backup.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from simon_tools.common import backups
from simon_tools.device.image import space
from simon_tools.device.pico_files import VOICE, PicoFiles
from simon_tools.voice import voice_bin
from simon_tools.voice.voice import Voice
from simon_tools.voice.voice_bin import Encoded, VoiceBin

_WAITING = re.compile(r"recordings-[0-9a-f]{16}\.bin")


class ToyRecordings:
    def __init__(self, pico: PicoFiles, are_kept: bool) -> None:
        self._pico, self._are_kept = pico, are_kept
        self.clips: dict[str, Encoded] = {}  # all that were found
        self.waiting: set[str] = set()  # the files that they wait in
        for name in filter(_WAITING.fullmatch, pico.sizes):
            with suppress(OSError, ValueError):  # only another computer has that backup
                contents = pico.read(name) or (backups.folder() / name).read_bytes()
                self.clips |= voice_bin.own_clips(contents)
                self.waiting.add(name)
        self.periods = 0  # of the toy's voice.bin, if we can read it, and so may replace it
        self._in_voice: dict[str, Encoded] = {}
        with suppress(ValueError):
            self.periods, self._in_voice = voice_bin.read_back(partial(pico.read, VOICE))
        self.clips |= self._in_voice
        self.kept = self.clips if are_kept else {}

    def back_up(self) -> Path | None:
        if not self._in_voice:
            return None
        alone = VoiceBin(Voice(), self._in_voice, packed=())
        return backups.save("recordings", ".bin", alone.contents(self.periods))

    def send(self, files: Mapping[str, bytes], title: str, leaving: Sequence[str] = ()) -> None:
        """The voice is first taken off the toy, if that lets the files in."""
        pico = self._pico
        voice = [VOICE] if self.periods and VOICE in pico.sizes else []
        freed = space.blocks_for({name: pico.sizes[name] for name in [*self.waiting, *voice]})
        if files and 0 < pico.shortfall(files) <= freed + space.WORKING_BLOCKS:
            if voice and (backup := self.back_up()):
                waiting = {backup.name: backup.read_bytes()}
                fits = pico.shortfall(waiting) <= 0
                pico.put(waiting if fits else {backup.name: b""}, "Keeping your recordings")
                self.waiting.add(backup.name)
            pico.delete(*voice)
            for name in sorted(self.waiting):
                if pico.sizes[name] and pico.shortfall(files) > 0:
                    backups.save("recordings", ".bin", pico.read(name))  # maybe another computer's
                    pico.put({name: b""}, "Making room")
        pico.put(files, title, leaving)

    def end_waiting(self) -> None:
        """Once the new voice.bin is in place."""
        for name in list(filter(_WAITING.fullmatch, self._pico.sizes)):
            if name in self.waiting or not self._are_kept:
                self._pico.delete(name)
            else:
                print(
                    "Some of your recordings are on the computer whose update of this toy was cut "
                    f"off. Run `simon flash` there, or copy its {name} to {backups.folder()} and "
                    "run it here."
                )
