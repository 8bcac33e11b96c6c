from dataclasses import replace
from datetime import date, timedelta

import pytest

from trainer.karuta.families import relations
from trainer.scheduling.learner import Habits, Learner
from trainer.scheduling.memory import Item, Memory, Skill
from trainer.scheduling.queue import agenda

DAY = date(2027, 1, 4)


def course(deck, a_day):
    """Each day's new cards, checking on the way that a day once done stays done."""
    learner, days = Learner(deck, DAY, Habits(new_cards_a_day=a_day)), []
    while cards := agenda(learner).new_cards:
        for place, card in enumerate(cards):
            assert agenda(learner).new_cards == cards[place:]
            learner = replace(learner, lessons={**learner.lessons, card: learner.today})
        assert agenda(learner).new_cards == ()
        days.append(cards)
        learner = replace(learner, today=learner.today + timedelta(1))
    return days


@pytest.mark.parametrize("a_day", [1, 3, 5, 8, 30])
def test_new_cards_come_by_family_with_tomofuda_together(deck, a_day):
    days = course(deck, a_day)
    assert "".join(card.upper.opening(1) for card in days[0][:7]) == "むすめふさほせ"
    assert [card for day in days for card in day] == list(relations(deck).learning_order)
    assert all(len(day) <= max(a_day + 1, 4) for day in days[1:])
    day_of = {card: n for n, day in enumerate(days) for card in day}
    for card, kimariji in relations(deck).kimariji.items():
        if kimariji.length > 2:
            assert {day_of[rival] for rival in kimariji.rivals} == {day_of[card]}


def test_new_cards_can_be_switched_off(deck):
    assert course(deck, 0) == []


def test_after_a_month_away_the_sitting_is_the_usual_length_weakest_first(deck):
    last = DAY - timedelta(30)
    memories = {
        Item(card, skill): Memory(card.number / 4, 5, last, last, last + timedelta(1), False)
        for card in deck.cards[:80]
        for skill in (Skill.LISTEN, Skill.NAME)
    }
    today = agenda(Learner(deck, DAY, Habits(reviews_a_day=60), memories=memories))
    assert [item.card.number for item in today.reviews] == sorted([*range(1, 31)] * 2)
    assert (today.new_cards, today.postponed) == ((), 100)
