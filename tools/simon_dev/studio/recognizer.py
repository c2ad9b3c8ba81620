"""Speech to text with Whisper, which is told nothing of the script."""

import tempfile

import ctranslate2
import numpy as np
from transformers import WhisperProcessor, logging

from simon_tools.common.errors import SimonError
from simon_tools.voice import audio
from simon_tools.voice.audio import RATE, Sound

_MODEL = "openai/whisper-base"
_RATE = 16000
_TASK = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]


class Recognizer:
    def __init__(self) -> None:
        logging.set_verbosity_error()  # it warns of its own defaults
        # With 8-bit weights, CTranslate2 takes under half the time that PyTorch does.
        converter = ctranslate2.converters.TransformersConverter(_MODEL)
        with tempfile.TemporaryDirectory() as folder:
            try:
                self._processor = WhisperProcessor.from_pretrained(_MODEL)
                converter.convert(folder, quantization="int8", force=True)
            except OSError as error:
                raise SimonError(f"Cannot get the Whisper model: {error}") from error
            self._model = ctranslate2.models.Whisper(folder, compute_type="int8")

    def hear(self, sound: Sound) -> str:
        # As in play, and as in what Whisper was trained on, the words follow a pause.
        after_a_pause = np.pad(sound, (RATE // 4, 0))
        features = self._processor(
            audio.resampled(after_a_pause, _RATE), sampling_rate=_RATE, return_tensors="np"
        ).input_features
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(features), [_TASK], beam_size=1, max_length=64
        )
        return str(
            self._processor.decode(result.sequences_ids[0], clean_up_tokenization_spaces=False)
        ).strip()
