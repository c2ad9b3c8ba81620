"""The room that the board, everything on it, and the other bought parts take up."""

import math

from manifold3d import CrossSection, Manifold

from simon_hardware import HardwareError
from simon_hardware.board import Footprint
from simon_hardware.case import bought
from simon_hardware.case.parts import bay, core
from simon_hardware.case.plan import BOTTOM, SCREW_HEAD, Key, Plan, Port
from simon_hardware.facts import COLORS
from simon_hardware.solids import (
    Piece,
    Point,
    box,
    disk,
    facing,
    grown,
    loft,
    merged,
    post,
    prism,
    rectangle,
    turned,
    union,
)


def on_board(plan: Plan) -> dict[str, Piece]:
    """The board and its parts, by their references."""
    board = plan.board
    pads = (pad for part in board.parts.values() for pad in part.pads)
    holes = merged(disk(pad.drill / 2, pad.at) for pad in pads if pad.drill > 3)
    pieces = {"board": Piece(prism(board.outline - holes, plan.underside, 0), "board")}
    for number, key in enumerate(plan.keys, 1):
        pieces[f"SW{number}"] = Piece(_switch(key), "plastic")
        pieces[f"SW{number} stem"] = Piece(_stem(key), "stem")
    pieces["SW9"] = Piece(_power_switch(plan), "plastic")
    pieces |= _pico(plan) | _voice_chip(plan)
    for reference, part in board.parts.items():
        if reference not in pieces and (height := _height(reference, part)):
            lands = merged(disk(pad.size / 2, pad.at) for pad in part.pads if not pad.drill)
            solid = _standing(plan, part.is_underside, part.body, height)
            solid += _standing(plan, part.is_underside, lands, 0.5)
            material = "terminal" if reference[0] == "J" else "plastic"
            pieces[reference] = Piece(solid, part.value if part.value in COLORS else material)
        joints = merged(disk(pad.size / 2, pad.at) for pad in part.pads if pad.drill)
        if not joints.is_empty() and "MountingHole" not in part.name:
            leads = _standing(plan, not part.is_underside, joints, bought.LEAD_LENGTH)
            pieces[f"{reference} leads"] = Piece(leads, "metal")
    return pieces


def loose(plan: Plan) -> dict[str, Piece]:
    x, y = plan.bay
    cells = union(_cell((x + step * bought.CELL_PITCH, y)) for step in (-1, 0, 1))
    width, length, height = bought.HOLDER
    top = bay.HOLDER_BOTTOM + height
    holder = prism(rectangle(width, length, (x, y)), bay.HOLDER_BOTTOM, top)
    hollow = rectangle(width - 3, bought.CELL_LENGTH + 2, (x, y))
    hexagon = CrossSection.circle(bought.NUT_FLATS / math.sqrt(3), 6).rotate(30)
    nut = (hexagon - disk(bought.SCREW_RADIUS)).translate(plan.door_screw)
    lock_nut = prism(nut, bay.LOCK_NUT_BOTTOM, bay.LOCK_NUT_BOTTOM + bought.LOCK_NUT_HEIGHT)
    return {
        "speaker": Piece(_speaker(), "speaker"),
        "holder": Piece(holder - prism(hollow, BOTTOM, top - 1.5), "plastic"),
        "cells": Piece(cells, "cell"),
        "nut": Piece(prism(nut, bay.NUT_BOTTOM, bay.NUT_BOTTOM + bought.NUT_HEIGHT), "metal"),
        "screws": Piece(union(_screw(at, SCREW_HEAD) for at in plan.screws), "metal"),
        "door screw": Piece(_screw(plan.door_screw, BOTTOM + 0.1), "metal"),
        "lock nut": Piece(lock_nut, "metal"),
        "feet": Piece(union(post(at, 4, BOTTOM - 2, BOTTOM) for at in plan.feet), "rubber"),
    }


def access_paths(plan: Plan) -> dict[str, Manifold]:
    """The room that each plug, tool or wire needs on its way in."""
    grip = abs(plan.usb.x) + bought.USB_PLUG_STANDOFF
    bearing = plan.usb.bearing
    plug = facing(plan.usb.outline(*bought.USB_PLUG, 1.5), bearing, grip, grip + 40)
    plug += facing(plan.usb.outline(6.9, 1.9), bearing, abs(plan.usb.x), grip + 1)
    bootsel = plan.pico_face - bought.BOOTSEL_HEIGHT
    wires = post(plan.wire_hole, 1.5, plan.underside - 3, core.LID_TOP + 1)
    return {
        "a USB plug": plug,
        "a match on BOOTSEL": post(plan.bootsel, 1.4, BOTTOM - 20, bootsel),
        "a screwdriver": union(post(at, 2.5, BOTTOM - 20, SCREW_HEAD) for at in plan.screws),
        "the speaker's wires": wires,
        "the fuse": _fuse(plan, -1) + _fuse(plan, 1),  # the red lead may leave by either corner
    }


def _fuse(plan: Plan, side: int) -> Manifold:
    """Just outside the bay, where the holder's lead comes through its wall."""
    length, width, height = bought.FUSE
    y = plan.bay[1] + bought.HOLDER[1] / 2 + 2 + width / 2
    return prism(rectangle(length, width, (side * (7.5 + length / 2), y)), -17, height - 17)


