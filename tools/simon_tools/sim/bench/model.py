"""What differs between the models of Pico. The addresses are those of the Pico SDK's headers."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Model:
    name: str  # as `os.uname().machine`
    clock_hz: int
    gpio_set: int
    gpio_clear: int
    pads: int
    timer: int
    pwm: int
    watchdog: int
    dma_timer_0: int
    dma_abort: int
    inputs_leak: bool  # erratum RP2350-E9
    has_radio: bool = False


_PICO = Model(
    name="Raspberry Pi Pico with RP2040",
    clock_hz=125_000_000,
    gpio_set=0xD0000014,
    gpio_clear=0xD0000018,
    pads=0x4001C000,
    timer=0x40054000,
    pwm=0x40050000,
    watchdog=0x40058000,
    dma_timer_0=0x50000420,
    dma_abort=0x50000444,
    inputs_leak=False,
)
MODELS = {
    "pico": _PICO,
    "pico_w": replace(_PICO, name="Raspberry Pi Pico W with RP2040", has_radio=True),
    "pico2": Model(
        name="Raspberry Pi Pico2 with RP2350",
        clock_hz=150_000_000,
        gpio_set=0xD0000018,
        gpio_clear=0xD0000020,
        pads=0x40038000,
        timer=0x400B0000,
        pwm=0x400A8000,
        watchdog=0x400D8000,
        dma_timer_0=0x50000440,
        dma_abort=0x50000464,
        inputs_leak=True,
    ),
}
