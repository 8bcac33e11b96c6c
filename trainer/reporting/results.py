"""Results and the best run in each kind of drill."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from trainer.drills.kinds import KINDS
from trainer.reporting.trials import Rate, Time, Trial, grouped, times_ms
from trainer.scheduling.memory import Skill


@dataclass(frozen=True)
class FinishedRun:
    card_set: str
    options: Mapping[str, str]


@dataclass(frozen=True)
class Runs:
    finished: Mapping[str, FinishedRun]
    is_complete: Callable[[str, int], bool]
    """Whether this many answers are all that a run asked. Slow, so asked only of contenders."""


@dataclass(frozen=True)
class Best:
    run: FinishedRun
    study_day: date
    live: Rate
    faults: int
    """Dead cards that were not left alone."""
    median_ms: int | None
    total_ms: int | None = None
    """For a drill against the clock, in place of the median."""


@dataclass(frozen=True)
class KindResult:
    runs: int
    live: Rate
    dead: Rate
    best: Best | None


def results(trials: Sequence[Trial], runs: Runs) -> dict[str, KindResult]:
    by_kind = grouped(trials, lambda trial: trial.kind)
    found = {}
    for name, kind in KINDS.items():
        own = by_kind.get(name, [])
        by_run = grouped(own, lambda trial: trial.run_id)
        found[name] = KindResult(
            runs=len(by_run),
            live=Rate.of(t for t in own if t.live and t.skill != Skill.SELF_JUDGED),
            dead=Rate.of(trial for trial in own if not trial.live),
            # No two runs are alike in a kind that chooses its own cards.
            best=_best(by_run, runs) if kind.default_cards else None,
        )
    return found


def _best(by_run: Mapping[str, list[Trial]], runs: Runs) -> Best | None:
    """The best complete run among the like runs played most, or on a tie, most lately."""
    alike: dict[Hashable, dict[str, Best]] = defaultdict(dict)
    for run_id, trials in reversed(list(by_run.items())):
        taken = [trial for trial in trials if trial.live and trial.correct]
        if taken and (run := runs.finished.get(run_id)):
            scored = _scored(run, trials)
            means = frozenset((take.voice, take.device, take.input) for take in taken)
            options = frozenset(run.options.items())
            alike[run.card_set, options, scored.live.asked, means][run_id] = scored
    for group in sorted(alike.values(), key=len, reverse=True):
        for run_id, scored in sorted(group.items(), key=lambda entry: _rank(entry[1])):
            if runs.is_complete(run_id, len(by_run[run_id])):
                return scored
    return None


def _scored(run: FinishedRun, trials: Sequence[Trial]) -> Best:
    against_clock = KINDS[trials[0].kind].against_clock
    return Best(
        run=run,
        study_day=trials[-1].study_day,
        live=Rate.of(trial for trial in trials if trial.live),
        faults=sum(not trial.correct for trial in trials if not trial.live),
        median_ms=None if against_clock else Time.of(times_ms(trials)).median_ms,
        total_ms=sum(trial.reaction_ms or 0 for trial in trials) if against_clock else None,
    )


def _rank(best: Best) -> tuple[int, int, int, date]:
    return -best.live.right, best.faults, best.total_ms or best.median_ms or 0, best.study_day
