"""Accounts, and the logins that prove who holds one."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from hashlib import sha256
from secrets import token_hex, token_urlsafe
from typing import Any
from zoneinfo import available_timezones

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from trainer.db.database import Database
from trainer.db.prepared import Prepared
from trainer.db.tables import accounts, logins, preference_changes, secrets
from trainer.formats.preferences import Preferences
from trainer.formats.roster_names import LONGEST_NICKNAME, name_key
from trainer.scheduling.days import Calendar
from trainer.services.errors import Conflict, Invalid, NotFound
from trainer.services.passwords import hash_new_password, is_password
from trainer.services.throttle import Limit

LOGIN_LIFETIME = timedelta(days=90)
MOST_LOGINS = 100
"""For one account. A further one ends the one that would expire first."""

PASSWORD_GUESSES = Limit("password", tries=10, minutes=10)
# Wide enough for a school, whose pupils all share one address.
_VISITS = Limit("address", tries=600, minutes=10)
NEW_ACCOUNTS = Limit("sign-up", tries=500, minutes=24 * 60)
ALL_NEW_ACCOUNTS = Limit("sign-ups", tries=2000, minutes=24 * 60)
_SIGNED_IN = Prepared(
    select(*accounts.c["id", "public_id", "nickname", "preferences"])
    .add_columns(*accounts.c["time_zone", "earliest_day", "simulated"])
    .join(logins)
    .where(logins.c.token_hash == bindparam("token"), logins.c.expires_at > bindparam("now"))
)


@dataclass(frozen=True)
class Account:
    id: int
    public_id: str
    nickname: str
    preferences: Preferences
    calendar: Calendar
    simulated: bool = False

    @classmethod
    def from_row(cls, row: Row[*tuple[Any, ...]]) -> "Account":
        preferences = Preferences.model_validate(row.preferences)
        calendar = Calendar(row.time_zone, row.earliest_day)
        return cls(row.id, row.public_id, row.nickname, preferences, calendar, row.simulated)


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def check_time_zone(time_zone: str) -> None:
    if time_zone not in time_zones():
        raise Invalid("error.time_zone")


def nickname_key(nickname: str) -> str:
    """Nicknames that differ only in letter case, width or spacing are the same nickname."""
    return name_key(nickname)


def sign_up(
    db: Database,
    nickname: str,
    password: str,
    preferences: Preferences,
    time_zone: str,
    *,
    address: str,
    now: datetime,
) -> str:
    """Create an account, and return the token of its first login."""
    nickname = checked_nickname(nickname)
    check_time_zone(time_zone)
    with db.writing() as connection:
        _VISITS.spend(connection, address, now)
    # Hashing is slow, so it happens outside any transaction.
    password_hash = hash_new_password(password, nickname)
    with db.writing() as connection:
        NEW_ACCOUNTS.spend(connection, address, now)
        ALL_NEW_ACCOUNTS.spend(connection, "", now)
        account = create_account(connection, nickname, password_hash, preferences, time_zone, now)
        return log_in(connection, account.id, now)


def create_account(
    connection: Connection,
    nickname: str,
    password_hash: str,
    preferences: Preferences,
    time_zone: str,
    now: datetime,
    *,
    simulated: bool = False,
) -> Account:
    """Add an account within the caller's transaction. Raises Conflict if the nickname is taken."""
    nickname = checked_nickname(nickname)
    check_time_zone(time_zone)
    if is_taken(connection, nickname):
        raise Conflict("error.nickname_taken")
    settings = {"preferences": preferences.model_dump(), "time_zone": time_zone}
    row = connection.execute(
        insert(accounts)
        .values(
            public_id=token_hex(8),
            nickname=nickname,
            nickname_key=nickname_key(nickname),
            password_hash=password_hash,
            created_at=now,
            earliest_day=date.min,
            simulated=simulated,
            **settings,
        )
        .returning(accounts)
    ).one()
    connection.execute(
        insert(preference_changes).values(account_id=row.id, changed_at=now, **settings)
    )
    return Account.from_row(row)


