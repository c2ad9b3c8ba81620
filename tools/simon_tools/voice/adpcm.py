"""Encodes duties at four bits each, for the firmware's decoder, and decodes them.

Each block starts afresh, so all are encoded side by side, and the firmware can skip any.
"""

import numpy as np
from numpy.typing import NDArray

from simon_tools.common.facts import voice_file
from simon_tools.voice.audio import Sound

_Ints = NDArray[np.int32]

_GROWTH = np.array(list(voice_file.STEP_GROWTH), np.int32)
_FALLS = 8  # the bit of a code that gives its direction


def in_blocks(duties: Sound) -> _Ints:
    """A row for each block. The last is padded with zeros."""
    values = np.rint(duties * voice_file.FULL_SCALE).astype(np.int32)
    size = voice_file.BLOCK_SAMPLES
    return np.pad(values, (0, -len(values) % size)).reshape(-1, size)


def encode(blocks: _Ints) -> bytes:
    wanted = np.ascontiguousarray(blocks.T)
    value = wanted[0]
    step = _within_steps(np.abs(np.diff(wanted[:9], axis=0)).max(axis=0) * 3 // 4)
    headers = np.stack([value, step], axis=1).astype("<u2").view(np.uint8)
    codes = np.zeros(wanted.shape, np.uint8)
    for at, target in enumerate(wanted[1:]):
        distance = np.abs(target - value)
        # The decoder stops at zero, so overshooting is the way to reach silence exactly.
        is_zero = target == 0
        falls = (target < value) | is_zero
        size = np.minimum(7, 4 * distance // step + (is_zero & (distance > 0)))
        value, step = _advance(value, step, size, falls)
        codes[at] = size + _FALLS * falls
    return np.hstack([headers, (codes[::2] | codes[1::2] << 4).T]).tobytes()


def decode(data: bytes) -> _Ints:
    """A row for each block, from 0 to full scale."""
    blocks = np.frombuffer(data, np.uint8).reshape(-1, voice_file.BLOCK_BYTES).astype(np.int32)
    value, step = blocks[:, 0] + 256 * blocks[:, 1], blocks[:, 2] + 256 * blocks[:, 3]
    codes = np.stack([blocks[:, 4:] % 16, blocks[:, 4:] // 16], axis=2).reshape(len(blocks), -1)
    values = []
    for size, falls in zip(codes.T % _FALLS, codes.T >= _FALLS, strict=True):
        values.append(value)
        value, step = _advance(value, step, size, falls)
    return np.stack(values, axis=1)


def _advance(
    value: _Ints, step: _Ints, size: _Ints, falls: NDArray[np.bool_]
) -> tuple[_Ints, _Ints]:
    change = (2 * size + 1) * step >> 3
    value = np.clip(value + np.where(falls, -change, change), 0, voice_file.FULL_SCALE)
    return value, _within_steps(step * _GROWTH[size] >> 6)


def _within_steps(step: _Ints) -> _Ints:
    return np.asarray(step.clip(voice_file.LEAST_STEP, voice_file.MOST_STEP))
