"""What a view can reach: the app's parts, the time, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random

from flask import abort, current_app, g, session

from trainer.config import Config
from trainer.db.database import Database
from trainer.services.accounts import Account, signed_in
from trainer.speech.library import ClipLibrary


@dataclass(frozen=True)
class Parts:
    config: Config
    db: Database
    clips: ClipLibrary
    clock: Callable[[], datetime]
    rng: Random


def parts() -> Parts:
    found: Parts = current_app.extensions["karuta"]
    return found


def db() -> Database:
    return parts().db


def now() -> datetime:
    return parts().clock()


def visitor() -> Account | None:
    """The account that is signed in, if any."""
    if "account" not in g:
        # Set first, so that an error page can still be drawn if the lookup fails.
        g.account = None
        if token := session.get("login"):
            g.account = signed_in(db(), token, now())
    found: Account | None = g.account
    return found


def account() -> Account:
    """The account that is signed in. Anyone else is sent to sign in."""
    return visitor() or abort(401)


def remember_login(token: str) -> None:
    session.clear()
    session.permanent = True
    session["login"] = token
