"""`simon flash` in BOOTSEL mode: its choices and its messages.

The drive is a folder, and what the Pico finds in its flash is scripted. For the real thing, see
test_each_update_plays.py.
"""

import errno
from types import SimpleNamespace

import pytest

from device import boot_rom
from fake_micropython import STARTS, fake_build
from simon_tools.device import bootsel
from simon_tools.device.image import binary_info, micropython, uf2

PLAIN, W, PLAIN_2, W_2 = STARTS.values()
TOYS, STRANGERS = True, False


@pytest.fixture(autouse=True)
def board(monkeypatch, usb, plug_in, firmware, tmp_path):
    """Once an image is whole, the drive goes and a port comes. `log` has what was done to it."""
    board = SimpleNamespace(
        log=[], found={}, is_unreadable=False, can_move=True, accepts=True, comes_back=True
    )

    def start(image):
        info, drive = binary_info.of_micropython(image.read), board.drive / "INFO_UF2.TXT"
        board.log.append(info.board)
        board.pico = pico = plug_in(model="pico2" if "2" in info.board else "pico")
        text = drive.read_text()
        drive.unlink()
        pico.exec_raw_no_follow = lambda _: (usb.ports.clear(), drive.write_text(text))
        answers = {
            "survey": (info.filesystem_start, board.found, board.is_unreadable),
            "move_from": board.can_move,
            "erase_all": None,
            "mount": None,
        }

        def answer(source):
            name = source.removeprefix("print(repr(").partition("(")[0]
            if name in answers:
                board.log += [name] * (name != "survey")
                return f"print({repr(answers[name])!r})"
            return "" if "def survey" in source else source

        pico.on_command = answer

    def time_passes(_seconds):
        for file in tmp_path.glob("*/*.uf2") if board.accepts else ():
            board.drive, board.image = file.parent, file.read_bytes()
            file.unlink()
            start(uf2.Uf2.parse(board.image))
            if not board.comes_back:
                usb.ports.clear()

    monkeypatch.setattr(micropython, "fetch", lambda model: tmp_path / f"{model}.uf2")
    monkeypatch.setattr(bootsel, "time", SimpleNamespace(sleep=time_passes))
    monkeypatch.chdir(tmp_path)
    for name in STARTS:
        (tmp_path / f"{name}.uf2").write_bytes(fake_build(name))
    return board


def fail_at_chunk(monkeypatch, number, error):
    """The image is cut in three."""
    outcomes = iter([None] * number + [error])

    def fsync(_file):
        if outcome := next(outcomes, None):
            raise outcome

    monkeypatch.setattr(bootsel, "_CHUNK", 3072)
    monkeypatch.setattr(bootsel, "os", SimpleNamespace(fsync=fsync))


@pytest.mark.parametrize(
    ("label", "fstype", "model"),
    [("RPI-RP2", "vfat", "pico"), ("RPI-RP2", "msdos", "pico"), ("RP2350", "FAT", "pico2")],
)
def test_a_new_pico_gets_its_toy_with_no_question(
    simon, usb, board, firmware, label, fstype, model
):
    usb.add_drive(board=label, fstype=fstype)
    result = simon("flash")
    assert (result.status, board.log) == (0, [model, "erase_all", "mount"]), result.said
    assert board.pico.files == firmware
    assert ("untested" in result.said) == (model != "pico")


def test_port_may_name_the_drive(simon, usb, board):
    usb.add_drive("other")
    drive = usb.add_drive()
    assert (simon("flash", "--port", drive).status, board.drive) == (0, drive)


@pytest.mark.parametrize("options", ["", "--yes", "--keep-files", "--model {}", "--model {}_w"])
@pytest.mark.parametrize(
    ("found", "log"),
    [
        ({PLAIN: TOYS}, ["pico"]),
        ({PLAIN: STRANGERS}, ["pico"]),
        ({PLAIN: TOYS, W: TOYS}, ["pico"]),
        ({W: TOYS}, ["pico", "move_from"]),
        ({PLAIN_2: TOYS}, ["pico2"]),
        ({W_2: TOYS}, ["pico2", "pico2_w"]),
    ],
)
def test_what_the_flash_holds_decides_whatever_is_said(simon, usb, board, found, log, options):
    usb.add_drive(board="RP2350" if "2" in log[0] else "RPI-RP2")
    board.found = found
    result = simon("flash", *options.format(log[0]).split())
    assert (result.status, board.log) == (0, [*log, "mount"]), result.said


