"""Lays out all that the window shows, and says what is under a pixel."""

import math
from collections.abc import Hashable

from pygame import Surface

from simon_tools.common.palette import Point
from simon_tools.play.captions import Captions
from simon_tools.play.commands import Commands
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.seating import SEATS
from simon_tools.play.tabletop import Phase, Tabletop
from simon_tools.play.window import board_view, pages, panels, station
from simon_tools.play.window.fireworks import Fireworks
from simon_tools.play.window.flights import Flights
from simon_tools.play.window.lettering import text
from simon_tools.play.window.paint import GOLD, MUTED
from simon_tools.play.window.sky import sky
from simon_tools.play.window.stage import Sprite, Stage
from simon_tools.sorry.board import SIDE, Space

_STATION_CENTER, _PAD_SIDE = (600, 358), 440
_BOARD_CENTER, _BOARD_SIDE = (385, 375), 716
_UNFOLD_S = 0.6


class Scene:
    def __init__(self, toy: LiveToy) -> None:
        self.table = Tabletop(toy)
        self.commands = Commands(toy)
        self.stage = Stage.filling((1, 1))  # as last drawn
        self.legends: station.Legends = {seat.button: (seat.key, "") for seat in SEATS}
        self._toy = toy
        self._fireworks = Fireworks(toy)
        self._flights = Flights()
        self._board_out_at = math.inf
        self.table.move_listeners.append(lambda move: self._flights.add(move, toy.seconds))

    @property
    def station(self) -> Stage:
        if self._has_board:
            return self.board.within((0, 0), board_view.STATION_PAD_SIDE)
        return self.stage.within(_STATION_CENTER, _PAD_SIDE)

    @property
    def board(self) -> Stage:
        return self.stage.within(_BOARD_CENTER, _BOARD_SIDE / SIDE)

    @property
    def is_moving(self) -> bool:
        now = self._toy.seconds
        is_unfolding = 0 <= now - self._board_out_at < _UNFOLD_S
        return self._fireworks.is_moving or now < self._flights.ends_at or is_unfolding

    def button_at(self, pixel: Point) -> int | None:
        return station.button_at(self.station.point_at(pixel))

    def space_at(self, pixel: Point) -> Space | None:
        return board_view.space_at(self.board.point_at(pixel)) if self._has_board else None

    def link_at(self, pixel: Point) -> Hashable:
        stage = Stage.filling(self.stage.size)  # a key may have turned the page since it was drawn
        pages.draw_pages(stage, self._toy, self.commands)
        links = (sprite for sprite in stage.sprites if sprite.link)
        return next((s.link for s in links if s.rect.inflate(12, 4).collidepoint(pixel)), None)

    def draw(self, surface: Surface, afresh: bool = False) -> bool:
        """Whether the surface has changed."""
        shown, captions, now = self.stage.sprites, Captions(self._toy), self._toy.seconds
        stage = self.stage = Stage.filling(surface.size)
        stage.sprites.append(Sprite(sky(surface.size)))
        self._board_out_at = min(self._board_out_at, now) if self._has_board else math.inf
        if self._has_board:
            stage.opacity = min(1, (now - self._board_out_at) / _UNFOLD_S)
            board_view.draw_ground(self.board, self.table)
            panels.draw_scoreboard(stage, self.table, captions, self.legends)
            self._draw_station(captions)
            board_view.draw_pawns(self.board, self.table, self._flights, now)
            stage.opacity = 1
        else:
            self._draw_station(captions)
            panels.draw_dashboard(stage, captions)
            ink = GOLD if self._toy.state.offers_more else MUTED
            stage.put(text(captions.tip, 16, ink), (24, 724), "midleft")
        self._fireworks.draw(stage, _BOARD_CENTER if self._has_board else _STATION_CENTER)
        pages.draw_pages(stage, self._toy, self.commands)
        return stage.show(surface, [] if afresh else shown)

    @property
    def _has_board(self) -> bool:
        return self.table.phase is not Phase.PUT_AWAY

    def _draw_station(self, captions: Captions) -> None:
        stage = self.station
        stage.origin += round(self._fireworks.jolt * self.stage.unit)
        station.draw_station(stage, captions, self.legends, is_small=self._has_board)
