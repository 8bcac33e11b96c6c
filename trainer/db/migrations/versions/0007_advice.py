"""Advice."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _owner(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["account_id"], ["accounts.id"], name=op.f(f"fk_{table}_account_id"), ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "log_revisions",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        _owner("log_revisions"),
        sa.PrimaryKeyConstraint("account_id", name=op.f("pk_log_revisions")),
    )
    op.create_table(
        "kept_results",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("deck", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("stamp", sa.String(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=False),
        _owner("kept_results"),
        sa.PrimaryKeyConstraint("account_id", "deck", "key", name=op.f("pk_kept_results")),
    )
    op.create_table(
        "advised_weaknesses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("deck", sa.String(), nullable=False),
        sa.Column("trouble", sa.String(), nullable=False),
        sa.Column("card", sa.Integer(), nullable=True),
        sa.Column("partner", sa.Integer(), nullable=True),
        sa.Column("zone", sa.String(), nullable=True),
        sa.Column("advised_day", sa.Date(), nullable=False),
        sa.Column("cost", sa.Float(), nullable=False),
        sa.Column("excess", sa.Float(), nullable=False),
        sa.Column("least_excess", sa.Float(), nullable=False),
        _owner("advised_weaknesses"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_advised_weaknesses")),
    )
    op.create_index(op.f("ix_advised_weaknesses_account_id"), "advised_weaknesses", ["account_id"])
