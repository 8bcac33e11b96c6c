"""What a learner should study today, and what the days after it hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby
from math import ceil

from trainer.karuta.cards import Card, Deck
from trainer.karuta.families import relations
from trainer.scheduling.learner import Learner
from trainer.scheduling.memory import Item, Skill

_REVIEW_S, _NEW_CARD_S = 7, 45
_LARGEST_GROUP = 4
_FIRST_SITTING = 7
_NAMES_A_DAY_AFTER_TESTING_OUT = 15
_PLACES_A_DAY, _POEMS_A_DAY = 5, 2


@dataclass(frozen=True)
class Agenda:
    reviews: tuple[Item, ...]
    """Today's misses, then due items from the weakest, then items never yet tested."""
    new_cards: tuple[Card, ...]
    postponed: int
    """Due items beyond the day's limit."""

    @property
    def done(self) -> bool:
        return not (self.reviews or self.new_cards)

    @property
    def minutes(self) -> int:
        """A rough guess at how long it takes."""
        return ceil((_REVIEW_S * len(self.reviews) + _NEW_CARD_S * len(self.new_cards)) / 60)


def agenda(learner: Learner) -> Agenda:
    """What is left of today. Once it is empty, it stays empty until the next study day."""
    today, memories = learner.today, learner.memories
    missed = [
        item for item, memory in memories.items() if memory.missed and memory.last_day >= today
    ]
    due = sorted(
        (item for item, memory in memories.items() if memory.due_day <= today),
        # The chance of recall falls with elapsed time over stability.
        key=lambda item: (memories[item].last_day - today).days / memories[item].stability,
    )
    reviewed = sum(memory.first_day < memory.last_day == today for memory in memories.values())
    room = max(learner.habits.reviews_a_day - reviewed, 0)
    postponed = len(due[room:])
    return Agenda(
        reviews=(
            *missed,
            *due[:room],
            *_untested(learner, catching_up=bool(postponed)),
            *(() if postponed else _further_skills(learner)),
        ),
        new_cards=() if postponed else _new_cards(learner),
        postponed=postponed,
    )


def tomorrow(learner: Learner) -> Agenda:
    return agenda(replace(learner, today=learner.today + timedelta(days=1)))


def days_ahead(learner: Learner, days: int) -> dict[date, int]:
    """How many items fall due on each day from today. What is overdue counts for today."""
    due = Counter(max(memory.due_day, learner.today) for memory in learner.memories.values())
    return {day: due[day] for day in (learner.today + timedelta(n) for n in range(days))}


def _untested(learner: Learner, catching_up: bool) -> list[Item]:
    memories, lessons = learner.memories, learner.lessons
    untested = [
        Item(card, skill)
        for skill in (Skill.LISTEN, Skill.NAME)
        for card in learner.known
        if (card, skill) not in memories
    ]
    named_today = sum(
        skill is Skill.NAME and memory.first_day == learner.today and card not in lessons
        for (card, skill), memory in memories.items()
    )
    room = 0 if catching_up else max(_NAMES_A_DAY_AFTER_TESTING_OUT - named_today, 0)
    tested_out = [item for item in untested if item.card not in lessons]
    return [item for item in untested if item.card in lessons] + tested_out[:room]


def _further_skills(learner: Learner) -> Iterator[Item]:
    """A few places and whole poems a day, never of today's new cards: those would reopen it."""
    memories, today = learner.memories, learner.today
    settled = [card for card in learner.known if learner.lessons.get(card) != today]
    placed = filter(set(settled).__contains__, learner.teiichi)
    recited = settled if learner.habits.recites else []
    for skill, cards, a_day in (
        (Skill.PLACE, placed, _PLACES_A_DAY),
        (Skill.RECITE, recited, _POEMS_A_DAY),
    ):
        begun = sum(item.skill is skill and m.first_day == today for item, m in memories.items())
        untested = [Item(card, skill) for card in cards if (card, skill) not in memories]
        yield from untested[: max(a_day - begun, 0)]


def _new_cards(learner: Learner) -> tuple[Card, ...]:
    limit = learner.habits.new_cards_a_day
    taught_today = {card for card, day in learner.lessons.items() if day == learner.today}
    known = set(learner.known)
    chosen: list[Card] = []
    for group in lesson_groups(learner.deck) if limit else ():
        left = [card for card in group if card not in known]
        count = len(taught_today) + len(chosen)
        # The limit bends, by one card or for a group already begun, to keep tomofuda together.
        fits = count == 0 or (count < limit and count + len(left) <= limit + 1)
        if left and not fits and taught_today.isdisjoint(group):
            break
        chosen += left
    return tuple(chosen)


@lru_cache(maxsize=32)
def lesson_groups(deck: Deck) -> tuple[tuple[Card, ...], ...]:
    """The deck in learning order, cut into groups that are never taught on different days."""
    families = list(relations(deck).families.values())
    alone = tuple(family[0] for family in families[:_FIRST_SITTING] if len(family) == 1)
    rest = (group for family in families[len(alone) :] for group in _split(family, 2))
    return (alone, *rest) if alone else tuple(rest)


def _split(cards: Sequence[Card], sounds: int) -> Iterator[tuple[Card, ...]]:
    if len(cards) <= _LARGEST_GROUP:
        yield tuple(cards)
        return
    for _, branch in groupby(cards, key=lambda card: card.upper.heard[:sounds]):
        yield from _split(list(branch), sounds + 1)
