"""Each learner's daily count of first tries at live cards, derived from the log."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, Integer, cast, delete, func, insert, select, update

from trainer.db.tables import attempts, daily_totals
from trainer.services.schedule import COUNTED, Attempt


def add_to_totals(
    connection: Connection, account_id: int, counted: Iterable[Attempt], sign: int = 1
) -> None:
    """Count attempts in, or with a `sign` of -1, out again."""
    scored = [attempt for attempt in counted if attempt["first_try"] and attempt["live"]]
    correct = Counter(attempt["study_day"] for attempt in scored if attempt["correct"])
    for day, asked in Counter(attempt["study_day"] for attempt in scored).items():
        key = {"account_id": account_id, "study_day": day}
        added = update(daily_totals).values(
            asked=daily_totals.c.asked + sign * asked,
            correct=daily_totals.c.correct + sign * correct[day],
        )
        if not connection.execute(added.filter_by(**key)).rowcount:
            connection.execute(
                insert(daily_totals), {**key, "asked": asked, "correct": correct[day]}
            )


def rebuild_totals(connection: Connection, account_id: int) -> None:
    log = attempts.c
    counts = (
        select(log.account_id, log.study_day, func.count(), func.sum(cast(log.correct, Integer)))
        .where(log.account_id == account_id, COUNTED, log.first_try, log.live)
        .group_by(log.account_id, log.study_day)
    )
    connection.execute(delete(daily_totals).filter_by(account_id=account_id))
    connection.execute(insert(daily_totals).from_select(daily_totals.c.keys(), counts))
