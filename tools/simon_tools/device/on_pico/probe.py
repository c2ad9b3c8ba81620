"""MicroPython, sent to the Pico's RAM: pin and UART access for `simon doctor`."""

import sys
import time

from machine import PWM, UART, Pin, mem32

_POLL_MS = 20
_BOUNCE_MS = 40
# The toy's default volume. Nothing is louder, since the wiring that limits it is yet to be proved.
_VOLUME_STEP, _PULSE_US = 6, 68
_RP2350_PADS_CLEAR, _INPUT_ENABLE = 0x4003B004, 0x40
_uart: "UART | None" = None


def _low(pins: "dict[int, Pin]") -> "list[int]":
    return [gpio for gpio, pin in pins.items() if not pin()]


def _pulled_up(gpios: "list[int]") -> "dict[int, Pin]":
    pins = {gpio: Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in gpios}
    time.sleep_ms(_POLL_MS)
    return pins


def _pull_down(gpio: int) -> None:
    """An RP2350's input that has been high stays near 2 V until it is disabled: erratum E9."""
    Pin(gpio, Pin.IN, Pin.PULL_DOWN)
    if "RP2350" in sys.implementation._machine:
        mem32[_RP2350_PADS_CLEAR + 4 * gpio] = _INPUT_ENABLE


def wait_until(is_pressed: bool, gpios: "list[int]", ms: int) -> "list[int]":
    """Waits for any pin to go low, or else for all to go high. Returns those that are low."""
    pins = _pulled_up(gpios)
    for _ in range(ms // _POLL_MS):
        low = _low(pins)
        if bool(low) == is_pressed:
            time.sleep_ms(_BOUNCE_MS)
            return (_low(pins) or low) if is_pressed else []
        time.sleep_ms(_POLL_MS)
    return _low(pins)


def drive(gpios: "list[int]", high: "list[int]") -> None:
    for gpio in gpios:
        Pin(gpio, Pin.OUT, value=int(gpio in high))


def light_only(gpios: "list[int]", lit: int, active_low: bool) -> None:
    """The other pins become inputs, not outputs, so that two joined pins do not fight."""
    for gpio in gpios:
        if active_low:
            Pin(gpio, Pin.IN, Pin.PULL_UP)
        else:
            _pull_down(gpio)
    drive([lit], [] if active_low else [lit])


def level(gpio: int, pull_up: bool) -> bool:
    if pull_up:
        return bool(_pulled_up([gpio])[gpio]())
    _pull_down(gpio)
    time.sleep_ms(_POLL_MS)
    return bool(Pin(gpio, Pin.IN, Pin.PULL_DOWN)())  # which enables the input again


def play_tones(gpio: int, amplifier: int, pitches_hz: "list[int]", ms: int) -> None:
    drive([amplifier], [amplifier])
    pwm = PWM(Pin(gpio))
    try:
        for hz in pitches_hz:
            pwm.freq(hz)
            pwm.duty_u16(65536 * _PULSE_US // (1_000_000 // hz))
            time.sleep_ms(ms)
    finally:
        pwm.deinit()
        drive([gpio, amplifier], [])  # `deinit` can leave the speaker's pin high


def speak(track: int) -> bool:
    """Say a track with the firmware's built-in voice. False if it cannot."""
    import asyncio

    sys.path.append("")
    try:
        import simon  # noqa: F401
    finally:
        sys.path.pop()  # its modules are found without it, and no other file can hide one
    from simon.drivers.speaker import Speaker
    from simon.drivers.voices.built_in import BuiltInVoice

    speaker = Speaker()
    try:
        voice = BuiltInVoice(speaker)
        voice.set_volume(_VOLUME_STEP)
        return asyncio.run(voice.speak(track, "", lambda _time: None)) is not None
    finally:
        speaker.off()


def open_voice(power: int, uart: int, tx: int, rx: int) -> None:
    global _uart
    drive([power], [power])
    _uart = UART(uart, 9600, tx=Pin(tx), rx=Pin(rx, Pin.IN, Pin.PULL_UP))


def close_voice(power: int, tx: int, rx: int, busy: int) -> None:
    """Leave no pin high: the chip would draw its power from that."""
    global _uart
    if _uart:
        _uart.deinit()
        _uart = None
    _pull_down(rx)
    _pull_down(busy)
    drive([tx, power], [])


def exchange(frame: bytes, busy: int, ms: int, edges: int) -> "tuple[bytes, bool]":
    """Send, then listen for `ms`, or until BUSY has changed `edges` times if that is not 0.

    Returns what the chip sent, and whether BUSY fell.
    """
    assert _uart
    pin = _pulled_up([busy])[busy]
    heard, fell, changes, was_high = b"", False, 0, pin()
    if frame:
        _uart.write(frame)
    for _ in range(ms // _POLL_MS):
        time.sleep_ms(_POLL_MS)
        if _uart.any():
            heard = (heard + (_uart.read(_uart.any()) or b""))[-256:]  # a loose wire never stops
        if pin() != was_high:
            fell, was_high, changes = fell or bool(was_high), not was_high, changes + 1
            if changes == edges:
                break
    return heard, fell
