"""What every kind of drill offers, so that menus and services need not know any by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from trainer.drills.steps import Step
from trainer.karuta.cards import Card
from trainer.scheduling.learner import Learner

Backlog = tuple[tuple[int, str], ...]
"""Work left for later plans of the same run: a card id and what to do with it."""


@dataclass(frozen=True)
class Order:
    """A request for a run's next plan."""

    learner: Learner
    cards: tuple[Card, ...]
    options: Mapping[str, str]
    rng: Random
    backlog: Backlog = ()
    """Empty for the first plan."""
    whole_set: bool = False
    """No card may be left out for being known already, since a coach judges the result."""


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    backlog: Backlog = ()
    memorise_ms: int | None = None


@dataclass(frozen=True)
class Option:
    name: str
    values: tuple[str, ...]
    default: Callable[[Learner], str]


@dataclass(frozen=True)
class DrillKind:
    name: str
    plan: Callable[[Order], Plan]
    options: tuple[Option, ...] = ()
    default_cards: str | None = "learned"
    """The card set offered first. None for a kind that chooses its own cards."""
    reviews: bool = False
    """Its answers rate taught cards, so an assignment teaches its new cards first."""
