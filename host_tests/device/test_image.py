import hashlib
import http.server
import socket
import threading

import pytest
from littlefs import UserContext

from device import boot_rom
from fake_micropython import FLASH, STARTS, fake_build, fake_micropython
from simon_tools.cli import main
from simon_tools.common.facts import spare_copy
from simon_tools.device.image import filesystem, micropython
from simon_tools.device.image.uf2 import RP2040, RP2350_RISC_V, Uf2

GOOD = fake_micropython()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(micropython, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setitem(micropython.SHA256, "pico", hashlib.sha256(GOOD).hexdigest())
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def site(monkeypatch):
    class Handler(http.server.BaseHTTPRequestHandler):
        body, promised, requests = GOOD, None, 0
        body_2 = fake_build("pico2")

        def do_GET(self):
            Handler.requests += 1
            body = self.body_2 if "PICO2" in self.path else self.body
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", self.promised or len(body))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(micropython, "_SITE", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield Handler
    server.shutdown()
    server.server_close()


def build(folder, data):
    (folder / "in.uf2").write_bytes(data)
    return main(["image", "--micropython", "in.uf2", "--out", "out.uf2"])


def assert_gives_the_toy(data, model):
    """Dragged onto a flash that is full of zeros. Returns that flash."""
    chip = micropython.MODELS[model].name
    flash = bytearray((2 if chip == "RP2040" else 4) << 20)
    assert boot_rom.drag(data, flash, chip) <= 1, "a PC would see the drive go too early"
    assert flash[:4096] == Uf2.parse(fake_build(model)).read(FLASH, 4096)
    region = flash[STARTS[model] - FLASH :]
    littlefs = filesystem.new_littlefs(len(region) // 4096, UserContext(buffer=region))
    for name, contents in filesystem.firmware_files().items():
        with littlefs.open(name, "rb") as file:
            assert file.read() == contents
    return flash


@pytest.mark.parametrize("model", STARTS)
def test_the_image_has_the_firmware_where_its_micropython_looks(folder, capsys, model):
    assert build(folder, fake_build(model)) == 0
    assert ("untested" in capsys.readouterr().out) == ("2" in model)
    assert_gives_the_toy((folder / "out.uf2").read_bytes(), model)


def test_one_uf2_serves_both_chips_and_reaches_no_spare_copy(folder, site, capsys):
    assert main(["image"]) == 0
    assert "for every Pico" in capsys.readouterr().out
    for model in ("pico", "pico2"):
        flash = assert_gives_the_toy((folder / "simon-station.uf2").read_bytes(), model)
        for address in spare_copy.ADDRESSES:
            assert not any(flash[address - FLASH :][: spare_copy.BLOCKS * 4096])


def test_a_ws_image_is_the_plain_one_with_the_full_voice(folder, site):
    assert main(["image", "--model", "pico_w"]) == 0
    assert_gives_the_toy((folder / "simon-station.uf2").read_bytes(), "pico")
    assert site.requests == 1


def test_without_one_chips_micropython_it_serves_the_other_and_says_so(folder, site, capsys):
    site.body_2 = b""
    assert main(["image"]) == 0
    said = capsys.readouterr().out
    assert "will NOT work on the Pico 2 and Pico 2 W. Cannot download" in said
    assert "for the Pico and Pico W." in said
    assert_gives_the_toy((folder / "simon-station.uf2").read_bytes(), "pico")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a UF2"),
        (b"<html>" * 512, "not a UF2"),
        (GOOD[:-100], "truncated"),
        (GOOD[:-512], "truncated"),
        (GOOD[:600] + b"\0" * 512 + GOOD[1112:], "damaged"),
        (fake_micropython(name="blink"), "not MicroPython"),
        (Uf2(RP2040, {FLASH: b"\0" * 256}).to_bytes(), "not MicroPython"),
        (fake_micropython(version="v1.25.0"), "needs 1.26 or later"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained_and_the_old_output_kept(folder, capsys, data, cause):
    (folder / "out.uf2").write_text("old")
    assert build(folder, data) == 1
    assert cause in capsys.readouterr().err
    assert (folder / "out.uf2").read_text() == "old"
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--micropython", "none.uf2"], "Cannot read none.uf2"),
        (["--micropython", "in.uf2", "--out", "in.uf2"], "would overwrite"),
        (["--micropython", "in.uf2", "--out", "in.uf2/out.uf2"], "Cannot write"),
        (["--micropython", "in.uf2", "--model", "pico2"], "not for pico2"),
        (["--micropython", micropython.cache_path("pico").name], "wrong SHA-256"),
    ],
)
def test_bad_options_are_explained(folder, capsys, options, cause):
    (folder / "in.uf2").write_bytes(GOOD)
    (folder / micropython.cache_path("pico").name).write_bytes(
        GOOD.replace(b"\0\0\0\0\0" * 9, b"\0" * 44 + b"\1", 1)
    )
    assert main(["image", *options]) == 1
    assert cause in capsys.readouterr().err
    assert (folder / "in.uf2").read_bytes() == GOOD


def test_an_earlier_image_can_stand_in_for_micropython(folder):
    build(folder, GOOD)
    image = (folder / "out.uf2").read_bytes()
    assert build(folder, image) == 0
    assert (folder / "out.uf2").read_bytes() == image


def test_micropython_is_downloaded_once(folder, site):
    assert main(["image"]) == main(["image"]) == 0
    assert site.requests == 2
    assert [path.name for path in folder.iterdir()] == ["simon-station.uf2"]


@pytest.mark.parametrize(
    ("body", "promised", "model", "cause"),
    [
        (GOOD + b"x", None, "pico", "wrong SHA-256"),
        (GOOD[:900], len(GOOD), "pico", "Cannot download"),
        (b"<html>", None, "pico2", "not a UF2"),
    ],
    ids=["changed", "cut", "portal"],
)
def test_a_bad_download_leaves_nothing(folder, site, capsys, body, promised, model, cause):
    site.body, site.body_2, site.promised = body, body, promised
    assert main(["image", "--model", model]) == 1
    assert cause in capsys.readouterr().err
    assert not [path for path in folder.parent.rglob("*") if path.is_file()]


def test_with_no_network_the_way_round_is_given(folder, capsys, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setattr(
            micropython, "_SITE", f"http://127.0.0.1:{unanswered.getsockname()[1]}/"
        )
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert main(["image"]) == 1
    assert "--micropython" in capsys.readouterr().err
    assert list(folder.iterdir()) == []


def test_a_damaged_cache_is_downloaded_again(folder, site):
    cached = micropython.cache_path("pico")
    cached.parent.mkdir()
    cached.write_bytes(GOOD[:512])
    assert main(["image", "--model", "pico"]) == 0
    assert cached.read_bytes() == GOOD


def test_a_pico_2_on_its_risc_v_cores_gets_viper_code_for_them():
    arm = filesystem.firmware_files()
    risc_v = filesystem.firmware_files(is_risc_v=True)
    changed = {path for path in arm if risc_v[path] != arm[path]}
    assert "simon/drivers/__init__.mpy" in changed
    assert "simon/wiring.mpy" not in changed
    assert {risc_v[path][2] >> 2 for path in changed} == {11}  # MicroPython's number for rv32imc


def test_the_image_for_those_cores_has_that_code(folder):
    assert build(folder, fake_micropython(board="pico2", family=RP2350_RISC_V)) == 0
    flash = b"".join(Uf2.parse((folder / "out.uf2").read_bytes()).pages.values())
    assert filesystem.firmware_files(is_risc_v=True)["simon/drivers/__init__.mpy"][:200] in flash
