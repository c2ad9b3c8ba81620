"""The yardstick: a one-pad Simon as it is usually written, polling each millisecond."""

import random
import time

from machine import PWM, Pin

from simon import wiring

_TONES_HZ = (415, 310, 252, 209)  # importing the firmware's would load much of it
_DEBOUNCE_MS = 10

buttons = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in wiring.BUTTONS[:4]]
lights = [Pin(gpio, Pin.OUT) for gpio in wiring.LIGHTS[:4]]
speaker = PWM(Pin(wiring.SPEAKER), freq=1000, duty_u16=0)


def signal(color: int, on: bool) -> None:
    lights[color](on)
    if on:
        speaker.freq(_TONES_HZ[color])
        speaker.duty_u16(32768)
    elif not any(light() for light in lights):
        speaker.duty_u16(0)


def play(sequence: "list[int]") -> None:
    for color in sequence:
        signal(color, True)
        time.sleep_ms(420 if len(sequence) <= 5 else 320 if len(sequence) <= 13 else 220)
        signal(color, False)
        time.sleep_ms(50)


def hear(sequence: "list[int]") -> bool:
    pressed: list[int] = []
    down = [False] * 4
    pressed_at = time.ticks_ms()
    changed_at = [pressed_at] * 4
    while any(down) or (len(pressed) < len(sequence) and pressed == sequence[: len(pressed)]):
        now = time.ticks_ms()
        if time.ticks_diff(now, pressed_at) > 3000:
            return False
        for color, button in enumerate(buttons):
            if button() == down[color] and time.ticks_diff(now, changed_at[color]) >= _DEBOUNCE_MS:
                down[color], changed_at[color] = not down[color], now
                signal(color, down[color])
                if down[color]:
                    pressed.append(color)
                    pressed_at = now
        time.sleep_ms(1)
    return pressed == sequence


def main() -> None:
    sequence = []
    while True:
        sequence.append(random.randint(0, 3))
        play(sequence)
        if not hear(sequence):
            sequence = []
        time.sleep_ms(800)


main()
