"""An emulated toy on a serial port, where the real commands can reach it."""

import os
import re
import subprocess
import sys
from contextlib import suppress

from device.builder import Builder
from simon_dev.emulator.emulator import Emulator
from simon_dev.emulator.usb import UsbHost
from support import PoweredToy

WATCHDOG_CONTROL, WATCHDOG_ENABLED = 0x40058000, 1 << 30
PATIENCE_S = 1800  # wall time, on a machine that is busy with other tests


class PluggedIn(PoweredToy):
    def __init__(self, image):
        emulator = Emulator(image)
        self.usb = UsbHost(emulator)
        super().__init__(pico=emulator)
        self.builder = Builder(emulator, self.chip)

    @property
    def watchdog_is_on(self):
        return bool(self.pico.mcu.read_uint32(WATCHDOG_CONTROL) & WATCHDOG_ENABLED)

    def file(self, name):
        with suppress(OSError):
            return self.pico.files().read(name)

    def run(self, module, *arguments, until=lambda _shown: False):
        """Run a command in a terminal where the builder sits. `until` pulls the cable."""
        screen, terminal = os.openpty()
        os.set_blocking(screen, False)
        shown = bytearray()
        command = [sys.executable, "-m", module, *arguments]
        process = subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal)

        def is_over():
            has_ended = process.poll() is not None
            with suppress(BlockingIOError):
                while text := os.read(screen, 4096):
                    shown.extend(text)
                    os.write(screen, self.builder.read(text.decode(errors="replace")).encode())
            return has_ended

        try:
            self.usb.serve_until(lambda: is_over() or until(shown), PATIENCE_S)
            if process.poll() is None:
                self.usb.pull_cable()
                process.wait(PATIENCE_S)
                is_over()
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
        self.skip_cues()
        said = re.sub(r"\r\x1b\[2K[^\r\n]*(?=\r\x1b)", "", shown.decode())  # as a bar is redrawn
        return process.wait(), " ".join(said.split())

    def simon(self, *arguments, **options):
        return self.run("simon_tools", *arguments, "--port", self.usb.port, **options)

    def mpremote(self, *arguments):
        return self.run("mpremote", "connect", self.usb.port, *arguments)
