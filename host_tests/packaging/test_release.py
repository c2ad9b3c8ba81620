import json
import zipfile

import pytest

from device import boot_rom
from fake_micropython import FLASH, STARTS, fake_build
from simon_dev.release import build_release
from simon_tools.device.image import micropython

pytestmark = pytest.mark.install


@pytest.mark.parametrize(
    ("models", "name"),
    [
        (["pico", "pico2"], "simon-station.uf2"),
        (["pico"], "simon-station-only-for-pico-and-pico-w.uf2"),
    ],
)
def test_a_release_has_the_image_the_card_and_the_board(
    tmp_path, monkeypatch, capsys, models, name
):
    monkeypatch.setattr(micropython, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(micropython, "SHA256", {})
    (tmp_path / "cache").mkdir()
    for model in models:
        micropython.cache_path(model).write_bytes(fake_build(model))
    build_release(tmp_path)
    assert "tracks" not in capsys.readouterr().out, "the card's temporary folder is no news"

    assert [image.name for image in tmp_path.glob("*.uf2")] == [name]
    for model in models:
        flash, chip = bytearray(4 << 20), micropython.MODELS[model].name
        boot_rom.drag((tmp_path / name).read_bytes(), flash, chip)
        assert b"littlefs" in flash[STARTS[model] - FLASH :][:16]
    with zipfile.ZipFile(tmp_path / "simon-station-card.zip") as card:
        listed = {track["file"] for track in json.loads(card.read("tracks.json"))}
        assert listed == {name for name in card.namelist() if name.endswith(".wav")}
    assert (tmp_path / "simon-station-rules.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "simon-sorry-board.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "simon-station-arcade-lid.pdf").read_bytes().startswith(b"%PDF")
