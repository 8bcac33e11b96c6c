"""Where a poem's historical spelling parts from how it is said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from trainer.karuta.cards import Card
from trainer.karuta.sounds import basic_kana, split_sounds


class Rule(StrEnum):
    LONG_VOWEL = "long_vowel"  # けふ is きょう
    H_ROW = "h_row"  # こひ is こい
    OLD_LETTER = "old_letter"  # こゑ is こえ
    MU = "mu"  # ねむ is ねん
    SAME_SOUND = "same_sound"  # もみぢ is もみじ
    VOICING = "voicing"  # a face prints わが as わか
    OTHER = "other"


_RULES = {
    **dict.fromkeys(zip("はひふへほ", "わいうえお", strict=True), Rule.H_ROW),
    **dict.fromkeys(zip("ゐゑ", "いえ", strict=True), Rule.OLD_LETTER),
    **dict.fromkeys(zip("をぢづ", "おじず", strict=True), Rule.SAME_SOUND),
    ("む", "ん"): Rule.MU,
}


@dataclass(frozen=True)
class Piece:
    written: str
    said: str
    rule: Rule | None = None
    """None if it is said as it is written."""


@dataclass(frozen=True)
class Phrase:
    card: Card
    text: str
    on_face: bool
    """It is spelled as the torifuda prints it, without voicing marks."""
    pieces: tuple[Piece, ...]


def spelled_phrases(card: Card) -> Iterator[Phrase]:
    """The phrases whose `kana` and `spoken` can be paired sound for sound."""
    for half in (card.upper, card.lower):
        for place, (kana, spoken) in enumerate(zip(half.kana, half.spoken, strict=False)):
            written, said = split_sounds(kana), split_sounds(spoken)
            if not written or len(written) != len(said):
                continue
            printed = ["".join(basic_kana(sound)) for sound in written]
            on_face = half is card.lower and all(printed) and "".join(printed) in card.face
            pieces = _pieces(written, said, printed if on_face else written)
            yield Phrase(card, "".join(half.text[place : place + 1]), on_face, tuple(pieces))


def _pieces(written: Sequence[str], said: Sequence[str], shown: Sequence[str]) -> Iterator[Piece]:
    start = 0
    while start < len(written):
        end, rule = start + 1, _RULES.get((written[start], said[start]))
        if rule is None and written[start] != said[start]:
            merges = end < len(written) and written[end] in ("ふ", "う")
            end, rule = (end + 1, Rule.LONG_VOWEL) if merges else (end, Rule.OTHER)
        elif shown[start] != written[start]:
            rule = Rule.VOICING if len(written[start]) == 1 else Rule.OTHER
        yield Piece("".join(shown[start:end]), "".join(said[start:end]), rule)
        start = end
