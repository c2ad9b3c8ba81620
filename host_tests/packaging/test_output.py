"""Where a command's files and text go, when the user's shell and disk are less than tidy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from simon_tools.cli import main
from simon_tools.common.files import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="links, pipes and signals as on POSIX")

SIMON = [sys.executable, "-m", "simon_tools"]
SHORT_DEMO = ["demo", "--game", "counterattack"]


@pytest.mark.parametrize(
    ("given", "written"),
    [("prints/", "prints/simon-demo.wav"), (".", "simon-demo.wav"), ("~/a.wav", "home/a.wav")],
)
def test_a_folder_gets_a_file_and_a_tilde_is_home(tmp_path, monkeypatch, given, written):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr("simon_tools.demo.demo.run_demo", lambda wav, **_: write_whole(wav, b"x"))
    assert main(["demo", f"--wav={given}"]) == 0
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / written]


def test_a_tilde_is_home_in_the_folder_of_games_too(tmp_path, monkeypatch):
    given = []
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("simon_tools.demo.demo.run_demo", lambda games, **_: given.append(games))
    assert (main(["demo", "--games=~/mine"]), given) == (0, [tmp_path / "mine"])


@pytest.mark.parametrize("option", ["demo --games", "play --card", "card"])
def test_a_path_that_cannot_even_be_looked_at_gets_a_message(tmp_path, capsys, option):
    assert main([*option.split(), str(tmp_path / ("x" * 300))]) == 1
    assert "File name too long" in capsys.readouterr().err


def test_so_does_such_a_path_for_an_output_file(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("simon_tools.demo.demo.run_demo", lambda wav, **_: write_whole(wav, b"x"))
    assert main(["demo", "--wav", str(tmp_path / ("x" * 300))]) == 1
    assert "File name too long" in capsys.readouterr().err


@pytest.mark.parametrize("exists", [False, True])
def test_a_link_stays_and_its_target_is_written(tmp_path, exists):
    target, link = tmp_path / "target", tmp_path / "link"
    if exists:
        target.write_bytes(b"old")
    link.symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")


def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_whole(tmp_path / "pipe", b"new")
    assert ((tmp_path / "pipe").is_fifo(), os.read(reader, 9)) == (True, b"new")
    os.close(reader)


@pytest.mark.install
def test_a_reader_that_leaves_stops_no_work(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*SIMON, *SHORT_DEMO, "--wav", tmp_path / "game.wav"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")
    assert (tmp_path / "game.wav").read_bytes().startswith(b"RIFF")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_disk_under_the_output_is_named():
    with open("/dev/full", "wb") as full:
        result = subprocess.run([*SIMON, "card", "--list"], stdout=full, stderr=subprocess.PIPE)
    said = b"simon: Cannot write the output: No space left on device.\n"
    assert (result.returncode, result.stderr) == (1, said)


@pytest.mark.parametrize("where", ["collect", "_change"], ids=["task", "interrupt"])
def test_ctrl_c_ends_a_demo_even_inside_the_firmware(capsys, where):
    def interrupt_there(frame, event, _argument):
        if event == "call" and frame.f_code.co_name == where:
            sys.setprofile(None)
            raise KeyboardInterrupt

    sys.setprofile(interrupt_there)
    try:
        assert main(SHORT_DEMO) == 130
    finally:
        sys.setprofile(None)
    assert capsys.readouterr().err == "simon: interrupted.\n"
