"""What a learner should fix first, and what that rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from trainer.advice.follow_up import FollowUp
from trainer.advice.portrait import Portrait, portrait_of
from trainer.advice.weaknesses import Trouble, Weakness, diagnose, has_enough
from trainer.db.advice_tables import ADVICE_KEY, kept_results
from trainer.db.database import Database
from trainer.db.tables import attempts, runs
from trainer.drills.games import MATCH, TATAMI
from trainer.karuta.cards import Card, Deck
from trainer.karuta.teiichi import complete
from trainer.services.accounts import Account
from trainer.services.advice.evidence import load_model
from trainer.services.advice.history import follow_ups, remember
from trainer.services.advice.keeping import Job, Kept, Worker, at_once, parsed
from trainer.services.schedule import load_learner


@dataclass(frozen=True)
class Advice:
    answers: int
    days: int
    matches: int
    cards_known: int
    cards_to_learn: int
    enough: bool
    weaknesses: tuple[Weakness, ...]
    card_costs: Mapping[Card, float]
    """The costliest first."""
    follow_ups: tuple[FollowUp, ...]
    """The latest advised first."""

    @property
    def costliest(self) -> tuple[Card, ...]:
        return tuple(self.card_costs)


@dataclass(frozen=True)
class _StoredWeakness:
    trouble: Trouble
    cards: tuple[int, ...]
    zone: str | None
    cost: float
    cost_range: tuple[float, float]
    excess: float
    trials: int


@dataclass
class _Stored:
    answers: int
    days: int
    matches: int
    cards_known: int
    enough: bool
    weaknesses: list[_StoredWeakness] = field(default_factory=list)
    """`load_learner` reads their cards, for Today's race."""
    card_costs: list[tuple[int, float]] = field(default_factory=list)
    follow_ups: list[FollowUp] = field(default_factory=list)


def advice_for(
    db: Database, worker: Worker, account: Account, deck: Deck, now: datetime
) -> Kept[Advice]:
    found = worker.kept(db, _job(db, account, deck, now), now)
    return Kept(found.result and _advice(found.result, deck), found.pending)


def advice_at_once(db: Database, account: Account, deck: Deck, now: datetime) -> Advice:
    return _advice(at_once(db, _job(db, account, deck, now), now), deck)


def refresh_advice(
    db: Database, worker: Worker, account: Account, deck: Deck, now: datetime
) -> None:
    worker.start(db, _job(db, account, deck, now), now)


def stored_advice(db: Database, learners: Sequence[Account], deck: Deck) -> dict[int, Kept[Advice]]:
    """By account id, in one query, and starting nothing. Pending if they have answered since."""
    kept = kept_results.c
    answered_since = select(attempts.c.id).filter_by(account_id=kept.account_id, deck=kept.deck)
    query = select(
        kept.account_id,
        kept.result,
        answered_since.where(attempts.c.answered_at > kept.worked_at).exists(),
    ).where(kept.deck == deck.id, kept.key == ADVICE_KEY)
    found: dict[int, Kept[Advice]] = {each.id: Kept(None, pending=True) for each in learners}
    with db.reading() as connection:
        for owner, result, stale in connection.execute(query.where(kept.account_id.in_(found))):
            if stored := parsed(_Stored, result):
                found[owner] = Kept(_advice(stored, deck), stale)
    return found


def portrait_for(
    db: Database, worker: Worker, account: Account, deck: Deck, now: datetime
) -> Kept[Portrait]:
    def portray() -> Portrait:
        return portrait_of(*load_model(db, account, deck, now), account.calendar.study_day(now))

    return worker.kept(db, Job(account, deck, "portrait", Portrait, portray), now)


def _job(db: Database, account: Account, deck: Deck, now: datetime) -> Job[_Stored]:
    return Job(account, deck, ADVICE_KEY, _Stored, partial(_work_out, db, account, deck, now))


def _work_out(db: Database, account: Account, deck: Deck, now: datetime) -> _Stored:
    model, seen = load_model(db, account, deck, now)
    days = {row.study_day for row in seen}
    with db.reading() as connection:
        learner = load_learner(connection, account, deck, now)
        matches = connection.execute(
            select(func.count())
            .select_from(runs)
            .filter_by(account_id=account.id, deck=deck.id, preview=False)
            .where(runs.c.kind.in_([MATCH, TATAMI]), runs.c.study_day.in_(days))
            .where(select(attempts.c.id).filter_by(run_id=runs.c.id).exists())
        ).scalar_one()
    stored = _Stored(len(seen), len(days), matches, len(learner.known), has_enough(model))
    del seen  # the follow-ups load their own
    if stored.enough:
        found = diagnose(model, complete(learner.teiichi, deck))
        stored.card_costs = [(card.id, cost) for card, cost in found.card_costs.items()]
        stored.weaknesses = [
            _StoredWeakness(**vars(each) | {"cards": tuple(card.id for card in each.cards)})
            for each in found.weaknesses
        ]
        remember(db, account, deck, found.weaknesses, learner.today)
    stored.follow_ups = follow_ups(db, account, deck, now)
    return stored


def _advice(stored: _Stored, deck: Deck) -> Advice:
    """Without the cards that have left the deck since."""
    cards = deck.in_play
    return Advice(
        answers=stored.answers,
        days=stored.days,
        matches=stored.matches,
        cards_known=stored.cards_known,
        cards_to_learn=max(len(cards) - stored.cards_known, 0),
        enough=stored.enough,
        weaknesses=tuple(
            Weakness(**vars(each) | {"cards": tuple(cards[card] for card in each.cards)})
            for each in stored.weaknesses
            if cards.keys() >= set(each.cards)
        ),
        card_costs={cards[card]: cost for card, cost in stored.card_costs if card in cards},
        follow_ups=tuple(f for f in stored.follow_ups if cards.keys() >= set(f.advised.cards)),
    )
