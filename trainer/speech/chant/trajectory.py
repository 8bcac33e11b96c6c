"""Smooth movement through the voice model's states."""

import numpy as np

from trainer.speech.audio import Floats

# A consonant is known by how the vowels move around it, so slopes count for more than in HTS.
_MOVEMENT_WEIGHT = 2.5


def likeliest_path(mean: Floats, variance: Floats, previous: Floats) -> Floats:
    """The mel-cepstra, one a frame, that best fit the wanted values, slopes and curvatures.

    This is HTS's parameter generation, solved for one sound instead of a whole utterance. It
    sets out from `previous`, the frame already sounded, and knows nothing of what follows.
    """
    count = len(mean)
    before, now, after = (np.eye(count, count + 1, offset) for offset in range(3))
    windows = np.stack([now, (after - before) / 2, before - 2 * now + after], axis=1)
    precision = np.array([[1], [_MOVEMENT_WEIGHT], [_MOVEMENT_WEIGHT]]) / variance
    precision[-1, 1:] = 0  # The last frame's slope would need the next sound.
    windows = windows.reshape(3 * count, count + 1)
    known, unknown = windows[:, :1], windows[:, 1:]
    wanted = mean.reshape(3 * count, -1) - known * previous
    weighted = unknown.T * precision.reshape(3 * count, -1).T[:, None, :]
    path = np.linalg.solve(weighted @ unknown, weighted @ wanted.T[:, :, None])
    return np.asarray(path[:, :, 0].T, np.float64)
