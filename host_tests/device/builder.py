"""A simulated builder, who reads what the doctor prints and answers from what the toy does."""

import re

from simon_dev.pin_hearing import Ear
from simon_tools.common.facts import button_name, layout, wiring

SUPPLY = "supply"
_PARTS = {button_name(part): part for part in range(8)}


class Builder:
    def __init__(self, pico, chip=None):
        self._pico = pico
        # The GPIOs that each part is really wired to.
        self.buttons = [[gpio] for gpio in wiring.BUTTONS]
        self.lights = [[gpio] for gpio in wiring.LIGHTS]
        self.lit_level = not wiring.LIGHTS_ACTIVE_LOW
        self.sticky = set()  # buttons that stay down
        self.slips = {}  # once each: the button pressed in place of another, or None for none
        self.not_built = []
        self.tone_speaker_works = self.voice_speaker_works = self.clears_crashes = True
        self.longest_pulse_us, self.chip_volumes = 0, set()
        self._line = ""
        self._held = []
        self._has_pressed = False
        self._tones, self._words = [], []
        self.understands_built_in_voice = True
        pico.tone_listeners.append(self._hear_tone)
        Ear(pico, self._hear_built_in)
        if chip:
            chip.clip_listeners.append(lambda track: self._hear(track, chip.volume))

    def read(self, text):
        """Returns what is typed in reply, if anything."""
        typed = ""
        for character in text:
            self._line += character
            if character in "\r\n":  # a progress bar would make a line without end
                self._on_line_end()
            elif press := re.fullmatch(r"  Press (.*?)( once more)? \.\.\. ", self._line):
                self._press(_PARTS[press[1]])
            elif question := re.fullmatch(r"\s*(.*\?) \[.*\] ", self._line):
                answer = self._answer(question[1])
                typed += {True: "y", False: "n"}.get(answer, answer) + "\n"
        return typed

    def _on_line_end(self):
        if "Listen" in self._line:
            self._tones, self._words = [], []
        for gpio in self._held:
            self._pico.drive(gpio, None)
        self._line, self._held = "", []

    def _hear_tone(self, hz, duty):
        if self._pico.is_high(wiring.AMPLIFIER):
            self.longest_pulse_us = max(self.longest_pulse_us, duty * 1e6 / hz if hz else 0)
            self._tones.append(round(hz))

    def _hear_built_in(self, _us, track):
        if self._pico.is_high(wiring.AMPLIFIER) and self.understands_built_in_voice:
            self._words.append(track.words)

    def _hear(self, track, volume):
        if track and volume and self.voice_speaker_works and self._pico.is_high(wiring.AMPLIFIER):
            self._words.append(track.words)
            self.chip_volumes.add(volume)

    def _press(self, button):
        button = self.slips.pop(button, button)
        self._has_pressed = button is not None
        gpios = [] if button is None else self.buttons[button]
        self._held = [] if button in self.sticky else gpios
        for gpio in gpios:
            self._pico.drive(gpio, False)

    def _lit(self):
        return {
            light
            for light, gpios in enumerate(self.lights)
            if any(
                gpio == SUPPLY or self._pico.outputs.get(gpio) == self.lit_level for gpio in gpios
            )
        }

    def _answer(self, question):
        if light := re.fullmatch(r"Is (.*) on, and no other\?", question):
            return self._lit() == {_PARTS[light[1]]}
        if light := re.fullmatch(r"Is (.*) the only one that came on\?", question):
            return {n for n in self._lit() if self.lights[n] != [SUPPLY]} == {_PARTS[light[1]]}
        if part := re.fullmatch(r"Is the (.*) (built too|fitted)\?", question):
            return part[1] not in self.not_built
        if words := re.fullmatch(r'Did it say "(.*)"\?', question):
            return words[1] in self._words
        tones = [hz for hz in self._tones if any(abs(hz - its) < 3 for its in layout.TONES_HZ)]
        return {
            "Clear the crash reports?": self.clears_crashes,
            "Did you press it?": self._has_pressed,
            "Are all the lights off?": not self._lit(),
            "Which are on?": " ".join(str(light + 1) for light in self._lit()) or "0",
            "Did you hear four falling tones?": self.tone_speaker_works and len(set(tones)) >= 4,
            "Did it play anything else?": bool(self._words),
        }[question]
