"""Statements on the way of every answer. SQLAlchemy writes them, and SQLite's driver runs them.

`Connection.execute` costs several times what SQLite does for a statement of one row. Other code
should use it all the same: these take no lists as values, and fire none of SQLAlchemy's events.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Delete, Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
Values = Mapping[str, Any]


class Prepared:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._by_names: dict[tuple[str, ...], _ForSqlite] = {}

    def rows(self, connection: Connection, values: Values) -> Sequence[Any]:
        """Named tuples."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, values).all()
        compiled = self._compiled(connection.dialect, values)
        return list(
            map(compiled.row, on_sqlite(connection, compiled.sql, compiled.bind(values))[0])
        )

    def first(self, connection: Connection, values: Values) -> Any:
        """None if there is no row."""
        return next(iter(self.rows(connection, values)), None)

    def write(self, connection: Connection, *each: Values) -> int:
        """Once for each set of values. Returns the number of rows written."""
        if len(each) != 1 or connection.dialect.name != "sqlite":
            return connection.execute(self._statement, each).rowcount if each else 0
        compiled = self._compiled(connection.dialect, each[0])
        return on_sqlite(connection, compiled.sql, compiled.bind(each[0]))[1]

    def _compiled(self, dialect: Dialect, values: Values) -> "_ForSqlite":
        names = tuple(values)
        if names not in self._by_names:
            self._by_names[names] = _ForSqlite(self._statement, dialect, names)
        return self._by_names[names]


def on_sqlite(
    connection: Connection, sql: str, parameters: Sequence[object] = ()
) -> tuple[list[Any], int]:
    """The rows found and the number written. It fails as `Connection.execute` would."""
    driver: Any = connection.connection.dbapi_connection
    try:
        cursor = driver.execute(sql, parameters)
        return cursor.fetchall(), cursor.rowcount
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error


class _ForSqlite:
    """The SQL, and the columns' own conversions each way."""

    def __init__(self, statement: Statement, dialect: Dialect, names: Sequence[str]) -> None:
        compiled: Any = statement.compile(dialect=dialect, column_keys=list(names))
        self.sql: str = compiled.string
        binds = [(name, compiled.binds[name]) for name in compiled.positiontup]
        self._fixed = {name: bind.value for name, bind in binds if not bind.required}
        self._going = [
            (name, bind.type.dialect_impl(dialect).bind_processor(dialect)) for name, bind in binds
        ]
        columns = statement.selected_columns if isinstance(statement, Select) else ()
        self._coming = [
            c.type.dialect_impl(dialect).result_processor(dialect, None) for c in columns
        ]
        self._row: Any = namedtuple("Row", [str(c.key) for c in columns], rename=True)  # type: ignore[misc]

    def bind(self, values: Values) -> list[object]:
        given = {**self._fixed, **values}
        return [convert(given[name]) if convert else given[name] for name, convert in self._going]

    def row(self, stored: Sequence[object]) -> Any:
        pairs = zip(self._coming, stored, strict=True)
        return self._row._make([convert(value) if convert else value for convert, value in pairs])
