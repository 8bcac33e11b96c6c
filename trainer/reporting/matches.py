"""Results in matches. They are kept apart from drills, since they depend on the other player."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import sqrt

from trainer.karuta.match.causes import Cause
from trainer.karuta.opponents.levels import LEVELS


@dataclass(frozen=True)
class PlayedMatch:
    id: str
    day: date
    level: str | None
    """The computer's. None on real tatami, or alone."""
    won: bool | None
    """None for a draw, a game played alone, or if no result was noted."""
    margin: int | None
    """In cards, or points if the game has them. None if it was given up, or not noted."""
    fault_causes: Mapping[str, int]


@dataclass(frozen=True)
class Results:
    played: int
    won: int
    lost: int
    mean_margin: float | None
    """Of the matches played out, with a loss counted below zero."""

    @classmethod
    def of(cls, played: Sequence[PlayedMatch]) -> "Results":
        decided = [match for match in played if match.won is not None]
        margins = [m.margin if m.won else -m.margin for m in decided if m.margin is not None]
        won = sum(bool(match.won) for match in decided)
        mean = round(sum(margins) / len(margins), 1) if margins else None
        return cls(len(played), won, len(decided) - won, mean)


@dataclass
class Takes:
    won: int = 0
    lost: int = 0

    @property
    def weak(self) -> bool:
        """Lost more often than won, by over twice what chance gives."""
        return self.lost - self.won > 2 * sqrt(self.lost + self.won)


@dataclass(frozen=True)
class MatchFigures:
    """Of one way of playing: on the screen, or with real cards."""

    results: Results
    by_level: dict[str, Results]
    """The weakest first, and last the one that follows the learner."""
    faults: int
    fault_causes: dict[Cause, int]
    """The commonest first."""
    cards: Takes
    zones: dict[str, Takes]
    played: list[PlayedMatch]
    """The latest first."""

    @property
    def weak_zones(self) -> list[str]:
        return [zone for zone, takes in self.zones.items() if takes.weak]


def match_figures(
    played: Sequence[PlayedMatch],
    takes: Mapping[str | None, Takes],
    faults: int,
) -> MatchFigures:
    """`takes` goes by zone, with None for cards whose place is not known."""
    causes = sum((Counter(match.fault_causes) for match in played), Counter[str]())
    levels = dict.fromkeys([*LEVELS, *(match.level for match in played if match.level)])
    by_level = {level: [match for match in played if match.level == level] for level in levels}
    return MatchFigures(
        results=Results.of(played),
        by_level={level: Results.of(own) for level, own in by_level.items() if own},
        faults=causes.total() or faults,
        fault_causes={Cause(cause): count for cause, count in causes.most_common()},
        cards=Takes(sum(t.won for t in takes.values()), sum(t.lost for t in takes.values())),
        zones={zone: count for zone, count in takes.items() if zone},
        played=list(played),
    )
