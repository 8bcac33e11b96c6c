import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.karuta.cards import Card, Deck, Half
from trainer.karuta.faces import face_of
from trainer.karuta.romaji import fold_typed
from trainer.karuta.sounds import split_sounds
from trainer.karuta.teiichi import by_zone, starting_layout


def deck_of(*faces, unit="word", **parts):
    half = Half(("あ",), unit=unit)
    cards = tuple(Card(n, half, half, face=face, **parts) for n, face in enumerate(faces))
    return Deck("made", {}, "en" if unit == "word" else "ja", cards)


def test_every_poem_runs_in_three_columns(deck):
    assert [face_of(deck, card) for card in deck.cards] == [None] * 100


def test_a_face_that_happens_to_look_like_a_poem_is_set_like_the_rest_of_its_deck():
    deck = deck_of("わかころもてはつゆにぬれつつ", "富士山", "ゴジラ", unit="sound")

    settings = [face_of(deck, card).setting for card in deck.cards]

    assert all(setting.vertical for setting in settings)
    assert [setting.brush for setting in settings] == [True, False, True]


def test_a_small_kana_stays_with_the_letter_before_it(deck):
    poems = [card.face for card in deck.cards[:8]]
    made = deck_of(
        "まちのとしょかんでほんをよむ", "まちのとしゅんにはたうおのいち", *poems, unit="sound"
    )

    assert face_of(made, made.cards[0]).pieces == (
        ("ま", "fork"),
        ("ちのと", "shared"),
        ("しょ", "fork"),
        ("かんでほんをよむ", "rest"),
    )
    assert face_of(made, made.cards[2]) is None


def test_the_words_that_tell_a_face_from_its_neighbours_are_marked():
    deck = deck_of("The first rule is kind", "The first rule was kind", "The second rule is", "No")

    assert face_of(deck, deck.cards[0]).pieces == (
        ("The ", "shared"),
        ("first ", "fork"),
        ("rule ", "shared"),
        ("is ", "fork"),
        ("kind", "rest"),
    )


@given(st.lists(st.text("ab 山あ,\u0301", max_size=12), min_size=1, max_size=6))
def test_a_face_loses_no_text(faces):
    deck = deck_of(*faces)

    for card in deck.cards:
        assert "".join(text for text, _ in face_of(deck, card).pieces) == card.face


@pytest.mark.parametrize(
    ("text", "words", "first_two"),
    [
        ("जैसी करनी, वैसी भरनी।", "जैसी करनी वैसी भरनी", "जैसी करनी"),
        ("น้ำขึ้น ให้รีบตัก", "น้ำขึ้น ให้รีบตัก", "น้ำขึ้น ให้รีบตัก"),
        ("مَنْ جَدَّ، وَجَدَ", "مَنْ جَدَّ وَجَدَ", "مَنْ جَدَّ"),
        ("千里之行，始于", "千 里 之 行 始 于", "千里"),
        ("가는 말이 고와야", "가는 말이 고와야", "가는 말이"),
    ],
)
def test_words_keep_their_marks_and_chinese_goes_by_character(text, words, first_two):
    assert " ".join(split_sounds(text, "word")) == unicodedata.normalize("NFC", words)
    assert Half((text,), unit="word").opening(2) == unicodedata.normalize("NFC", first_two)


def test_a_typed_vowel_sign_counts():
    assert fold_typed("किला") != fold_typed("काला")


def test_a_deck_whose_cards_open_alike_is_spread_over_the_rows_so_that_faces_stay_large():
    halves = [Half((f"What is number {n}",), unit="word") for n in range(60)]
    deck = Deck("made", {}, "en", tuple(Card(n, half, half) for n, half in enumerate(halves)))

    zones = by_zone(starting_layout(deck), deck.cards)

    assert [len(cards) for cards in zones.values() if cards] == [10] * 6
