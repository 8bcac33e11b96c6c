"""Looking back on a finished match."""

from sqlalchemy import Connection, select

from trainer.db.match_tables import matches
from trainer.db.tables import runs
from trainer.formats.match_records import parse_record
from trainer.karuta.match.position import Position
from trainer.services.decks import find_deck
from trainer.services.runs import Run


def last_match_start(connection: Connection, run: Run) -> Position | None:
    """How the learner's previous finished match on this deck was laid out."""
    stored = connection.scalar(
        select(matches.c.record)
        .join(runs)
        .where(runs.c.account_id == run.account_id, runs.c.deck == run.deck)
        .where(runs.c.id != run.id, runs.c.finished_at <= run.started_at)
        .order_by(runs.c.finished_at.desc())
        .limit(1)
    )
    return None if stored is None else parse_record(stored, find_deck, "id").start
