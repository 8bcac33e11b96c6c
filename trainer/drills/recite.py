from collections.abc import Sequence
from random import Random

from trainer.drills.kind import DrillKind, Plan
from trainer.drills.steps import Quiz
from trainer.karuta.cards import Card
from trainer.scheduling.learner import Learner

KIND = DrillKind(
    "recite",
    lambda order: Plan(()),
    group="ear",
    words={"kind.recite": {"en": "", "ja": ""}, "kind.recite.about": {"en": "", "ja": ""}},
)


def reviews(learner: Learner, cards: Sequence[Card], rng: Random) -> list[Quiz]:
    return []
