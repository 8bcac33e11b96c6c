"""The shape of the mouth, frame by frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trainer.speech.audio import Floats
from trainer.speech.chant.model import Phone, mei
from trainer.speech.chant.phonemes import CLOSURE, Syllable
from trainer.speech.chant.trajectory import likeliest_path

_UNKNOWN = "xx"
_SILENCE = "sil"
# All of a label but its phonemes is fixed, so none tells the length or accent of what follows.
_CONTEXT = (
    "/A:-2+3+3/B:xx-xx_xx/C:02_xx+xx/D:xx+xx_xx/E:xx_xx!xx_xx-xx/F:5_5#0_xx@1_3|1_17"
    "/G:7_7%0_xx_1/H:xx_xx/I:3-17@1+1&1-3|1+17/J:xx_xx/K:1+3-17"
)
_LEAVING_FRAMES = (0, 0, 0, 3, 3)
_VOWEL_FRAMES = (2, 3, 4, 0, 0)


@dataclass(frozen=True)
class Gesture:
    """The way into one sound's vowel. Its last frame is held for the rest of the sound."""

    cepstra: Floats
    voiced: NDArray[np.bool_]


def articulate(syllables: Sequence[Syllable]) -> Iterator[Gesture]:
    said = [_UNKNOWN, _UNKNOWN, _SILENCE]
    previous = _phone(said[:-1], _SILENCE).mean[2, 0]
    for consonant, vowel in syllables:
        phonemes = [consonant, vowel] if consonant else [vowel]
        # The way out of a vowel shows where it is going, so it belongs to the next sound.
        steps: list[tuple[Phone, Sequence[int]]] = [
            (_phone(said[:-1], said[-1], *phonemes), _LEAVING_FRAMES)
        ]
        if consonant:
            phone = _phone(said, consonant, vowel)
            scaled = phone.frames * min(1.15, 20 / phone.frames.sum())
            steps.append((phone, [max(1, round(frames)) for frames in scaled]))
            said.append(consonant)
        steps.append((_phone(said, vowel), _VOWEL_FRAMES))
        said.append(vowel)
        mean = np.concatenate([phone.mean.repeat(frames, 0) for phone, frames in steps])
        variance = np.concatenate([phone.variance.repeat(frames, 0) for phone, frames in steps])
        voiced = np.concatenate([phone.voiced.repeat(frames) for phone, frames in steps])
        voiced[-7:] = vowel != CLOSURE
        cepstra = likeliest_path(mean, variance, previous)
        previous = cepstra[-1]
        yield Gesture(cepstra, voiced)


def _phone(
    said: Sequence[str], phoneme: str, following: str = _UNKNOWN, then: str = _UNKNOWN
) -> Phone:
    return mei().phone(f"{said[-2]}^{said[-1]}-{phoneme}+{following}={then}{_CONTEXT}")
