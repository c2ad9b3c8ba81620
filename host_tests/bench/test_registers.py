import pytest

from simon_tools.sim.bench.errors import UnmodelledError

BUTTONS = """
    import machine, micropython, time
    from array import array
    from machine import Pin

    seen = array("i", [0] * 9)  # how many interrupts, then the pins and the time at each

    @micropython.viper
    def on_edge(pin):
        sio, log = ptr32(0xD0000000), ptr32(seen)
        down = (sio[1] ^ 12) & 12
        sio[5] = down << 4
        sio[6] = (down ^ 12) << 4
        log[2 * log[0] + 1] = down
        log[2 * log[0] + 2] = ptr32(0x40054028)[0]
        log[0] += 1

    for gpio in (2, 3):
        Pin(gpio + 4, Pin.OUT, value=0)
        Pin(gpio, Pin.IN, Pin.PULL_UP).irq(on_edge, hard=True)
"""

SPEAKER = """
    import machine, time
    from machine import mem32

    CSR, DIV, CTR, CC, TOP = range(0x4005008C, 0x400500A0, 4)
    machine.PWM(machine.Pin(15), freq=1000, duty_u16=0)

    def play(hz, counts=8192):
        mem32[CC] = 0
        mem32[TOP] = counts - 1
        mem32[DIV] = round(machine.freq() * 16 / counts / hz)
        mem32[CSR] = 1
        mem32[CC] = counts // 4 << 16
        time.sleep_ms(10)
"""


def test_one_handler_reads_every_button_and_sets_the_lights(boot):
    bench = boot(BUTTONS, ms=1, uptime_at_boot_us=2**31)
    bench.drive(2, False)
    bench.drive(3, False)
    bench.drive(2, None)
    assert list(bench.main.seen)[:7:2] == [3, *[1000 - 2**31] * 3]
    assert list(bench.main.seen)[1:7:2] == [4, 12, 8]
    assert bench.main.seen[2] & 2**30 - 1 == bench.main.time.ticks_us()
    assert bench.pins == [(6, True), (7, True), (6, False)]


def test_presses_planned_for_one_instant_are_both_down_at_the_first_interrupt(boot):
    bench = boot(BUTTONS)
    for gpio in (2, 3):
        bench.call_at(500, lambda gpio=gpio: bench.drive(gpio, False))
    bench.run_until(1000)
    assert list(bench.main.seen)[:5] == [2, 12, 500, 12, 500]


def test_an_interrupt_waits_while_interrupts_are_disabled(boot):
    pause = "state = machine.disable_irq(); time.sleep_ms(2); machine.enable_irq(state)"
    bench = boot(BUTTONS + "    " + pause, ms=1)
    bench.drive(2, False)
    assert bench.pins == []
    bench.run_until(3000)
    assert list(bench.main.seen)[:3] == [1, 4, 2000]


def test_a_handler_that_raises_is_switched_off(boot):
    bench = boot("from machine import Pin\nPin(2, Pin.IN).irq(lambda pin: 1 // 0, hard=True)")
    bench.drive(2, True)
    bench.drive(2, False)
    assert [type(error) for error in bench.crashes] == [ZeroDivisionError]


def test_each_change_of_tone_is_reported_once(boot):
    bench = boot(SPEAKER + "    play(415); play(415); play(209); mem32[CC] = 0", ms=50)
    assert bench.tones == [(415, 0.25), (209, 0.25), (0, 0)]


def test_the_speech_carrier_is_no_tone(boot):
    assert boot(SPEAKER + "    play(64_000, 1953)", ms=50).tones == []


def test_lightsleep_stops_a_tone_and_the_end_of_the_program_does_not(boot):
    bench = boot(SPEAKER + "    play(415); machine.lightsleep(5)", ms=50)
    assert not bench.is_running
    assert bench.tones == [(415, 0.25), (0, 0), (415, 0.25)]


@pytest.mark.parametrize(("counter", "is_high"), [(2047, True), (2048, False)])
def test_a_slice_that_is_stopped_within_a_pulse_leaves_its_pin_high(boot, counter, is_high):
    bench = boot(SPEAKER + f"    play(415); mem32[CTR] = {counter}; mem32[CSR] = 0", ms=50)
    assert (bench.tones[-1], bench.is_high(15)) == ((0, 0), is_high)


@pytest.mark.parametrize(
    ("access", "complaint"),
    [
        ("mem32[0x40020000]", "no register to read at 0x40020000"),
        ("mem32[0xD0000004] = 1", "no register to write at 0xd0000004"),
        ("mem32[0x20000000]", "no register or buffer at 0x20000000"),
        ("mem32[0x40054029]", "locks up"),
    ],
)
def test_an_unmodelled_address_is_named_even_if_the_firmware_catches_errors(
    boot, access, complaint
):
    with pytest.raises(UnmodelledError, match=complaint):
        boot(f"from machine import mem32\ntry:\n {access}\nexcept Exception:\n pass")


WATCHDOG = """
    import machine, time
    reset = machine.mem32[0x40058008] & 1, machine.mem32[0x4005801C]
    if not reset[0]:
        dog = machine.WDT(timeout=100)
        time.sleep_ms(99)
        dog.feed()
"""


def test_the_watchdog_resets_a_pico_that_stops_feeding_it(boot):
    bench = boot(WATCHDOG, ms=198)
    assert bench.importer.load("main").reset == (0, 0)
    bench.run_until(199_000)
    assert bench.importer.load("main").reset == (1, 0x6AB73121)


def test_the_watchdog_can_be_stopped(boot):
    bench = boot(WATCHDOG + "        machine.mem32[0x4005B000] = 1 << 30", ms=1000)
    assert bench.main.reset == (0, 0)


def test_the_watchdog_must_not_expire_in_lightsleep(boot):
    with pytest.raises(UnmodelledError, match="hangs an RP2040"):
        boot(WATCHDOG + "        machine.lightsleep(500)", ms=1000)


def test_a_pointer_outside_viper_is_unknown_as_on_a_pico(boot):
    with pytest.raises(NameError, match="ptr32"):
        boot("ptr32(bytearray(4))")


def test_viper_wraps_at_32_bits_and_reaches_a_buffer_by_its_address(boot):
    main = boot("""
        import micropython, uctypes

        @micropython.viper
        def ticks_diff(end: int, start: int) -> int:
            return (end - start) << 2 >> 2

        @micropython.viper
        def poke(address: int, source: ptr8):
            ptr16(address)[1] = 0 - source[1]

        buffer = bytearray(8)
        poke(uctypes.addressof(memoryview(buffer)[4:]), b"\\0\\2")
    """).main
    assert (main.ticks_diff(5, 2**30 - 5), main.ticks_diff(2**30 - 5, 5)) == (10, -10)
    assert main.buffer == bytes(6) + b"\xfe\xff"


def test_an_array_can_grow_after_viper_has_pointed_at_it(boot):
    source = (
        "from array import array\n@micropython.viper\ndef mark(words: ptr32): words[0] = 7\n"
        "words = array('i', [0])\nmark(words)\nwords.append(8)"
    )
    assert list(boot("import mine", files={"mine.py": source.encode()}).main.mine.words) == [7, 8]