def glue(plan: Plan) -> Manifold:
    """The beads that the guide asks for: around the speaker's rim, and in the wires' hole."""
    rim = rectangle(*bought.SPEAKER[:2], radius=2)
    bead = prism(grown(rim, 1) - grown(rim, -0.5), core.SPEAKER_FACE - 1, core.SPEAKER_FACE + 0.1)
    return bead + post(plan.wire_hole, core.WIRE_RADIUS + 0.5, core.LID_BOTTOM, core.LID_TOP + 0.5)


def _height(reference: str, part: Footprint) -> float:
    footprint = part.name.rpartition(":")[2]
    for start, height in bought.HEIGHTS.items():
        if footprint.startswith(start):
            return height
    raise HardwareError(
        f"The case does not know how tall {reference} is: "
        f"add {footprint} to HEIGHTS in simon_hardware/case/bought.py."
    )


def _standing(plan: Plan, is_underside: bool, shape: CrossSection, height: float) -> Manifold:
    if is_underside:
        return prism(shape, plan.underside - height, plan.underside)
    return prism(shape, 0, height)


def _switch(key: Key) -> Manifold:
    square = rectangle(bought.SWITCH_SIDE, bought.SWITCH_SIDE, radius=0.5)
    body = prism(rectangle(14, 14), 0, 5) + prism(square, 5, 6)
    body += loft(rectangle(14.4, 14.4), (6, 0), (bought.SWITCH_HEIGHT, -1.6))
    body -= prism(rectangle(*bought.SLIDER), bought.SWITCH_HEIGHT - 4, 20)
    return body.translate((*key.at, 0))


def _stem(key: Key) -> Manifold:
    cross = rectangle(bought.STEM_SPAN, bought.STEM_ARM_ACROSS, key.at)
    cross += rectangle(bought.STEM_ARM_ALONG, bought.STEM_SPAN, key.at)
    top = bought.SWITCH_HEIGHT
    slider = prism(rectangle(*bought.SLIDER, key.at), top - 1, top)
    return slider + prism(cross, top, top + bought.STEM_HEIGHT)


def _power_switch(plan: Plan) -> Manifold:
    port, tip = plan.power, abs(plan.power.x)
    root = tip - bought.POWER_STEM_LENGTH
    body = plan.board["SW9"].body ^ rectangle(2 * root, 500)
    stem = disk(bought.POWER_STEM_RADIUS, port.seen)
    solid = _standing(plan, True, body, bought.POWER_HEIGHT)
    return solid + facing(stem, port.bearing, root - 1, tip)


def _box_behind(port: Port, size: tuple[float, ...], back: float = 0) -> Manifold:
    (length, width, height), mouth = size, abs(port.x) - back
    return facing(port.outline(width, height), port.bearing, mouth - length, mouth)


def _module(plan: Plan, reference: str, size: tuple[float, ...], color: str) -> dict[str, Piece]:
    part = plan.board[reference]
    sockets = merged(rectangle(2.6, 2.6, pad.at) for pad in part.pads)
    top = plan.underside - bought.MODULE_RISE
    face = top - size[2]
    pins = merged(disk(0.8, pad.at) for pad in part.pads)
    return {
        reference: Piece(prism(rectangle(size[0], size[1], part.middle), face, top), color),
        f"{reference} sockets": Piece(prism(sockets, top, plan.underside), "plastic"),
        f"{reference} pins": Piece(prism(pins, face - bought.LEAD_LENGTH, face), "metal"),
    }


def _pico(plan: Plan) -> dict[str, Piece]:
    (x, y), face = plan.board["U1"].middle, plan.pico_face
    far_end = x - plan.usb.side * bought.PICO[0] / 2
    debug = box((far_end, far_end + plan.usb.side * 5), (y - 3, y + 3), (face - 4.5, face))
    button = prism(rectangle(4.2, 3.2, plan.bootsel), face - bought.BOOTSEL_HEIGHT, face)
    return _module(plan, "U1", bought.PICO, "board") | {
        "USB socket": Piece(_box_behind(plan.usb, bought.USB_SOCKET), "metal"),
        "U1 fittings": Piece(debug + button, "paint"),
        "U1 chip": Piece(prism(rectangle(7, 7, (x, y)), face - 1, face), "plastic"),
    }


def _voice_chip(plan: Plan) -> dict[str, Piece]:
    socket = _box_behind(plan.card, bought.CARD_SOCKET, bought.CARD_OVERHANG + 0.5)
    card = _box_behind(plan.card, bought.CARD)
    return _module(plan, "U2", bought.DFPLAYER, "plastic") | {
        "card socket": Piece(socket - card, "metal"),
        "card": Piece(card, "stem"),
    }


def _speaker() -> Manifold:
    width, depth, height = bought.SPEAKER
    face = core.SPEAKER_FACE
    frame = prism(rectangle(width, depth, radius=2), face - 2.5, face)
    basket = loft(core.cone(), (face - 7, -3), (face - 2.5, 0))
    return union([frame, basket, post((0, 0), 11, face - height, face - 6)])


def _cell(at: Point) -> Manifold:
    half = bought.CELL_LENGTH / 2
    upright = post((0, 0), bought.CELL_RADIUS, -half, half)
    return upright.rotate((90, 0, 0)).translate((*at, bay.HOLDER_BOTTOM + bought.CELL_RADIUS + 0.5))


def _screw(at: Point, head: float) -> Manifold:
    """Without its thread, which is meant to bite."""
    core_radius = bought.SCREW_CORE_RADIUS
    tip = head + bought.SCREW_LENGTH
    shank = ((head + 1.9, core_radius), (tip - 0.6, core_radius), (tip, core_radius - 0.4))
    return turned(at, (head, bought.HEAD_RADIUS), *shank)
