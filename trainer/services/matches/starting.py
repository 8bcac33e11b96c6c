"""Dealing a new match."""

from random import Random

from sqlalchemy import Connection

from trainer.karuta.match.layout import laid_out
from trainer.karuta.match.position import Game, opening_position
from trainer.karuta.match.record import Record, replay
from trainer.karuta.rulesets import competitive
from trainer.scheduling.learner import Learner
from trainer.services.card_sets import with_card_set
from trainer.services.matches.store import LEARNER, RIVAL, Match, add_match
from trainer.services.runs import Run, checked_cards


def open_match(connection: Connection, run: Run, learner: Learner, rng: Random) -> str:
    """Deal from the run's card set, store the run with its match, and return its id."""
    seed = run.deal_seed or f"{rng.getrandbits(128):032x}"
    learner = with_card_set(connection, run.account_id, learner, run.card_set)
    cards, dealer = checked_cards(run.card_set, learner), Random(seed)
    side = min(int(run.options["side"]), len(cards) // 2)
    dealt = dealer.sample(cards, 2 * side)
    field = {
        LEARNER: laid_out(dealt[:side], learner.teiichi, dealer),
        RIVAL: laid_out(dealt[side:], {}, dealer),
    }
    game = Game(competitive.RULES, learner.deck, {seat: seat for seat in field})
    record = Record(opening_position(game, field, cards))
    add_match(connection, Match(run, seed, {}, replay(record)))
    return run.id
