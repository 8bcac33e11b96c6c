"""Recording what the browser observed. A report is stored whole or not at all."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from trainer.db.database import Database
from trainer.db.tables import attempts, lessons, runs
from trainer.drills.steps import Heard, Lesson, Mode, questions
from trainer.formats.observations import Answer, Finished, Observation, Ready, Taught, Undo
from trainer.services.accounts import Account
from trainer.services.answers import bounded_time, log_answers, stored_plan, undo_answer
from trainer.services.coaching.assignment_results import update_result
from trainer.services.errors import Invalid
from trainer.services.run_store import Run, own_drill
from trainer.services.schedule import Status


def record(
    db: Database, account: Account, observations: Sequence[Observation], now: datetime
) -> None:
    """Store observations in the order given. One that is already stored changes nothing."""
    with db.writing() as connection:
        for run_id, of_run in groupby(observations, key=lambda observation: observation.run):
            run = own_drill(connection, account, run_id)
            answers: list[Answer] = []
            ready, before = False, _latest_attempt(connection, run)
            for observation in of_run:
                match observation:
                    case Answer() | Undo() | Taught() if run.preview:
                        pass
                    case Answer():
                        answers.append(observation)
                        # It belonged to the field that is now being answered, not to the next.
                        ready = False
                    case Undo():
                        log_answers(connection, account, run, answers, now)
                        answers.clear()
                        undo_answer(connection, account, run, observation.answer)
                    case Taught():
                        _mark_taught(connection, run, observation, now)
                    case Ready():
                        ready = True
                    case Finished():
                        _finish(connection, run, bounded_time(observation.at, run.started_at, now))
            log_answers(connection, account, run, answers, now)
            latest = _latest_attempt(connection, run)
            if ready:
                _memorise_until(connection, run, now)
            elif latest and latest != before:
                _memorise_until(
                    connection, run, now + _time_for_next_field(connection, run, latest)
                )
            if run.assignment_id:
                update_result(connection, run)


def _mark_taught(connection: Connection, run: Run, taught: Taught, now: datetime) -> None:
    issued_at, steps = stored_plan(connection, run, taught.plan)
    if not any(isinstance(step, Lesson) and step.card == taught.card for step in steps):
        raise Invalid("error.impossible_answer", cause="that lesson was not planned")
    key = {"account_id": run.account_id, "deck": run.deck, "card": taught.card}
    if connection.execute(select(lessons).filter_by(**key)).first() is None:
        day = run.calendar.study_day(bounded_time(taught.at, issued_at, now))
        connection.execute(insert(lessons), {**key, "run_id": run.id, "study_day": day})


def _latest_attempt(connection: Connection, run: Run) -> Row[Any] | None:
    """Looked up only for a run with a field to memorise."""
    if run.memorise_until is None:
        return None
    columns = attempts.c["id", "plan", "question", "first_try", "status"]
    query = select(*columns).filter_by(run_id=run.id).order_by(attempts.c.id.desc()).limit(1)
    return connection.execute(query).first()


def _time_for_next_field(connection: Connection, run: Run, attempt: Row[Any]) -> timedelta:
    """The answer that ends one field starts the clock for the next. Any other leaves no time."""
    _, steps = stored_plan(connection, run, attempt.plan)
    following = next(islice(questions(steps), attempt.question + 1, None), None)
    if (
        attempt.first_try
        and attempt.status == Status.COUNTED
        and isinstance(following, Heard)
        and following.round.mode is Mode.POSITION
        and following.reading is following.round.readings[0]
    ):
        return timedelta(milliseconds=following.round.look_ms)
    return timedelta()


def _memorise_until(connection: Connection, run: Run, until: datetime) -> None:
    if run.memorise_until:
        connection.execute(update(runs).where(runs.c.id == run.id).values(memorise_until=until))


def _finish(connection: Connection, run: Run, at: datetime) -> None:
    unfinished = runs.c.id == run.id, runs.c.finished_at.is_(None)
    connection.execute(update(runs).where(*unfinished).values(finished_at=at))
