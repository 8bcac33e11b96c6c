from collections.abc import Sequence
from random import Random

from trainer.drills.kind import DrillKind, Plan
from trainer.drills.steps import Quiz
from trainer.karuta.cards import Card
from trainer.scheduling.learner import Learner

KIND = DrillKind(
    "places",
    lambda order: Plan(()),
    group="field",
    words={"kind.places": {"en": "", "ja": ""}, "kind.places.about": {"en": "", "ja": ""}},
)


def reviews(learner: Learner, cards: Sequence[Card], rng: Random) -> list[Quiz]:
    return []
