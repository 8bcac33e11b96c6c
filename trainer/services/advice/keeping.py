"""Results that are slow to work out, kept in the database until there is new data."""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from threading import Lock
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, delete, func, insert, select

from trainer.db.advice_tables import kept_results
from trainer.db.database import Database
from trainer.db.own_tables import teiichi_places
from trainer.db.tables import accounts, attempts, lessons
from trainer.karuta.cards import Deck, per_deck
from trainer.services.accounts import Account
from trainer.services.advice.evidence import recent

Result = TypeVar("Result")

_RELEASE = version("karuta-trainer")
_MOST_WAITING = 500


@dataclass(frozen=True)
class Kept(Generic[Result]):
    result: Result | None
    """While it is pending, the one from before the new data, if any."""
    pending: bool


@dataclass(frozen=True)
class Job(Generic[Result]):
    account: Account
    deck: Deck
    key: str
    shape: type[Result]
    """Any type that pydantic can turn into JSON and back. Cards go by id."""
    work: Callable[[], Result]
    stamp: str | None = None
    """All that the result depends on, if that is not the learner's attempts and teiichi."""


class Worker:
    """One thread for each app. Two apps may do one job twice, and store the same result."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "advice")
        self._lock = Lock()
        self._started: dict[Hashable, Future[Any]] = {}

    def kept(self, db: Database, job: Job[Result], now: datetime) -> Kept[Result]:
        """Never waits. If the work failed, this raises its error once, and then tries again."""
        found, _ = _look_up(db, job, now)
        if found.pending and (failed := self.start(db, job, now)):
            raise failed
        return found

    def start(self, db: Database, job: Job[Any], now: datetime) -> BaseException | None:
        """Bring it up to date in the background. Returns the last try's error instead, if any."""
        name = job.account.public_id, job.deck.id, job.key
        with self._lock:
            last = self._started.pop(name, None)
            if last and last.done() and last.exception():
                return last.exception()
            self._started = {
                other: each
                for other, each in self._started.items()
                if not each.done() or each.exception()
            }
            # One that is still waiting would read the log only as far as its own, earlier, time.
            if last:
                last.cancel()
            if sum(not each.done() for each in self._started.values()) < _MOST_WAITING:
                self._started[name] = self._thread.submit(_logged, db, job, now)
        return None

    def wait(self) -> None:
        """Until all that was started is done."""
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def at_once(db: Database, job: Job[Result], now: datetime) -> Result:
    """The current result, worked out on this thread if need be."""
    found, stamp = _look_up(db, job, now)
    if found.result is not None and not found.pending:
        return found.result
    result = job.work()
    stored = _adapter(job.shape).dump_python(result, mode="json")  # type: ignore[arg-type]
    with db.writing() as connection:
        if hold_account(connection, job.account):
            connection.execute(delete(kept_results).filter_by(**_place(job)))
            row = {**_place(job), "stamp": stamp, "worked_at": now, "result": stored}
            connection.execute(insert(kept_results), row)
    return result


def hold_account(connection: Connection, account: Account) -> bool:
    """Keeps other apps' workers out until the commit. False if it was deleted meanwhile."""
    row = select(accounts.c.id).filter_by(public_id=account.public_id)
    return connection.scalar(row.with_for_update(key_share=True)) is not None


def parsed(shape: type[Result], stored: object) -> Result | None:
    """None if another release stored it in another shape."""
    try:
        result: Result = _adapter(shape).validate_python(stored)  # type: ignore[arg-type]
    except ValidationError:
        return None
    return result


def _logged(db: Database, job: Job[Any], now: datetime) -> None:
    try:
        at_once(db, job, now)
    except Exception:
        logging.getLogger(__name__).exception("Could not work out %s", job.key)
        raise


def _look_up(db: Database, job: Job[Result], now: datetime) -> tuple[Kept[Result], str]:
    with db.reading() as connection:
        basis = _data(connection, job.account, job.deck, now) if job.stamp is None else job.stamp
        row = connection.execute(select(kept_results).filter_by(**_place(job))).first()
    stamp = _digest((_RELEASE, _deck_digest(job.deck), basis))
    result = parsed(job.shape, row.result) if row else None
    return Kept(result, pending=row is None or result is None or row.stamp != stamp), stamp


def _data(connection: Connection, account: Account, deck: Deck, now: datetime) -> object:
    mine = {"account_id": account.id, "deck": deck.id}
    queries = (
        select(func.count(), func.max(attempts.c.id), func.max(attempts.c.answered_at)).where(
            *recent(account, deck, now)
        ),
        select(func.count()).select_from(lessons).filter_by(**mine),
        select(teiichi_places).filter_by(**mine).order_by(teiichi_places.c.card),
    )
    return [connection.execute(query).all() for query in queries]


def _place(job: Job[Any]) -> dict[str, object]:
    return {"account_id": job.account.id, "deck": job.deck.id, "key": job.key}


@per_deck
def _deck_digest(deck: Deck) -> str:
    return _digest([(card.id, card.upper.heard) for card in deck.cards])


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
