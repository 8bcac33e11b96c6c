"""Connections and transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection as SqliteConnection

from alembic import command
from alembic.config import Config as AlembicConfig
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import ArgumentError

from trainer.config import Config

_BUSY_SECONDS = 15


class Database:
    def __init__(self, config: Config) -> None:
        config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        default = URL.create("sqlite", database=str(config.database_file))
        try:
            self._engine = create_engine(config.database_url or default, hide_parameters=True)
        except ValueError as error:  # how SQLAlchemy reports a port that is not a number
            raise ArgumentError(f"the URL is malformed: {error}") from error
        if self._engine.dialect.name == "sqlite":
            event.listen(self._engine, "connect", _configure_sqlite)
            event.listen(self._engine, "begin", _begin_sqlite)
        self._writer = self._engine.execution_options(writing=True)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: on disk when the block ends, and undone if it raises."""
        with self._writer.begin() as connection:
            yield connection

    def migrate(self, revision: str = "head") -> None:
        alembic = AlembicConfig()
        scripts = Path(__file__).parent / "migrations"
        alembic.set_main_option("script_location", str(scripts).replace("%", "%%"))
        with self.writing() as connection:
            alembic.attributes["connection"] = connection
            command.upgrade(alembic, revision)

    def close(self) -> None:
        self._engine.dispose()


def _configure_sqlite(connection: SqliteConnection, _record: object) -> None:
    # Left to itself, the driver begins a transaction only at the first write, losing updates.
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that later turns writer fails at once instead of waiting its turn.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
