"""The other yardstick: an interrupt handler in plain Python that only sets a light."""

import time

from machine import Pin

from simon import wiring

buttons = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in wiring.BUTTONS]
lights = [Pin(gpio, Pin.OUT) for gpio in wiring.LIGHTS]


def connect(button: Pin, light: Pin) -> None:
    button.irq(lambda _pin: light(1), Pin.IRQ_FALLING, hard=True)


for index, button in enumerate(buttons):
    connect(button, lights[index])
while True:
    time.sleep_ms(10)
    for index, button in enumerate(buttons):
        if button():
            lights[index](0)
