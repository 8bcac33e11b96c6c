"""Dealing a new match."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from random import Random
from secrets import token_hex
from typing import Any

from sqlalchemy import Connection, select

from trainer.db.database import Database
from trainer.db.match_tables import matches
from trainer.db.tables import runs
from trainer.drills.games import MATCH
from trainer.drills.match_options import FOLLOW, options_of
from trainer.karuta.cards import Card, Deck
from trainer.karuta.match.dealing import ImpossibleDeal
from trainer.karuta.match.position import UNPLACED, Game, Territory, opening_position
from trainer.karuta.match.record import Record, replay
from trainer.karuta.match.rules import RuleSet
from trainer.karuta.match.staging import LEARNER, RIVAL
from trainer.karuta.opponents.levels import ATTACKING, LEVELS, follow, on_the_day
from trainer.karuta.rulesets import games
from trainer.karuta.teiichi import complete
from trainer.scheduling.learner import Learner
from trainer.services.accounts import Account
from trainer.services.card_sets import with_card_set
from trainer.services.errors import Conflict, Invalid, NotFound
from trainer.services.matches.rivals import rival
from trainer.services.matches.store import Match, add_match
from trainer.services.runs import Run, cards_of_run, checked_cards
from trainer.services.schedule import load_learner

FEWEST_CARDS = 2
_USUAL_SIDE = 25


def game_for(kind: str, deck: Deck) -> RuleSet:
    rules = games().get(kind)
    if rules is None or not rules.staging.suits(deck):
        raise NotFound("error.not_found")
    return rules


def start_match(
    db: Database,
    account: Account,
    deck: Deck,
    chosen: Mapping[str, str],
    now: datetime,
    rng: Random,
    kind: str = MATCH,
) -> str:
    """Start a match and return its id. `chosen` may hold `cards` and any of its options."""
    rules = game_for(kind, deck)
    deck, asked = rules.staging.played_with(deck), options_of(rules)
    with db.writing() as connection:
        learner = load_learner(connection, account, deck, now)
        options = {each.name: chosen.get(each.name, each.default(learner)) for each in asked}
        for option in asked:
            if options[option.name] not in option.values:
                raise Invalid("error.setting", name=option.name)
        run = Run(
            id=token_hex(8),
            account_id=account.id,
            deck=deck.id,
            kind=kind,
            card_set=chosen.get("cards", "all"),
            options=options,
            time_zone=account.calendar.time_zone,
            study_day=account.calendar.study_day(now),
            started_at=now,
        )
        return open_match(connection, run, learner, rng)


def open_match(connection: Connection, run: Run, learner: Learner, rng: Random) -> str:
    """Deal from the run's card set, store the run with its match, and return its id."""
    rules = games()[run.kind]
    usual = {option.name: option.default(learner) for option in options_of(rules)}
    run = replace(run, options=usual | dict(run.options))
    seed = (Random(run.deal_seed) if run.deal_seed else rng).getrandbits(63)
    dealer, deck, staging = Random(seed), learner.deck, rules.staging
    seats, people = staging.seating(run.options)
    game = Game(rules, deck, seats, {name: run.options[name] for name in rules.options})
    try:
        hands, dead, _ = staging.deal(game, _cards(connection, run, learner), run.options, dealer)
    except ImpossibleDeal as error:
        raise Conflict("error.match.too_few", fewest=len(seats)) from error
    opponents = {
        seat: _opponent(connection, run, learner, dealer) for seat in seats if seat not in people
    }

    def laid_out(name: str) -> Territory:
        if name in opponents:
            return rival(name, opponents[name], seed).lay_out(deck, hands[name])
        if name not in seats:
            return dict.fromkeys(hands[name], UNPLACED)
        teiichi = learner.teiichi if name == LEARNER else {}
        return staging.lay_out(hands[name], complete(teiichi, deck), dealer)

    record = Record(opening_position(game, {name: laid_out(name) for name in hands}, dead))
    add_match(connection, Match(run, str(seed), opponents, replay(record)))
    return run.id


def _cards(connection: Connection, run: Run, learner: Learner) -> Sequence[Card]:
    learner = with_card_set(connection, run.account_id, learner, run.card_set)
    cards = cards_of_run(run, learner)
    if len(cards) < FEWEST_CARDS and run.assignment_id:
        # Someone whose own set is still empty must be able to do what was assigned.
        cards = checked_cards("weakest", learner)
    if len(cards) < FEWEST_CARDS:
        raise Conflict("error.match.too_few", fewest=FEWEST_CARDS)
    return cards


def _opponent(connection: Connection, run: Run, learner: Learner, rng: Random) -> dict[str, Any]:
    level = run.options.get("level", next(iter(LEVELS)))
    if level == FOLLOW:
        strength = _following(connection, run, learner)
    else:
        strength = on_the_day(LEVELS[level], rng)
    return {"level": level, "strength": strength, "style": run.options.get("style", ATTACKING)}


def _following(connection: Connection, run: Run, learner: Learner) -> float:
    """A step from the last match at this level. The first goes by the cards that are known."""
    last = connection.execute(
        select(runs.c.options, *matches.c["opponents", "won", "margin"])
        .join_from(runs, matches)
        .where(
            runs.c.account_id == run.account_id,
            runs.c.deck == run.deck,
            runs.c.kind == run.kind,
            runs.c.preview.is_(False),
            runs.c.options["level"].as_string() == FOLLOW,
            runs.c.options["start"].as_string() != "endgame",
            matches.c.margin.is_not(None),
        )
        .order_by(runs.c.finished_at.desc())
        .limit(1)
    ).first()
    if last is None:
        return 0.5 + 2 * len(learner.known) / len(learner.deck.cards)
    margin = last.margin if last.won else -last.margin
    return follow(
        last.opponents[RIVAL]["strength"], margin, int(last.options.get("side", _USUAL_SIDE))
    )
