"""Each learner's days of study, with a count of their rated first tries, derived from the log.

Races and games make a day of study but are not counted: losing one is not forgetting.
"""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, insert, select, update

from trainer.db.tables import attempts, daily_totals
from trainer.services.schedule import COUNTED, Attempt, Status


def add_to_totals(
    connection: Connection, account_id: int, counted: Sequence[Attempt], sign: int = 1
) -> None:
    """Count attempts in, or with a `sign` of -1, out again."""
    rated = [attempt for attempt in counted if attempt["first_try"] and attempt["rating"]]
    asked = Counter(attempt["study_day"] for attempt in rated)
    correct = Counter(attempt["study_day"] for attempt in rated if attempt["correct"])
    for day in {attempt["study_day"] for attempt in counted}:
        key = {"account_id": account_id, "study_day": day}
        added = update(daily_totals).values(
            asked=daily_totals.c.asked + sign * asked[day],
            correct=daily_totals.c.correct + sign * correct[day],
        )
        if not connection.execute(added.filter_by(**key)).rowcount:
            first = {**key, "asked": asked[day], "correct": correct[day]}
            connection.execute(insert(daily_totals), first)


def rebuild_totals(connection: Connection, account_id: int) -> None:
    log = attempts.c
    rated = (COUNTED, log.first_try, log.rating.is_not(None))
    counts = (
        select(log.account_id, log.study_day)
        .add_columns(func.count().filter(*rated), func.count().filter(*rated, log.correct))
        .where(log.account_id == account_id, log.status != Status.VOID.value)
        .group_by(log.account_id, log.study_day)
    )
    connection.execute(delete(daily_totals).filter_by(account_id=account_id))
    connection.execute(insert(daily_totals).from_select(daily_totals.c.keys(), counts))
