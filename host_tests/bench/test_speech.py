"""Paced DMA from a ring into the PWM, driven by a small program of its own."""

from itertools import groupby, pairwise

import pytest

from simon_tools.sim.bench import viper
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.hardware.dma import Channel

TONE, ABORT, DAWDLE, SLEEP = 2, 3, 4, 5
LENGTH, FULL, RING, RATE = 8000, 1953, 2048, 125e6 / 7812
LINE = [index * 7 % FULL for index in range(LENGTH - 1)] + [0]
START_US, SAMPLE_US = 10_000, 1e6 / RATE

PROGRAM = """
import time, machine, micropython, rp2, uctypes
from machine import Pin, PWM, mem32

CSR, DIV, CTR, CC, TOP = range(0x4005008C, 0x400500A0, 4)
tone, abort, dawdle, sleep = (Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (2, 3, 4, 5))
PWM(Pin(15), freq=1000, duty_u16=0)
space, dummy, dma = bytearray(8192), bytearray(4), rp2.DMA()
ring = uctypes.addressof(space) + 4095 & ~4095
control = 0x50000010 + 64 * dma.channel

def start_slice(divider, top, compare):
    mem32[CSR] = 0
    mem32[DIV], mem32[TOP], mem32[CC], mem32[CTR] = divider, top, compare << 16, 0
    mem32[CSR] = 1

@micropython.viper
def fill(samples: ptr16, start: int, end: int) -> int:
    for index in range(start, end):
        samples[index & 2047] = index * 7 % 1953 if index < 7999 else 0
    return end

def switch(pin):
    mem32[control] &= ~1
    dma.write = CC if pin() else dummy
    start_slice(*((16, 1952, 0) if pin() else (589, 8191, 2048)))
    mem32[control] |= 1

tone.irq(switch, hard=True)
filled = fill(ring, 0, 2048)
time.sleep_ms(10)
start_slice(16, 1952, 0)
mem32[0x50000420] = 1 << 16 | 7812
ctrl = dma.pack_ctrl(size=1, inc_write=False, ring_size=12, treq_sel=0x3B)
dma.config(read=ring, write=CC, count=8000, ctrl=ctrl, trigger=True)
while dma.active():
    time.sleep_ms(32 if dawdle() else 200)
    if not abort():
        mem32[0x50000444] = 1 << dma.channel
    if not sleep():
        machine.lightsleep(1000)
    filled = fill(ring, filled, min(8000, 8000 - dma.count + 2048))
"""


@pytest.fixture
def speak(boot):
    def start(source=PROGRAM):
        bench = boot(source)
        bench.speech, bench.blocks = [], []
        bench.speech_listeners.append(lambda on: bench.speech.append((bench.now_us, on)))
        bench.sample_listeners.append(bench.blocks.append)
        return bench

    return start


def levels(bench):
    return [level for block in bench.blocks for level in block.levels]


def hold(bench, gpio, from_us, until_us):
    bench.call_at(from_us, lambda: bench.drive(gpio, False))
    bench.call_at(until_us, lambda: bench.drive(gpio, None))


def test_a_line_plays_whole_at_the_timers_pace_and_is_no_tone(speak):
    bench = speak()
    bench.run_until(10**6)
    assert levels(bench) == LINE
    first, last = START_US + SAMPLE_US, START_US + LENGTH * SAMPLE_US
    assert bench.speech == [
        (pytest.approx(first, abs=1), True),
        (pytest.approx(last, abs=1), False),
    ]
    assert bench.blocks[0].us == pytest.approx(first)
    assert all(a.end_us == pytest.approx(b.us) for a, b in pairwise(bench.blocks))
    assert {(b.rate, b.full_level, b.is_heard) for b in bench.blocks} == {(RATE, FULL, True)}
    assert list(bench.blocks[1].levels[:2]) == [7, 14]
    assert (bench.tones, bench.is_high(15), bench.main.dma.count) == ([], False, 0)


def test_the_work_is_by_the_block(speak, monkeypatch):
    moves, move = [], Channel._move
    monkeypatch.setattr(Channel, "_move", lambda *both: moves.append(both[1]) or move(*both))
    speak().run_until(10**6)
    assert (sum(moves), len(moves) < 20) == (LENGTH, True)


