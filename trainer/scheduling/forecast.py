"""Whether daily study will have a learner ready for their tournament, found by playing it out."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import ceil

from trainer.scheduling.learner import MOST_MINUTES, MOST_NEW_CARDS, Habits, Learner
from trainer.scheduling.memory import Item, Rating, Skill, chance_of_recall, remember
from trainer.scheduling.peak import FINAL_DAYS
from trainer.scheduling.queue import agenda

HORIZON_DAYS = 120
READY_PERCENT = 95
_MINUTES_TRIED = (10, 15, 20, 30, 45, 60, MOST_MINUTES)
_SHARE_OF_DAYS_FOR_LESSONS = 0.6


@dataclass(frozen=True)
class Outlook:
    """The morning of the tournament, after study on every day until then."""

    learned: int
    unlearned: int
    """Zero for a learner who has switched new cards off, and so means to learn no more."""
    unreviewed: int
    """Learned cards that the final days had no time for."""
    recall_percent: int
    """The mean chance of finding a learned card by ear."""

    @property
    def enough(self) -> bool:
        return not (self.unlearned or self.unreviewed) and self.recall_percent >= READY_PERCENT


@dataclass(frozen=True)
class Forecast:
    day: date
    days_left: int
    outlook: Outlook | None = None
    """None on the day itself, and beyond the horizon."""
    remedy: Habits | None = None
    """Settings that would be enough, if the learner's are not and any are."""


def forecast(learner: Learner) -> Forecast | None:
    """None if no tournament lies ahead."""
    day = learner.habits.tournament_day
    if day is None or day < learner.today:
        return None
    days_left = (day - learner.today).days
    if not 0 < days_left <= HORIZON_DAYS:
        return Forecast(day, days_left)
    outlook = _play_out(learner, day)
    remedy = None if outlook.enough else _remedy(learner, day, outlook)
    return Forecast(day, days_left, outlook, remedy)


def _remedy(learner: Learner, day: date, outlook: Outlook) -> Habits | None:
    habits = learner.habits
    if outlook.unlearned or not outlook.learned:
        lesson_days = ceil((day - learner.today).days * _SHARE_OF_DAYS_FOR_LESSONS)
        a_day = ceil((len(learner.deck.cards) - len(learner.known)) / lesson_days)
        a_day = min(max(a_day, habits.new_cards_a_day), MOST_NEW_CARDS)
        habits = replace(habits, new_cards_a_day=a_day)
    longer = (minutes for minutes in _MINUTES_TRIED if minutes > habits.minutes_a_day)
    for minutes in (habits.minutes_a_day, *longer):
        tried = replace(habits, minutes_a_day=minutes)
        if tried != learner.habits and _play_out(replace(learner, habits=tried), day).enough:
            return tried
    return None


def _play_out(learner: Learner, day: date) -> Outlook:
    memories, lessons, policy = dict(learner.memories), dict(learner.lessons), learner.policy
    expected_misses = 0.0
    for today in (learner.today + timedelta(n) for n in range((day - learner.today).days)):
        work = agenda(replace(learner, today=today, memories=memories, lessons=lessons))
        lessons |= dict.fromkeys(work.new_cards, today)
        new = (Item(card, skill) for card in work.new_cards for skill in (Skill.LISTEN, Skill.NAME))
        for item in (*work.reviews, *new):
            before = memories.get(item)
            # Misses fall as often as FSRS expects, without dice: a reload gives the same forecast.
            expected_misses += 1 - chance_of_recall(before, today, policy) if before else 0
            rating = Rating.AGAIN if expected_misses >= 1 else Rating.GOOD
            expected_misses %= 1
            if after := remember(before, rating, today, first_try=True, policy=policy):
                memories[item] = after
    heard = [memory for item, memory in memories.items() if item.skill is Skill.LISTEN]
    recall = sum(chance_of_recall(memory, day, policy) for memory in heard) / max(len(heard), 1)
    return Outlook(
        learned=len(heard),
        unlearned=len(learner.deck.cards) - len(heard) if learner.habits.new_cards_a_day else 0,
        unreviewed=sum((day - memory.last_day).days > FINAL_DAYS for memory in heard),
        recall_percent=int(100 * recall),
    )
