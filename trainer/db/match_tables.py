"""The table of matches. A change here needs a migration in migrations/versions/."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, String, Table, Text

from trainer.db.tables import metadata

# A match is a run: that row says whose it is, when it was played and what it was assigned for.
matches = Table(
    "matches",
    metadata,
    Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("record", Text, nullable=False),
    # Decides the order of the reading and all that the computer does, so a restart changes neither.
    Column("seed", String, nullable=False),
    Column("opponents", JSON, nullable=False),
    # These follow from the record. They are set at the end, so that a list need replay nothing.
    Column("won", Boolean),
    Column("margin", Integer),
    Column("fault_causes", JSON),
)
