"""A run beside the learner's earlier runs of the same drill."""

from sqlalchemy import Integer, case, cast, func, select

from trainer.db.database import Database
from trainer.db.tables import attempts, runs
from trainer.drills.kinds import KINDS
from trainer.reporting.bests import Bests, RunTotals
from trainer.scheduling.memory import Skill
from trainer.services.accounts import Account
from trainer.services.runs import own_run
from trainer.services.schedule import COUNTED, Status

_MOST_RUNS = 1000


def bests_until(db: Database, account: Account, run_id: str) -> Bests | None:
    """Like runs have the same card set, options, number of answers, device and voice."""
    log = attempts.c
    with db.reading() as connection:
        run = own_run(connection, account, run_id)
        kind = KINDS.get(run.kind)
        if kind is None or kind.default_cards is None:
            return None
        candidates = connection.execute(
            select(runs.c.id, runs.c.options)
            .filter_by(account_id=account.id, kind=run.kind, deck=run.deck, card_set=run.card_set)
            .where(runs.c.finished_at <= run.finished_at)
            .order_by(runs.c.finished_at.desc())
            .limit(_MOST_RUNS)
        )
        alike = [row.id for row in candidates if row.options == run.options]
        # An undo shows the answer. When judging oneself, it is only a correction.
        undone = select(log.run_id).where(
            log.run_id.in_(alike),
            log.status == Status.UNDONE.value,
            log.skill != Skill.SELF_JUDGED.value,
        )
        alike = list(set(alike) - set(connection.scalars(undone)))
        right_ms = case((log.correct, log.reaction_ms))
        rows = connection.execute(
            select(
                log.run_id,
                func.max(log.study_day).label("day"),
                func.count().label("asked"),
                func.sum(cast(log.correct, Integer)).label("correct"),
                (func.sum(log.reaction_ms) if kind.against_clock else func.avg(right_ms)).label(
                    "ms"
                ),
                func.min(log.device).label("device"),
                func.min(log.voice).label("voice"),
            )
            .where(log.run_id.in_(alike), COUNTED, log.first_try, log.live)
            .group_by(log.run_id)
            .order_by(log.run_id == run.id, func.max(log.id))
        ).all()
    if not rows or rows[-1].run_id != run.id:
        return None
    last = rows[-1]
    return Bests(
        [
            RunTotals(
                row.run_id,
                row.day,
                row.asked,
                row.correct,
                round(row.ms) if kind.timed and row.ms is not None else None,
            )
            for row in rows
            if (row.asked, row.device, row.voice) == (last.asked, last.device, last.voice)
        ]
    )
