"""A club's shared tablets, on which a pupil signs in by tapping their name."""

from dataclasses import dataclass
from datetime import timedelta
from secrets import token_urlsafe

from sqlalchemy import select, update

from trainer.db.club_tables import clubs, memberships
from trainer.db.database import Database
from trainer.services.access import (
    CLUB_COLUMNS,
    Club,
    Member,
    Role,
    coached_club,
    groups_of,
    members_of,
)
from trainer.services.accounts import Account

LOGIN_HOURS = 2
TABLET_LOGIN_LIFETIME = timedelta(hours=LOGIN_HOURS)


@dataclass(frozen=True)
class Register:
    club: Club
    pupils_by_group: dict[str, list[Member]]
    """Those in no group come last, under ""."""


def tablet_token(db: Database, coach: Account, club_id: str) -> str:
    """The one token that all of a club's tablets hold, made on first use."""
    with db.writing() as connection:
        club = coached_club(connection, coach, club_id)
        token = connection.scalar(select(clubs.c.tablet_token).filter_by(id=club.id))
        if token is None:
            token = token_urlsafe(32)
            connection.execute(update(clubs).filter_by(id=club.id).values(tablet_token=token))
        return str(token)


def revoke_tablets(db: Database, coach: Account, club_id: str) -> None:
    with db.writing() as connection:
        club = coached_club(connection, coach, club_id)
        connection.execute(update(clubs).filter_by(id=club.id).values(tablet_token=None))


def is_tablet_token(db: Database, token: str) -> bool:
    with db.reading() as connection:
        return connection.scalar(select(clubs.c.id).filter_by(tablet_token=token)) is not None


def name_on_tablet(db: Database, token: str, account: Account) -> str:
    """What the tablet's club calls this account, so a pupil notices being in another's."""
    query = select(memberships.c.name).join(clubs).where(clubs.c.tablet_token == token)
    with db.reading() as connection:
        name = connection.scalar(query.where(memberships.c.account_id == account.id))
    return name or account.nickname


def register(db: Database, token: str) -> Register | None:
    """Lists only accounts that the club made: those who joined by code never agreed to it."""
    with db.reading() as connection:
        row = connection.execute(select(*CLUB_COLUMNS).filter_by(tablet_token=token)).first()
        if row is None:
            return None
        club = Club(*row)
        members, groups = members_of(connection, club), groups_of(connection, club)
    pupils = [member for member in members if member.made_by_club and member.role is Role.LEARNER]
    listed = {
        name: [pupil for pupil in pupils if group_id in pupil.group_ids]
        for group_id, name in groups.items()
    }
    listed[""] = [pupil for pupil in pupils if not pupil.group_ids]
    return Register(club, {name: group for name, group in listed.items() if group})
