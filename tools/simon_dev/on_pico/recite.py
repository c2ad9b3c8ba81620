"""MicroPython: says each track of tracks.txt with the toy's own drivers, at its first volume."""

import asyncio

from simon.console.settings import Settings
from simon.drivers.speaker import Speaker
from simon.drivers.voices.built_in import BuiltInVoice


async def recite(tracks: "list[str]") -> None:
    voice = BuiltInVoice(Speaker())
    voice.set_volume(Settings().volume)
    for track in tracks:
        await voice.speak(int(track), "", lambda _time: None)
        await asyncio.sleep_ms(100)


with open("tracks.txt") as file:
    asyncio.run(recite(file.read().split()))
