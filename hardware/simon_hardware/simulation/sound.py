"""Tones and both voices, through the filter, the amplifier and the speaker to the ear."""

from collections.abc import Iterator

import numpy as np

from simon_hardware import facts
from simon_hardware.facts import HIGH_TONE_HZ, SIGNALS_HZ, wiring
from simon_hardware.simulation.deck import HIGH, LOW, Timeline, high_after_boot, spoken_sine, tone
from simon_hardware.simulation.scenario import Figure, bridged, broken_by, changed, removed
from simon_hardware.simulation.spice import CELL_AMPS, UNTIL_LOW, Bench, Trace

OHMS = 8
# The speaker is listed at 84 dB, and 2 dB is added for safety. It is taken to be flat above the
# resonance that is expected of it in the case's sealed chamber.
_DB_AT_1_W_AND_50_CM, _MARGIN_DB = 86, 2
_RESONANCE_HZ = 550
_A_WEIGHTING_POLES_HZ = (20.6, 20.6, 107.7, 737.9, 12194, 12194)
# Assumed: in a living room of 50 m3, the echoes equal the direct sound at this distance.
_CRITICAL_METERS = 1

SPEAKER_VOLTS = "v(n__SPEAKER_A) - v(n__SPEAKER_B)"
_SAFE_DBA, _SIGNAL_DBA = 78, 72  # signals sound for a third of the time
_CLEAR_DBA = 45  # 10 dB over a quiet living room
_START = 0.05
_ON = high_after_boot(wiring.AMPLIFIER, wiring.VOICE_POWER)


def dba_at_50_cm(hz: np.ndarray, watts: np.ndarray) -> float:
    ratio = 1j * hz / _RESONANCE_HZ
    response = abs(ratio**2 / (ratio**2 + ratio + 1)) ** 2
    heard = watts * response * _a_weight(hz) / _a_weight(np.array([1000.0]))
    return float(_DB_AT_1_W_AND_50_CM + 10 * np.log10(heard.sum() + 1e-12))


def speech_dba_at_3_m(sine_dba: float) -> float:
    """At the default volume, from the level of a full-scale sine at top volume and 50 cm."""
    volume = 20 * np.log10(facts.SPEECH_LEVEL)
    room = 10 * np.log10(0.5**2 * (1 / 3**2 + 1 / _CRITICAL_METERS**2))
    return float(sine_dba - _MARGIN_DB - facts.SPEECH_UNDER_SINE_DB + volume + room)


def _a_weight(hz: np.ndarray) -> np.ndarray:
    return np.asarray(hz**8 / np.prod([hz**2 + pole**2 for pole in _A_WEIGHTING_POLES_HZ], axis=0))


def spectrum(volts: Trace) -> tuple[np.ndarray, np.ndarray]:
    """Of whole periods: each audible frequency, and its watts in the speaker."""
    count = 8192
    hz = np.fft.rfftfreq(count, (volts.times[-1] - volts.times[0]) / count)
    watts = 2 * abs(np.fft.rfft(volts.evenly(count)) / count) ** 2 / OHMS
    audible = (hz > 20) & (hz < 20_000)
    return hz[audible], watts[audible]


def impurity(volts: Trace) -> float:
    """The distortion and noise in whole periods of a 1 kHz sine."""
    hz, watts = spectrum(volts)
    return float(abs(watts.sum() / (watts[abs(hz - 1000).argmin()] + 1e-12) - 1) ** 0.5)


@broken_by(changed(R21="1k"), changed(R21="220"), changed(R20="470"), cells=UNTIL_LOW)
def speech(bench: Bench) -> Iterator[Figure]:
    pins = _ON | {wiring.SPEAKER: {0.03: LOW} | spoken_sine(1000, _START, 0.005)}
    (volts,) = bench.run(Timeline(_START + 0.005, pins=pins), SPEAKER_VOLTS)
    volts = volts.during(_START + 0.004, _START + 0.005)
    level = dba_at_50_cm(*spectrum(volts))
    yield Figure("The Pico's voice: at 50 cm", level, "dBA", 70, _SAFE_DBA)
    yield Figure("The Pico's voice: distortion and noise", impurity(volts), "%", most=5)
    across = speech_dba_at_3_m(level)
    yield Figure("Its speech at the default volume, at 3 m", across, "dBA", least=_CLEAR_DBA)


@broken_by(removed("R22"), changed(R22="100"), cells=UNTIL_LOW)
def voice_chip(bench: Bench) -> Iterator[Figure]:
    timeline = Timeline(0.06, pins=_ON | {wiring.SPEAKER: {0.03: LOW}}, voice_plays={0.04: 1})
    (volts,) = bench.run(timeline, SPEAKER_VOLTS)
    volts = volts.during(0.056, 0.06)
    yield Figure("The voice chip: at 50 cm", dba_at_50_cm(*spectrum(volts)), "dBA", 70, _SAFE_DBA)
    yield Figure("The voice chip: distortion and noise", impurity(volts), "%", most=5)


@broken_by(changed(R21="1k"), changed(R20="470"), cells=UNTIL_LOW)
def tones(bench: Bench) -> Iterator[Figure]:
    """Distortion is how far the output strays from the input's shape, which is no sine."""
    starts = {hz: _START + 0.025 * n for n, hz in enumerate((*SIGNALS_HZ, HIGH_TONE_HZ))}
    steps = {0.03: LOW}
    for hz, start in starts.items():
        steps |= tone(hz, start, int(hz * 0.02))
    timeline = Timeline(_START + 0.125, pins=_ON | {wiring.SPEAKER: steps})
    traces = bench.run(timeline, SPEAKER_VOLTS, "v(xu6.swing)", "v(xu6.ideal)")
    for hz, start in starts.items():
        end = start + int(hz * 0.02) / hz
        volts, swing, ideal = (trace.during(end - 2 / hz, end) for trace in traces)
        error = np.std(swing.evenly(4096) - ideal.evenly(4096)) / np.std(ideal.evenly(4096))
        is_signal = hz in SIGNALS_HZ
        name = "A signal's tone" if is_signal else f"A tone of {hz} Hz"
        limit = _SIGNAL_DBA if is_signal else _SAFE_DBA
        yield Figure(f"{name}: distortion", float(error), "%", most=5)
        yield Figure(f"{name}: at 50 cm", dba_at_50_cm(*spectrum(volts)), "dBA", limit - 8, limit)


@broken_by(bridged("/PWM", "Net-(C9-Pad2)"), bridged("VSYS", "Net-(R23-Pad2)"))
def silence(bench: Bench) -> Iterator[Figure]:
    """GP15 sticks high, as a crash may leave it, and later the toy sleeps."""
    pins = {
        wiring.SPEAKER: {0.04: HIGH, 0.15: LOW},
        wiring.AMPLIFIER: {0.03: HIGH, 0.2: LOW},
        wiring.POWER_LATCH: {0.03: HIGH},
    }
    timeline = Timeline(0.4, pins=pins, asleep={0.2: 1})
    volts, current = bench.run(timeline, SPEAKER_VOLTS, CELL_AMPS)
    yield Figure("In the speaker with GP15 stuck high", volts.at(0.14) ** 2 / OHMS, "mW", most=1)
    yield Figure("From the cells, asleep", current.at(0.4), "mA", most=3)


SCENARIOS = (tones, speech, voice_chip, silence)
