"""The tables of clubs. A change here needs a migration in migrations/versions/."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from trainer.db.tables import UtcInstant, account_column, metadata


def _club(*, primary_key: bool = False) -> Column[str]:
    club = ForeignKey("clubs.id", ondelete="CASCADE")
    return Column("club_id", String, club, nullable=False, primary_key=primary_key)


def _ends_with_membership(account: str = "account_id") -> ForeignKeyConstraint:
    """Leaving a club takes with it all that hung on being a member."""
    return ForeignKeyConstraint(
        ["club_id", account],
        ["memberships.club_id", "memberships.account_id"],
        ondelete="CASCADE",
    )


clubs = Table(
    "clubs",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("time_zone", String, nullable=False),
    Column("created_at", UtcInstant, nullable=False),
    Column("join_code", String, unique=True),
    Column("join_code_expires_at", UtcInstant),
    Column("tablet_token", String, unique=True),
)

memberships = Table(
    "memberships",
    metadata,
    _club(primary_key=True),
    account_column(primary_key=True, index=True),
    Column("role", String, nullable=False),
    Column("name", String, nullable=False),
    Column("joined_at", UtcInstant, nullable=False),
    Column("made_by_club", Boolean, nullable=False),
    # While an account still has this hash, its password is on a slip that the coach has seen.
    Column("slip_password_hash", String),
    Column("reset_code_hash", String),
    Column("reset_code_expires_at", UtcInstant),
)

groups = Table(
    "groups",
    metadata,
    Column("id", String, primary_key=True),
    _club(),
    Column("name", String, nullable=False),
    UniqueConstraint("club_id", "name"),
)

group_members = Table(
    "group_members",
    metadata,
    Column("club_id", String, primary_key=True),
    Column("account_id", Integer, primary_key=True),
    Column("group_id", String, ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    _ends_with_membership(),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", String, primary_key=True),
    Column(
        "club_id", String, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    # For one group, for one learner, or with neither for the whole club.
    Column("group_id", String, ForeignKey("groups.id", ondelete="CASCADE")),
    Column("account_id", Integer),
    Column("deck", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("card_set", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("target", String, nullable=False),
    Column("target_value", Integer, nullable=False),
    Column("opens_day", Date, nullable=False),
    Column("due_day", Date, nullable=False),
    Column("repeat_days", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("shared_deal", Boolean, nullable=False),
    Column("silent", Boolean, nullable=False),
    Column("created_at", UtcInstant, nullable=False),
    Column("closed_at", UtcInstant),
    _ends_with_membership(),
)

# Derived from the attempts of an assignment's runs: one row for each learner and due day.
assignment_results = Table(
    "assignment_results",
    metadata,
    Column(
        "assignment_id", String, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("due_day", Date, primary_key=True),
    account_column(primary_key=True, index=True),
    Column("met_at", UtcInstant),
    Column("reached", Integer),
    Column("complete_runs", Integer, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("correct", Integer, nullable=False),
    Column("undone", Integer, nullable=False),
    Column("void", Integer, nullable=False),
)

comments = Table(
    "comments",
    metadata,
    Column("id", String, primary_key=True),
    _club(),
    account_column(index=True),
    Column("author_id", Integer, ForeignKey("accounts.id", ondelete="SET NULL")),
    Column("text", Text, nullable=False),
    Column("written_at", UtcInstant, nullable=False),
)

report_links = Table(
    "report_links",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False, unique=True),
    account_column(index=True),
    Column("created_at", UtcInstant, nullable=False),
    # Both are set on a link that a coach made. It ends when either person leaves that club.
    Column("club_id", String),
    Column("coach_id", Integer),
    _ends_with_membership(),
    _ends_with_membership("coach_id"),
)
