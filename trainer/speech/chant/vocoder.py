"""Frames to samples: a buzz or a hiss, filtered by the shape of the mouth."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from trainer.speech.audio import SAMPLE_RATE, SAMPLES_PER_MS, Floats
from trainer.speech.chant.model import mei

FRAME_MS = 5

_FRAME = FRAME_MS * SAMPLES_PER_MS
_FFT = 1024
_BLOCK_FRAMES = 40
_SHARPENING = 0.1
_BREATH = 0.03
_GAIN = 1.8 / 32768

_Singles = NDArray[np.float32]
"""Ample for 16-bit samples, and their sines and exponentials are several times as quick."""


def vocode(cepstra: Floats, voiced: NDArray[np.bool_], pitch_hz: Floats) -> Floats:
    """Each argument has one entry a frame. No sample depends on a later frame."""
    samples = np.zeros(len(cepstra) * _FRAME + _FFT)
    noise = np.random.default_rng(0)
    cycles = 0.0
    # In blocks, since the spectra of a whole clip would take tens of megabytes.
    for first in range(0, len(cepstra), _BLOCK_FRAMES):
        block = slice(first, first + _BLOCK_FRAMES)
        hz = pitch_hz[block].repeat(_FRAME)
        phase = cycles + np.cumsum(hz / SAMPLE_RATE)
        cycles = phase[-1] % 1
        hiss = noise.standard_normal(len(hz))
        source = np.where(voiced[block].repeat(_FRAME), _buzz(phase, hz) + _BREATH * hiss, hiss)
        spectra = np.fft.rfft(source.reshape(-1, _FRAME), _FFT) * _filters(cepstra[block])
        for frame, ringing in enumerate(np.fft.irfft(spectra), first):
            samples[frame * _FRAME :][:_FFT] += ringing
    return samples[:-_FFT] * _GAIN


def _buzz(cycles: Floats, hz: Floats) -> _Singles:
    """A pulse train of unit power, with no harmonic high enough to alias."""
    harmonics = np.floor(SAMPLE_RATE / 2 / hz).astype(np.float32)
    # Measured from the nearest pulse, where precision matters.
    angle = (2 * np.pi * (cycles - cycles.round()) + 1e-9).astype(np.float32)
    pulses = np.sin((harmonics + 0.5) * angle) / (2 * np.sin(angle / 2)) - 0.5
    return np.asarray(pulses * np.sqrt(2 / harmonics))


def _filters(cepstra: Floats) -> NDArray[np.complex64]:
    """Minimum-phase responses, with the formants that training blurred sharpened again."""
    # Most frames only hold a vowel, and repeat the one before.
    is_new = np.diff(cepstra, axis=0, prepend=np.inf).any(axis=1)
    plain = cepstra[is_new].astype(np.float32)
    sharpened = plain.copy()
    sharpened[:, 2:] *= 1 + _SHARPENING
    cosines, sines = _warped_basis()
    gain, phase = np.exp(_summed(sharpened, cosines)), -_summed(sharpened, sines)
    power = np.exp(2 * _summed(plain, cosines)).sum(axis=1)
    gain *= np.sqrt(power / (gain**2).sum(axis=1))[:, None]
    response = gain * np.cos(phase) + 1j * (gain * np.sin(phase))
    return np.asarray(response[is_new.cumsum() - 1])


def _summed(cepstra: _Singles, basis: _Singles) -> _Singles:
    # Not `@`: BLAS would spread this over threads, which stall on a busy machine.
    return np.asarray(np.einsum("fc,cb->fb", cepstra, basis))


@cache
def _warped_basis() -> tuple[_Singles, _Singles]:
    """Turns a mel-cepstrum into a log spectrum, over the part of the model's band that we keep."""
    model = mei()
    angle = np.linspace(0, np.pi * SAMPLE_RATE / model.sample_rate, _FFT // 2 + 1)
    angle += 2 * np.arctan2(model.warping * np.sin(angle), 1 - model.warping * np.cos(angle))
    turns = np.outer(np.arange(model.coefficients), angle)
    return np.cos(turns).astype(np.float32), np.sin(turns).astype(np.float32)
