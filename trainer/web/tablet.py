"""The cookie that marks a device as a club's shared tablet."""

from datetime import timedelta

from flask import g, request, session
from werkzeug import Response

from trainer.services.accounts import shorten_login
from trainer.services.club import tablets
from trainer.web.context import account, db, now
from trainer.web.transport import keep_cookie

_COOKIE = "karuta-tablet"
_SILENT = "karuta-tablet-silent"
_COOKIE_LIFETIME = timedelta(days=400)  # the longest that browsers allow


def make_tablet(response: Response, token: str, silent: bool) -> None:
    keep_cookie(response, _SILENT, "1" if silent else "", _COOKIE_LIFETIME)
    keep_cookie(response, _COOKIE, token, _COOKIE_LIFETIME)


def unmake_tablet(response: Response) -> None:
    response.delete_cookie(_COOKIE)


def this_is_a_tablet() -> bool:
    if "is_tablet" not in g:
        # Set first, so that an error page can still be drawn if the lookup fails.
        g.is_tablet = False
        if token := request.cookies.get(_COOKIE):
            g.is_tablet = tablets.is_tablet_token(db(), token)
    return bool(g.is_tablet)


def this_is_a_silent_tablet() -> bool:
    return bool(request.cookies.get(_SILENT)) and this_is_a_tablet()


def tablet_register() -> tablets.Register | None:
    return tablets.register(db(), request.cookies[_COOKIE]) if this_is_a_tablet() else None


def tablet_name() -> str:
    return tablets.name_on_tablet(db(), request.cookies[_COOKIE], account())


def shorten_tablet_login(response: Response) -> Response:
    """Runs after every request, so that no way of getting a login leaves a long one behind."""
    if _COOKIE in request.cookies and session.modified and session.permanent and this_is_a_tablet():
        session.permanent = False
        shorten_login(db(), session.get("login", ""), now() + tablets.TABLET_LOGIN_LIFETIME)
    return response
