"""Starting, changing, leaving and deleting a club."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from secrets import token_hex

from sqlalchemy import Connection, delete, func, insert, select, update

from trainer.db.club_tables import clubs, memberships, report_links
from trainer.db.database import Database
from trainer.db.tables import accounts
from trainer.formats.roster_names import LONGEST_NAME, is_name, name_key, tidy
from trainer.services.access import CLUB_COLUMNS, Club, Role, coached_club, joined_club
from trainer.services.accounts import (
    Account,
    check_time_zone,
    log_in,
    replace_password,
)
from trainer.services.errors import Conflict, Invalid
from trainer.services.own_decks.sharing import withdraw_decks
from trainer.services.passwords import hash_new_password, is_password

MOST_CLUBS = 30
MOST_MEMBERS = 1000

ON_SLIP = memberships.c.slip_password_hash == accounts.c.password_hash
"""Holds for a member whose password is still the one that their coach printed."""


@dataclass(frozen=True)
class Membership:
    club: Club
    role: Role


@dataclass(frozen=True)
class Leaving:
    club: Club
    role: Role
    slip_password_hash: str | None
    """Set while the coach knows this member's password."""


def checked_name(name: str) -> str:
    if not is_name(name := tidy(name)):
        raise Invalid("error.club.name", longest=LONGEST_NAME)
    return name


def create_club(
    connection: Connection, coach: Account, name: str, time_zone: str, now: datetime
) -> Club:
    """Add a club and its first coach within the caller's transaction."""
    check_time_zone(time_zone)
    club = Club(token_hex(8), checked_name(name), time_zone)
    connection.execute(
        insert(clubs).values(id=club.id, name=club.name, time_zone=time_zone, created_at=now)
    )
    admit(connection, club, coach, Role.COACH, now)
    return club


def admit(
    connection: Connection,
    club: Club,
    account: Account,
    role: Role,
    now: datetime,
    *,
    name: str | None = None,
    slip_password_hash: str | None = None,
) -> None:
    """Add a member within the caller's transaction. A slip marks an account the club made."""
    count = select(func.count()).select_from(memberships)
    if connection.execute(count.filter_by(account_id=account.id)).scalar_one() >= MOST_CLUBS:
        raise Conflict("error.club.too_many", most=MOST_CLUBS)
    if connection.execute(count.filter_by(club_id=club.id)).scalar_one() >= MOST_MEMBERS:
        raise Conflict("error.club.full", most=MOST_MEMBERS)
    connection.execute(
        insert(memberships).values(
            club_id=club.id,
            account_id=account.id,
            role=role.value,
            name=name or account.nickname,
            joined_at=now,
            made_by_club=slip_password_hash is not None,
            slip_password_hash=slip_password_hash,
        )
    )


def start_club(db: Database, coach: Account, name: str, time_zone: str, now: datetime) -> Club:
    with db.writing() as connection:
        return create_club(connection, coach, name, time_zone, now)


def my_clubs(db: Database, account: Account) -> list[Membership]:
    query = (
        select(*CLUB_COLUMNS, memberships.c.role)
        .join(memberships)
        .where(memberships.c.account_id == account.id)
        .order_by(clubs.c.name)
    )
    with db.reading() as connection:
        return [
            Membership(Club(row.id, row.name, row.time_zone), Role(row.role))
            for row in connection.execute(query)
        ]


def open_club(db: Database, coach: Account, club_id: str) -> Club:
    with db.reading() as connection:
        return coached_club(connection, coach, club_id)


def change_club(db: Database, coach: Account, club_id: str, name: str, time_zone: str) -> None:
    with db.writing() as connection:
        club = coached_club(connection, coach, club_id)
        check_time_zone(time_zone)
        connection.execute(
            update(clubs).filter_by(id=club.id).values(name=checked_name(name), time_zone=time_zone)
        )


def delete_club(db: Database, coach: Account, club_id: str, typed_name: str) -> None:
    """Its members keep their accounts and their history."""
    with db.writing() as connection:
        club = coached_club(connection, coach, club_id)
        if name_key(typed_name) != name_key(club.name):
            raise Invalid("error.club.confirm")
        connection.execute(delete(clubs).filter_by(id=club.id))


def before_leaving(db: Database, account: Account, club_id: str) -> Leaving:
    with db.reading() as connection:
        club, role = joined_club(connection, account, club_id)
        slip = select(accounts.c.password_hash).join(memberships).where(ON_SLIP)
        mine = slip.where(memberships.c.club_id == club.id, accounts.c.id == account.id)
        return Leaving(club, role, connection.scalar(mine))


def leave_club(
    db: Database, account: Account, club_id: str, new_password: str, now: datetime
) -> str | None:
    """Leave, or withdraw a request to join.

    A coach who printed the password could still sign in with it, so such a learner must give a
    new one. That ends their logins, and the token of a new login is returned.
    """
    new_hash = None
    if slip_hash := before_leaving(db, account, club_id).slip_password_hash:
        new_hash = hash_new_password(new_password, account.nickname)
        if is_password(new_password, slip_hash):
            raise Invalid("error.club.same_password")
    with db.writing() as connection:
        club, role = joined_club(connection, account, club_id)
        end_membership(connection, club, account.id, role, now)
        if new_hash is None:
            return None
        # Whoever held the slip could have made these.
        connection.execute(delete(report_links).filter_by(account_id=account.id))
        replace_password(connection, account, new_hash)
        return log_in(connection, account.id, now)


def end_membership(
    connection: Connection, club: Club, account_id: int, role: Role, now: datetime
) -> None:
    """Raises Conflict, which undoes the transaction, if no coach would be left."""
    connection.execute(delete(memberships).filter_by(club_id=club.id, account_id=account_id))
    coaches = select(memberships).filter_by(club_id=club.id, role=Role.COACH.value)
    if connection.execute(coaches).first() is None:
        raise Conflict("error.club.last_coach")
    if role is Role.COACH:
        void_reset_codes(connection, [club.id])
        withdraw_decks(connection, club.id, account_id, now)


def void_reset_codes(connection: Connection, club_ids: Iterable[str]) -> None:
    """A coach who goes may have seen any of them."""
    in_clubs = memberships.c.club_id.in_(club_ids)
    connection.execute(
        update(memberships).where(in_clubs).values(reset_code_hash=None, reset_code_expires_at=None)
    )
