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
from trainer.drills.match_options import FOLLOW, OPTIONS, cards_a_side
from trainer.karuta.cards import Card, Deck
from trainer.karuta.match.dealing import Deal, deal, deal_endgame
from trainer.karuta.match.layout import laid_out
from trainer.karuta.match.position import Game, opening_position
from trainer.karuta.match.record import Record, replay
from trainer.karuta.opponents.levels import LEVELS, follow, on_the_day
from trainer.karuta.rulesets import competitive
from trainer.karuta.teiichi import complete
from trainer.scheduling.learner import Learner
from trainer.services.accounts import Account
from trainer.services.card_sets import with_card_set
from trainer.services.errors import Conflict, Invalid
from trainer.services.matches.rivals import rival
from trainer.services.matches.store import LEARNER, RIVAL, Match, add_match
from trainer.services.runs import Run, cards_of_run, checked_cards
from trainer.services.schedule import load_learner

FEWEST_CARDS = 2
_ENDGAME_CARDS = range(2, 6)


def start_match(
    db: Database,
    account: Account,
    deck: Deck,
    chosen: Mapping[str, str],
    now: datetime,
    rng: Random,
) -> str:
    """Start a match and return its id. `chosen` may hold `cards` and any of OPTIONS."""
    with db.writing() as connection:
        learner = load_learner(connection, account, deck, now)
        options = {each.name: chosen.get(each.name, each.default(learner)) for each in OPTIONS}
        for option in OPTIONS:
            if options[option.name] not in option.values:
                raise Invalid("error.setting", name=option.name)
        run = Run(
            id=token_hex(8),
            account_id=account.id,
            deck=deck.id,
            kind=MATCH,
            card_set=chosen.get("cards", "all"),
            options=options,
            time_zone=account.calendar.time_zone,
            study_day=account.calendar.study_day(now),
            started_at=now,
        )
        return open_match(connection, run, learner, rng)


def open_match(connection: Connection, run: Run, learner: Learner, rng: Random) -> str:
    """Deal from the run's card set, store the run with its match, and return its id."""
    run = replace(run, options={o.name: o.default(learner) for o in OPTIONS} | dict(run.options))
    seed = (Random(run.deal_seed) if run.deal_seed else rng).getrandbits(63)
    dealer, deck = Random(seed), learner.deck
    hands, dead, _ = _deal(_cards(connection, run, learner), run.options, dealer)
    opponent = _opponent(connection, run, learner, dealer)
    field = {
        LEARNER: laid_out(hands[LEARNER], complete(learner.teiichi, deck), dealer),
        RIVAL: rival(RIVAL, opponent, seed).lay_out(deck, hands[RIVAL]),
    }
    game = Game(competitive.RULES, deck, {seat: seat for seat in field})
    record = Record(opening_position(game, field, dead))
    add_match(connection, Match(run, str(seed), {RIVAL: opponent}, replay(record)))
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


def _deal(cards: Sequence[Card], options: Mapping[str, str], rng: Random) -> Deal:
    side = cards_a_side(options, len(cards))
    endgame, with_dead = options["start"] == "endgame", options["dead"] != "none"
    counts = {
        seat: min(rng.choice(_ENDGAME_CARDS), side) if endgame else side
        for seat in (LEARNER, RIVAL)
    }
    if endgame and with_dead:
        return deal_endgame(cards, counts, rng)
    # However few dead cards will be read, any card of the set may be one: kimariji stay as learned.
    return deal(cards, counts, len(cards) - sum(counts.values()) if with_dead else 0, rng)


def _opponent(connection: Connection, run: Run, learner: Learner, rng: Random) -> dict[str, Any]:
    level = run.options["level"]
    if level == FOLLOW:
        strength = _following(connection, run, learner)
    else:
        strength = on_the_day(LEVELS[level], rng)
    return {"level": level, "strength": strength, "style": run.options["style"]}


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
    return follow(last.opponents[RIVAL]["strength"], margin, int(last.options["side"]))
