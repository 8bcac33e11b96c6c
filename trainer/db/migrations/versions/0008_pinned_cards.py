"""Cards that teiichi advice leaves where they are."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "teiichi_places",
        sa.Column("pinned", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
