"""How good an opponent is. The figures are modelled, not measured on ranked players."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from random import Random
from typing import NamedTuple

WEAKEST, STRONGEST = 0.0, 8.0
"""The scale runs a step past the named levels, so that any learner can be followed."""

LEVELS: Mapping[str, float] = {
    "first_week": 1.0,
    "beginner": 2.0,
    "improver": 3.0,
    "club": 4.0,
    "tournament": 5.0,
    "expert": 6.0,
    "top_class": 7.0,
}
ATTACKING, DEFENDING = STYLES = ("attacking", "defending")

_MOST_STEP = 1.0
_MOST_EASING = 0.5
_MOST_FORM = 0.7


class Skill(NamedTuple):
    """Times are medians. The rest are chances, each reading unless it says otherwise."""

    react_ms: float
    """From the start of a sound until the hand moves."""
    reach_ms: float
    """To the nearest zone."""
    search_ms: float
    """To find a card among 50."""
    knows: float
    """The share of the deck that it has learned."""
    recalls: float
    """It remembers where the card lies."""
    counts: float
    """It remembers which cards have been read, and so that a kimariji has shortened."""
    anticipates: float
    """It strikes on the territory's kimariji."""
    jumps: float
    """It strikes before the last few tomofuda are told apart."""
    slips: float
    """It mishears, or its hand goes to a card's usual place."""
    loses_track: float
    """It goes to the old place of a card that has just been sent or moved."""
    sends_well: float
    """For each send."""


_SKILLS = (
    Skill(2600, 600, 6000, 0.10, 0.05, 0.00, 0.00, 0.16, 0.090, 0.70, 0.00),
    Skill(1700, 480, 4200, 0.30, 0.15, 0.00, 0.00, 0.14, 0.075, 0.60, 0.10),
    Skill(1150, 380, 2900, 0.65, 0.35, 0.05, 0.00, 0.12, 0.060, 0.50, 0.30),
    Skill(780, 300, 1900, 0.92, 0.55, 0.25, 0.05, 0.11, 0.050, 0.40, 0.55),
    Skill(520, 230, 1200, 1.00, 0.72, 0.50, 0.25, 0.10, 0.040, 0.30, 0.75),
    Skill(350, 175, 800, 1.00, 0.85, 0.75, 0.55, 0.08, 0.030, 0.20, 0.90),
    Skill(235, 135, 550, 1.00, 0.93, 0.90, 0.80, 0.06, 0.020, 0.12, 0.97),
    Skill(150, 105, 400, 1.00, 0.98, 0.98, 0.95, 0.04, 0.010, 0.06, 1.00),
    Skill(115, 85, 300, 1.00, 0.99, 1.00, 1.00, 0.02, 0.005, 0.03, 1.00),
)
"""At each whole strength."""


@lru_cache(maxsize=256)
def skill_at(strength: float) -> Skill:
    strength = _on_scale(strength)
    below = min(int(strength), len(_SKILLS) - 2)
    between = zip(_SKILLS[below], _SKILLS[below + 1], strict=True)
    return Skill(*(low + (high - low) * (strength - below) for low, high in between))


def on_the_day(strength: float, rng: Random) -> float:
    """A named level has good days and bad, so that the one below it can hope to win."""
    return _on_scale(strength + rng.uniform(-_MOST_FORM, _MOST_FORM))


def follow(strength: float, margin: int, cards_a_side: int) -> float:
    """The strength for the next match, after the learner won by `margin` cards (lost, if negative).

    A short match is more luck than a long one, so it counts for less.
    """
    step = 1.2 * margin / cards_a_side * sqrt(min(cards_a_side / 25, 1))
    return _on_scale(strength + max(-_MOST_STEP, min(step, _MOST_STEP)))


def eased(strength: float, lead: int) -> float:
    """Within a match: it relaxes when `lead` cards ahead, and concentrates when behind.

    A match within two cards is played straight, so that a close finish is earned.
    """
    easing = min(max(abs(lead) - 2, 0) * 0.1, _MOST_EASING)
    return _on_scale(strength - easing if lead > 0 else strength + easing)


def _on_scale(strength: float) -> float:
    return max(WEAKEST, min(strength, STRONGEST))
