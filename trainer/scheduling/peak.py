"""The last days before a tournament, in which every item gets a review ahead of its time."""

from datetime import timedelta
from math import ceil

from trainer.scheduling.learner import Learner
from trainer.scheduling.memory import Item, Memory, Skill, chance_of_recall

FINAL_DAYS = 10
PEAK_RECALL = 0.97


def early_reviews(learner: Learner) -> list[Item]:
    """Today's share of the items that are not due, yet would not be at their peak on the day.

    The strongest take the first days, since they keep longest. Due items count towards the share.
    """
    day, today, memories = learner.habits.tournament_day, learner.today, learner.memories
    if day is None or not 0 < (day - today).days <= FINAL_DAYS:
        return []
    opens = day - timedelta(FINAL_DAYS)

    def is_short(memory: Memory) -> bool:
        return (
            memory.last_day < opens or chance_of_recall(memory, day, learner.policy) < PEAK_RECALL
        )

    needed = {item: memory for item, memory in memories.items() if item.skill is not Skill.RECITE}
    # Counting what is already done keeps the share the same all day.
    anyway = sum(m.due_day <= today or m.first_day < m.last_day == today for m in needed.values())
    owed = [item for item, m in needed.items() if m.last_day < today < m.due_day and is_short(m)]
    owed.sort(key=lambda item: (-memories[item].stability, item.card.id, item.skill))
    share = ceil((len(owed) + anyway) / (day - today).days)
    return owed[: max(share - anyway, 0)]
