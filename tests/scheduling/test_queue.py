from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.karuta.families import relations
from trainer.karuta.field import Row
from trainer.karuta.teiichi import Part, Place
from trainer.scheduling.learner import Habits, Learner
from trainer.scheduling.memory import Item, Memory, Rating, Skill, remember
from trainer.scheduling.queue import agenda, days_ahead

DAY = date(2027, 1, 4)
ANYWHERE = Place(next(iter(Row)), next(iter(Part)), 0)


def course(deck, a_day):
    """Each day's new cards, checking on the way that a day once done stays done."""
    learner, days = Learner(deck, DAY, Habits(new_cards_a_day=a_day, minutes_a_day=120)), []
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
    today = agenda(Learner(deck, DAY, Habits(minutes_a_day=7), memories=memories))
    assert [item.card.number for item in today.reviews] == sorted([*range(1, 31)] * 2)
    assert (today.new_cards, today.postponed) == ((), 100)


def test_the_days_ahead_count_for_today_what_is_untested_or_put_off(deck):
    learner = knowing(deck, 100, Random(1), minutes_a_day=5)
    late = replace(learner, today=DAY + timedelta(90))
    assert agenda(late).postponed and days_ahead(late, 1) == {late.today: len(late.memories)}
    taught = Learner(deck, DAY, lessons=dict.fromkeys(deck.cards[:3], DAY))
    assert list(days_ahead(taught, 2).values()) == [len(agenda(taught).reviews), 0] == [6, 0]


def answered(learner, *items):
    after = {
        item: remember(
            learner.memories.get(item),
            Rating.GOOD,
            learner.today,
            first_try=True,
            policy=learner.policy,
        )
        for item in items
    }
    return replace(learner, memories={**learner.memories, **after})


def knowing(deck, count, rng, **habits):
    memories, first = {}, DAY - timedelta(60)
    for card in relations(deck).learning_order[:count]:
        for skill in (Skill.LISTEN, Skill.NAME):
            last, days = DAY - timedelta(rng.randint(1, 15)), rng.randint(1, 30)
            memories[Item(card, skill)] = Memory(
                days, 5, first, last, last + timedelta(days), False
            )
    teiichi = dict.fromkeys(reversed(deck.cards), ANYWHERE)
    return Learner(deck, DAY, Habits(**habits), memories=memories, teiichi=teiichi)


def test_a_few_places_start_each_day_last_moved_first_and_poems_only_if_chosen(deck):
    learner = knowing(deck, 100, Random(1))
    further = [item for item in agenda(learner).reviews if item not in learner.memories]
    assert further == [Item(card, Skill.PLACE) for card in deck.cards[:-6:-1]]
    reciting = agenda(replace(learner, habits=Habits(recites=True)))
    assert sum(item.skill is Skill.RECITE for item in reciting.reviews) == 2


@settings(max_examples=30)
@given(
    known=st.integers(0, 100),
    minutes=st.integers(5, 20),
    new=st.integers(0, 30),
    days_left=st.integers(-2, 14),
    seed=st.integers(0, 1000),
)
def test_a_day_fits_its_minutes_shrinks_as_promised_and_stays_done(
    deck, known, minutes, new, days_left, seed
):
    rng, day = Random(seed), DAY + timedelta(days_left)
    learner = knowing(
        deck,
        known,
        rng,
        minutes_a_day=minutes,
        new_cards_a_day=new,
        recites=True,
        tournament_day=day,
    )
    promised = agenda(learner)
    assert promised.minutes <= minutes
    left = set(promised.reviews)
    for item in rng.sample(promised.reviews, len(left)):
        learner, left = answered(learner, item), left - {item}
        now = agenda(learner)
        assert (set(now.reviews), now.new_cards) == (left, promised.new_cards)
    for card in promised.new_cards:
        learner = replace(learner, lessons={**learner.lessons, card: DAY})
        learner = answered(learner, Item(card, Skill.LISTEN), Item(card, Skill.NAME))
    assert agenda(learner).done
    for extra in rng.sample(list(learner.memories), min(len(learner.memories), 20)):
        learner = answered(learner, extra)
        assert agenda(learner).done
