"""Kana as the phonemes that the voice model knows."""

from collections.abc import Iterable
from typing import NamedTuple

from trainer.speech.clips import VoiceError

CLOSURE = "cl"


class Syllable(NamedTuple):
    """One sound. Its vowel may also be N, for ん, or the silent closure of っ."""

    consonant: str | None
    vowel: str


_ROWS = {
    None: "あいうえお",
    "k": "かきくけこ",
    "s": "さしすせそ",
    "t": "たちつてと",
    "n": "なにぬねの",
    "h": "はひふへほ",
    "m": "まみむめも",
    "r": "らりるれろ",
    "g": "がぎぐげご",
    "z": "ざじずぜぞ",
    "d": "だぢづでど",
    "b": "ばびぶべぼ",
    "p": "ぱぴぷぺぽ",
}
_KANA = {
    kana: Syllable(consonant, vowel)
    for consonant, row in _ROWS.items()
    for kana, vowel in zip(row, "aiueo", strict=True)
} | {
    "し": Syllable("sh", "i"),
    "ち": Syllable("ch", "i"),
    "つ": Syllable("ts", "u"),
    "ふ": Syllable("f", "u"),
    "じ": Syllable("j", "i"),
    "や": Syllable("y", "a"),
    "ゆ": Syllable("y", "u"),
    "よ": Syllable("y", "o"),
    "わ": Syllable("w", "a"),
    "ゔ": Syllable("v", "u"),
    "ん": Syllable(None, "N"),
}
_FULL_SIZE = str.maketrans("ぁぃぅぇぉゃゅょゎっ", "あいうえおやゆよわつ")
_PALATAL = {consonant: f"{consonant}y" for consonant in "knhmrgbptd"}
_GLIDES = {"i": "y", "u": "w"}


def syllables(heard: Iterable[str]) -> list[Syllable]:
    """One for each sound of `Half.heard`. Raises VoiceError for an opening ー."""
    said: list[Syllable] = []
    for sound in heard:
        if sound[0] == "ー":
            if not said:
                raise VoiceError("ー has no sound to lengthen")
            said.append(Syllable(None, said[-1].vowel))
        elif sound == "っ" and said:
            said.append(Syllable(None, CLOSURE))
        else:
            # A small kana with nothing to lean on is called by its name, as in a kana primer.
            said.append(_blend(*(_KANA[kana] for kana in sound.translate(_FULL_SIZE))))
    return said


def _blend(kana: Syllable, small: Syllable | None = None) -> Syllable:
    """きょ, しゃ, ふぁ and うぃ: the consonant of the kana with the vowel of the small one."""
    if small is None:
        return kana
    if kana.consonant is None:
        glide = _GLIDES.get(kana.vowel) if kana.vowel != small.vowel else None
        return Syllable(small.consonant or glide, small.vowel)
    if small.consonant == "y":
        return Syllable(_PALATAL.get(kana.consonant, kana.consonant), small.vowel)
    return Syllable(kana.consonant, small.vowel)
