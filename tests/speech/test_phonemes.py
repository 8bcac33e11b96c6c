import pytest

from trainer.karuta.cards import Half
from trainer.speech.chant.phonemes import syllables


@pytest.mark.parametrize(
    ("kana", "said"),
    [
        ("はるすぎて", "ha ru su gi te"),
        ("しちつふじ", "shi chi tsu fu ji"),
        ("をゐゑぢづ", "o i e ji zu"),
        ("きょうちょう", "kyo u cho u"),
        ("ふぁてぃうぃいぇ", "fa ti wi ye"),
        ("きって", "ki cl te"),
        ("ラーメン", "ra a me N"),
        ("っ", "tsu"),
        ("ゃ", "ya"),
    ],
)
def test_kana_are_said_as_written(kana: str, said: str) -> None:
    spelled = [(consonant or "") + vowel for consonant, vowel in syllables(Half((kana,)).heard)]
    assert spelled == said.split()
