"""What `python -m simon_dev...` shows when it fails."""

import os
import shutil
import subprocess
import sys

import pytest

from simon_tools.common.importer import FIRMWARE


def failure(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode
    return done.stderr


@pytest.mark.parametrize("command", ["balance", "most_heard", "soak"])
def test_a_mistake_in_the_wiring_is_named_with_no_traceback(tmp_path, command):
    tools = tmp_path / "simon_tools"
    litter = shutil.ignore_patterns("clips", "__pycache__")
    shutil.copytree(FIRMWARE.parent / "tools/simon_tools", tools, ignore=litter)
    wiring = tools / "firmware/simon/wiring.py"
    wiring.parent.mkdir(parents=True)
    wiring.write_text((FIRMWARE / "simon/wiring.py").read_text() + "SPEAKER = 2\n")
    said = failure("-m", f"simon_dev.{command}", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert ("GP2 is used more than once" in said, "Traceback" in said) == (True, False)


@pytest.mark.parametrize(
    ("code", "message", "is_bug"),
    [
        ("import not_installed", "This needs not_installed. Run: pip install", False),
        ("raise KeyboardInterrupt", "Interrupted.", False),
        ("import simon_dev.misspelled", "misspelled", True),
        ("1 / 0", "ZeroDivisionError", True),
    ],
)
def test_only_a_bug_gets_a_traceback(code, message, is_bug):
    said = failure("-c", f"import simon_dev; {code}")
    assert (message in said, "Traceback" in said) == (True, is_bug)
