"""Makes PostgreSQL's columns hold and sort what SQLite's do, with one set of migrations.

Integers have 64 bits. Text sorts by code point, whatever the server's locale, and may hold NUL.
"""

import json
import re
from collections.abc import Callable
from typing import Any

from sqlalchemy import BigInteger, Column, Dialect, Integer, String
from sqlalchemy.dialects.postgresql.base import PGTypeCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.sql.elements import TypeClause
from sqlalchemy.types import TypeEngine

# PostgreSQL refuses NUL, so U+0001 escapes it. Escaped texts keep their order.
_ESCAPES = str.maketrans({"\0": "\1\1", "\1": "\1\2"})
_ESCAPED = re.compile("\1(.)")
# The same inside JSON, where `\\` is matched so as to step over it.
_JSON_ESCAPES = {r"\\": r"\\", r"\u0000": r"\u0001\u0001", r"\u0001": r"\u0001\u0002"}
_JSON_UNESCAPES = {escaped: plain for plain, escaped in _JSON_ESCAPES.items()}


def to_json(value: object) -> str:
    return _replace(json.dumps(value), _JSON_ESCAPES)


def from_json(stored: bytes) -> object:
    return json.loads(_replace(stored.decode(), _JSON_UNESCAPES))


def _replace(text: str, table: dict[str, str]) -> str:
    if r"\u000" not in text:
        return text
    return re.sub("|".join(map(re.escape, table)), lambda found: table[found[0]], text)


def _escape(text: str | None) -> str | None:
    return text.translate(_ESCAPES) if text and ("\0" in text or "\1" in text) else text


def _unescape(text: str | None) -> str | None:
    if text and "\1" in text:
        return _ESCAPED.sub(lambda found: chr(ord(found[1]) - 1), text)
    return text


class _AnyText(String):
    render_bind_cast = True

    def bind_processor(self, dialect: Dialect) -> Callable[[str | None], str | None]:
        return _escape

    def result_processor(
        self, dialect: Dialect, coltype: object
    ) -> Callable[[str | None], str | None]:
        return _unescape


class _Columns(PGTypeCompiler):
    def process(self, type_: TypeEngine[Any], **options: Any) -> str:
        name = super().process(type_, **options)
        place = options.get("type_expression")
        if isinstance(type_, String) and isinstance(place, Column):
            return f'{name} COLLATE "C"'
        # A cast stays narrow, since there is none from boolean to BIGINT.
        if name == "INTEGER" and not isinstance(place, TypeClause):
            return "BIGINT"
        return name


class SqliteValues(PGDialect_psycopg):
    supports_statement_cache = True
    type_compiler_cls = _Columns
    colspecs = {**PGDialect_psycopg.colspecs, String: _AnyText, Integer: BigInteger}  # noqa: RUF012
