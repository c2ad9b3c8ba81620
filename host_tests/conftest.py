import gc
import os
import zipfile
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from simon_tools.common import backups
from simon_tools.device.image import build, micropython
from simon_tools.sim.bench.bench import Bench
from simon_tools.voice import adpcm, audio, shaping

# Seeded, so that a failure in CI happens again on any machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# It would also draw numbers from the source of each module that a worker happens to have imported.
providers._get_local_constants = lambda: providers._local_constants

# Each toy leaves thousands of objects in cycles, and Python would search for them far too often.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # the modules and tests stay, so no later search need go through them


@pytest.fixture(autouse=True)
def _benches_are_freed():
    gc.collect(0)  # the last test's toys, while they are still in the processor's cache
    benches, power_on = set(), Bench.power_on

    def noted_power_on(bench, *program):
        benches.add(bench)
        power_on(bench, *program)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Bench, "power_on", noted_power_on)
        yield
    while benches:
        benches.pop().end_run()


class Computer:
    """Where `simon` keeps its backups."""

    def __init__(self, folders, monkeypatch):
        self._folders, self._folder = folders, None
        monkeypatch.setattr(backups, "folder", lambda: self.data / "simon-station-backups")

    @property
    def data(self):
        """Its XDG_DATA_HOME, for a command that runs as a program."""
        self._folder = self._folder or self._folders.mktemp("computer")
        return self._folder

    def swap_for_another(self):
        self._folder = None

    @property
    def backed_up(self):
        """Each file that was taken off a Pico or a card, as its path and its contents."""
        found = set()
        for path in backups.folder().glob("*.zip"):
            with zipfile.ZipFile(path) as archive:
                found |= {(name, archive.read(name)) for name in archive.namelist()}
        return found


@pytest.fixture(autouse=True)
def computer(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        yield Computer(tmp_path_factory, patch)


def _once_for_each_sound(function):
    results = {}

    def remembering(sound, *arguments):
        key = hash(sound.tobytes()), sound.shape, sound.dtype, arguments
        if key not in results:
            results[key] = function(sound, *arguments)
        return results[key]

    return remembering


@pytest.fixture(scope="session", autouse=True)
def _equal_sounds_are_processed_once():
    with pytest.MonkeyPatch.context() as patch:
        for module, name in ((audio, "loudness"), (shaping, "duties"), (adpcm, "encode")):
            patch.setattr(module, name, _once_for_each_sound(getattr(module, name)))
        yield


@pytest.fixture(scope="session")
def official_micropython():
    """The official UF2. Tests that need it are skipped, loudly, where it cannot be had.

    GitHub has the network, and nobody reads a green run's log, so there they fail.
    """
    try:
        return build.load_base()
    except micropython.UnreachableError as error:
        if os.environ.get("GITHUB_ACTIONS"):
            raise
        path = micropython.cache_path("pico")
        pytest.skip(f"EMULATOR TESTS SKIPPED. {error} For the tests, save it as {path}.")


@pytest.fixture(autouse=True)
def _only_the_emulators_micropython_is_downloaded(request, monkeypatch):
    if request.node.get_closest_marker("emulator"):
        request.getfixturevalue("official_micropython")
    monkeypatch.setattr(micropython, "_SITE", "nowhere:")


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        headline, _, advice = reason.removeprefix("Skipped: ").partition(". ")
        if headline.endswith("TESTS SKIPPED"):
            terminalreporter.write_sep("!", f"{count} {headline}", red=True, bold=True)
            terminalreporter.write_line(advice, red=True)
