"""The runs that may be a personal best, and a run beside the learner's earlier ones like it."""

from functools import partial

from sqlalchemy import ColumnElement, Connection, select

from trainer.db.database import Database
from trainer.db.tables import attempts, runs
from trainer.drills.kinds import KINDS
from trainer.reporting.bests import Bests, FinishedRun, Runs, best_of, like_runs
from trainer.reporting.trials import Trial
from trainer.scheduling.memory import Skill
from trainer.services.accounts import Account
from trainer.services.run_store import own_run
from trainer.services.runs import all_questions
from trainer.services.schedule import COUNTED, Status

_MOST_RUNS = 1000
_log = attempts.c
TRIALS = (
    select(*_log[Trial._fields]).where(_log.first_try, COUNTED).order_by(_log.answered_at, _log.id)
)
# An undo shows the answer. When judging oneself, it is only a correction.
_HAS_AN_UNDO = (
    select(_log.id)
    .where(_log.run_id == runs.c.id, _log.status == Status.UNDONE.value)
    .where(_log.skill != Skill.SELF_JUDGED.value)
    .exists()
)


def contenders(connection: Connection, account: Account, *which: ColumnElement[bool]) -> Runs:
    """The latest first."""
    query = (
        select(*runs.c["id", "card_set", "options"])
        .where(runs.c.account_id == account.id, runs.c.finished_at.is_not(None), *which)
        .where(~_HAS_AN_UNDO)
        .order_by(runs.c.finished_at.desc())
    )
    finished = {row.id: FinishedRun(row.card_set, row.options) for row in connection.execute(query)}
    return Runs(finished, partial(_is_complete, connection))


def bests_until(db: Database, account: Account, run_id: str) -> Bests | None:
    with db.reading() as connection:
        run = own_run(connection, account, run_id)
        if run.kind not in KINDS or not KINDS[run.kind].default_cards or not run.finished_at:
            return None
        same_drill = runs.c.kind == run.kind, runs.c.deck == run.deck
        so_far = contenders(connection, account, *same_drill, runs.c.finished_at <= run.finished_at)
        set_up = FinishedRun(run.card_set, run.options)
        ids = [each for each, other in so_far.finished.items() if other == set_up][:_MOST_RUNS]
        rows = connection.execute(TRIALS.where(_log.run_id.in_(ids)))
        # The run in question goes last, even if a device's clock puts its answers earlier.
        trials = sorted(map(Trial._make, rows), key=lambda trial: trial.run_id == run.id)
        groups = like_runs(trials, so_far)
        if not groups or groups[-1][-1].id != run.id:
            return None
        best = best_of(groups[-1], so_far)
    return Bests(groups[-1], best) if best else None


def _is_complete(connection: Connection, run_id: str, answers: int) -> bool:
    """A run can be finished early, or with a question that was interrupted."""
    asked = all_questions(connection, run_id)
    return asked is not None and answers == len(asked)
