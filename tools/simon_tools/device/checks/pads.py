"""Finds buttons and lights that are open, stuck, swapped or joined."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from simon_tools.common.facts import button_name
from simon_tools.device import questions
from simon_tools.device.checks.report import Report, pin

_PRESS_MS = 10_000
_RELEASE_MS = 5000


def find_stuck_buttons(report: Report, gpios: Sequence[int]) -> set[int]:
    stuck = set(report.link.call("wait_until", False, gpios, _RELEASE_MS))
    for gpio in sorted(stuck, key=report.wiring.BUTTONS.index):
        report.fault(
            f"{_name(report, gpio)} is stuck: it reads as pressed all the time. Free its cap, "
            "turn a four-legged button a quarter turn, or look for a short to ground."
        )
    return stuck


def check_buttons(report: Report, count: int, stuck: set[int]) -> None:
    """Of the first `count`. Buttons that stick are added to `stuck`."""
    print("\nButtons")
    wired_to = {}
    for gpio in report.wiring.BUTTONS[:count]:
        if gpio in stuck:
            continue
        if pins := _identify(report, gpio, stuck):
            wired_to[gpio] = pins
        else:
            report.fault(
                f"{_name(report, gpio)} is open: a press does not reach the Pico. "
                "Check its wire to that pin, and its wire to ground."
            )
    _report_crossed(report, wired_to)


def _identify(report: Report, button: int, stuck: set[int]) -> list[int]:
    """The pins that this button pulls low. A slip of the hand is given another try."""
    names = {gpio: button_name(number) for number, gpio in enumerate(report.wiring.BUTTONS)}
    earlier: list[int] = []
    while True:
        print(f"  Press {names[button]}{' once more' if earlier else ''} ... ", end="", flush=True)
        free = [gpio for gpio in names if gpio not in stuck]
        low = report.link.call("wait_until", True, free, _PRESS_MS)
        pins = [gpio for gpio in names if gpio in low]
        seen = " and ".join(names[gpio] for gpio in pins) or "nothing"
        print("ok" if pins == [button] else f"the Pico saw {seen}", flush=True)
        if pins:
            stuck |= find_stuck_buttons(report, pins)
            if pins in ([button], earlier) or stuck.intersection(pins):
                return pins
            earlier = pins
        elif questions.confirm("  Did you press it?"):
            return pins


def check_lights(report: Report, count: int) -> None:
    """Of the first `count`. Only the user can see them."""
    print("\nLights")
    wiring, is_low = report.wiring, report.wiring.LIGHTS_ACTIVE_LOW
    names = {gpio: button_name(number) for number, gpio in enumerate(wiring.LIGHTS[:count])}

    def which_are_on() -> list[int]:
        return [wiring.LIGHTS[n] for n in questions.pick("  Which are on?", [*names.values()])]

    lights_off(report)
    stuck = [] if questions.confirm("  Are all the lights off?") else which_are_on()
    if len(stuck) == count:
        report.fault(
            "Every light is on when it should be off. If that is how they are wired, set "
            f"LIGHTS_ACTIVE_LOW = {not is_low} in wiring.py, and run `simon flash`."
        )
        return
    for gpio in stuck:
        supply = "ground" if is_low else "a supply"
        report.fault(
            f"{_name(report, gpio)} is stuck on. Its wire goes to {supply}, not to that pin."
        )

    alone = "the only one that came on" if stuck else "on, and no other"
    free = [gpio for gpio in names if gpio not in stuck]  # a stuck pin may be tied to the supply
    wired_to: defaultdict[int, list[int]] = defaultdict(list)
    for gpio in free:
        report.link.call("light_only", wiring.LIGHTS, gpio, is_low)
        for lit in [gpio] if questions.confirm(f"  Is {names[gpio]} {alone}?") else which_are_on():
            if lit in free:
                wired_to[lit].append(gpio)
    lights_off(report)

    long_leg, far_end = ("3V3", "3V3") if is_low else ("that pin", "ground")
    if not wired_to:
        report.fault(
            f"No light comes on. Check what they share: the wire to {far_end}, the notch and the "
            "supply of the arcade box's chip, or the circuit board's VBOOST. Bare LEDs may all "
            f"be backwards: the long leg goes {'to 3V3' if is_low else 'toward the Pico'}."
        )
        return
    for gpio in free:
        if gpio not in wired_to:
            report.fault(
                f"{_name(report, gpio)} is open: it never came on. Turn a bare LED around (its "
                f"long leg goes toward {long_leg}), and check its resistor and its wire to "
                f"{far_end}. In the arcade box, swap the two jumpers in its plug. On the circuit "
                "board, check the transistor beside its switch."
            )
    _report_crossed(report, wired_to)


def lights_off(report: Report) -> None:
    lights = report.wiring.LIGHTS
    report.link.call("drive", lights, lights if report.wiring.LIGHTS_ACTIVE_LOW else ())


def _name(report: Report, gpio: int) -> str:
    """Of the part that belongs on that pin."""
    is_button = gpio in report.wiring.BUTTONS
    number = (report.wiring.BUTTONS if is_button else report.wiring.LIGHTS).index(gpio)
    return f"{button_name(number)} {'button' if is_button else 'light'} ({pin(gpio)})"


def _report_crossed(report: Report, wired_to: Mapping[int, list[int]]) -> None:
    """`wired_to` has the pins that each part is on, by its own pin, if it responds at all."""
    for gpio, pins in wired_to.items():
        name, other = _name(report, gpio), pins[0]
        if len(pins) > 1 or other == gpio:
            continue
        if wired_to.get(other) != [gpio]:
            report.fault(f"{name} is on the wrong pin: move its wire from {pin(other)}.")
        elif other > gpio:
            report.fault(f"{name} and {_name(report, other)} are swapped.")
    for joined in sorted({tuple(pins) for pins in wired_to.values() if len(pins) > 1}):
        names = " and ".join(_name(report, gpio) for gpio in joined)
        report.fault(f"{names} are joined. Look for touching wires or a solder bridge.")
