"""Clubs, assignments, shared reports and daily totals."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_MIX_UP = "status = 'counted' AND first_try AND skill <> 'position' AND touched_card <> card"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("join_code", sa.String(), nullable=True),
        sa.Column("join_code_expires_at", sa.DateTime(), nullable=True),
        sa.Column("tablet_token", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_clubs")),
        sa.UniqueConstraint("join_code", name=op.f("uq_clubs_join_code")),
        sa.UniqueConstraint("tablet_token", name=op.f("uq_clubs_tablet_token")),
    )
    op.create_table(
        "comments",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_comments_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["author_id"], ["accounts.id"], name=op.f("fk_comments_author_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name=op.f("fk_comments_club_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_comments")),
    )
    op.create_index(op.f("ix_comments_account_id"), "comments", ["account_id"], unique=False)
    op.create_table(
        "daily_totals",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("study_day", sa.Date(), nullable=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("correct", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_daily_totals_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_id", "study_day", name=op.f("pk_daily_totals")),
    )
    op.create_table(
        "groups",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name=op.f("fk_groups_club_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_groups")),
        sa.UniqueConstraint("club_id", "name", name=op.f("uq_groups_club_id_name")),
    )
    op.create_table(
        "memberships",
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("joined_at", sa.DateTime(), nullable=False),
        sa.Column("made_by_club", sa.Boolean(), nullable=False),
        sa.Column("slip_password_hash", sa.String(), nullable=True),
        sa.Column("reset_code_hash", sa.String(), nullable=True),
        sa.Column("reset_code_expires_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_memberships_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name=op.f("fk_memberships_club_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("club_id", "account_id", name=op.f("pk_memberships")),
    )
    op.create_index(op.f("ix_memberships_account_id"), "memberships", ["account_id"], unique=False)
    op.create_table(
        "assignments",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=True),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("deck", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("card_set", sa.Text(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("target", sa.String(), nullable=False),
        sa.Column("target_value", sa.Integer(), nullable=False),
        sa.Column("opens_day", sa.Date(), nullable=False),
        sa.Column("due_day", sa.Date(), nullable=False),
        sa.Column("repeat_days", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("shared_deal", sa.Boolean(), nullable=False),
        sa.Column("silent", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["club_id", "account_id"],
            ["memberships.club_id", "memberships.account_id"],
            name=op.f("fk_assignments_club_id_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name=op.f("fk_assignments_club_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_assignments_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_assignments")),
    )
    op.create_index(op.f("ix_assignments_club_id"), "assignments", ["club_id"], unique=False)
    op.create_table(
        "group_members",
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id", "account_id"],
            ["memberships.club_id", "memberships.account_id"],
            name=op.f("fk_group_members_club_id_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_group_members_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("club_id", "account_id", "group_id", name=op.f("pk_group_members")),
    )
    op.create_table(
        "report_links",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=True),
        sa.Column("coach_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_report_links_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["club_id", "account_id"],
            ["memberships.club_id", "memberships.account_id"],
            name=op.f("fk_report_links_club_id_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["club_id", "coach_id"],
            ["memberships.club_id", "memberships.account_id"],
            name=op.f("fk_report_links_club_id_coach_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_report_links")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_report_links_token_hash")),
    )
    op.create_index(
        op.f("ix_report_links_account_id"), "report_links", ["account_id"], unique=False
    )
    op.create_table(
        "assignment_results",
        sa.Column("assignment_id", sa.String(), nullable=False),
        sa.Column("due_day", sa.Date(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("met_at", sa.DateTime(), nullable=True),
        sa.Column("reached", sa.Integer(), nullable=True),
        sa.Column("complete_runs", sa.Integer(), nullable=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("correct", sa.Integer(), nullable=False),
        sa.Column("undone", sa.Integer(), nullable=False),
        sa.Column("void", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_assignment_results_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["assignment_id"],
            ["assignments.id"],
            name=op.f("fk_assignment_results_assignment_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "assignment_id", "due_day", "account_id", name=op.f("pk_assignment_results")
        ),
    )
    op.create_index(
        op.f("ix_assignment_results_account_id"), "assignment_results", ["account_id"], unique=False
    )
    op.add_column(
        "accounts", sa.Column("simulated", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.create_index(
        "ix_attempts_mix_ups",
        "attempts",
        ["account_id", "study_day", "deck", "card", "touched_card"],
        unique=False,
        sqlite_where=sa.text(_MIX_UP),
        postgresql_where=sa.text(_MIX_UP),
    )
    op.add_column(
        "runs", sa.Column("silent", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column(
        "runs", sa.Column("preview", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("runs", sa.Column("deal_seed", sa.String(), nullable=True))
    op.add_column("runs", sa.Column("assignment_id", sa.String(), nullable=True))
    op.add_column("runs", sa.Column("assignment_due_day", sa.Date(), nullable=True))
    op.create_index(
        op.f("ix_runs_assignment_id_account_id_assignment_due_day"),
        "runs",
        ["assignment_id", "account_id", "assignment_due_day"],
        unique=False,
    )
    rated = "status = 'counted' AND first_try AND rating IS NOT NULL"
    op.execute(
        "INSERT INTO daily_totals (account_id, study_day, asked, correct) "
        f"SELECT account_id, study_day, count(*) FILTER (WHERE {rated}), "
        f"count(*) FILTER (WHERE {rated} AND correct) FROM attempts "
        "WHERE status <> 'void' GROUP BY account_id, study_day"
    )
