"""Runs each check on the case, and then on designs with one fault each, which it must reject."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from manifold3d import Manifold

from simon_hardware import Result, overlooked
from simon_hardware.case.assembly import guide_order
from simon_hardware.case.checks import buttons, fit, printing
from simon_hardware.case.parts import caps, core
from simon_hardware.case.plan import BOTTOM, CAP_TOP, CLEARANCES, CORE_TOP, Plan
from simon_hardware.case.toy import Model, design
from simon_hardware.solids import box, disk, grown, post, prism, rectangle

# What is wrong, part of what the check must say, and what it does say.
Fault = tuple[str, str, Iterator[str]]

_TRIANGLE_BYTES = 50
_AT_EACH_CLEARANCE = (
    printing.open_meshes,
    printing.thin_walls,
    fit.clashes,
    buttons.jamming,
    buttons.falling_out,
)


def checks(toy: Model) -> Iterator[Result]:
    yield "Each STL is a closed mesh", printing.open_meshes(toy)
    yield "Each printed part is one piece", printing.in_pieces(toy)
    yield "Each print fits the bed", printing.too_large(toy)
    yield "No wall is too thin", printing.thin_walls(toy)
    yield "No print needs support", printing.needing_support(toy)
    yield "The prints keep to their times", printing.too_slow(toy)
    yield "No part clashes with another", fit.clashes(toy)
    yield "The plug, the tools, the wires and the fuse have room", fit.blocked_ports(toy)
    yield "The parts go together in the guide's order", fit.blocked_steps(toy, guide_order())
    yield "The speaker's chamber is sealed", fit.leaking(toy)
    yield "No finger reaches the electronics", fit.touchable(toy)
    yield "The card is shut in", fit.open_to_card(toy)
    yield "The door's screw stays in the door", fit.loose_door_screw(toy)
    yield "The base bears its age mark", fit.unmarked(toy)
    yield "Each cap is large enough", buttons.too_small(toy)
    yield "Each cap's travel suits its switch", buttons.wrong_travel(toy)
    yield "No cap jams, wherever it is pressed", buttons.jamming(toy)
    yield "No cap or button can be pulled out", buttons.falling_out(toy)
    yield "Each cap's stop takes a fist", buttons.weak_stops(toy)
    yield "Each cap's face and word are lit", buttons.badly_lit(toy)
    yield "No light reaches another cap", buttons.leaking_light(toy)
    yield "The POWER button works its switch", buttons.dead_power_button(toy)
    for clearance in CLEARANCES:
        other = design(Plan(toy.plan.board, clearance))
        found = chain(*(check(other) for check in _AT_EACH_CLEARANCE))
        yield f"A clearance of {clearance} mm works too", found
    for faults in (_bad_buttons, _bad_prints, _bad_fits):
        for fault, complaint, problems in faults(toy):
            yield f"The case's checks reject {fault}", overlooked(complaint, problems)


def _bad_buttons(toy: Model) -> Iterator[Fault]:
    plan, key = toy.plan, toy.plan.keys[0]
    cap, shape = toy[key.cap], caps.outline(plan, key.offset).translate(key.at)
    legs = cap.slice(caps.TRAVEL + 0.1)
    trimmed = prism(legs - grown(legs, -0.5), 0, caps.SKIRT_BOTTOM)
    for fault, complaint, check, solid in (
        ("long legs", "before", buttons.wrong_travel, cap + prism(legs, 2.4, 4)),
        ("short legs", "bottom out", buttons.wrong_travel, cap.trim_by_plane((0, 0, 1), 4)),
        ("thin legs", "crush", buttons.weak_stops, cap - trimmed),
        ("slender legs", "buckle", buttons.weak_stops, cap - trimmed),
        ("no flange", "pulled out", buttons.falling_out, cap ^ prism(shape, 0, CAP_TOP)),
        ("a small face", "across", buttons.too_small, cap ^ prism(disk(11, key.at), 0, CAP_TOP)),
        ("a loose socket", "one piece", printing.in_pieces, cap - post(key.at, 5, 18, 19)),
    ):
        yield f"a cap with {fault}", complaint, check(toy.changed(key.cap, solid=solid))
    lining = prism(grown(shape, 1) - grown(shape, 0.05), CORE_TOP - 1, CORE_TOP)
    yield "a tight well", "jams", buttons.jamming(toy.changed("core", solid=toy["core"] + lining))
    short = toy.changed(
        "POWER button", solid=toy["POWER button"].translate((plan.power.side, 0, 0))
    )
    yield "a short POWER button", "rests", buttons.dead_power_button(short)

    yield "LEDs with a 20 degree beam", "of the face", buttons.badly_lit(toy, beam=20)
    fewer = {ref: part for ref, part in plan.board.parts.items() if ref not in ("D101", "D102")}
    lopsided = replace(toy, plan=Plan(replace(plan.board, parts=fewer)))
    yield "LEDs on one side only", "of the face", buttons.badly_lit(lopsided)
    shaded = toy.changed(key.cap, marks=[toy.pieces[key.cap].marks[-1].translate((0, 6.6, 0))])
    yield "a word over the socket", "of the word", buttons.badly_lit(shaded)
    shallow = toy.changed("core", solid=toy["core"].trim_by_plane((0, 0, 1), 12))
    yield "shallow wells", "reaches", buttons.leaking_light(shallow)


def _bad_prints(toy: Model) -> Iterator[Fault]:
    yield "an STL with a hole", "not a closed", printing.open_meshes(toy, _without_last_triangle)
    worn = toy.changed("base", solid=toy["base"] - post((0, 65), 6, BOTTOM + 0.5, BOTTOM + 3))
    yield "a 0.5 mm floor", "base is 0.50", printing.thin_walls(worn)
    long = toy.changed("shell", solid=toy["shell"].scale((1, 1.03, 1)))
    yield "a shell that is 3% longer", "shell", printing.too_large(long)
    upright = toy.changed(toy.plan.keys[0].cap, onto_bed=(0, 0, 0))
    yield "a cap that prints face up", "needs support", printing.needing_support(upright)
    doubled = replace(toy, pieces=toy.pieces | {"spare": replace(toy.pieces["base"], file="spare")})
    yield "a second base to print", "The case takes", printing.too_slow(doubled)
    slow = replace(toy, fit_test=replace(toy.pieces["core"], file="test"))
    yield "the core as the test", "The fit test", printing.too_slow(slow)


def _without_last_triangle(stl: bytes) -> bytes:
    count = int.from_bytes(stl[80:84], "little")
    return stl[:80] + (count - 1).to_bytes(4, "little") + stl[84:-_TRIANGLE_BYTES]


def _bad_fits(toy: Model) -> Iterator[Fault]:
    plan, base, usb, card = toy.plan, toy["base"], toy.plan.usb, toy.plan.card
    holes = post(plan.bootsel, 12, BOTTOM - 1, 0) + post((-15, plan.bootsel[1]), 9, -50, 0)
    lump = box((usb.x + 2 * usb.side, usb.x), (usb.y + 4.8, usb.y + 6), (usb.z - 1, usb.z + 1))
    slot = box((0, 50 * card.side), (card.y - 6, card.y + 6), (card.z - 1, card.z + 1))
    filler = post(plan.pads[1], 10, BOTTOM, BOTTOM + 1)
    cracked = toy["speaker lid"] - prism(rectangle(0.3, 5, (5, 0)), 0, core.LID_TOP + 1)
    for fault, complaint, check, name, solid in (
        ("a hole under the Pico", "touch U1", fit.touchable, "base", base - holes),
        ("a lump beside the USB socket", "USB plug", fit.blocked_ports, "base", base + lump),
        ("a card slot", "open", fit.open_to_card, "base", base - slot),
        ("a filled age mark", "age mark", fit.unmarked, "base", base + filler),
        ("a cracked speaker lid", "sealed air", fit.leaking, "speaker lid", cracked),
        ("a door screw with no lock nut", "come out", fit.loose_door_screw, "lock nut", Manifold()),
    ):
        yield fault, complaint, check(toy.changed(name, solid=solid))
    core_first = sorted(guide_order(), key=lambda step: step != "core")
    yield "fitting the core first", "is blocked", fit.blocked_steps(toy, core_first)
    # A change in the board file alone: the speaker's terminal goes over the cells.
    moved = replace(plan.board["J2"], body=rectangle(7, 7.6, (10, -40)))
    misplaced = design(Plan(replace(plan.board, parts=plan.board.parts | {"J2": moved})))
    yield "a terminal over the cells", "clashes with J2", fit.clashes(misplaced)
