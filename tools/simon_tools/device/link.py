"""Calls functions on a Pico through mpremote, and turns each failure into advice."""

import ast
import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from simon_tools.common.errors import SimonError
from simon_tools.device.discovery import IF_DAMAGED, USE_BOOTSEL
from simon_tools.device.image.micropython import check_version

_ON_PICO = Path(__file__).with_name("on_pico")
_INTERRUPT_TRIES, _INTERRUPT_S = 3, 10
_BOOT_PY_S = 5
_RV32IMC = 11
_CORRUPT = "OSError: 84"  # LFS_ERR_CORRUPT, which no other try would mend
_RAW_REPL = b"raw REPL; CTRL-B to exit\r\n"
_ANSWER_S = 60  # generous at no cost: a pulled cable is an error at once, not a timeout
_BROKEN = (OSError, TransportError, struct.error)  # the last is mpremote's for a short read


class LinkLostError(SimonError):
    """The Pico stopped answering."""


class PicoError(SimonError):
    """Our code raised an exception on the Pico."""


class Link:
    def __init__(self, port: str, transport: Any) -> None:
        self.port = port
        self._transport = transport
        self._is_lost = self._is_mid_call = False
        # Twice: the old program's watchdog must not expire in the reset, which may start it again.
        self._interrupt()
        self.load("take_over")
        self.boot_py_returns = self._soft_reset()
        self.load("take_over")

    def identify(self) -> None:
        """Refuses a board that cannot run the toy."""
        language, platform, version, self.board, mpy = self.call("identity")
        self.found = f"Found {self.board}, MicroPython {version}, on {self.port}."
        # The compiled files that it loads: their version, and from bit 10 their processor.
        self.mpy_version, self.is_risc_v = mpy & 0xFF, mpy >> 10 & 15 == _RV32IMC
        if language != "micropython":
            raise SimonError(
                f"The board on {self.port} runs {language}, not MicroPython. "
                f"To replace that, {USE_BOOTSEL}."
            )
        if platform != "rp2":
            raise SimonError(
                f"The board on {self.port} is no Pico, but {self.board}. Check --port."
            )
        check_version(version, "The Pico has", f" To update it, {USE_BOOTSEL}.")

    def load(self, name: str) -> None:
        """Define the functions of on_pico/NAME.py. Nothing is written to flash."""
        self._execute((_ON_PICO / f"{name}.py").read_text(encoding="utf-8"))

    def call(self, function: str, *arguments: object) -> Any:
        """Arguments and results are Python literals. Lines that it prints are passed over."""
        source = f"print(repr({function}({','.join(map(repr, arguments))})))"
        return self._literal(self._execute(source).rstrip().rpartition("\n")[2])

    def items(self, generator: str) -> list[Any]:
        """One at a time, since the Pico may have no room for them all."""
        source = f"for item in {generator}(): print(repr(item))"
        return [self._literal(line) for line in self._execute(source).split("\n")[:-1]]

    def blocks(self) -> tuple[int, int]:
        """How many the filesystem has, or 0 if none is mounted, and how many are free."""
        _, _, total, free, *_ = self.call("os.statvfs", "/")
        return total, free

    def restart(self) -> None:
        """Start main.py. A soft reset, so that the port stays for the next command."""
        with self._talking():
            self._transport.exit_raw_repl()
            self._transport.serial.write(b"\x04")
            self._transport.read_until(1, b"soft reboot\r\n", timeout_overall=_INTERRUPT_S)

    def enter_bootsel(self) -> None:
        """The port goes away, and this link with it."""
        with suppress(LinkLostError), self._talking():
            self._transport.exec_raw_no_follow("import machine; machine.bootloader()")
        self._is_lost = True

    def _soft_reset(self) -> bool:
        """End the old program's timers and free its RAM. Returns whether boot.py returned."""
        if self._enters_raw_repl(soft_reset=True, seconds=_BOOT_PY_S):
            return True
        with self._talking():
            self._transport.serial.write(b"\x03")  # which ends boot.py, and so the reset
            self._transport.read_until(1, _RAW_REPL, timeout_overall=_INTERRUPT_S)
        return False

    def _interrupt(self) -> None:
        # A program that is starting, or recovering from a crash, can swallow one Ctrl-C.
        if not any(self._enters_raw_repl(False, _INTERRUPT_S) for _ in range(_INTERRUPT_TRIES)):
            self._is_lost = True
            raise LinkLostError(
                f"MicroPython does not answer on {self.port}. Close any other program that uses "
                f"the port, plug the Pico in again and retry. If that fails, {USE_BOOTSEL}."
            )

    def _enters_raw_repl(self, soft_reset: bool, seconds: float) -> bool:
        port, has_entered = self._transport.serial, False
        with self._talking():
            # By itself, mpremote would wait for ever on a port that has fallen silent.
            port.timeout, port.write_timeout = _INTERRUPT_S / 10, _ANSWER_S
            with suppress(TransportError):
                self._transport.enter_raw_repl(soft_reset, timeout_overall=seconds)
                has_entered = True
            port.timeout = _ANSWER_S
        return has_entered

    def _literal(self, output: str) -> Any:
        try:
            return ast.literal_eval(output.strip())
        except (ValueError, SyntaxError):
            raise SimonError(
                f"The Pico's answer makes no sense: {output[:80]!r}. Close any other program that "
                f"uses {self.port} and try again. If that fails, {USE_BOOTSEL}."
            ) from None

    def _execute(self, source: str) -> str:
        with self._talking():
            output, complaint = self._transport.exec_raw(source, timeout=_ANSWER_S)
        if complaint:
            reason = complaint.decode(errors="replace").strip().splitlines()[-1]
            if reason == _CORRUPT:
                raise PicoError(f"The Pico's files are damaged. {IF_DAMAGED}")
            raise PicoError(f"The Pico reports {reason}. Try again. If that fails, {USE_BOOTSEL}.")
        return str(output.decode(errors="replace"))

    @contextmanager
    def _talking(self) -> Iterator[None]:
        if self._is_mid_call:  # the user's Ctrl-C cut the last one short
            self._is_mid_call = False
            self._interrupt()
        try:
            if self._is_lost:
                raise ConnectionError
            self._is_mid_call = True
            with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
                yield
            self._is_mid_call = False
        except _BROKEN as error:
            self._is_lost = True
            raise LinkLostError(
                f"Lost the Pico on {self.port}. Check the cable, close any other program that uses "
                f"the port, and run this again. If it keeps happening, {USE_BOOTSEL}."
            ) from error


@contextmanager
def connect(port: str) -> Iterator[Link]:
    """Stop the Pico's program, and start it again afterwards, whatever happens."""
    try:
        transport = SerialTransport(port)
    except (TransportError, ValueError) as error:
        raise SimonError(_why_not_open(port)) from error
    try:
        link = Link(port, transport)
        try:
            link.identify()
            yield link
        finally:
            with suppress(LinkLostError):  # it starts by itself when it is plugged in again
                link.restart()
    finally:
        with suppress(OSError):
            transport.serial.close()


def _why_not_open(port: str) -> str:
    """mpremote keeps the cause to itself, so this opens the port once more."""
    try:
        serial.Serial(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        return (
            f"Cannot use {port}: {error}. Check --port, and close Thonny, mpremote or any serial "
            "monitor. If Linux denies permission, run `sudo usermod -aG dialout $USER`, then log "
            "out and in again."
        )
    return f"{port} was busy for a moment. Try again."