@pytest.mark.parametrize(
    ("found", "options", "answers", "log"),
    [
        ({W: STRANGERS}, "", ["y"], ["pico", "move_from"]),
        ({W: STRANGERS}, "--yes", None, ["pico", "move_from"]),
        ({W: STRANGERS}, "", ["n"], ["pico", "pico_w"]),
        ({W: STRANGERS}, "", None, ["pico", "pico_w"]),
        ({W: TOYS}, "--micropython pico_w.uf2", None, ["pico", "pico_w"]),
        ({PLAIN: TOYS}, "--micropython pico_w.uf2", None, ["pico"]),
        ({}, "--micropython pico_w.uf2", None, ["pico", "pico_w", "erase_all"]),
        ({W: TOYS}, "--erase", ["y"], ["pico", "erase_all"]),
        ({PLAIN: TOYS}, "--erase --yes --micropython pico_w.uf2", None, ["pico_w", "erase_all"]),
        ({PLAIN_2: TOYS, W_2: TOYS}, "--model pico2", None, ["pico2"]),
        ({PLAIN_2: TOYS, W_2: TOYS}, "--model pico2_w", None, ["pico2", "pico2_w"]),
    ],
)
def test_where_the_user_has_a_say(simon, usb, board, found, options, answers, log):
    usb.add_drive(board="RP2350" if "2" in log[0] else "RPI-RP2")
    board.found = found
    result = simon("flash", *options.split(), answers=answers)
    assert (result.status, board.log) == (0, [*log, "mount"]), result.said


@pytest.mark.parametrize(
    ("label", "change", "why"),
    [
        ("RPI-RP2", {"is_unreadable": True}, "with --erase"),
        ("RPI-RP2", {"found": {0x10100000: TOYS}, "can_move": False}, "another board's"),
        ("RP2350", {"found": {PLAIN_2: TOYS, W_2: TOYS}}, "Say which it ran last"),
        ("RPI-RP2", {"accepts": False}, "did not take MicroPython"),
        ("RPI-RP2", {"comes_back": False}, "did not come back"),
    ],
)
def test_in_doubt_it_stops_and_formats_nothing(simon, usb, board, label, change, why):
    usb.add_drive(board=label)
    vars(board).update(change)
    result = simon("flash", "--yes")
    assert (result.status, why in result.said) == (1, True), result.said
    assert not {"erase_all", "mount"} & set(board.log)


@pytest.mark.parametrize(
    ("options", "answers", "why"),
    [
        ("--erase", None, "Add --yes"),
        ("--erase", ["n"], "Nothing was changed"),
        ("--model pico2", None, "has an RP2040. Leave out --model pico2"),
        ("--micropython pico2.uf2", None, "for pico2, not the Pico and Pico W"),
    ],
)
def test_nothing_is_copied_without_consent_and_the_right_file(simon, usb, options, answers, why):
    drive = usb.add_drive()
    result = simon("flash", *options.split(), answers=answers)
    assert (result.status, why in result.said) == (1, True), result.said
    assert not list(drive.glob("*.uf2"))


def test_erase_is_refused_outside_bootsel_mode(simon, plug_in):
    pico = plug_in({"notes.txt": b"mine"})
    assert "only in BOOTSEL mode" in simon("flash", "--erase", "--yes").said
    assert pico.files == {"notes.txt": b"mine"}


def test_on_a_pico_2_the_copy_reaches_neither_the_files_nor_the_spare_copy(simon, usb, board):
    usb.add_drive(board="RP2350")
    simon("flash")
    official, ours = bytearray(4 << 20), bytearray(4 << 20)
    boot_rom.drag(fake_build("pico2"), official, "RP2350")
    boot_rom.drag(board.image, ours, "RP2350")
    assert (any(official[-4096:]), any(ours[0x88000:])) == (True, False)


@pytest.mark.parametrize(
    ("chunk", "error", "outcome"),
    [
        (0, PermissionError(errno.EACCES, "Permission denied"), "no permission to write"),
        (1, OSError(errno.EIO, "Input/output error"), "broke off (Input/output error)"),
        (2, OSError(errno.ENODEV, "No such device"), "Done."),  # the Pico has restarted
    ],
)
def test_the_drive_may_fail_only_at_the_last_chunk(simon, usb, monkeypatch, chunk, error, outcome):
    usb.add_drive()
    fail_at_chunk(monkeypatch, chunk, error)
    assert outcome in simon("flash").said


def test_the_doctor_cannot_work_in_bootsel_mode(simon, usb):
    usb.add_drive()
    assert "is in BOOTSEL mode. If it is new, run `simon flash`" in simon("doctor").said
