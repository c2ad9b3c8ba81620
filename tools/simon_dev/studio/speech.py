"""The Naboo Squadron Leader, spoken by Piper."""

import zlib

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from simon_tools.common.errors import SimonError
from simon_tools.voice import audio, mastering
from simon_tools.voice.audio import Sound

_REPOSITORY = "rhasspy/piper-voices"
_MODEL = "en/en_US/john/medium/en_US-john-medium.onnx"

# With no noise at all, an "s" repeats 86 times a second, and buzzes.
_DELIVERY = SynthesisConfig(noise_scale=0.3, noise_w_scale=0, length_scale=1.1)
_SEED = 1
# Piper's phonemes, and ones that are heard more surely. They are replaced in this order.
_PRONUNCIATIONS = {
    "nˈabuː": "nˌabbˈuːː",  # stressed last, and held so as not to run into a number
    "jˈuːs": "jˈuːz",  # the verb
    "kˈaʊntəɹɐtˌak": "kˈaʊntəɹ ɐtˈak",
    "ɡɹˈiːn.": "ɡɡɹˈiːn.",
    "dˈɛd hˈiːt!": "dˌɛdd hˈiːt.",
    "tɹˈaɪ ɐɡˈɛn?": "tɹaɪ ɐɡˈɛn??",  # makes the question rise
}
# Lines whose phonemes are given whole. After some full stops, Piper babbles on.
_WHOLE_LINES = {
    "Six.": "sˈɪks",
    # With a falling end, "thirty" and "five" are heard as two numbers.
    "Thirty.": "θˈɜːti???",
    "Forty.": "fˈɔːti?",
    "Fifty.": "fˈɪfti",
    "Eighty.": "ˈeɪti,",
    "You reached": "jˈuː ɹˈiːtʃt,",
    "Naboo.": "nˌabbˈuːː",
    "Padawan.": "pˈadawˌɑːn!",
    "Endless Simon.": "ˈɛndləs sˈaɪmən!",
    "Thousand.": "θˈaʊzənd",
    "Repeat the pattern to move.": "ɹɪpˈiːt ðə pˈattən, tə mˈuːv.",
    "Red is out.": "ɹˈɛdɪz ˈaʊt.",
}
_TONE = (
    # Turning the phase spreads this voice's one-sided spikes, so it needs less limiting.
    *("allpass=f=300:t=q:w=0.7", "allpass=f=300:t=q:w=0.7"),
    *("allpass=f=700:t=q:w=1.5", "allpass=f=1400:t=q:w=1.5"),
    # More presence and less hiss, for a small speaker.
    *("equalizer=f=2200:t=o:w=1.5:g=3", "highshelf=f=5000:g=-3"),
)


class Speaker:
    def __init__(self) -> None:
        try:
            self._files = [hf_hub_download(_REPOSITORY, _MODEL + end) for end in ("", ".json")]
        except OSError as error:
            raise SimonError(f"Cannot get the Piper model: {error}") from error
        self._phonemizer = PiperVoice.load(*self._files)

    def recipe(self, words: str) -> str:
        """Changes whenever `say` would: the phonemes, and a digest of the settings."""
        delivery = _DELIVERY.noise_scale, _DELIVERY.noise_w_scale, _DELIVERY.length_scale
        settings = zlib.crc32(repr((_MODEL, delivery, _SEED, _TONE)).encode())
        return f"{self._phonemes(words)} {settings:08x}"

    def say(self, words: str) -> Sound:
        # The seed is read as the model loads. Loading afresh keeps one line from changing the next.
        onnxruntime.set_seed(_SEED)
        voice = PiperVoice.load(*self._files)
        chunks = voice.synthesize(f"[[{self._phonemes(words)}]]", _DELIVERY)
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        return mastering.trim(audio.filtered(sound, *_TONE, rate=voice.config.sample_rate))

    def _phonemes(self, words: str) -> str:
        if words in _WHOLE_LINES:
            return _WHOLE_LINES[words]
        phonemes = " ".join("".join(sentence) for sentence in self._phonemizer.phonemize(words))
        for usual, clearer in _PRONUNCIATIONS.items():
            phonemes = phonemes.replace(usual, clearer)
        return phonemes
