"""The units that a kimariji is counted in: sounds in Japanese, words in spaced languages."""

import re
import unicodedata
from collections.abc import Sequence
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


def basic_kana(text: str) -> list[str]:
    """The hiragana of a text at full size and without voicing marks, as a torifuda prints them."""
    return re.findall(r"[あ-ん]", unicodedata.normalize("NFD", jaconv.enlarge_smallkana(text)))


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many sounds, or characters, two sequences begin with in common."""
    count = 0
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            break
        count += 1
    return count
