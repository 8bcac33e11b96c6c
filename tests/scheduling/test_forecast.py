from dataclasses import replace
from datetime import date, timedelta

from trainer.scheduling.forecast import forecast
from trainer.scheduling.learner import Habits, Learner
from trainer.scheduling.memory import Item, Memory, Skill
from trainer.scheduling.queue import agenda

DAY = date(2027, 1, 4)


def newcomer(deck, days_left, **habits):
    return Learner(deck, DAY, Habits(tournament_day=DAY + timedelta(days_left), **habits))


def veteran(deck, days_left, **habits):
    last = DAY - timedelta(12)
    memory = Memory(60, 5, last - timedelta(90), last, last + timedelta(30), False)
    items = [Item(card, skill) for card in deck.cards for skill in (Skill.LISTEN, Skill.NAME)]
    return replace(newcomer(deck, days_left, **habits), memories=dict.fromkeys(items, memory))


def test_two_months_are_enough_for_a_newcomer(deck):
    found = forecast(newcomer(deck, 60))
    assert found.outlook.enough and found.outlook.learned == 100 and found.remedy is None


def test_too_few_new_cards_get_a_remedy_that_is_enough(deck):
    learner = newcomer(deck, 30, new_cards_a_day=1)
    found = forecast(learner)
    assert found.outlook.unlearned > 0 and found.remedy.new_cards_a_day > 1
    assert forecast(replace(learner, habits=found.remedy)).outlook.enough


def test_too_few_minutes_for_the_last_reviews_ask_for_more_minutes_only(deck):
    learner = veteran(deck, 3, minutes_a_day=5)
    found = forecast(learner)
    assert found.outlook.unreviewed > 0
    assert found.remedy == replace(learner.habits, minutes_a_day=10)


def test_no_remedy_is_promised_when_the_days_are_too_few(deck):
    found = forecast(newcomer(deck, 2))
    assert not found.outlook.enough and found.remedy is None


def test_a_past_date_changes_nothing_and_a_far_one_is_only_counted(deck):
    assert forecast(veteran(deck, -1)) is None
    for days_left in (-1, 0, 121):
        assert agenda(veteran(deck, days_left)).done
    assert [forecast(veteran(deck, days)).outlook for days in (0, 121)] == [None, None]
