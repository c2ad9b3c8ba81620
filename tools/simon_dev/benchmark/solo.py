"""What can be measured on the yardsticks too: the solo game, or presses alone."""

from collections import defaultdict

from simon_dev.benchmark.figures import Figures, Row, hardest, kilobytes, spread
from simon_dev.benchmark.subject import Subject
from simon_tools.common.facts import layout
from simon_tools.sim.rig.senses import Playback

_TIMED_ROUNDS = 14  # with all three lengths of signal
_TIMED_PRESSES = sum(range(_TIMED_ROUNDS + 1))
_IDLE_MS = 2500
_RATES = (10, 16, 25, 33, 40, 50)
_BOUNCES_MS = (4, 8, 12, 16, 25)
_SHORTEST_TRIAL = 5
_EASY_RATE = 8


def measure_response(toy: Subject) -> Figures:
    toy.pick_level_4("star-wars")
    samples: defaultdict[Row, list[float]] = defaultdict(list)
    for length in range(1, _TIMED_ROUNDS + 1):
        playback = toy.next_round()
        if len(playback.colors) != length:
            raise RuntimeError(f"a press was misjudged in round {length - 1}")
        _time_signals(toy, playback, samples)
        if length == 1:
            idle_us = toy.pico.idle_us
            toy.wait(_IDLE_MS)
            idle = (toy.pico.idle_us - idle_us) / 1000 / _IDLE_MS
        _time_presses(toy, playback.colors, samples)
    return {
        **{row: spread(samples[row]) for row in (Row.LIGHT, Row.TONE, Row.ROLLED_TONE)},
        Row.LENGTH: spread(samples[Row.LENGTH], " ms", 1),
        Row.PITCH: spread(samples[Row.PITCH], "%", 2),
        Row.IDLE: f"{idle:.1%}",
        Row.BOOT: f"{toy.senses.light_log[0][0] / 1000:.0f} ms",
        Row.HEAP: kilobytes(toy.heap_in_use()),
    }


def _time_signals(toy: Subject, playback: Playback, samples: dict[Row, list[float]]) -> None:
    length = len(playback.signals)
    due_ms = 420 if length <= 5 else 320 if length <= 13 else 220
    for signal in playback.signals:
        hz = toy.exact_hz[signal.us]
        samples[Row.PITCH].append(abs(hz / layout.TONES_HZ[signal.color] - 1) * 100)
        samples[Row.LENGTH].append(abs((signal.end_us - signal.us) / 1000 - due_ms))


def _time_presses(toy: Subject, colors: list[int], samples: dict[Row, list[float]]) -> None:
    """Every other press falls in a collection, and half of those that can are rolled."""
    for index, color in enumerate(colors):
        is_rolled = bool(toy.held)
        at = toy.now_us + toy.random.randrange(20_000, 30_000)
        if index % 2:
            toy.collect_around(at)
        toy.wait_till(at)
        toy.down(color)
        toy.wait(30)
        samples[Row.LIGHT].append(toy.us_to_light(at, color))
        samples[Row.ROLLED_TONE if is_rolled else Row.TONE].append(toy.us_to_tone(at, color))
        rolls_on = colors[index + 1 : index + 2] not in ([], [color]) and toy.random.random() < 0.5
        toy.up(*(toy.held - {color} if rolls_on else toy.held))
        toy.wait(40)  # a shorter opening would be no release


def measure_limits(toy: Subject) -> Figures:
    toy.pick_level_4("star-wars")
    playback = toy.next_round()

    def press_all(rate: float) -> bool:
        """Whether the toy took the whole sequence, and so went on to a longer one."""
        nonlocal playback
        colors = playback.colors
        times = toy.roll_times(colors, rate)
        for index, (at, color) in enumerate(zip(times, colors, strict=True)):
            toy.tap_at(at, color, 500 / rate)
            if index % 3 == 1:
                toy.collect_around(at)
        playback = toy.next_round()
        return playback.colors[:-1] == colors

    def lengthen() -> None:
        toy.bounce_ms = ()
        while len(playback.colors) < _SHORTEST_TRIAL:
            press_all(_EASY_RATE)

    def bounce(ms: float) -> bool:
        """First in quick chatter, then as one long gap, which is harder."""
        for flips in ([ms * step / 8 for step in range(1, 9)], [ms / 100, ms]):
            toy.bounce_ms = flips
            if not press_all(_EASY_RATE):
                return False
        return True

    lengthen()
    withstood = hardest(_BOUNCES_MS, bounce, " ms")
    lengthen()
    return {Row.BOUNCE: withstood, Row.RATE: hardest(_RATES, press_all)}


def measure_bare_interrupt(toy: Subject) -> Figures:
    """It plays no game, and so is simply pressed."""
    toy.wait(500)

    def us_to_light(index: int, second_after_us: int | None = None) -> int:
        at, button = toy.now_us + toy.random.randrange(20_000, 30_000), toy.random.randrange(4)
        presses = {button: at}
        if second_after_us is not None:
            presses[4 + button] = at + second_after_us
        if index % 2:
            toy.collect_around(at)
        for button, us in presses.items():
            toy.tap_at(us, button, 30)
        toy.wait_till(at + 50_000)
        return max(toy.us_to_light(us, button) for button, us in presses.items())

    presses = range(_TIMED_PRESSES)
    return {
        Row.LIGHT: spread([us_to_light(index) for index in presses]),
        Row.BOTH_LIGHTS: spread([us_to_light(index, 0) for index in presses]),
        Row.SECOND_LIGHT: spread([us_to_light(index, 2 * index) for index in presses]),
    }
