from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from trainer.db.club_tables import metadata


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(db):
    with db.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