def is_taken(connection: Connection, nickname: str) -> bool:
    query = select(accounts.c.id).where(accounts.c.nickname_key == nickname_key(nickname))
    return connection.scalar(query) is not None


def sign_in(db: Database, nickname: str, password: str, *, address: str, now: datetime) -> str:
    """Return the token of a new login."""
    key = nickname_key(checked_nickname(nickname))
    with db.writing() as connection:
        _VISITS.spend(connection, address, now)
        PASSWORD_GUESSES.spend(connection, key, now)
        row = connection.execute(select(accounts).where(accounts.c.nickname_key == key)).first()
    if row is None or not is_password(password, row.password_hash):
        raise Invalid("error.sign_in")
    with db.writing() as connection:
        PASSWORD_GUESSES.forgive(connection, key)
        return log_in(connection, row.id, now)


def signed_in(db: Database, token: str, now: datetime) -> Account | None:
    row = db.look_up(_SIGNED_IN, {"token": digest(token), "now": now})
    return Account.from_row(row) if row else None


def find_account(db: Database, nickname: str) -> Account:
    """For commands, whose user already holds the database."""
    query = select(accounts).where(accounts.c.nickname_key == nickname_key(nickname))
    with db.reading() as connection:
        row = connection.execute(query).first() if nickname.strip().isprintable() else None
    if row is None:
        raise NotFound("error.no_account", nickname=nickname[:LONGEST_NICKNAME])
    return Account.from_row(row)


def sign_out(db: Database, token: str) -> None:
    with db.writing() as connection:
        connection.execute(delete(logins).where(logins.c.token_hash == digest(token)))


def change_password(db: Database, account: Account, old: str, new: str, now: datetime) -> str:
    """End every login of the account, and return the token of a new one."""
    key, mine = nickname_key(account.nickname), accounts.c.id == account.id
    with db.writing() as connection:
        PASSWORD_GUESSES.spend(connection, key, now)
        old_hash = connection.execute(select(accounts.c.password_hash).where(mine)).scalar_one()
    if not is_password(old, old_hash):
        raise Invalid("error.old_password")
    new_hash = hash_new_password(new, account.nickname)
    with db.writing() as connection:
        replace_password(connection, account, new_hash)
        return log_in(connection, account.id, now)


def replace_password(connection: Connection, account: Account, password_hash: str) -> None:
    """Ends every login of the account, and lifts any lock that wrong guesses put on it."""
    PASSWORD_GUESSES.forgive(connection, nickname_key(account.nickname))
    connection.execute(
        update(accounts).filter_by(id=account.id).values(password_hash=password_hash)
    )
    connection.execute(delete(logins).where(logins.c.account_id == account.id))


def shorten_login(db: Database, token: str, until: datetime) -> None:
    with db.writing() as connection:
        connection.execute(
            update(logins)
            .where(logins.c.token_hash == digest(token), logins.c.expires_at > until)
            .values(expires_at=until)
        )


def cookie_secret(db: Database) -> str:
    """The installation's key for signing cookies, made on first use."""
    with db.writing() as connection:
        secret = connection.scalar(select(secrets.c.value).where(secrets.c.name == "cookie"))
        if secret is None:
            secret = token_hex(32)
            connection.execute(insert(secrets).values(name="cookie", value=secret))
        return str(secret)


def checked_nickname(nickname: str) -> str:
    nickname = " ".join(nickname.split())
    if not 0 < len(nickname) <= LONGEST_NICKNAME or not nickname.isprintable():
        raise Invalid("error.nickname", longest=LONGEST_NICKNAME)
    return nickname


def log_in(connection: Connection, account_id: int, now: datetime) -> str:
    token = token_urlsafe(32)
    mine = logins.c.account_id == account_id
    kept = (
        select(logins.c.token_hash)
        .where(mine, logins.c.expires_at > now)
        .order_by(logins.c.expires_at.desc())
        .limit(MOST_LOGINS - 1)
    )
    connection.execute(delete(logins).where(mine, logins.c.token_hash.not_in(kept)))
    connection.execute(
        insert(logins).values(
            token_hash=digest(token), account_id=account_id, expires_at=now + LOGIN_LIFETIME
        )
    )
    return token


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
