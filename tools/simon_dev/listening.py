"""`make listen`: records every line at the emulated pin, and has Whisper write it down."""

import argparse
import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from simon_dev.emulator.emulator import ON_PICO, Emulator, toy_image
from simon_dev.pin_hearing import Tape
from simon_dev.studio import grading
from simon_dev.studio.production import Log
from simon_tools.common import facts
from simon_tools.common.files import cache_folder
from simon_tools.common.progress import progress
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.sound import BuiltInSound, Sound


def record(tracks: Sequence[facts.Track], model: str = "pico") -> Iterator[Sound]:
    """Each track at GP15, through a small speaker's band."""
    numbers = " ".join(str(track.in_firmware) for track in tracks)
    files = {"main.py": (ON_PICO / "recite.py").read_bytes(), "tracks.txt": numbers.encode()}
    pico = Emulator(toy_image(files, model), cache_misses=True)
    rig, tape = Rig(pico, habits=None), Tape(pico)
    pico.power_on()
    for _ in tracks:
        rig.wait_for(lambda: tape.samples and not pico.is_speaking, step_ms=50)
        yield BuiltInSound().of(*tape.samples.pop())


def main() -> None:
    parser = argparse.ArgumentParser("python -m simon_dev.listening", description=__doc__)
    parser.add_argument("--model", choices=("pico", "pico_w"), default="pico", help="sets the rate")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth line")
    options = parser.parse_args()
    from simon_dev.studio.recognizer import Recognizer  # slow to load

    recognizer = Recognizer()
    tracks = [track for track in facts.tracks() if not track.is_effect][:: max(1, options.every)]
    log = Log(cache_folder() / f"heard-{options.model}.json")  # by sound, so a second run is quick
    transcripts, sounds = {}, record(tracks, options.model)
    for track, sound in zip(progress(tracks, "Listening"), sounds, strict=True):
        digest = hashlib.sha256(sound.tobytes()).hexdigest()
        if digest not in log.heard:
            log.heard[digest] = recognizer.hear(sound / np.abs(sound).max() / 2)
            log.save()
        transcripts[track] = log.heard[digest]
    grading.report(transcripts)


if __name__ == "__main__":
    main()
