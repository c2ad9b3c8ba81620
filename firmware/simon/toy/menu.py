"""Asks "Select game.", until a game is picked there or under "More."."""

from micropython import const

from simon import games
from simon.station import script
from simon.station.controls import Controls

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.console.console import Console
    from simon.console.narrator import Answers
    from simon.console.presses import Press
    from simon.station.pilots import Pilots
    from simon.toy.shelf import Game, Shelf

_MORE_US = const(1_500_000)


class Menu(Controls):
    def __init__(self, console: "Console", shelf: "Shelf", pilots: "Pilots") -> None:
        super().__init__(console)
        self._shelf = shelf
        self._pilots = pilots
        self._answers = [(script.FOR_MORE, 0)]
        self._keys: "dict[script.Line, str]" = {}
        taken = 0
        for key, buttons, *named in reversed(games.MENU):
            name = named[0] if named else shelf.name_of(key)
            if name and buttons & ~taken:
                self._answers.insert(0, (name, buttons & ~taken))
                self._keys[name] = key
                taken |= buttons

    async def pick(self) -> "Game":
        key = None
        while key is None:
            self._shelf.put_away()
            name = await self._select_game(self._answers)
            if name is script.FOR_MORE:
                from simon.toy.more import More  # seldom wanted, so it waits outside RAM

                listed = [(self._keys[line], line) for line, _ in self._answers[:-1]]
                key = await More(self._console, self._shelf, self._pilots, listed).pick()
                self._shelf.put_away()
            else:
                key = self._keys[name]
        return self._shelf.load(key)

    async def _select_game(self, answers: "Answers") -> script.Line:
        """As `ask`, but a chord changes the volume, and a hold gives FOR_MORE."""
        opened_at = self.now()
        self._open_question(script.SELECT_GAME, answers)
        while True:
            await self.follow_volume_chord()
            if not self.is_speaking():  # the volume's sample has been heard
                self._narrator.ask(script.SELECT_GAME, answers)
            hold = self._lone_hold(opened_at)
            more_at = self.touched_at() + _MORE_US if hold else None
            if hold and more_at and self.held_until(hold) >= more_at:
                self.mute(hold)
                return script.FOR_MORE
            if hold:
                self._load_ahead(hold)
            answer = self._take_answer(answers)
            if answer:
                return answer
            await self.wait(more_at)

    def _load_ahead(self, press: "Press") -> None:
        """Loading takes up to 50 ms, which nobody waits for if the button is still down."""
        for name, buttons in self._answers:
            if buttons >> press.button & 1:
                self._shelf.load(self._keys[name])

    def _lone_hold(self, since: int) -> "Press | None":
        held = self.held()
        return held[0] if len(held) == 1 and held[0].is_tap and held[0].at >= since else None
