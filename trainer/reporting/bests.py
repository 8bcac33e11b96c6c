"""Personal bests among like runs of one drill."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

# A time bought with mistakes is no best.
_ACCURACY_FOR_A_TIME = 0.8
_TREND_RUNS = 12
_SPLIT_CARDS = 10


@dataclass(frozen=True)
class RunTotals:
    """A finished run's first answers at live cards."""

    id: str
    day: date
    asked: int
    correct: int
    time_ms: int | None
    """The whole run's if it is against the clock, and otherwise the average right answer's."""

    @property
    def percent(self) -> int:
        return round(100 * self.correct / self.asked)

    @property
    def fair_ms(self) -> int | None:
        return self.time_ms if self.correct >= _ACCURACY_FOR_A_TIME * self.asked else None


@dataclass(frozen=True)
class Bests:
    runs: Sequence[RunTotals]
    """Oldest first, ending with the run in question."""

    @property
    def best_percent(self) -> int:
        return max(run.percent for run in self.runs)

    @property
    def best_ms(self) -> int | None:
        return _quickest(self.runs)

    @property
    def beaten(self) -> bool:
        """Whether the last run did better than all before it, in accuracy or in time."""
        *earlier, last = self.runs
        if not earlier:
            return False
        before_ms = _quickest(earlier)
        quicker = last.fair_ms is not None and (before_ms is None or last.fair_ms < before_ms)
        return quicker or last.percent > max(run.percent for run in earlier)

    @property
    def trend(self) -> Sequence[RunTotals]:
        return self.runs[-_TREND_RUNS:]


def splits(times_ms: Sequence[int]) -> list[tuple[int, int]]:
    """For each ten cards: how many cards had gone by its end, and how long it took."""
    laps = [
        times_ms[first : first + _SPLIT_CARDS] for first in range(0, len(times_ms), _SPLIT_CARDS)
    ]
    return list(zip(accumulate(map(len, laps)), map(sum, laps), strict=True))


def _quickest(runs: Sequence[RunTotals]) -> int | None:
    return min((run.fair_ms for run in runs if run.fair_ms is not None), default=None)
