import re
import wave
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest

from own_games.examples import record
from simon_tools.cli import main
from simon_tools.common.facts import lines
from simon_tools.voice.audio import RATE, wav_bytes

TRANSCRIPTS = Path(__file__).with_name("transcripts")
GAMES = ["star-wars", "challenge", "counterattack", "ultimate", "endless"]
GAMES += ["choose-your-color", "quick-draw"]


def demo(capsys, *options):
    assert main(["demo", *options]) == 0
    return capsys.readouterr().out


def untimed(transcript):
    """Times follow the clips' lengths, which a rebuilt voice pack may change."""
    return [line.split(maxsplit=1)[1] for line in transcript.splitlines()]


@pytest.mark.parametrize("game", GAMES)
def test_whole_games_match_their_transcripts(capsys, game):
    # To renew one: simon demo --game NAME > host_tests/demo/transcripts/NAME.txt
    expected = (TRANSCRIPTS / f"{game}.txt").read_text()
    assert untimed(demo(capsys, "--game", game)) == untimed(expected)


@pytest.mark.parametrize("game", GAMES)
def test_with_the_chip_each_game_has_the_same_signals_and_the_same_end(capsys, game):
    def course(transcript):
        told = [line.split("  (")[0] for line in untimed(transcript)]
        return [line for line in told if "lights:" in line] + told[-3:]

    expected = (TRANSCRIPTS / f"{game}.txt").read_text()
    played = demo(capsys, "--game", game, "--chip", "original")
    assert course(played) == course(expected)
    assert played != expected  # the chip is slower to speak


def test_a_padawan_and_a_droid_match_their_transcript(capsys):
    expected = (TRANSCRIPTS / "padawan-and-droid.txt").read_text()
    played = demo(capsys, "--game", "counterattack", "--naboo", "padawan", "--trade", "droid3")
    assert untimed(played) == untimed(expected)


def test_a_droid_alone_gets_a_game_for_two(capsys):
    assert '"Challenge Simon."' in demo(capsys, "--naboo", "Droid").split("Use the Force?")[1]


def test_the_seed_decides_the_game(capsys):
    first, again, other = (demo(capsys, "--game", "3", "--seed", seed) for seed in ("7", "7", "-8"))
    assert first == again != other


@pytest.mark.parametrize(("players", "chip"), [("2", "none"), ("3", "original"), ("4", "original")])
def test_simon_sorry_is_won_by_the_player_whose_three_pawns_are_home(capsys, players, chip):
    transcript = demo(capsys, "--game", "Simon Sorry!", "--players", players, "--chip", chip)
    (winner,) = re.findall(r'"(\w+) wins!"', transcript)
    assert transcript.count(f"to {winner.lower()} home") == 3
    assert len(set(re.findall(r'"(Green|Red|Yellow|Blue)\."', transcript))) == int(players)
    assert transcript.endswith('"Try again?"\n')


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--game", "chess"], "Choose from: star-wars"),
        (["--game", "sorry", "--players", "5"], "2 or 3 or 4"),
        (["--game", "star-wars", "--players", "2"], "cannot be 2"),
        (["--naboo", "sith"], "Choose from: jedi"),
        (["--naboo", "droid", "--trade", "droid 2"], "Only one side"),
        (["--chip", "best"], "Choose from: original"),
        (["--chip", "none", "--card", "."], "A card needs a voice chip"),
        (["--recordings", "no such folder"], "no such folder"),
    ],
)
def test_bad_options_are_explained(capsys, options, cause):
    assert main(["demo", *options]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("chip", "loudness"), [("none", 0.3), ("original", 1)])
def test_the_rendered_sound_has_the_tones_and_the_voice_and_does_not_clip(
    capsys, tmp_path, chip, loudness
):
    transcript = demo(capsys, "--game", "3", "--chip", chip, "--wav", str(tmp_path / "game.wav"))
    with wave.open(str(tmp_path / "game.wav")) as file:
        rate = file.getframerate()
        sound = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768

    def during(start_s, seconds):
        return sound[int(start_s * rate) :][: int(seconds * rate)]

    assert np.abs(np.fft.rfft(during(0, 0.045), rate)).argmax() == pytest.approx(415, abs=3)
    spoken_at = float(re.search(r':([\d.]+)  "Select game."', transcript)[1])
    assert not during(0.6, max(0, spoken_at - 0.6)).any()
    assert during(spoken_at, 0.8).std() > 0.03 * loudness
    assert 0.3 * loudness < np.abs(sound).max() < 0.95


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ours")
    record(folder / "select game.wav", 1500, seconds=2)
    return folder


@pytest.mark.parametrize("voice", ["built-in", "chip", "card"])
def test_a_familys_recording_is_heard_in_whichever_voice_speaks(capsys, tmp_path, ours, voice):
    card, wav = tmp_path / "card", tmp_path / "game.wav"
    (card / "01").mkdir(parents=True)
    (card / lines.SELECT_GAME.file).write_bytes(wav_bytes(np.zeros(RATE, np.int16)))
    options = {"built-in": [], "chip": ["--chip", "original"], "card": ["--card", str(card)]}[voice]
    transcript = demo(capsys, "--game", "3", "--recordings", str(ours), "--wav", str(wav), *options)
    assert transcript.startswith("  0:00.0")
    spoken_at = float(re.search(r':([\d.]+)  "Select game."', transcript)[1])
    with wave.open(str(wav)) as file:
        file.setpos(int((spoken_at + 0.4) * RATE))
        sound = np.frombuffer(file.readframes(RATE), np.int16)
    assert np.abs(np.fft.rfft(sound)).argmax() == pytest.approx(1500, abs=3)


def test_version_and_help(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"simon {metadata.version('simon-station')}\n"
    assert main([]) == 0
    listed = re.findall(r"^    (\w+) ", capsys.readouterr().out, re.MULTILINE)
    assert " ".join(listed) == "play demo new image record card flash doctor rules board"