def test_the_samples_so_far_are_told_whenever_the_caller_looks(speak):
    bench = speak()
    bench.run_until(START_US + 5000)
    assert (levels(bench), bench.is_speaking) == (LINE[:80], True)


def test_a_ring_that_is_refilled_late_plays_stale_samples(speak):
    bench = speak()
    hold(bench, DAWDLE, 0, START_US + 1)
    bench.run_until(10**6)
    late = int(200_000 / SAMPLE_US)
    assert levels(bench) == LINE[:RING] + LINE[: late - RING] + LINE[late:]


def test_a_tone_takes_the_speaker_while_the_line_keeps_its_timing_unheard(speak):
    bench = speak()
    hold(bench, TONE, 100_000, 250_000)
    bench.run_until(10**6)
    assert levels(bench) == LINE
    runs = [list(run) for _, run in groupby(bench.blocks, lambda block: block.is_heard)]
    assert [run[0].is_heard for run in runs] == [True, False, True]
    assert [run[0].us for run in runs[1:]] == pytest.approx([100_000, 250_000], abs=SAMPLE_US)
    assert {block.full_level for block in bench.blocks} == {FULL}
    assert (bench.tones, len(bench.speech)) == ([(415, 0.25), (0, 0)], 2)


def test_clearing_the_enable_bit_is_a_pause_and_no_end(speak):
    bench = speak()
    bench.run_until(100_000)
    bench.main.mem32[bench.main.control + 0x3000] = 1
    bench.run_until(300_000)
    assert (len(levels(bench)), bench.main.dma.active()) == (1440, True)
    bench.main.mem32[bench.main.control + 0x2000] = 1
    bench.run_until(10**6)
    assert levels(bench) == LINE
    assert bench.speech[1][0] == pytest.approx(710_000, abs=SAMPLE_US)


def test_an_abort_ends_the_line_and_leaves_the_last_level_in_the_pwm(speak):
    bench = speak()
    hold(bench, ABORT, 0, 10**6)
    bench.run_until(10**6)
    assert (levels(bench), bench.speech[1]) == (LINE[:512], (42_000, False))
    assert bench.main.mem32[bench.main.CC] == LINE[511] * 0x10001


def test_lightsleep_stops_the_line_until_it_is_over(speak):
    bench = speak()
    hold(bench, SLEEP, 0, 50_000)
    bench.run_until(10**6)
    assert len(levels(bench)) == 512
    bench.run_until(2 * 10**6)
    assert levels(bench) == LINE
    assert bench.speech[1][0] == pytest.approx(1_510_000, abs=SAMPLE_US)


def test_ctrl_c_stops_nothing_and_a_soft_reset_stops_only_the_dma(speak):
    bench = speak()
    bench.run_until(20_000)
    bench.drive(TONE, False)
    bench.type_ctrl_c()
    bench.run_until(30_000)
    assert (bench.is_running, bench.is_speaking) == (False, True)
    bench.soft_reset(lambda _importer: None)
    bench.drive(TONE, None)
    bench.run_until(10**6)
    assert (bench.speech[1], bench.tones) == ((30_000, False), [(415, 0.25)])


def test_a_power_cut_ends_the_line(speak):
    bench = speak()
    bench.run_until(20_000)
    bench.cut_power()
    bench.run_until(10**6)
    assert (levels(bench), bench.speech[1:]) == (LINE[:160], [(20_000, False)])


def test_a_ring_that_is_not_aligned_is_an_error(speak):
    source = PROGRAM.replace("8192", "4096").replace(" + 4095 & ~4095", "")
    with pytest.raises(UnmodelledError, match="no register or buffer"):
        speak(source).run_until(10**6)


def test_the_firmwares_speech_is_the_same_from_blocks_that_were_decoded_before(monkeypatch):
    def spoken():
        bench = Bench()
        bench.blocks = []
        bench.sample_listeners.append(bench.blocks.append)
        bench.power_on()
        bench.run_until(8 * 10**6)
        return levels(bench)

    viper._blocks_decoded.cache_clear()
    first, again = spoken(), spoken()
    assert viper._blocks_decoded.cache_info().hits, "viper.py no longer finds the decoder"
    monkeypatch.setattr(viper, "_decoding_once", lambda _memory, decode: decode)
    assert first == again == spoken()
