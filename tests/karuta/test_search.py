import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.karuta.families import relations
from trainer.karuta.romaji import romanise
from trainer.karuta.search import search


def found(deck, query):
    return [card.number for card in search(deck, query, [*deck.cards, deck.opening])]


@pytest.mark.parametrize(
    ("number", "queries"),
    [
        (17, ["ちはやぶる", "チハヤブル", "ﾁﾊﾔﾌﾞﾙ", "ちはやふる", "ちはやb"]),
        (17, ["chihayaburu", "tihayaburu", "ＣＨＩＨＡ", "chihayafuru", "chihayab"]),
        (17, ["17", "１７", " 17番 ", "No. 17", "#17"]),
        (44, ["あふことの", "おおこと", "おうこ", "ōko", "逢ふこと"]),
        (26, ["をぐらやま", "おぐらやま", "wogura", "小倉山"]),
        (2, ["ほすてふ", "ほすちょう", "hosu chou", "hosutyo", "hosutefu"]),
        (1, ["わかころもてはつゆ", "わがころもでわ", "wakakoromoteha", "waga koromode wa"]),
        (9, ["小野小町", "こまち", "Komachi", "komati", "ono komachi"]),
        (2, ["Jitō", "jito tenno", "zitou", "持統"]),
        (0, ["0", "なにわづに", "難波津", "wani"]),
    ],
)
def test_a_card_is_found_first_however_it_is_spelt(deck, number, queries):
    assert {query: found(deck, query)[:1] for query in queries} == {q: [number] for q in queries}


def test_every_kimariji_ranks_its_own_card_first(deck):
    for card, kimariji in relations(deck).kimariji.items():
        romaji = "".join(map(romanise, card.upper.sounds[: kimariji.length]))
        assert found(deck, kimariji.text)[0] == found(deck, romaji)[0] == card.number


def test_a_family_comes_before_poems_that_only_contain_its_sound(deck):
    assert found(deck, "う")[:2] == [65, 74]
    assert set(found(deck, "sh")[:2]) == {37, 40}


def test_a_blank_query_keeps_every_card_in_order(deck):
    assert search(deck, " \u3000", deck.cards) == list(deck.cards)


@pytest.mark.parametrize("query", ["101", "xyzzy", ".*", "9" * 100, "🎴"])
def test_nonsense_finds_nothing(deck, query):
    assert found(deck, query) == []


@given(st.text(max_size=12))
def test_any_text_finds_only_cards_that_were_offered(deck, query):
    offered = deck.cards[:5]
    assert set(search(deck, query, offered)) <= set(offered)
