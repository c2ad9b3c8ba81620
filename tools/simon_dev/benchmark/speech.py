"""The built-in voice, on a toy with no voice chip."""

from simon_dev.benchmark.figures import Figures, Row, kilobytes, spread
from simon_dev.benchmark.subject import Subject
from simon_dev.pin_hearing import Reference, Tape
from simon_tools.common.facts import layout, lines, voice_file
from simon_tools.sim.rig.players import Match, Players

_PRESSES = 40
_ROUNDS = 4  # of the questions
_COLLECT_EVERY_MS = 50


def measure_response(toy: Subject) -> Figures:
    toy.next_line(lines.SELECT_GAME)  # the first start after a drag also formats the spare copy
    powered_us = toy.now_us
    toy.pico.power_on()
    first_word_us = toy.next_line(lines.SELECT_GAME).us - powered_us
    began_us, idle_us = toy.now_us, toy.pico.idle_us
    toy.next_line(lines.SIMON_SORRY)  # the menu speaks with no pause
    busy = 1 - (toy.pico.idle_us - idle_us) / (toy.now_us - began_us)
    heap = toy.heap_in_use()
    to_next_word = [ms for _ in range(_ROUNDS) for ms in _answer_questions(toy)]
    to_light, to_tone = zip(*_press_while_it_speaks(toy), strict=True)
    return {
        Row.FIRST_WORD: f"{first_word_us / 1000:.0f} ms",
        Row.SPEAKING_CPU: f"{busy:.1%}",
        Row.SPEAKING_HEAP: kilobytes(heap),
        Row.NEXT_WORD: spread(to_next_word, " ms"),
        Row.SPEAKING_LIGHT: spread(to_light),
        Row.SPEAKING_TONE: spread(to_tone),
    }


def _answer_questions(toy: Subject) -> list[float]:
    """From the menu to a battle and back, with each answer cutting the voice short."""
    delays = []
    for button, following, ready_at in (
        (layout.BLUE, lines.SELECT_LEVEL, None),
        (layout.GREEN, lines.USE_THE_FORCE, lines.YES),
        (layout.GREEN, lines.LIGHTS_OFF, lines.PRACTICE),
        (layout.YELLOW, lines.ULTIMATE_SIMON, None),
    ):
        toy.wait(toy.random.randrange(100, 200))
        toy.tap(button, 100, then_ms=0)
        released_us = toy.now_us
        toy.skip_cues()
        delays.append((toy.next_line(following).us - released_us) / 1000)
        if ready_at:
            toy.next_line(ready_at)
    toy.leave_game()
    toy.next_line(lines.SELECT_GAME)
    return delays


def _press_while_it_speaks(toy: Subject) -> list[tuple[int, int]]:
    """At "Pilots.", which answers each press in words. Every other one falls in a collection."""
    times: list[tuple[int, int]] = []
    toy.tap(layout.GREEN, 1700)
    toy.next_line(lines.MORE)
    toy.tap(layout.RED)
    while len(times) < _PRESSES:
        toy.wait_for(lambda: toy.pico.is_speaking)
        at = toy.now_us + toy.random.randrange(100_000, 200_000)
        if len(times) % 2:
            toy.collect_around(at)
        toy.wait_till(at)
        button = 4 * toy.random.randrange(2) + layout.GREEN
        if toy.pico.is_speaking and not toy.senses.lights >> button & 1:
            toy.tap(button, 60)
            times.append((toy.us_to_light(at, button), toy.us_to_tone(at, button)))
    return times


def measure_samples(toy: Subject) -> Figures:
    tape = Tape(toy.pico)

    def keep_collecting() -> None:
        toy.collect_around(toy.now_us + 20_000)
        toy.pico.call_in(_COLLECT_EVERY_MS, keep_collecting)

    toy.next_line(lines.SELECT_GAME)
    keep_collecting()
    toy.down(layout.RED, layout.BLUE)  # louder, which is saved
    toy.wait(700)
    toy.up(layout.RED, layout.BLUE)
    for game in ("ultimate", "star-wars"):  # the second sets a record
        Players(toy, Match(game), seed=1).play()
        toy.tap(layout.YELLOW)
    if not toy.pico.files().exists("saved.json"):
        raise RuntimeError("nothing was saved")
    reference, spoken = Reference(toy.pico.voice_files()[voice_file.MAIN_FILE]), tape.lines()
    wrong = sum(map(reference.wrong_samples, spoken))
    return {Row.WRONG_SAMPLES: f"{wrong} of {sum(map(len, spoken)):,}"}
