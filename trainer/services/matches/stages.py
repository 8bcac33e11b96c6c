"""Where a match stands, and who may act in it."""

from datetime import datetime, timedelta
from enum import StrEnum

from trainer.services.matches.store import Match


class Stage(StrEnum):
    LAYING = "laying"
    MEMORISING = "memorising"
    READING = "reading"
    SENDING = "sending"
    OVER = "over"


MOVING = (Stage.LAYING, Stage.MEMORISING, Stage.READING)
"""The stages in which a player may move their cards."""


def stage_of(match: Match, now: datetime) -> Stage:
    run, replay = match.run, match.replay
    if run.finished_at or replay.finished:
        return Stage.OVER
    if replay.turns:
        return Stage.SENDING if replay.position.owed else Stage.READING
    if not memorising_time(match):
        return Stage.READING
    if run.memorise_until is None:
        return Stage.LAYING
    return Stage.MEMORISING if now < run.memorise_until else Stage.READING


def people(match: Match) -> list[str]:
    """The seats that are played at the screen."""
    return [seat for seat in match.replay.position.game.seats if seat not in match.opponents]


def may_overrule(match: Match) -> bool:
    """People who race at one screen may amend its last ruling, until they bow at the end."""
    turns = match.replay.turns
    raced = match.replay.position.game.rules.staging.order is not None
    open_to_it = bool(turns) and not turns[-1].reading.spoiled and not match.run.finished_at
    return raced and open_to_it and len(people(match)) > 1


def memorising_time(match: Match) -> timedelta:
    return timedelta(minutes=int(match.run.options.get("minutes", 0)))
