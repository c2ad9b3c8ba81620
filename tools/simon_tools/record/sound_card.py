"""The computer's microphone and speakers, through SDL."""

import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import pygame
from pygame._sdl2 import audio as sdl
from pygame._sdl2.sdl2 import error as SdlError

from simon_tools.common.errors import SimonError
from simon_tools.voice.audio import RATE, Pcm

LONGEST_SECONDS = 12  # a score is four takes in a row, and no line may last over a minute

_CHUNK = 1024


class SoundCard:
    def __init__(self) -> None:
        self._lock = Lock()
        self._take: wave.Wave_write | None = None
        self._failure: OSError | None = None

    @contextmanager
    def opened(self) -> Iterator[None]:
        try:
            pygame.mixer.init(RATE, -16, 1, _CHUNK, allowedchanges=0)
            microphone = sdl.AudioDevice(None, True, RATE, sdl.AUDIO_S16, 1, _CHUNK, 0, self._hear)
        except (pygame.error, SdlError) as error:
            missing = "microphone" if pygame.mixer.get_init() else "microphone or speakers"
            pygame.mixer.quit()
            raise SimonError(
                f"Found no {missing} ({error}). Plug in a headset and choose it in the computer's "
                "sound settings. Or record on a phone: `simon card --list` names the files."
            ) from error
        try:
            microphone.pause(0)
            yield
        finally:
            pygame.mixer.stop()  # a sound that ends as the mixer closes can deadlock it
            # The device's own pause() and close() keep the GIL while they wait for the thread
            # that runs `_hear`, which can deadlock. This closes it with the GIL released.
            pygame.mixer.quit()

    @contextmanager
    def recording(self, path: Path) -> Iterator[None]:
        """The file is a whole WAV after each chunk, so a crash keeps what has been said."""
        pygame.mixer.stop()
        with path.open("xb", buffering=0) as file, wave.open(file, "wb") as take:
            take.setparams((1, 2, RATE, 0, "NONE", ""))
            take.writeframes(b"")
            self._take = take
            try:
                yield
            finally:
                with self._lock:
                    self._take = None
        if self._failure:
            raise self._failure

    def play(self, sound: Pcm) -> None:
        """Returns at once."""
        pygame.mixer.stop()
        pygame.mixer.Sound(buffer=sound.tobytes()).play()

    def _hear(self, _device: sdl.AudioDevice, chunk: memoryview) -> None:
        """Runs in SDL's thread."""
        with self._lock:
            try:
                if self._take and self._take.tell() < LONGEST_SECONDS * RATE:
                    self._take.writeframes(bytes(chunk))
            except OSError as error:
                self._failure = error
