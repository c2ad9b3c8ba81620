import io
import sys
from functools import cache
from types import SimpleNamespace

import pytest

from device.fake_pico import PORT, FakePico
from simon_tools import cli
from simon_tools.common import facts
from simon_tools.device import discovery, link
from simon_tools.device.image import filesystem
from simon_tools.voice import joining, pack_cache, voice_bin
from simon_tools.voice.voice import Voice

_FIRMWARE = {
    "simon/wiring.mpy": b"M\x06 wiring",
    "simon/games/sorry.mpy": b"M\x06" + bytes(range(256)) * 17,  # more than one chunk
    "simon/toy.mpy": b"M\x06 toy",
    "main.py": b"from simon.toy import Toy\n",
}


_parser_once = cache(cli._parser)  # building it costs more than most of these tests


class _Terminal(io.StringIO):
    def __init__(self, person):
        super().__init__()
        self._person = person
        self._typed = []

    def write(self, text):
        self._typed += self._person(text).splitlines(keepends=True)
        return super().write(text)

    def type_line(self):
        line = self._typed.pop(0) if self._typed else ""
        self.write(line)
        return line


@pytest.fixture(autouse=True)
def usb(monkeypatch, tmp_path):
    """What is plugged in. No test ever sees this computer's own ports and drives."""
    usb = SimpleNamespace(ports=[], mounts=[], labels=tmp_path / "by-label")
    monkeypatch.setattr(discovery.list_ports, "comports", lambda: usb.ports)
    monkeypatch.setattr(discovery.psutil, "disk_partitions", lambda all: usb.mounts)
    monkeypatch.setattr(discovery, "_LINUX_LABELS", usb.labels)

    def add_port(device, vid=0x2E8A, pid=0x0005):
        usb.ports.append(SimpleNamespace(device=device, vid=vid, pid=pid))

    def add_drive(name="RPI-RP2", board="RPI-RP2", fstype="vfat"):
        folder = tmp_path / name
        folder.mkdir()
        (folder / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {board}\n")
        usb.mounts.append(SimpleNamespace(mountpoint=str(folder), fstype=fstype))
        return folder

    usb.add_port, usb.add_drive = add_port, add_drive
    return usb


def _joined(tracks, packed, own=()):
    return {track: each for track in sorted(tracks) if (each := joining.pieces(track, packed, own))}


@cache
def _voice_of(_tracks, periods):
    return voice_bin.VoiceBin(Voice()).contents(periods)


@pytest.fixture
def script(monkeypatch):
    """Shortens the script to the lines given, so that its voice is small and quick to make."""

    def script(*tracks):
        short = SimpleNamespace(tracks=lambda: sorted(tracks), moves=facts.moves)
        monkeypatch.setattr(voice_bin, "facts", short)
        monkeypatch.setattr(joining, "tracks", lambda *clips: _joined(tracks, *clips))
        monkeypatch.setattr(pack_cache, "voice_bin", lambda periods=4: _voice_of(tracks, periods))

    return script


@pytest.fixture
def firmware(monkeypatch, script):
    """A small one, so that these tests compile nothing."""
    monkeypatch.setattr(filesystem, "firmware_files", lambda is_risc_v=False: dict(_FIRMWARE))
    script(facts.lines.FIRE)
    voice = pack_cache.voice_bin()
    monkeypatch.setattr(pack_cache, "voice_bin", lambda periods=4: voice)  # however small the flash
    return _FIRMWARE | {"voice.bin": voice}


@pytest.fixture(autouse=True)
def _programs_back_up_there_too(request, monkeypatch, computer):
    if request.node.get_closest_marker("emulator"):
        monkeypatch.setenv("XDG_DATA_HOME", str(computer.data))


@pytest.fixture
def plug_in(monkeypatch, usb):
    def plug_in(*arguments, **options):
        pico = FakePico(*arguments, **options)
        monkeypatch.setattr(link, "SerialTransport", pico.open)
        usb.ports.clear()
        usb.add_port(PORT)
        return pico

    return plug_in


@pytest.fixture
def simon(monkeypatch):
    """Runs a command. With neither `answers` nor a `person`, there is no terminal."""
    monkeypatch.setattr(cli, "_parser", _parser_once)

    def simon(*arguments, answers=None, person=None):
        left = list(answers or ())

        def from_the_list(text):
            return left.pop(0) + "\n" if left and text.endswith("] ") else ""

        terminal = _Terminal(person or from_the_list)
        is_there = bool(person) or answers is not None
        with monkeypatch.context() as patch:
            keyboard = SimpleNamespace(isatty=lambda: is_there, readline=terminal.type_line)
            patch.setattr(sys, "stdin", keyboard)
            patch.setattr(sys, "stdout", terminal)
            patch.setattr(sys, "stderr", terminal)
            status = cli.main([str(argument) for argument in arguments])
        assert not left, "fewer questions than expected"
        return SimpleNamespace(status=status, said=" ".join(terminal.getvalue().split()))

    return simon
