import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.karuta.situation import ImpossibleSituation, Situation

TOGGLES = [Situation.toggle_read, Situation.toggle_in_play, Situation.toggle_territory]


@pytest.fixture
def start(deck):
    return Situation(frozenset(deck.cards))


def test_the_latest_reading_tells_which_kimariji_it_shortened(deck, start):
    changes = []
    for number in (64, 39, 87):
        start = start.toggle_read(deck.by_number[number])
        changes.append([(before.text, now.text) for before, now in start.last_shortened])
    assert changes == [[("あさぼらけあ", "あさぼ")], [("あさぼ", "あさ")], []]


def test_taking_a_reading_back_returns_the_card_to_its_territory(deck, start):
    card = deck.by_number[74]
    held = start.toggle_territory(card)
    assert card not in held.toggle_read(card).safe_to_strike
    assert held.toggle_read(card).toggle_read(card) == held


def test_a_territory_cannot_hold_a_card_that_is_out_of_play(deck):
    with pytest.raises(ImpossibleSituation, match="card 2 "):
        Situation(frozenset(deck.cards[:1]), territory=frozenset(deck.cards[:2]))


@given(st.lists(st.tuples(st.sampled_from(TOGGLES), st.sampled_from([31, 39, 64, 1]))))
def test_any_marks_leave_a_situation_that_could_happen(deck, marks):
    situation = Situation(frozenset(deck.cards))
    for toggle, number in marks:
        situation = toggle(situation, deck.by_number[number])
    assert len(situation.read) + len(situation.unread) == len(situation.in_play)
    for card, safe in situation.safe_to_strike.items():
        assert safe.length <= situation.kimariji[card].length
