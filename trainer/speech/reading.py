"""A whole match reading in one file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from trainer.karuta.cards import Card, Deck
from trainer.speech.audio import Pcm, read_wav, silence, write_wav
from trainer.speech.clips import VoiceError
from trainer.speech.library import ClipLibrary
from trainer.speech.rhythm import GAP_MS

__all__ = ["GAP_MS", "HalfTimings", "Reading", "SoundTimings", "match_reading"]

HalfName = Literal["upper", "lower"]


class SoundTimings(TypedDict):
    text: str
    start_ms: int
    end_ms: int


class HalfTimings(TypedDict):
    number: int
    half: HalfName
    sounds: list[SoundTimings]


@dataclass(frozen=True)
class Reading:
    wav: bytes
    timings: list[HalfTimings]
    """In the order read, timed from the start of the WAV."""


def match_reading(library: ClipLibrary, deck: Deck, cards: Sequence[Card]) -> Reading:
    """Chant the deck's opening poem, if it has one, then `cards` up to the last one's upper half.

    GAP_MS of silence parts each half from the next. Raises VoiceError if the chant cannot read
    a card, as in a deck that is not Japanese.
    """
    timings: list[HalfTimings] = []

    # A generator, so that only one clip is in memory beside the WAV.
    def blocks() -> Iterator[Pcm]:
        elapsed_ms = 0
        for card, name in _running_order(deck, cards):
            half = card.upper if name == "upper" else card.lower
            clip = library.clip("chant", half, name, deck.language)
            if clip.wav is None:
                raise VoiceError(f"the chant cannot read card {card.number}")
            if timings:
                yield silence(GAP_MS)
                elapsed_ms += GAP_MS
            yield read_wav(clip.wav)
            sounds = [
                SoundTimings(
                    text=sound.text,
                    start_ms=elapsed_ms + sound.start_ms,
                    end_ms=elapsed_ms + sound.end_ms,
                )
                for sound in clip.sounds
            ]
            timings.append(HalfTimings(number=card.number, half=name, sounds=sounds))
            elapsed_ms = sounds[-1]["end_ms"]

    return Reading(write_wav(blocks()), timings)


def _running_order(deck: Deck, cards: Sequence[Card]) -> list[tuple[Card, HalfName]]:
    order: list[tuple[Card, HalfName]] = []
    if deck.opening:
        order += [(deck.opening, "upper"), (deck.opening, "lower"), (deck.opening, "lower")]
    for card in cards:
        order += [(card, "upper"), (card, "lower")]
    return order[:-1] if cards else order
