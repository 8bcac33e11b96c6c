import pytest

from trainer.karuta.cards import Half
from trainer.karuta.sounds import as_heard, split_sounds


@pytest.mark.parametrize(
    ("text", "sounds"),
    [
        ("こいすちょう", "こ い す ちょ う"),
        ("きっと", "き っ と"),
        ("ねん", "ね ん"),
        ("ラーメン", "ら ー め ん"),
        ("ｶﾞｷ", "が き"),
        ("か\u3099き", "が き"),
        ("「あ、 き。」", "あ き"),
    ],
)
def test_japanese_is_counted_in_sounds_not_letters(text: str, sounds: str) -> None:
    assert split_sounds(text) == tuple(sounds.split())


def test_a_spaced_language_is_counted_in_words_without_punctuation() -> None:
    assert split_sounds("What is man's end?", "word") == ("What", "is", "man's", "end")


@pytest.mark.parametrize(
    ("one", "other"),
    [("を", "お"), ("ぢ", "じ"), ("づ", "ず"), ("ゐ", "い"), ("ぢゃ", "じゃ"), ("Man’s", "man's")],
)
def test_spellings_of_one_sound_are_heard_alike(one: str, other: str) -> None:
    assert as_heard(one) == as_heard(other)


@pytest.mark.parametrize(("one", "other"), [("く", "ぐ"), ("は", "わ"), ("ち", "ちょ")])
def test_different_sounds_are_heard_apart(one: str, other: str) -> None:
    assert as_heard(one) != as_heard(other)


def test_only_the_sounds_marked_as_particles_are_respelt() -> None:
    half = Half(("わたしわ", "おかお", "えきえ"), particles=(4, 7, 10))

    assert half.opening(10) == "わたしはおかをえきへ"
    assert "".join(half.heard) == "わたしわおかおえきえ"
