"""A family's recordings on a toy: reads them, and keeps them safe while voice.bin is replaced.

Two voices seldom fit the flash, so the old voice.bin has to go before the new one comes. Its
recordings wait meanwhile in a small voice file, which is both on the toy and among this computer's
backups, under one name. Where even that does not fit, the toy's is empty and only names the backup.
"""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from simon_tools.common import backups
from simon_tools.device.image import space
from simon_tools.device.pico_files import PicoFiles
from simon_tools.device.plan import VOICE
from simon_tools.voice import voice_bin
from simon_tools.voice.voice import Voice
from simon_tools.voice.voice_bin import Encoded, VoiceBin

_WAITING = re.compile(r"recordings-[0-9a-f]{16}\.bin")


class ToyRecordings:
    def __init__(self, pico: PicoFiles) -> None:
        self._pico = pico
        self.clips: dict[str, Encoded] = {}  # all that were found
        self.waiting: list[str] = []  # the files that they wait in
        self.elsewhere: list[str] = []  # backups that only another computer has
        folder = backups.folder()
        for name in filter(_WAITING.fullmatch, pico.sizes):
            try:
                self.clips |= voice_bin.own_clips(pico.read(name) or (folder / name).read_bytes())
                self.waiting.append(name)
            except (OSError, ValueError):
                self.elsewhere.append(name)
        self.periods: list[int] = []  # of the voice that the toy has
        self._in_voice: dict[str, Encoded] = {}
        self.has_voice = False  # a voice.bin that we can read, and so may replace
        with suppress(ValueError):
            periods, self._in_voice = voice_bin.read_back(partial(pico.read, VOICE))
            self.periods, self.has_voice = [periods], True
        self.clips |= self._in_voice

    def back_up(self) -> Path | None:
        if not self._in_voice:
            return None
        alone = VoiceBin(Voice(), self._in_voice, packed=())
        return backups.save("recordings", ".bin", alone.contents(*alone.kept_periods))

    def send(self, files: dict[str, bytes], title: str) -> None:
        if files:
            self.make_room(files)
            self._pico.put(files, title)

    def make_room(self, files: dict[str, bytes]) -> None:
        """Take the voice off the toy, if that lets the files in."""
        pico = self._pico
        ours = [*self.waiting, *[VOICE] * self.has_voice]
        freed = space.blocks_for({name: pico.sizes[name] for name in ours})
        if not 0 < pico.shortfall(files) <= freed + space.WORKING_BLOCKS:
            return
        if self.has_voice:
            if backup := self.back_up():
                waiting = {backup.name: backup.read_bytes()}
                fits = pico.shortfall(waiting) <= 0
                pico.put(waiting if fits else {backup.name: b""}, "Keeping your recordings")
                self.waiting = list({*self.waiting, backup.name})
            pico.delete(VOICE)
            self.has_voice = False
        for name in self.waiting:
            if pico.sizes[name] and pico.shortfall(files) > 0:
                backups.save("recordings", ".bin", pico.read(name))  # it may be another computer's
                pico.put({name: b""}, "Making room")
