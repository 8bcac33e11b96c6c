"""Smooth movement through the voice model's states."""

import numpy as np

from trainer.speech.audio import Floats

# A consonant is known by how the vowels move around it, so slopes count for more than in HTS.
_MOVEMENT_WEIGHT = 2.5
_WINDOWS = np.array([[0, 1, 0], [-0.5, 0, 0.5], [1, -2, 1]])
"""A frame's value, slope and curvature, from the frame before, itself and the one after."""


def likeliest_path(mean: Floats, variance: Floats, previous: Floats) -> Floats:
    """The mel-cepstra, one a frame, that best fit the wanted values, slopes and curvatures.

    This is HTS's parameter generation, solved for one sound instead of a whole utterance. It
    sets out from `previous`, the frame already sounded, and knows nothing of what follows.
    """
    count, _, coefficients = mean.shape
    precision = np.array([[1], [_MOVEMENT_WEIGHT], [_MOVEMENT_WEIGHT]]) / variance
    precision[-1, 1:] = 0  # The last frame's slope would need the next sound.
    # The normal equations, over `previous`, the frames, and one more that nothing weighs.
    left = np.zeros((coefficients, count + 2, count + 2))
    right = np.zeros((coefficients, count + 2))
    stiffness = np.einsum("fwc,wi,wj->ijcf", precision, _WINDOWS, _WINDOWS)
    pull = np.einsum("fwc,wi->icf", precision * mean, _WINDOWS)
    frames = np.arange(count)
    for row in range(3):
        right[:, frames + row] += pull[row]
        for column in range(3):
            left[:, frames + row, frames + column] += stiffness[row, column]
    right -= left[:, :, 0] * previous[:, None]
    path = np.linalg.solve(left[:, 1:-1, 1:-1], right[:, 1:-1, None])
    return np.asarray(path[:, :, 0].T, np.float64)
