"""What needs no slicer. `hardware/make check` runs the case's own, slower checks."""

import re
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold
from simon_hardware import HardwareError, paths
from simon_hardware.case import __main__ as command
from simon_hardware.case import artwork, assembly, envelopes, printer
from simon_hardware.case.parts import housing
from simon_hardware.case.plan import SEAM, Plan
from simon_hardware.case.toy import design
from simon_hardware.facts import COLORS
from simon_hardware.solids import polygon

from simon_tools.common.facts import layout
from simon_tools.common.palette import SHAPES


@pytest.fixture(scope="module")
def plan(board):
    return Plan(board)


@pytest.fixture(scope="module")
def toy(plan):
    return design(plan)


def edited(plan, reference, **changes):
    part = replace(plan.board[reference], **changes)
    return Plan(replace(plan.board, parts=plan.board.parts | {reference: part}))


def shifted(plan, reference, dx, dy):
    pads = plan.board[reference].pads
    moved = (replace(pad, at=(pad.at[0] + dx, pad.at[1] + dy)) for pad in pads)
    return edited(plan, reference, pads=tuple(moved))


def test_the_stls_are_made_from_this_board(toy):
    plates = toy.plates
    assert printer.stale(plates, paths.CASE) == []
    assert {file.stem for file in paths.CASE.glob("*.stl")} == set(plates)


def test_an_opening_follows_its_part_on_the_board(plan, toy):
    def tongue(shell):
        """Its bounds. It fills the slot above the USB opening, and alone hangs below the seam."""
        return np.reshape(shell.slice(SEAM - 1).bounds(), (2, 2))

    moved = shifted(plan, "U1", 0, 1)
    assert moved.usb.y == pytest.approx(plan.usb.y + 1)
    shift = tongue(housing.shell(moved).solid) - tongue(toy["shell"])
    assert shift == pytest.approx(np.array([[0, 1], [0, 1]]), abs=0.001)


def test_an_stl_is_compared_by_its_shape_and_not_by_its_triangles(tmp_path):
    cube = Manifold.cube((5, 5, 5))
    printer.write({"cube": cube}, tmp_path)
    assert printer.stale({"cube": cube.refine(2)}, tmp_path) == []
    assert printer.stale({"cube": cube.translate((0.02, 0, 0))}, tmp_path) == [
        tmp_path / "cube.stl"
    ]


@pytest.mark.parametrize("length", [0, 50, 84, 300])
def test_an_stl_that_was_cut_short_is_written_again(tmp_path, length):
    cube = Manifold.cube((5, 5, 5))
    (tmp_path / "cube.stl").write_bytes(printer.encoded(cube)[:length])
    printer.write({"cube": cube}, tmp_path)
    assert (tmp_path / "cube.stl").read_bytes() == printer.encoded(cube)


def test_each_pilot_sees_the_colors_as_in_the_window(plan):
    for key in plan.keys:
        right, ahead = np.sign(key.offset) * (-1 if key.pad else 1)
        assert COLORS.index(key.color) == 2 * (ahead < 0) + (right > 0)
        leds = [plan.board[f"D{plan.keys.index(key) + 1}0{n}"].middle for n in range(1, 5)]
        assert sorted(key.lights) == sorted(leds)


@pytest.mark.parametrize("color", layout.COLORS)
def test_each_cap_has_the_windows_shape(color):
    ours, windows = artwork.shape(COLORS[color], 1), polygon(SHAPES[color])
    assert (ours - windows).area() + (windows - ours).area() < 1e-4


def test_the_guide_pictures_every_step_and_nothing_is_missing(toy):
    assert sorted(assembly.guide_order()) == sorted(assembly.steps(toy))
    shown = re.findall(r"pictures/(case-[\w-]+\.jpg)", paths.CASE_GUIDE.read_text(encoding="utf-8"))
    assert set(shown) == {file.name for file in paths.PICTURES.glob("case-*")}


def test_an_unknown_footprint_is_named(plan):
    with pytest.raises(HardwareError, match="how tall C1 is: add CP_Huge to HEIGHTS"):
        envelopes.on_board(edited(plan, "C1", name="Mine:CP_Huge"))


def test_a_switch_that_is_turned_sideways_is_named(plan):
    pads = tuple(replace(pad, at=pad.at[::-1]) for pad in plan.board["SW3"].pads)
    with pytest.raises(HardwareError, match="SW3 upright"):
        edited(plan, "SW3", pads=pads)


def test_a_module_on_the_wrong_side_is_named(plan):
    with pytest.raises(HardwareError, match="U2 on the board's underside"):
        edited(plan, "U2", is_underside=False)


def test_more_clearance_widens_the_wells(tmp_path):
    command.main(["--clearance", "0.4", "--out", str(tmp_path / "my case")])
    loose, usual = (trimesh.load_mesh(at / "core.stl") for at in (tmp_path / "my case", paths.CASE))
    assert loose.is_volume
    assert loose.volume < usual.volume - 100


@pytest.mark.parametrize("clearance", ["0.1", "3", "nan"])
def test_a_clearance_out_of_range_writes_nothing(tmp_path, clearance):
    with pytest.raises(SystemExit, match=r"from 0\.15 to 0\.5 mm"):
        command.main(["--clearance", clearance, "--out", str(tmp_path)])
    assert not list(tmp_path.iterdir())


def test_a_file_in_the_folders_place_is_a_clear_error(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"Cannot use .*taken"):
        command.main(["--out", str(tmp_path / "taken")])
