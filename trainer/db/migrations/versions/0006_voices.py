"""Recorded voices."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "voices",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("maker_id", sa.Integer(), nullable=True),
        sa.Column("deck", sa.String(), nullable=False),
        sa.Column("stored_deck", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["maker_id"], ["accounts.id"], name=op.f("fk_voices_maker_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["stored_deck"], ["decks.id"], name=op.f("fk_voices_stored_deck"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_voices")),
    )
    op.create_index(op.f("ix_voices_maker_id"), "voices", ["maker_id"])
    op.create_index(op.f("ix_voices_stored_deck"), "voices", ["stored_deck"])
    op.create_table(
        "voice_shares",
        sa.Column("voice_id", sa.String(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("coach_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["voice_id"], ["voices.id"], name=op.f("fk_voice_shares_voice_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["club_id", "coach_id"],
            ["memberships.club_id", "memberships.account_id"],
            name=op.f("fk_voice_shares_club_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("voice_id", name=op.f("pk_voice_shares")),
    )
    op.create_index(op.f("ix_voice_shares_club_id"), "voice_shares", ["club_id"])
    op.create_table(
        "recordings",
        sa.Column("voice_id", sa.String(), nullable=False),
        sa.Column("card", sa.Integer(), nullable=False),
        sa.Column("part", sa.String(), nullable=False),
        sa.Column("reading", sa.String(), nullable=False),
        sa.Column("stamps_ms", sa.JSON(), nullable=False),
        sa.Column("exact", sa.Boolean(), nullable=False),
        sa.Column("flac", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["voice_id"], ["voices.id"], name=op.f("fk_recordings_voice_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("voice_id", "card", "part", name=op.f("pk_recordings")),
    )
