"""What a maintainer runs in a checkout."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
MAKE_RUNS = re.findall(r"python -m (simon_\S+)", (CHECKOUT / "Makefile").read_text())
RELEASE_1_0_TARGETS = """play demo image flash doctor board card test test-emulator test-display
    test-install lint bench soak balance voice animation hardware release help"""


needs_make = pytest.mark.skipif(sys.platform == "win32", reason="the Makefile is for POSIX")


def make(*arguments):
    command = ["make", f"PYTHON={sys.executable}", *arguments]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)


@pytest.fixture
def help_of(monkeypatch, capsys):
    def help_of(module):
        monkeypatch.setattr(sys, "argv", [module, "--help"])
        for name in (module, f"{module}.__main__"):  # runpy warns of a loaded one
            monkeypatch.delitem(sys.modules, name, raising=False)
        with pytest.raises(SystemExit, match="0"):
            runpy.run_module(module, run_name="__main__")
        return capsys.readouterr().out

    return help_of


@pytest.mark.parametrize("module", MAKE_RUNS)
def test_each_module_that_make_runs_starts(help_of, module):
    assert "usage:" in help_of(module)


@needs_make
def test_make_still_has_every_target():
    result = make("--dry-run", "--always-make", *RELEASE_1_0_TARGETS.split())
    assert result.returncode == 0, result.stderr
    assert "Nothing to be done" not in result.stdout


@needs_make
def test_make_card_takes_list_and_a_folder_with_spaces():
    assert "simon card  --list" in make("--dry-run", "card", "ARGS=--list").stdout
    assert 'simon card "~/my card"' in make("--dry-run", "card", "DIR=~/my card").stdout


@needs_make
@pytest.mark.parametrize("is_new_enough", [False, True])
def test_a_venv_from_too_old_a_python_is_made_anew(tmp_path, is_new_enough):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python").symlink_to(shutil.which("true" if is_new_enough else "false"))
    for name in ("bin/pip", "pyvenv.cfg"):
        (tmp_path / name).touch()
    plan = make("--dry-run", "play", f"VENV={tmp_path}").stdout
    assert ("-m venv --clear" in plan) != is_new_enough


@needs_make
def test_too_old_a_python_is_named_and_makes_no_venv(tmp_path):
    result = make("play", f"VENV={tmp_path / 'venv'}", "PYTHON=false")
    assert "needs Python 3.11 or later" in result.stderr
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
