"""The units that a kimariji is counted in: sounds in Japanese, words in spaced languages."""

import re
import unicodedata
from typing import Literal

import jaconv

Unit = Literal["sound", "word"]

_SOUND = re.compile(r"[ぁ-ゔー][ゃゅょぁぃぅぇぉゎ]?")
_WORD = re.compile(r"\w+(?:['’]\w+)*")
_SOUND_ALIKES = str.maketrans("をぢづゐゑ’", "おじずいえ'")


def plain(text: str) -> str:
    """Fold away width, letter case and katakana, which never change how text is said."""
    return str(jaconv.kata2hira(unicodedata.normalize("NFKC", text))).casefold()


def split_sounds(text: str, unit: Unit = "sound") -> tuple[str, ...]:
    """Split pronounced text into sounds (ちょ is one) or words, dropping punctuation."""
    if unit == "word":
        return tuple(_WORD.findall(unicodedata.normalize("NFKC", text)))
    return tuple(_SOUND.findall(plain(text)))


def as_heard(sound: str) -> str:
    """One spelling for all that a listener cannot tell apart: を and お, ぢ and じ, づ and ず."""
    return plain(sound).translate(_SOUND_ALIKES)
