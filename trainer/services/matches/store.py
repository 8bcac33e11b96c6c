"""A match in the database: a run, and the record that replays to where it stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, insert, select, update

from trainer.db.match_tables import matches
from trainer.db.tables import runs
from trainer.formats.match_records import dump_record, parse_record
from trainer.karuta.match.record import Record, Replay, replay
from trainer.services.accounts import Account
from trainer.services.decks import find_deck
from trainer.services.errors import NotFound
from trainer.services.runs import Run, own_run

LEARNER, RIVAL = "a", "b"
"""The seats of the account's owner and of the player opposite."""


@dataclass(frozen=True)
class Match:
    run: Run
    seed: str
    opponents: Mapping[str, Mapping[str, Any]]
    """By seat, how the computer plays there: {"level": ..., "strength": ..., "style": ...}."""
    replay: Replay


def own_match(connection: Connection, account: Account, match_id: str) -> Match:
    return match_of(connection, own_run(connection, account, match_id))


def match_of(connection: Connection, run: Run) -> Match:
    """The match of a run that has been authorised."""
    row = connection.execute(select(matches).filter_by(run_id=run.id)).first()
    if row is None:
        raise NotFound("error.not_found")
    record = parse_record(row.record, find_deck, "id")
    return Match(run, row.seed, row.opponents, replay(record, may_owe=True))


def add_match(connection: Connection, match: Match) -> None:
    connection.execute(insert(runs), vars(match.run))
    row = {"run_id": match.run.id, "seed": match.seed, "opponents": match.opponents}
    connection.execute(insert(matches), {**row, "record": dump_record(match.replay.record, "id")})


def save_record(connection: Connection, run: Run, record: Record) -> None:
    stored = dump_record(record, "id")
    connection.execute(update(matches).filter_by(run_id=run.id).values(record=stored))
