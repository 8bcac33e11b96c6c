"""How fast an answer was, judged against the learner's own times on like trials."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

RECENT_TRIALS = 25
_FEWEST_TRIALS = 5
_SLOW_RATIO = 1.4
_SLOW_MARGIN_MS = 200
_FAST_RATIO = 0.75
_NEWEST_WEIGHT = 0.35
_LOST_EXCESS_MS = 1000
_RAW_TIME_WEIGHT = 0.25


class Pace(StrEnum):
    FAST = "fast"
    USUAL = "usual"
    SLOW = "slow"
    UNSHORTENED = "unshortened"  # not slow: waited for a sound that was no longer needed


@dataclass(frozen=True)
class Speed:
    """A running estimate of the time to take one card."""

    reaction_ms: float | None
    """None if the card has only ever been lost."""
    excess_ms: float
    """Over the learner's usual time on like trials, so it is comparable between cards."""


def likeness(
    *, task: str, voice: str, device: str, input: str, field_size: int, kimariji_length: int
) -> str:
    """Trials with the same likeness may be compared. Field sizes are grouped by doubling."""
    return f"{task}/{voice}/{device}/{input}/{(field_size - 1).bit_length()}/{kimariji_length}"


def usual_ms(recent_ms: Sequence[int]) -> float | None:
    return median(recent_ms[-RECENT_TRIALS:]) if len(recent_ms) >= _FEWEST_TRIALS else None


def judge_pace(reaction_ms: int, usual: float | None, shortened_by_ms: int = 0) -> Pace:
    """`shortened_by_ms` is how much sooner the card was decided than with the deck unread."""
    if usual is None:
        return Pace.USUAL
    slow_ms = max(usual * _SLOW_RATIO, usual + _SLOW_MARGIN_MS)
    if reaction_ms > slow_ms:
        return Pace.UNSHORTENED if reaction_ms - shortened_by_ms <= slow_ms else Pace.SLOW
    return Pace.FAST if reaction_ms < usual * _FAST_RATIO else Pace.USUAL


def update_speed(speed: Speed | None, reaction_ms: int, excess_ms: int) -> Speed:
    if speed is None:
        return Speed(reaction_ms, excess_ms)
    return Speed(_blend(speed.reaction_ms, reaction_ms), _blend(speed.excess_ms, excess_ms))


def after_loss(speed: Speed | None) -> Speed:
    """A card lost in a race has no time, but needs speed work more than a slow one."""
    if speed is None:
        return Speed(None, _LOST_EXCESS_MS)
    return Speed(speed.reaction_ms, _blend(speed.excess_ms, _LOST_EXCESS_MS))


def slowness(speed: Speed) -> float:
    """For ranking. Raw time counts a little, since early trials have none like them to beat."""
    return speed.excess_ms + _RAW_TIME_WEIGHT * (speed.reaction_ms or 0)


def is_slow(speed: Speed) -> bool:
    usual = (speed.reaction_ms or 0) - speed.excess_ms
    return speed.excess_ms > max(_SLOW_MARGIN_MS, usual * (_SLOW_RATIO - 1)) / 2


def _blend(average: float | None, newest: float) -> float:
    return newest if average is None else average + _NEWEST_WEIGHT * (newest - average)
