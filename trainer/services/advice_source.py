"""Advice for accounts that are already authorised. One thread works it out, and nobody waits."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from threading import Lock
from typing import Any, Generic, TypeVar

from sqlalchemy import func, select

from trainer.advice.evidence import DAYS_USED, MOST_ATTEMPTS, Seen
from trainer.advice.model import fit_model
from trainer.advice.portrait import Portrait, portrait_of
from trainer.advice.weaknesses import Weakness, diagnose, has_enough
from trainer.db.database import Database
from trainer.db.own_tables import teiichi_places
from trainer.db.tables import attempts
from trainer.karuta.cards import Card, Deck
from trainer.karuta.teiichi import complete
from trainer.scheduling.memory import Skill
from trainer.services.accounts import Account
from trainer.services.schedule import COUNTED, load_learner

Result = TypeVar("Result")

_MOST_ADVICE, _MOST_PORTRAITS, _MOST_OTHERS = 1000, 10, 200
_log = attempts.c


@dataclass(frozen=True)
class Advice:
    answers: int
    cards_to_learn: int
    cards_known: int
    enough: bool
    weaknesses: tuple[Weakness, ...] = ()
    costliest: tuple[Card, ...] = ()


class _Kept(Generic[Result]):
    """The latest results, each until its stamp changes."""

    def __init__(self, worker: ThreadPoolExecutor, most: int) -> None:
        self._worker, self._most, self._lock = worker, most, Lock()
        self._jobs: OrderedDict[Hashable, tuple[Hashable, Future[Result]]] = OrderedDict()

    def get(
        self, key: Hashable, stamp: Hashable, work: Callable[[], Result] | None
    ) -> Result | None:
        with self._lock:
            kept_stamp, job = self._jobs.get(key, (None, None))
            if job and not job.done():
                return None
            if job and kept_stamp == stamp:
                if job.exception():
                    del self._jobs[key]
                return job.result()
            if work:
                self._jobs[key] = stamp, self._worker.submit(work)
                self._jobs.move_to_end(key)
                if len(self._jobs) > self._most:
                    self._jobs.popitem(last=False)
            return None


class Adviser:
    """Each call returns None, and starts the work, if its result is not ready."""

    def __init__(self) -> None:
        worker = ThreadPoolExecutor(1, "advice")
        self._advice: _Kept[Advice] = _Kept(worker, _MOST_ADVICE)
        self._portraits: _Kept[Portrait] = _Kept(worker, _MOST_PORTRAITS)
        self._others: _Kept[Any] = _Kept(worker, _MOST_OTHERS)

    def advice(
        self, db: Database, account: Account, deck: Deck, now: datetime, *, start: bool = True
    ) -> Advice | None:
        work = partial(_advise, db, account, deck, now) if start else None
        return self._advice.get((account.public_id, deck.id), _stamp(db, account, deck, now), work)

    def portrait(
        self, db: Database, account: Account, deck: Deck, now: datetime
    ) -> Portrait | None:
        stamp, work = _stamp(db, account, deck, now), partial(_portray, db, account, deck, now)
        return self._portraits.get((account.public_id, deck.id), stamp, work)

    def kept(
        self,
        db: Database,
        account: Account,
        deck: Deck,
        now: datetime,
        key: Hashable,
        stamp: Hashable,
        work: Callable[[], Result],
    ) -> Result | None:
        """Any other work on the learner's log, kept until the log or `stamp` changes."""
        stamps = _stamp(db, account, deck, now), stamp
        return self._others.get((account.public_id, deck.id, key), stamps, work)


def _stamp(db: Database, account: Account, deck: Deck, now: datetime) -> Hashable:
    answered = select(func.count(), func.max(_log.id)).filter_by(
        account_id=account.id, deck=deck.id
    )
    moved = select(func.max(teiichi_places.c.moved_at)).filter_by(account_id=account.id)
    with db.reading() as connection:
        latest = tuple(connection.execute(answered).one()), connection.scalar(moved)
    return id(deck), account.calendar.study_day(now), latest


def load_seen(db: Database, account: Account, deck: Deck, today: date) -> list[Seen]:
    moved_since = select(teiichi_places.c.card).where(
        teiichi_places.c.account_id == account.id,
        teiichi_places.c.deck == deck.id,
        teiichi_places.c.card == _log.card,
        teiichi_places.c.moved_at > _log.answered_at,
    )
    query = (
        select(*_log[Seen._fields])
        .where(_log.account_id == account.id, _log.deck == deck.id, _log.first_try, COUNTED)
        .where(_log.study_day > today - timedelta(DAYS_USED))
        .where((_log.skill != Skill.PLACE.value) | ~moved_since.exists())
        .order_by(_log.answered_at.desc(), _log.id.desc())
        .limit(MOST_ATTEMPTS)
    )
    with db.reading() as connection:
        return list(map(Seen._make, connection.execute(query)))


def _advise(db: Database, account: Account, deck: Deck, now: datetime) -> Advice:
    with db.reading() as connection:
        learner = load_learner(connection, account, deck, now)
    seen = load_seen(db, account, deck, learner.today)
    model, known = fit_model(deck, seen, learner.today), len(learner.known)
    counts = len(seen), len(deck.cards) - known, known
    if not has_enough(model):
        return Advice(*counts, enough=False)
    found = diagnose(model, complete(learner.teiichi, deck))
    return Advice(*counts, True, found.weaknesses, tuple(found.card_costs))


def _portray(db: Database, account: Account, deck: Deck, now: datetime) -> Portrait:
    today = account.calendar.study_day(now)
    seen = load_seen(db, account, deck, today)
    return portrait_of(fit_model(deck, seen, today), seen, today)
