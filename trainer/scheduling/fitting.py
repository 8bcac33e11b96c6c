"""Fitting FSRS's parameters to a log of reviews. The only module that knows the optimiser."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import log
from statistics import fmean
from typing import NamedTuple

from trainer.scheduling.memory import DEFAULT_PARAMETERS, Rating, forgetting_curve, within_bounds

FEWEST_TO_FIT, FEWEST_HELD_OUT = 64, 16
_LONGEST_HISTORY = 64  # each review is trained on with all before it, so the cost is quadratic
_SUREST = 1 - 1e-6


class Review(NamedTuple):
    item: Hashable
    day: date
    rating: Rating


class TooFewReviews(ValueError):
    """The log holds too little to fit to, or to judge a fit by."""


@dataclass(frozen=True)
class Fit:
    parameters: tuple[float, ...]
    held_out: int
    """How many reviews the two losses were measured on."""
    default_log_loss: float
    fitted_log_loss: float

    @property
    def wins(self) -> bool:
        return self.fitted_log_loss < self.default_log_loss


class _Step(NamedTuple):
    place: int
    rating: int
    days_since: int


def fit(reviews: Sequence[Review]) -> Fit:
    """Fit to the first four fifths of `reviews`, which are in order, and judge on the rest.

    Only a review on a later day than its item's last is predicted. Raises TooFewReviews.
    """
    histories, cut = _histories(reviews), len(reviews) * 4 // 5
    training = [
        history[: n + 1]
        for history in histories
        for n, step in enumerate(history[:_LONGEST_HISTORY])
        # The optimiser panics at a history that has only same-day reviews.
        if step.days_since and step.place < cut
    ]
    held_out = sum(step.days_since > 0 and step.place >= cut for h in histories for step in h)
    if len(training) < FEWEST_TO_FIT or held_out < FEWEST_HELD_OUT:
        raise TooFewReviews(
            f"too few reviews on a later day than their card's last: {len(training)} to fit to "
            f"and {held_out} in the last fifth, where {FEWEST_TO_FIT} and {FEWEST_HELD_OUT} "
            "are needed"
        )
    parameters = _optimise(sorted(training, key=lambda history: history[-1].place))
    default, fitted = (fmean(_losses(p, histories, cut)) for p in (DEFAULT_PARAMETERS, parameters))
    return Fit(parameters, held_out, default, fitted)


def _histories(reviews: Sequence[Review]) -> list[list[_Step]]:
    histories: dict[Hashable, list[_Step]] = defaultdict(list)
    last_days: dict[Hashable, date] = {}
    for place, (item, day, rating) in enumerate(reviews):
        last_day = last_days.get(item, day)
        last_days[item] = max(day, last_day)
        histories[item].append(_Step(place, rating, (last_days[item] - last_day).days))
    return list(histories.values())


def _optimise(training: list[list[_Step]]) -> tuple[float, ...]:
    from fsrs_rs_python import FSRS, FSRSItem, FSRSReview  # it would slow every start

    items = [FSRSItem([FSRSReview(s.rating, s.days_since) for s in steps]) for steps in training]
    try:
        found = FSRS(DEFAULT_PARAMETERS).compute_parameters(items)
    except (KeyboardInterrupt, SystemExit):
        raise
    # A Rust panic is no Exception, and its class cannot be imported.
    except BaseException as error:
        raise TooFewReviews("the reviews are too few or too alike to fit to") from error
    return within_bounds([round(value, 4) for value in found])


def _losses(parameters: Sequence[float], histories: list[list[_Step]], cut: int) -> Iterator[float]:
    """The optimiser's own `evaluate` weighs recent reviews more, so it is no plain log loss."""
    from fsrs_rs_python import FSRS, FSRSItem, FSRSReview

    model = FSRS(parameters)
    for steps in (history for history in histories if history[-1].place >= cut):
        item = FSRSItem([FSRSReview(step.rating, step.days_since) for step in steps])
        for state, step in zip(model.historical_memory_states(item), steps[1:], strict=False):
            if step.days_since and step.place >= cut:
                chance = min(
                    forgetting_curve(step.days_since, state.stability, parameters), _SUREST
                )
                yield -log(1 - chance if step.rating == Rating.AGAIN else chance)
